//! Results with no rolls, with or without bullets.

use super::key::{self, Keyed};
use super::line::{self, Line};
use crate::pasted::dice;
use crate::pasted::draft::{Draft, Entry, Keys};
use crate::text::{among, keyword, squeezed};
use crate::{army, markdown};

pub(super) fn draft(lines: &[Line]) -> Option<Draft> {
    let has_bullets = lines.iter().filter(|line| item(line).is_some()).count() > 1;
    let start = if has_bullets { lines.iter().position(|line| item(line).is_some())? } else { headings(lines) };
    let (mut entries, mut below, mut first) = (Vec::<Entry>::new(), Vec::new(), lines.get(start)?);
    for (place, line) in lines.iter().enumerate().skip(start) {
        let words = if has_bullets { item(line) } else { Some(line.text.as_str()).filter(|it| !line::is_note(it)) };
        match (words, entries.last_mut()) {
            // The items of an inner list belong to the one above them.
            (Some(words), Some(entry)) if line.indent > first.indent + 1 => line::append(&mut entry.result, words),
            (Some(words), _) => {
                entries.push(Entry { line: line.number, key: String::new(), result: squeezed(words) });
                first = line;
            }
            (None, Some(entry)) if line.carries_on(&lines[place - 1], first) => {
                line::append(&mut entry.result, &line.text)
            }
            (None, _) => below.push((line.number, squeezed(&line.text))),
        }
    }
    // What has cells or rolls is some other table that went wrong, and must not be given even chances.
    let has_a_roll = |line: &Line| Keyed::leading(&line.text).is_some_and(|row| row.is_range());
    let hides_a_roll = |line: &&Line| {
        line.text.split(' ').take(2).filter_map(key::alone).any(|it| key::is_range(it) && it.contains(char::is_numeric))
    };
    let has_cells = |line: &Line| line.text.contains(['\t', '|', ';', ',']);
    let items = &lines[start..];
    let has_rolls = items.iter().any(has_a_roll) || 2 * items.iter().filter(hides_a_roll).count() > entries.len();
    let is_a_grid = !has_bullets && items.iter().all(has_cells);
    let is_an_army = || lines.iter().take(3).any(|line| army::has_headings(&line.text.replace([',', ';', '|'], "\t")));
    let is_list = entries.len() > 1 && !is_a_grid && !has_rolls && (has_bullets || !is_an_army());
    let above = line::numbered(&lines[..start]);
    is_list.then(|| Draft { keys: Keys::Absent, above, below, ..Draft::new("It is a list.", entries) })
}

/// The words of a line that has a bullet, or a letter such as "b)".
fn item(line: &Line) -> Option<&str> {
    let lettered =
        || line.text.trim_start_matches('(').strip_prefix(|c: char| c.is_ascii_alphabetic())?.strip_prefix(") ");
    if line.has_bullet { Some(&line.text) } else { lettered() }
}

/// How many lines at the top of a list without bullets are not among its items.
fn headings(lines: &[Line]) -> usize {
    let is_spaced_out = lines.iter().skip(1).all(|line| line.is_apart);
    let is_shouted = |line: &Line| line.text.len() > 3 && !line.text.contains(char::is_lowercase);
    let is_heading = |place: &usize| {
        let text = &lines[*place].text;
        markdown::heading(text).is_some()
            || text.ends_with(':')
            || (is_shouted(&lines[*place]) && !lines[place + 1..].iter().take(5).any(is_shouted))
            || among("result, results, outcome, outcomes", &keyword(text))
            || (!dice::named_in(text).is_empty()
                && (keyword(text).starts_with("roll") || text.len() <= 5 || text.ends_with(')')))
            || (*place == 0 && !is_spaced_out && lines.get(1).is_some_and(|next| next.is_apart))
    };
    (0..lines.len().min(2)).rfind(is_heading).map_or(0, |last| last + 1)
}
