//! A table that runs across the page. It is turned, and read as one that runs down.

use super::headings::Heading;
use super::key::{self, Keyed};
use super::{Offer, cells};
use crate::grid::{Cell, Row, Separator};
use crate::text::is_blank;

/// Its first row is looked for among this many, and it has no more than this many.
const SEARCHED: usize = 200;

pub(super) fn with_rolls_on_top(rows: &[Row], separator: Separator) -> Option<Offer> {
    let top = rows.iter().take(SEARCHED).position(is_rolls)?;
    let (rolls, results) = block(rows, top).split_first()?;
    let has_corner = key::alone(rolls.get(0)).is_none();
    let names_rolls = Heading::of(rolls.get(0)).is_of_keys();
    // Numbers across the top may just be the headings of a matrix, with its rolls down the side.
    let has_rolls_down =
        results.iter().any(|row| Keyed::leading(row.get(0)).is_some()) && (has_corner || results.len() > 1);
    let is_sideways = rolls.cells.len() > 1 + usize::from(has_corner) && !has_rolls_down;
    (is_sideways && (names_rolls || !is_rolls(results.first()?))).then(|| turned(rows, top, separator))?
}

/// A matrix with a row of rolls for each case.
pub(super) fn with_results_on_top(rows: &[Row], separator: Separator) -> Option<Offer> {
    let top = rows.iter().take(SEARCHED).position(is_rolls)?.checked_sub(1)?;
    let (_, cases) = block(rows, top).split_first()?;
    let is_case = |row: &Row| is_rolls(row) && key::alone(row.get(0)).is_none();
    cases.iter().all(is_case).then(|| turned(rows, top, separator))?.filter(Result::is_ok)
}

/// Every cell but the first is a key, or empty.
fn is_rolls(row: &Row) -> bool {
    let mut cells = row.cells.iter().skip(1).filter(|cell| !is_blank(&cell.text)).peekable();
    row.is_wide() && cells.peek().is_some() && cells.all(|cell| key::alone(&cell.text).is_some())
}

fn block(rows: &[Row], top: usize) -> &[Row] {
    &rows[top..][..rows[top..].iter().take(SEARCHED).take_while(|row| row.is_wide()).count()]
}

fn turned(rows: &[Row], top: usize, separator: Separator) -> Option<Offer> {
    let (first, others) = block(rows, top).split_first()?;
    let widest = others.iter().map(|row| row.cells.len()).max()?;
    // Spaces don't keep the place of an empty cell, so only the corner may be missing.
    let shift = usize::from(key::alone(first.get(0)).is_some() && widest == first.cells.len() + 1);
    let width = first.cells.len() + shift;
    if widest > width || (separator.is_spaces() && others.iter().any(|row| row.cells.len() != width)) {
        return None;
    }
    let cell = |row: &Row, text: &str| Cell { line: row.line, text: text.into() };
    let column = |place: usize| {
        let mut cells = vec![cell(first, place.checked_sub(shift).map_or("", |place| first.get(place)))];
        cells.extend(others.iter().map(|row| cell(row, row.get(place))));
        Row { line: first.line, cells }
    };
    let as_words = |row: &Row| Row { line: row.line, cells: vec![cell(row, &row.words())] };
    let (above, below) = (rows[..top].iter().map(as_words), rows[top + 1 + others.len()..].iter().map(as_words));
    let mut offer = cells::draft(&above.chain((0..width).map(column)).chain(below).collect::<Vec<_>>(), separator)?;
    if let Ok(draft) = &mut offer {
        draft.remarks.insert(0, "It runs across the page, so its rows were read as columns.".into());
    }
    Some(offer)
}
