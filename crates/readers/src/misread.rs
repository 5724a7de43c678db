//! Why something could not be read.

/// How many characters of the player's own words a message repeats.
const QUOTED: usize = 60;
/// How many lines a remark names.
const LISTED: usize = 10;

/// What is wrong, where, and what to do about it, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misread(String);

impl Misread {
    /// A fault of the whole text or file.
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    pub(crate) fn at(line: usize, cause: impl AsRef<str>) -> Self {
        Self(format!("line {line}: {}", cause.as_ref()))
    }

    /// Says which column of a matrix it is in.
    pub(crate) fn under(self, heading: Option<&String>) -> Self {
        match heading {
            Some(heading) => Self(self.0.replacen(": ", &format!(": under {}, ", quoted(heading)), 1)),
            None => self,
        }
    }

    pub(crate) fn too_large() -> Self {
        Self::new("this is past the limit of 5 MB. Keep just the table or the army, and try again")
    }
}

/// The player's words in quotation marks, cut short if they are long.
pub(crate) fn quoted(words: &str) -> String {
    match words.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &words[..end]),
        None => format!("\"{words}\""),
    }
}

/// "line 3" or "lines 3, 7, 8", cut short if there are many.
pub(crate) fn lines(numbers: &[usize]) -> String {
    let mut numbers = numbers.to_vec();
    numbers.sort_unstable();
    numbers.dedup();
    let listed = numbers.iter().take(LISTED).map(usize::to_string).collect::<Vec<_>>().join(", ");
    match numbers.len() {
        1 => format!("line {listed}"),
        ..=LISTED => format!("lines {listed}"),
        count => format!("lines {listed} and {} more", count - LISTED),
    }
}
