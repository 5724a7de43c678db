//! Several rows to a line: "Roll 1D6: 1-2: Hold 3-5: Probe 6: Attack".

use super::key::{self, Keyed};
use super::line::{self, Line};
use crate::pasted::draft::{Draft, Entry};
use crate::pasted::roll::Roll;
use crate::text::{DASHES, has_words, squeezed};

/// How far past the start of a word its roll, its marks and the start of its result are looked for.
const REACH: usize = 60;
/// Far more rows than a table may have.
const SEARCHED: usize = 20_000;

/// A place in a line where a row could begin.
struct Opening<'a> {
    start: usize,
    row: Keyed<'a>,
    /// Where its result starts.
    result: usize,
}

/// The draft, and whether the lines could be read no other way.
pub(super) fn draft(lines: &[Line]) -> Option<(Draft, bool)> {
    let keyed = lines.iter().filter(|line| Keyed::leading(&line.text, false).is_some()).count();
    let divided: Vec<Vec<Opening>> = lines.iter().map(|line| openings(&line.text, keyed <= 1)).collect();
    let crowded = divided.iter().filter(|openings| openings.len() > 1).count();
    if crowded == 0 || 2 * crowded < keyed {
        return None;
    }
    // A line of prose with one number in it has no row.
    let has_rows = |openings: &Vec<Opening>| {
        openings.len() > 1 || openings.first().is_some_and(|it| it.start == 0 || it.row.mark.is_some())
    };
    let start = divided.iter().position(|it| it.len() > 1 || it.first().is_some_and(|it| it.start == 0))?;
    let end = divided.iter().rposition(has_rows)? + 1;
    let first = &divided[start][0];
    let mut entries: Vec<Entry> = Vec::new();
    for (line, openings) in lines.iter().zip(&divided).take(end).skip(start) {
        let mut ends = openings.iter().map(|opening| opening.start).chain([line.text.len()]);
        let before = &line.text[..ends.next()?];
        entries.last_mut().into_iter().for_each(|entry| line::append(&mut entry.result, before.trim()));
        for (opening, end) in openings.iter().zip(ends) {
            let result = squeezed(&line.text[opening.result..end]);
            entries.push(Entry { line: line.number, key: opening.row.key.into(), result });
        }
    }
    for entry in &mut entries {
        let result = entry.result.trim_end_matches(|c| " ,;./|".contains(c) || DASHES.contains(&c));
        entry.result = [", and", ", or"].iter().find_map(|it| result.strip_suffix(it)).unwrap_or(result).into();
    }
    let mut above = line::numbered(&lines[..start]);
    let preamble = lines[start].text[..first.start].trim_end_matches(|c| " :,".contains(c) || DASHES.contains(&c));
    above.extend(has_words(preamble).then(|| (lines[start].number, squeezed(preamble))));
    let has_ranges = entries.iter().filter(|entry| key::is_range(&entry.key) || entry.key.contains('%')).count() > 1;
    let is_marked = first.row.mark.is_some_and(|mark| ":=)".contains(mark));
    if keyed == 0 && !has_ranges && !is_marked && key::single(first.row.key) != Some(1) {
        return None;
    }
    let draft = Draft::new("Several rows share a line.", entries);
    Some((Draft { above, below: line::numbered(&lines[end..]), ..draft }, keyed <= 1 || is_marked))
}

/// The rows of a line are those marked as its first is. If `is_alone`, words may come before the first.
fn openings(line: &str, is_alone: bool) -> Vec<Opening<'_>> {
    let starts_a_word = |(at, _): &(usize, char)| *at == 0 || line[..*at].ends_with([' ', '\t', ';', '|']);
    let mut found: Vec<Opening> = Vec::new();
    for (start, _) in line.char_indices().filter(starts_a_word).take(SEARCHED * 5) {
        if found.last().is_some_and(|last| start <= last.result) {
            continue;
        }
        let window = &line[start..line.floor_char_boundary(start + REACH)];
        let Some(row) = Keyed::leading(window, false).filter(|row| !row.result.is_empty()) else { continue };
        let is_set_off = line[..start].trim_end().ends_with([',', ';', '.', ':', '|', '/']);
        let begins_a_row = match (found.first(), found.last()) {
            (Some(first), _) if first.row.mark.is_some() => row.mark == first.row.mark,
            (_, Some(last)) => {
                is_set_off || row.result.starts_with(char::is_uppercase) || (is_alone && follows(last.row.key, row.key))
            }
            _ => {
                (start == 0
                    || is_set_off
                    || row.mark.is_some()
                    || key::is_range(row.key)
                    || row.result.starts_with(char::is_uppercase))
                    && !is_dice(window, row)
                    && !is_a_number_in_the_title(line, start, row)
            }
        };
        if begins_a_row {
            found.push(Opening { start, row, result: start + window.len() - row.result.len() });
        }
    }
    found
}

fn follows(before: &str, key: &str) -> bool {
    let ends = |key| Roll::read(key).and_then(|roll| roll.ranges().last());
    ends(before).zip(ends(key)).is_some_and(|((_, most), (least, _))| most.checked_add(1) == Some(least))
}

/// The 2 of "Roll 2 D6" is no roll.
fn is_dice(window: &str, row: Keyed) -> bool {
    let words: String = window[..window.len() - row.result.len()].chars().chain(row.result.chars().take(4)).collect();
    row.mark.is_none() && key::single(row.key).is_some() && !crate::pasted::dice::named_in(&words).is_empty()
}

/// Nor is the 3 of "Table 3: 1-2 Hold".
fn is_a_number_in_the_title(line: &str, start: usize, row: Keyed) -> bool {
    let follows_a_word = line[..start].trim_end().ends_with(char::is_alphanumeric);
    follows_a_word
        && key::single(row.key).is_some_and(|number| number > 2 || Keyed::leading(row.result, false).is_some())
}
