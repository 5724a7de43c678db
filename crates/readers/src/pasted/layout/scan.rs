//! Second tries at rolls that have letters or spaces among their digits.

use super::line::Line;
use crate::text::DASHES;

/// A roll is looked for in this many words at the start of a line.
const WORDS: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Mending {
    /// "l-1 O" is 1-10.
    CloseUp,
    /// "1 3 5" is three faces.
    KeepApart,
}

impl Mending {
    pub(super) const ALL: [Self; 2] = [Self::CloseUp, Self::KeepApart];

    pub(super) fn remark(self) -> &'static str {
        match self {
            Self::CloseUp => "Stray spaces in the rolls were closed up, and any l, I or O read as a digit.",
            Self::KeepApart => "Spaces part the faces of a roll.",
        }
    }

    /// The lines, if this changes any.
    pub(super) fn apply(self, lines: &[Line]) -> Option<Vec<Line>> {
        let mend = |line: &Line| self.mend(&line.text).filter(|text| *text != line.text);
        let mended = |line: &Line| Line { text: mend(line).unwrap_or_else(|| line.text.clone()), ..line.clone() };
        lines.iter().any(|line| mend(line).is_some()).then(|| lines.iter().map(mended).collect())
    }

    fn mend(self, line: &str) -> Option<String> {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_in_a_roll =
            |word: &&str| word.chars().all(|c| is_digit(c) || "lIO%:.".contains(c) || DASHES.contains(&c));
        let words: Vec<&str> = line.split(' ').take(WORDS).take_while(is_in_a_roll).collect();
        let (roll, result) = line.split_at(words.join(" ").len());
        // In "1 2 battalions", the second number belongs to the result.
        if !roll.contains(is_digit) || (words.len() > 1 && result.trim_start().starts_with(char::is_lowercase)) {
            return None;
        }
        let mut mended = String::new();
        for word in words.iter().map(|word| word.replace(['l', 'I'], "1").replace('O', "0")) {
            mended += match (mended.ends_with(is_digit) && word.starts_with(is_digit), self) {
                (true, Self::CloseUp) => "",
                (true, Self::KeepApart) => ",",
                (false, _) => " ",
            };
            mended += &word;
        }
        Some(format!("{}{result}", mended.trim_start()))
    }
}
