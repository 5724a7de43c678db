//! Faults that have been given their place in the text.

use std::fmt;

use serde::Serialize;

/// One thing wrong with a file. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// All that is wrong with a file, in the order of the text. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn one(text: &str, offset: usize, message: String) -> Self {
        Self::at_offsets(text, vec![(offset, message)])
    }

    pub(crate) fn at_offsets(text: &str, mut found: Vec<(usize, String)>) -> Self {
        found.sort();
        found.dedup();
        let mut characters = text.char_indices().peekable();
        let (mut line, mut column) = (1, 1);
        let faults = found.into_iter().map(|(offset, message)| {
            while let Some((_, character)) = characters.next_if(|&(at, _)| at < offset) {
                (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            Fault { line, column, message }
        });
        Self(faults.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Fault> {
        self.0.iter()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Faults {}
