//! Finds a row's key, which is its roll, chance or weight, at either end of a line or alone in a cell.

use crate::pasted::roll::Roll;
use crate::pasted::share::{Form, Share};
use crate::text::{DASHES, after_bullet, has_words};

/// What people put between a roll and its result, besides dashes.
const MARKS: &str = ":=.)],;|>→⇒…_·•";
const LEAD_INS: [&str; 9] =
    ["on a roll of ", "a roll of ", "roll of ", "on an ", "on a ", "on ", "roll ", "score ", "die roll "];
/// No key at the end of a line is longer than this.
const LONGEST: usize = 40;

/// A line divided.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keyed<'a> {
    pub key: &'a str,
    /// The first mark between the two, with any dash as a hyphen.
    pub mark: Option<char>,
    pub result: &'a str,
}

/// A cell that is just a key, without any brackets or full stop.
pub(super) fn alone(cell: &str) -> Option<&str> {
    let cell = after_bullet(cell).unwrap_or(cell);
    let key = cell
        .trim_start_matches(['(', '[', '\'', '=', '"', '*', ' '])
        .trim_end_matches([')', ']', ':', '.', '=', '"', '*', ' ']);
    (Roll::read(key).is_some() || (key.contains(|c: char| c.is_ascii_digit()) && Share::read(key).is_some()))
        .then_some(key)
}

pub(super) fn single(key: &str) -> Option<i64> {
    Roll::read(key).filter(|_| !key.contains('%'))?.single()
}

/// Whether it can only be a roll, as "1-2" and "9+" can.
pub(super) fn is_range(key: &str) -> bool {
    Share::read(key).is_none() && Roll::read(key).is_some_and(|roll| roll.single().is_none())
}

impl<'a> Keyed<'a> {
    pub(super) fn is_range(&self) -> bool {
        is_range(self.key)
    }

    /// With its key first.
    pub(super) fn leading(line: &'a str) -> Option<Self> {
        Self::opening(line, false)
    }

    /// The same, but a number is never joined to the next across a space, so "1 - 2 guns" is a roll of 1.
    pub(super) fn tight(line: &'a str) -> Option<Self> {
        Self::opening(line, true)
    }

    fn opening(line: &'a str, is_tight: bool) -> Option<Self> {
        let lead_in =
            LEAD_INS.iter().find(|words| line.get(..words.len()).is_some_and(|it| it.eq_ignore_ascii_case(words)));
        let line = &line[lead_in.map_or(0, |words| words.len())..];
        let line = line.strip_prefix(['(', '[']).unwrap_or(line);
        let spaced = line.match_indices(' ').take(1).find(|(at, _)| !line[at + 1..].starts_with(char::is_alphabetic));
        let reach = spaced.filter(|_| is_tight).map(|(at, _)| at).into_iter().chain(line.find('\t')).min();
        let head = &line[..reach.unwrap_or(line.len())];
        let roll = Roll::opening(head).map(|(_, after)| head.len() - after.len());
        let (key, after) = line.split_at(roll.max(share_length(line))?);
        let (mark, result) = after_marks(after);
        // "Even if he is shaken" and "Odds and ends" are not rows.
        let is_prose =
            !key.contains(|c: char| c.is_ascii_digit()) && mark.is_none() && result.starts_with(char::is_lowercase);
        (!is_prose).then_some(Self { key, mark, result })
    }

    /// With its key last.
    pub(super) fn trailing(line: &'a str) -> Option<Self> {
        let is_break = |c: char| c.is_whitespace() || "([:=.,;|…".contains(c);
        let breaks = line.char_indices().filter(|(at, c)| at + LONGEST >= line.len() && is_break(*c));
        let (before, key) = breaks
            .map(|(at, c)| line.split_at(at + c.len_utf8()))
            .find_map(|(before, key)| Some((before, alone(key).filter(|_| has_words(before))?)))?;
        let result = before.trim_end_matches(|c: char| is_break(c) || "_·→>".contains(c) || DASHES.contains(&c));
        let mark = before[result.len()..].trim_start().chars().next().map(plain);
        let lead_in = LEAD_INS.iter().find_map(|words| result.strip_suffix(words.trim_end())?.strip_suffix(' '));
        let is_prose =
            !key.contains(|c: char| c.is_ascii_digit()) && mark.is_none() && key.starts_with(char::is_lowercase);
        (!is_prose).then_some(Self { key, mark, result: lead_in.filter(|_| mark.is_none()).unwrap_or(result) })
    }
}

/// The length of the chance that a line begins with, if no roll looks like it: "12.5%", "1 in 6", "0.25".
fn share_length(line: &str) -> Option<usize> {
    let ends = line.char_indices().take(16).filter(|(_, c)| " \t:=)|;,".contains(*c)).map(|(at, _)| at);
    let is_share = |key: &str| match Share::read(key).map(|share| share.form) {
        Some(Form::Percent | Form::Fraction) => !key.contains(", "),
        Some(Form::Decimal) => key.starts_with('0'),
        _ => false,
    };
    ends.chain([line.len()]).filter(|end| is_share(&line[..*end]) && !line[..*end].ends_with(' ')).last()
}

/// The first mark, and the words after the last. The dash of "6: -1 to morale" is a sign, and stays.
fn after_marks(text: &str) -> (Option<char>, &str) {
    let is_mark = |c: char| c.is_whitespace() || MARKS.contains(c) || DASHES.contains(&c);
    let mut marks = &text[..text.len() - text.trim_start_matches(is_mark).len()];
    if let Some(before) = marks.strip_suffix(['-', '−', '–'])
        && !before.is_empty()
        && text[marks.len()..].starts_with(|c: char| c.is_ascii_digit())
    {
        marks = before;
    }
    (marks.trim_start().chars().next().map(plain), &text[marks.len()..])
}

fn plain(mark: char) -> char {
    if DASHES.contains(&mark) { '-' } else { mark }
}
