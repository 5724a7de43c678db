//! A table with cells, from a spreadsheet, a Markdown note, or columns lined up by eye.

use std::collections::BTreeSet;

use super::headings::Heading;
use super::key::{self, Keyed};
use super::line;
use super::plan::{Plan, Strip};
use crate::Misread;
use crate::grid::{self, Cell, Row, Separator};
use crate::misread::{lines, quoted};
use crate::pasted::draft::{Draft, Entry, Keys};
use crate::text::{is_blank, is_total};

/// The first row of a table is looked for among this many.
const SEARCHED: usize = 200;

pub(super) fn draft(text: &str, separator: Separator) -> Option<Result<Draft, Misread>> {
    let rows = grid::rows(text, separator);
    match turned(&rows, separator) {
        Some(rows) => Some(upright(&rows, separator)?.map(|mut draft| {
            draft.remarks[0] = "The rolls run across the top.".into();
            draft
        })),
        None => upright(&rows, separator),
    }
}

/// The rows of a table whose rolls run across the top, turned so that they run down the side.
fn turned(rows: &[Row], separator: Separator) -> Option<Vec<Row>> {
    let is_rolls =
        |row: &Row| row.cells.len() > 1 && row.cells[1..].iter().all(|cell| key::alone(&cell.text).is_some());
    let top = rows.iter().take(SEARCHED).position(|row| row.is_wide() && is_rolls(row))?;
    let (rolls, corner) = (&rows[top], rows[top].get(0));
    let height = rows[top..].iter().take(SEARCHED).take_while(|row| row.is_wide()).count();
    let results = &rows[top + 1..top + height];
    let has_corner = key::alone(corner).is_none();
    let names_rolls = matches!(Heading::of(corner), Heading::Roll | Heading::Chance | Heading::Weight);
    let is_sideways = rolls.cells.len() > 1 + usize::from(has_corner)
        && !results.iter().any(|row| Keyed::leading(row.get(0), false).is_some() && (has_corner || results.len() > 1))
        && (names_rolls || results.first().is_some_and(|row| !is_rolls(row)));
    // Spaces don't keep the place of an empty cell, so every row must have them all.
    let widest = results.iter().map(|row| row.cells.len()).max().filter(|_| is_sideways)?;
    let shift = usize::from(!has_corner && widest == rolls.cells.len() + 1);
    let width = rolls.cells.len() + shift;
    if widest > width || (separator.is_spaces() && results.iter().any(|row| row.cells.len() != width)) {
        return None;
    }
    let cell =
        |row: &Row, place: Option<usize>| Cell { line: row.line, text: place.map_or("", |it| row.get(it)).into() };
    let column = |place: usize| Row {
        line: rolls.line,
        cells: [cell(rolls, place.checked_sub(shift))]
            .into_iter()
            .chain(results.iter().map(|it| cell(it, Some(place))))
            .collect(),
    };
    let as_words = |row: &Row| Row { line: row.line, cells: vec![Cell { line: row.line, text: row.words() }] };
    Some(
        rows[..top]
            .iter()
            .map(as_words)
            .chain((0..width).map(column))
            .chain(rows[top + height..].iter().map(as_words))
            .collect(),
    )
}

pub(super) fn upright(rows: &[Row], separator: Separator) -> Option<Result<Draft, Misread>> {
    let has_a_key = |row: &Row| row.is_wide() && row.filled().any(|cell| key::alone(cell).is_some());
    let keyed: Vec<&Row> = rows.iter().filter(|row| has_a_key(row)).take(SEARCHED).collect();
    // A title or a heading may have a number in it too, but seldom under the first column of keys.
    let keys_in = |place: usize| keyed.iter().filter(|row| key::alone(row.get(place)).is_some()).count();
    let width = keyed.iter().map(|row| row.cells.len()).max()?;
    let first_keys = (0..width).find(|place| keys_in(*place) > 1 && 2 * keys_in(*place) >= keyed.len())?;
    let is_a_row = |row: &Row| {
        let cell = row.get(first_keys);
        let is_key = key::alone(cell).is_some() && !matches!(Heading::of(cell), Heading::Chance);
        has_a_key(row) && (is_key || (first_keys > 0 && is_blank(cell)))
    };
    let start = rows.iter().position(is_a_row)?;
    let end = rows.iter().rposition(is_a_row)? + 1;
    let heading = start.checked_sub(1).map(|place| &rows[place]).filter(|row| row.is_wide());
    let body: Vec<&Row> = rows[start..end].iter().filter(|row| is_a_row(row) && !is_a_total(row, first_keys)).collect();
    let heading = heading.map(|row| aligned(row, &body, separator)).unwrap_or_default();
    let plan = Plan::of(&heading, &body, separator)?;

    let is_firm = matches!(separator, Separator::Tab | Separator::Pipe)
        || (!separator.is_spaces() && Heading::of(heading.get(plan.strips[0].key)) != Heading::Other);
    let above = &rows[..start - usize::from(!heading.cells.is_empty())];
    // A row outside these cells means that the text is not really in cells.
    let is_stray = |row: &Row| !is_a_row(row) && row.filled().next().and_then(|it| Keyed::leading(it, false)).is_some();
    let is_stray_roll = |row: &Row| {
        is_stray(row)
            && Keyed::leading(&row.words(), false).is_some_and(|it| !crate::pasted::dice::is_condition(it.result))
    };
    let has_strays = rows[start..].iter().any(is_stray_roll);
    let begins_above = start > 0
        && Keyed::leading(&rows[start - 1].words(), false).is_some_and(|it| key::is_range(it.key) || it.key == "1")
        && Heading::of(rows[start - 1].get(0)) == Heading::Other;
    if (has_strays && !(is_firm && plan.is_matrix())) || begins_above {
        return None;
    }
    let mut draft = Draft {
        keys: plan.keys,
        columns: vec![Vec::new(); if plan.is_matrix() { plan.strips.len() } else { 1 }],
        headings: plan.headings.clone(),
        caption: heading.words(),
        above: above.iter().map(|row| (row.line, row.words())).collect(),
        remarks: plan.remarks.clone(),
        doubts: plan.doubts,
        ..Draft::default()
    };
    match fill(&mut draft, &plan, &rows[start..], end - start, &heading, separator) {
        Ok(()) => draft.columns.iter().all(|entries| !entries.is_empty()).then_some(Ok(draft)),
        Err(fault) => is_firm.then_some(Err(fault)),
    }
}

fn is_a_total(row: &Row, keys: usize) -> bool {
    let is_sum = |cell: &str| ["100", "100%", "1"].contains(&cell);
    let is_label = |cell: &str| is_total(cell) && !cell.contains(' ');
    row.filled().any(is_label)
        && (is_sum(row.get(keys)) || keys > 0)
        && row.filled().all(|it| is_label(it) || key::alone(it).is_some())
}

/// Between spaces, an empty corner leaves the headings one place to the left of their columns.
fn aligned(heading: &Row, body: &[&Row], separator: Separator) -> Row {
    let mut heading = heading.clone();
    let is_one_short = body.iter().all(|row| row.cells.len() == heading.cells.len() + 1);
    if separator == Separator::Gap && is_one_short && Heading::of(heading.get(0)) == Heading::Other {
        heading.cells.insert(0, Cell::default());
    }
    heading
}

/// Takes each row into the draft. The last with a key is the `length`th.
fn fill(
    draft: &mut Draft,
    plan: &Plan,
    rows: &[Row],
    length: usize,
    heading: &Row,
    separator: Separator,
) -> Result<(), Misread> {
    let (mut joined, mut line_before) = (Vec::new(), 0);
    let keys: BTreeSet<usize> = plan.strips.iter().map(|strip| strip.key).collect();
    for (place, row) in rows.iter().enumerate() {
        let is_next = std::mem::replace(&mut line_before, row.line) + 1 == row.line && draft.below.is_empty();
        let has_key = row.is_wide() && keys.iter().any(|place| key::alone(row.get(*place)).is_some());
        let has_no_keys = keys.iter().all(|place| is_blank(row.get(*place)));
        let words = row.words();
        if words == heading.words() || is_a_total(row, plan.strips[0].key) {
            continue;
        } else if has_key {
            for (column, strip) in plan.strips.iter().enumerate() {
                let column = if plan.is_matrix() { column } else { 0 };
                draft.columns[column].extend(entry(row, strip, plan, separator));
            }
        } else if line::is_note(&words) || (place >= length && !is_next) {
            draft.below.push((row.line, words));
        } else if plan.strips.len() == 1
            && plan.keys == Keys::Unsaid
            && is_wrapped(row, has_no_keys, place < length, separator)
        {
            draft.columns[0].last_mut().into_iter().for_each(|entry| line::append(&mut entry.result, &words));
            joined.push(row.line);
        } else if row.is_wide() && !has_no_keys {
            let cell = keys.iter().map(|place| row.get(*place)).find(|cell| !is_blank(cell)).unwrap_or_default();
            return Err(Misread::at(
                row.line,
                format!("{} is not a roll or a chance. Write one such as 3, 1-2 or 25%", quoted(cell)),
            ));
        } else if place < length || (has_no_keys && !separator.is_spaces() && (row.is_wide() || row.get(0).is_empty()))
        {
            return Err(Misread::at(
                row.line,
                format!("{} has no roll or chance. Give it one, or remove it", quoted(&words)),
            ));
        } else {
            draft.below.push((row.line, words));
        }
    }
    draft.remarks.extend((!joined.is_empty()).then(|| format!("Taken as part of a longer row: {}.", lines(&joined))));
    Ok(())
}

/// Whether a row with no key is the rest of the one above. In a spreadsheet it is more likely to have lost its roll.
fn is_wrapped(row: &Row, has_no_keys: bool, is_inside: bool, separator: Separator) -> bool {
    let starts_small = row.words().starts_with(char::is_lowercase);
    (has_no_keys || !row.is_wide()) && (starts_small || (is_inside && (separator.is_spaces() || !has_no_keys)))
}

fn entry(row: &Row, strip: &Strip, plan: &Plan, separator: Separator) -> Option<Entry> {
    let cell = |place| Some(row.get(place)).filter(|cell| !is_blank(cell)).map(|cell| key::alone(cell).unwrap_or(cell));
    let key = match (cell(strip.key), strip.last.map(cell)) {
        (Some(from), Some(Some(to))) if from != to => format!("{from} to {to}"),
        (None, Some(Some(to))) => format!("{to} or less"),
        (key, _) => key?.into(),
    };
    let mut result = strip
        .results
        .iter()
        .map(|place| row.get(*place))
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(plan.joiner);
    // Cells past the last heading are the rest of a result that had the separator in it.
    for cell in row
        .cells
        .iter()
        .skip(plan.width)
        .filter(|cell| !cell.text.is_empty() && strip.results.contains(&(plan.width - 1)))
    {
        result += if matches!(separator, Separator::Comma | Separator::Semicolon) { separator.mark() } else { "" };
        line::append(&mut result, &cell.text);
    }
    Some(Entry { line: row.cells.get(strip.key).map_or(row.line, |cell| cell.line), key, result })
}
