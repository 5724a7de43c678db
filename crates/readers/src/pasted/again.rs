//! Rows that say to roll again.

use super::draft::Entry;
use crate::Misread;
use crate::text::{among, keyword};

const AGAIN: &str =
    "roll again, reroll, re roll, throw again, rethrow, re throw, dice again, roll once more, roll over";
const MORE: &str = "roll twice, roll two more, roll three times, roll on ";
/// Words that may go with "roll again" and change nothing.
const PADDING: &str = "on, this, the, same, table, chart, die, dice, result, results, ignore, ignoring, and, no, \
                       effect, it, please, further, any, s";

/// Whether a row says to roll again, and no more than that.
pub(super) fn is_said(entry: &Entry) -> bool {
    let Some((before, after)) = round(&entry.result, AGAIN).filter(|_| entry.result.len() < 80) else { return false };
    // "Ignoring 6s" goes without saying on the row for 6, but "+1" never does.
    let is_own_face = |word: &str| {
        after.contains("ignor") && keyword(&entry.key).split(' ').any(|it| it == word.trim_end_matches('s'))
    };
    before.split_whitespace().chain(after.split_whitespace()).all(|word| among(PADDING, word) || is_own_face(word))
}

/// "Roll twice" and "roll again at +1" ask for more than a table does by itself, so they stay as results.
pub(super) fn is_left_to_the_player(entry: &Entry) -> bool {
    [AGAIN, MORE].iter().any(|phrases| round(&entry.result, phrases).is_some()) && !is_said(entry)
}

/// The words before and after the first of some phrases that a result has.
fn round(result: &str, phrases: &str) -> Option<(String, String)> {
    let words = keyword(result);
    phrases.split(", ").find_map(|phrase| words.split_once(phrase)).map(|(before, after)| (before.into(), after.into()))
}

/// Refuses a column in which every row that has any weight says to roll again.
pub(super) fn check_it_ends(entries: &[Entry], weights: &[u32]) -> Result<(), Misread> {
    if entries.iter().zip(weights).any(|(entry, weight)| *weight > 0 && !is_said(entry)) {
        return Ok(());
    }
    Err(Misread::at(entries[0].line, "every row says to roll again, so the rolling would never end. Give one a result"))
}
