//! The lines of a table that has no cells, and how a row goes on from one to the next.

use crate::markdown;
use crate::text::{after_bullet, among, has_words, keyword, squeezed};

/// A line shorter than this was not broken for want of room.
const FULL: usize = 24;
/// No result ends on one of these.
const LINKS: &str = "a, an, the, and, or, of, to, with, for, from, at, by, his, its, their, then, towards, into";

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// Without its bullet, its emphasis or any empty cells round it.
    pub text: String,
    pub indent: usize,
    pub has_bullet: bool,
    /// An empty line comes before it.
    pub is_apart: bool,
}

pub(super) fn all(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| has_words(line)) {
        let words = line.trim_matches([' ', '\t', '|']).trim_end_matches([';', '\t']).trim_start_matches([',', ';']);
        let words = if words.ends_with(",,") { words.trim_end_matches(',') } else { words };
        let (words, bullet) = (unquoted(words), after_bullet(unquoted(words)));
        lines.push(Line {
            number,
            text: markdown::words(bullet.unwrap_or(words)).trim().into(),
            indent: line.len() - line.trim_start().len(),
            has_bullet: bullet.is_some(),
            is_apart: lines.last().is_some_and(|last| last.number + 1 < number),
        });
    }
    lines
}

/// Lines as a draft keeps those round its table.
pub(super) fn numbered(lines: &[Line]) -> Vec<(usize, String)> {
    lines.iter().map(|line| (line.number, squeezed(&line.text))).collect()
}

impl Line {
    /// Whether it reads as the rest of the line before, in a row that began on `first`.
    pub(super) fn carries_on(&self, before: &Self, first: &Self) -> bool {
        let is_cut_short = before.is_full() && !self.has_bullet;
        let looks_joined = self.indent > first.indent || self.text.starts_with(char::is_lowercase) || is_cut_short;
        looks_joined && !self.is_apart && !is_note(&self.text)
    }

    /// It stops in the middle of a sentence.
    pub(super) fn is_full(&self) -> bool {
        is_cut_short(&self.text)
    }
}

pub(super) fn is_cut_short(line: &str) -> bool {
    let has_no_end = line.ends_with(',') || line.rsplit(' ').next().is_some_and(|word| among(LINKS, word));
    has_no_end || (line.len() >= FULL && !line.ends_with(['.', '!', '?', ')']))
}

/// Whether a line begins a footnote or a list of modifiers.
pub(super) fn is_note(line: &str) -> bool {
    const OPENINGS: &str = "note, notes, nb, modifier, modifiers, drm, drms, source, page, copyright, http, https, www";
    let words = keyword(line);
    let is_opening = words.split(' ').next().is_some_and(|word| among(OPENINGS, word)) && !line.starts_with("note ");
    is_opening
        || line.starts_with(['*', '†', '‡', '©'])
        || markdown::heading(line).is_some()
        || words.ends_with(" modifiers")
}

/// Adds the next line of a result, mending a word that was broken between the two.
pub(super) fn append(result: &mut String, more: &str) {
    let is_broken = result.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
    if is_broken && more.starts_with(char::is_lowercase) {
        result.pop();
    } else if !is_broken && !result.is_empty() && !more.is_empty() {
        result.push(' ');
    }
    *result += &squeezed(more);
}

/// Without the quotes that a CSV file puts round a whole cell.
pub(super) fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"')).unwrap_or(text)
}
