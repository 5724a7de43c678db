//! A row to a line, with its roll first or last, and perhaps running on to the lines below.

use std::collections::BTreeSet;

use super::key::{self, Keyed};
use super::line::{self, Line};
use crate::misread::lines as named;
use crate::pasted::dice;
use crate::pasted::draft::{Draft, Entry, Keys};
use crate::pasted::roll::Roll;
use crate::text::{DASHES, among, keyword, squeezed};

const FIRST: &str = "Each row has its roll first.";
const LAST: &str = "Each row has its roll last.";

/// For each line, how it divides if it begins a row.
type Rows<'a> = Vec<Option<Keyed<'a>>>;

pub(super) fn drafts(lines: &[Line]) -> Vec<Draft> {
    let first = leading(lines, false);
    let last = rows(lines, Keyed::trailing);
    let count = |rows: &Rows| rows.iter().flatten().count();
    let has_ranges = |rows: &Rows| rows.iter().flatten().any(|row| key::is_range(row.key) || row.key.contains('%'));
    let is_last = if has_ranges(&first) == has_ranges(&last) {
        count(&last) > count(&first)
    } else {
        has_ranges(&last) && count(&last) >= count(&first)
    };
    if is_last {
        // "Plan 1, Plan 2" is a list.
        let results: BTreeSet<_> = last.iter().flatten().map(|row| row.result).collect();
        let is_table = results.len() > 1 && (has_ranges(&last) || is_most_of(lines, &last));
        return is_table.then(|| gather(lines, &last, LAST)).into_iter().flatten().collect();
    }
    if !has_ranges(&first) && are_quantities(lines, &first) {
        return Vec::new();
    }
    let mut drafts: Vec<Draft> = Vec::new();
    let mut offer =
        |draft: Option<Draft>| drafts.extend(draft.filter(|new| drafts.iter().all(|it| it.columns != new.columns)));
    offer(gather(lines, &first, FIRST));
    offer(gather(lines, &without_wrapped(lines, first), FIRST));
    offer(gather(lines, &leading(lines, true), FIRST));
    for (between, remark) in
        [("", "Scanning errors in the rolls were mended."), (",", "Spaces part the faces of a roll.")]
    {
        let mended: Vec<Line> =
            lines.iter().map(|line| Line { text: mended(&line.text, between), ..line.clone() }).collect();
        if mended.iter().zip(lines).any(|(mended, line)| mended.text != line.text) {
            offer(gather(&mended, &leading(&mended, false), &format!("{FIRST} {remark}")));
        }
    }
    drafts
}

fn leading(lines: &[Line], is_tight: bool) -> Rows<'_> {
    rows(lines, |line| Keyed::leading(line, is_tight))
}

/// The lines that begin rows, leaving out numbered titles, modifiers and footnotes.
fn rows<'a>(lines: &'a [Line], divide: impl Fn(&'a str) -> Option<Keyed<'a>>) -> Rows<'a> {
    let is_modifier =
        |row: &Keyed| (row.key.starts_with(DASHES) || row.key.starts_with('+')) && dice::is_condition(row.result);
    let divided = |line: &'a Line| divide(&line.text).filter(|row| !is_modifier(row) && !line.text.starts_with('#'));
    let mut rows: Rows = lines.iter().map(divided).collect();
    for _ in 0..3 {
        let Some(first) = rows.iter().position(Option::is_some).filter(|first| is_title(lines, &rows, *first)) else {
            break;
        };
        rows[first] = None;
    }
    // Under "Modifiers" or "Notes", a line that begins with a number is no row.
    let start = rows.iter().position(Option::is_some).unwrap_or(0);
    let opens_notes = |place: &usize| {
        rows[*place].is_none()
            && line::is_note(&lines[*place].text)
            && lines[*place].text.split(' ').count() <= 3
            && among(
                "modifier, modifiers, drm, drms, notes",
                keyword(&lines[*place].text).rsplit(' ').next().unwrap_or(""),
            )
    };
    if let Some(notes) = (start..rows.len()).find(opens_notes) {
        rows[notes..].fill(None);
    }
    rows
}

/// "2 D6", "3. Weather", "Table 4" and "1815 campaign" look like rows, but stand apart from those below.
fn is_title(lines: &[Line], rows: &Rows, place: usize) -> bool {
    let Some((row, number)) = rows[place].and_then(|row| Some((row, key::single(row.key)?))) else { return false };
    let others: Vec<&Keyed> = rows[place + 1..].iter().flatten().collect();
    let rolls: Vec<Roll> = others.iter().filter_map(|other| Roll::read(other.key)).collect();
    if others.len() < 2 {
        return false;
    }
    let highest =
        rolls.iter().flat_map(Roll::ranges).map(|(least, most)| if most == i64::MAX { least } else { most }).max();
    let is_far_off = highest.is_none_or(|highest| number > highest.saturating_add(1))
        && rolls.first().is_none_or(|it| it.ranges().all(|it| it.0 <= 3));
    let is_taken = rolls.iter().any(|roll| roll.covers(number));
    let stands_apart = rows[place + 1].is_none()
        || (lines[place + 1].is_apart && !lines[place + 2].is_apart)
        || others.iter().all(|other| other.mark != row.mark)
        || !dice::named_in(&lines[place].text).is_empty()
        || (place == 0
            && rolls.first().is_some_and(|next| next.ranges().all(|it| it.1 < number))
            && rolls.is_sorted_by_key(|it| it.ranges().next()));
    (is_far_off || is_taken) && stands_apart
}

fn is_most_of(lines: &[Line], rows: &Rows) -> bool {
    let start = rows.iter().position(Option::is_some).unwrap_or(0);
    let is_item = |(line, row): &(&Line, &Option<Keyed>)| row.is_some() || line.has_bullet;
    let items = lines.iter().zip(rows).filter(is_item).count();
    let count = rows.iter().flatten().count();
    count == items && 2 * count > rows.len() - start
}

/// The numbers in a list such as "2 battalions, 1 battery, nothing" count things.
fn are_quantities(lines: &[Line], rows: &Rows) -> bool {
    let numbers: Vec<_> = rows.iter().flatten().map(|row| key::single(row.key)).collect();
    let are_bare = rows.iter().flatten().all(|row| row.mark.is_none());
    let bullets = lines.iter().filter(|line| line.has_bullet).count();
    let are_bulleted = lines.iter().zip(rows).all(|(line, row)| line.has_bullet || row.is_none());
    let are_things = rows.iter().flatten().all(|row| row.result.starts_with(char::is_lowercase));
    are_bare && are_bulleted && (bullets > numbers.len() || (are_things && !numbers.is_sorted_by(|a, b| a < b)))
}

/// A line may begin with a number only because the one above was full: "holds for / 3 turns".
fn without_wrapped<'a>(lines: &[Line], mut rows: Rows<'a>) -> Rows<'a> {
    let Some(first) = rows.iter().position(Option::is_some) else { return rows };
    let usual_mark = rows[first].and_then(|row| row.mark);
    let is_capitalised = rows[first].is_some_and(|row| !row.result.starts_with(char::is_lowercase));
    for place in first + 1..rows.len() {
        let (line, before) = (&lines[place], &lines[place - 1]);
        let is_prose = |row: &mut Keyed| {
            let is_unlike = (usual_mark.is_some() && row.mark != usual_mark)
                || (is_capitalised && !row.result.starts_with(char::is_uppercase) && row.mark.is_none());
            let is_hung = line.indent > lines[first].indent + 1
                && row.mark.is_none()
                && !row.result.starts_with(char::is_uppercase);
            !line.is_apart && !line.has_bullet && (is_hung || (is_unlike && before.is_full()))
        };
        rows[place].take_if(is_prose);
    }
    rows
}

/// A line with the letters of "l-1O" made digits, and `between` for any space between the digits of its roll.
fn mended(line: &str, between: &str) -> String {
    let is_in_a_roll =
        |word: &&str| word.chars().all(|c| c.is_ascii_digit() || "lIO%:.".contains(c) || DASHES.contains(&c));
    let words: Vec<&str> = line.split(' ').take(12).take_while(is_in_a_roll).collect();
    let (roll, result) = line.split_at(words.join(" ").len());
    if !roll.contains(|c: char| c.is_ascii_digit())
        || (result.trim_start().starts_with(char::is_lowercase) && roll.contains(' '))
    {
        return line.into();
    }
    let mut mended = String::new();
    for word in words.iter().map(|word| word.replace(['l', 'I'], "1").replace('O', "0")) {
        let parts_digits =
            mended.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit());
        mended += if parts_digits { between } else { " " };
        mended += &word;
    }
    format!("{}{result}", mended.trim_start())
}

/// Makes rows of the lines that begin them and the lines that carry them on.
fn gather(lines: &[Line], rows: &Rows, layout: &str) -> Option<Draft> {
    let (mut start, last) = (rows.iter().position(Option::is_some)?, rows.iter().rposition(Option::is_some)?);
    let carried_on =
        (last + 1..lines.len()).take_while(|place| lines[*place].carries_on(&lines[place - 1], &lines[last]));
    let end = last + 1 + carried_on.count();
    // Where the roll comes last, it may be on the last line of its row.
    let leads_in = |place: usize| {
        let is_cut =
            rows.get(place + 1).copied().flatten().is_some_and(|next| next.result.starts_with(char::is_lowercase));
        layout == LAST && is_cut && lines[place].is_full() && lines[place].text.starts_with(char::is_uppercase)
    };
    start -= usize::from(start > 0 && leads_in(start - 1));
    let (mut entries, mut opening) = (Vec::<Entry>::new(), String::new());
    let (mut joined, mut below) = (Vec::new(), Vec::new());
    for (place, line) in lines.iter().enumerate().take(end).skip(start) {
        let is_repeated = || lines[..start].iter().rev().take(3).any(|above| above.text == line.text);
        match (rows[place], entries.last_mut()) {
            (Some(row), _) => {
                let mut result = std::mem::take(&mut opening);
                line::append(&mut result, unadorned(row.result));
                entries.push(Entry { line: line.number, key: row.key.into(), result });
                continue;
            }
            (None, Some(entry)) if !leads_in(place) => {
                if line::is_note(&line.text) || is_repeated() {
                    below.push((line.number, squeezed(&line.text)));
                    continue;
                }
                line::append(&mut entry.result, &line.text);
            }
            (None, _) => line::append(&mut opening, &line.text),
        }
        joined.push(line.number);
    }
    let marks: Vec<Option<char>> = rows.iter().flatten().map(|row| row.mark).collect();
    // Where no other row has a dash, "4- Rout" is 4 or less.
    let is_open = marks.len() > 1 && marks[0] == Some('-') && !marks[1..].contains(&Some('-'));
    if is_open
        && lines[start].text.strip_prefix(&entries[0].key).is_some_and(|it| it.starts_with(DASHES))
        && key::single(&entries[0].key).is_some_and(|it| it > 1)
    {
        entries[0].key.push('-');
    }
    below.extend(line::numbered(&lines[end..]));
    let caption = start.checked_sub(1).map(|place| keyword(&lines[place].text)).unwrap_or_default();
    let is_weighted = caption.split(' ').count() <= 3 && caption.split(' ').any(|word| among("weight, weights", word));
    // Markdown numbers a list whose every item is "1."
    let is_list = entries.len() > 1 && entries.iter().all(|entry| entry.key == "1") && marks[0] == Some('.');
    let keys = match () {
        () if is_list => Keys::Absent,
        () if is_weighted
            && dice::named_in(&caption).is_empty()
            && !entries.iter().any(|it| key::is_range(&it.key)) =>
        {
            Keys::Weights
        }
        () => Keys::Unsaid,
    };
    let doubts = usize::from(marks.iter().any(|mark| *mark != marks[0]));
    let mut draft =
        Draft { keys, above: line::numbered(&lines[..start]), below, doubts, ..Draft::new(layout, entries) };
    draft.remarks.extend((!joined.is_empty()).then(|| format!("Taken as part of a longer row: {}.", named(&joined))));
    Some(draft)
}

/// A result without the stray dashes after it, or the quotes of a CSV file round it.
fn unadorned(result: &str) -> &str {
    let trimmed = result.trim_end_matches(|c| c == ' ' || DASHES.contains(&c));
    let result = if result[trimmed.len()..].starts_with(' ') { trimmed } else { result };
    result.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"')).unwrap_or(result)
}
