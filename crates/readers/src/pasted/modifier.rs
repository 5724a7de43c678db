//! The modifiers that are listed round a table: "+1 if the general is attached", "Each stand lost: −1".

use crate::text::{DASHES, among, keyword};

/// Words that only lead up to the reason.
const LEADS: &str = "if, when, for";
/// Words that begin a reason which may count several times.
const REPEATS: &str = "per, each, every";

/// One line of such a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastedModifier {
    pub add: i8,
    /// Its reason, without "if" or "per".
    pub why: String,
    /// It counts once for each of whatever its reason names.
    pub is_for_each: bool,
}

impl PastedModifier {
    /// A line is one if it begins or ends with a signed number, and has no other.
    pub(super) fn read(line: &str) -> Option<Self> {
        let mut words: Vec<_> = line.split_whitespace().skip_while(|word| is_a_mark(word)).collect();
        let signed: Vec<_> = words.iter().enumerate().filter_map(|(nth, word)| Some((nth, signed(word)?))).collect();
        let [(nth, add)] = signed[..] else { return None };
        if nth != 0 && nth + 1 != words.len() {
            return None;
        }
        words.remove(nth);
        let is_any = |list, word: &str| among(list, &keyword(word));
        let words: Vec<_> = words.into_iter().skip_while(|word| is_a_mark(word) || is_any(LEADS, word)).collect();
        let is_for_each = is_any(REPEATS, words.first()?);
        let why = words[usize::from(is_for_each)..].join(" ");
        let why = why.trim_end_matches(|it: char| !it.is_alphanumeric() && it != ')');
        why.contains(char::is_alphabetic).then(|| Self { add, why: why.into(), is_for_each })
    }
}

/// "Modifiers:", which says nothing once they have been taken out.
pub(super) fn is_a_heading(line: &str) -> bool {
    among("modifiers, modifier, dice modifiers, die modifiers, drm, drms, factors", &keyword(line))
}

/// A bullet, a dash or a colon.
fn is_a_mark(word: &str) -> bool {
    !word.contains(char::is_alphanumeric)
}

fn signed(word: &str) -> Option<i8> {
    let word = word.trim_matches(['(', ')', ':', ',', ';', '.']).replace(DASHES, "-");
    word.starts_with(['+', '-']).then(|| word.parse().ok())?
}
