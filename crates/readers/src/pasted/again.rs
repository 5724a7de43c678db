//! Rows that say to roll again.

use super::draft::Entry;
use crate::Misread;
use crate::text::{among, keyword};

const AGAIN: &str =
    "roll again, reroll, re roll, throw again, rethrow, re throw, dice again, roll once more, roll over";
/// Words that may go with those and change nothing.
const PADDING: &str = "on, this, the, same, table, chart, die, dice, result, results, ignore, ignoring, and, no, \
                       effect, it, please, further, any, s";

/// Whether a result says to roll again, and no more than that.
pub(super) fn is_said(result: &str) -> bool {
    let words = format!(" {} ", keyword(result));
    let is_padding = |words: &str| {
        // "Ignoring 6s" goes without saying, but "+1" doesn't.
        let ignores = words.contains("ignoring further") || words.contains("ignoring any");
        words
            .split_whitespace()
            .all(|word| among(PADDING, word) || (ignores && word.starts_with(|c: char| c.is_ascii_digit())))
    };
    result.len() < 80
        && AGAIN
            .split(", ")
            .filter_map(|it| words.split_once(&format!(" {it} ")))
            .any(|(a, b)| is_padding(a) && is_padding(b))
}

/// "Roll twice" and "roll again at +1" ask for more than a table does by itself, so they stay as results.
pub(super) fn is_left_to_the_player(result: &str) -> bool {
    let words = keyword(result);
    let calls_for_more =
        AGAIN.split(", ").chain(["roll twice", "roll two more", "roll on "]).any(|it| words.contains(it));
    calls_for_more && !is_said(result)
}

/// Refuses a column in which every row that has any weight says to roll again.
pub(super) fn check_it_ends(entries: &[Entry], weights: &[u32]) -> Result<(), Misread> {
    if entries.iter().zip(weights).any(|(entry, weight)| *weight > 0 && !is_said(&entry.result)) {
        return Ok(());
    }
    Err(Misread::at(entries[0].line, "every row says to roll again, so the rolling would never end. Give one a result"))
}
