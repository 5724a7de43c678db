//! The ways in which a table is laid out. Each looks at the text, and offers a draft if it could be so.

mod columns;
mod downwards;
mod headings;
mod key;
mod line;
mod list;
mod plan;
mod run_on;
mod typed;

use std::iter::once_with;

use super::draft::Draft;
use crate::Misread;
use crate::grid::{self, Separator};

/// Whether several rows of a sheet have a roll or a chance, as those of a table would, sound or not.
pub(crate) fn has_keys(sheet: &str) -> bool {
    let rows = grid::rows(sheet, Separator::Tab);
    let is_key = |cell: &&str| {
        key::alone(cell).or(key::Keyed::leading(cell, false).map(|it| it.key).filter(|it| key::is_range(it))).is_some()
    };
    rows.iter().flat_map(|row| row.filled()).filter(is_key).count() > 1
}

/// The drafts of tidied text, the likeliest first. Each is made only when it is asked for.
pub(super) fn drafts(text: &str) -> impl Iterator<Item = Result<Draft, Misread>> {
    let separators = Separator::ALL.into_iter().filter(|separator| text.contains(separator.mark()));
    let in_columns = separators.filter_map(|separator| columns::draft(text, separator));
    in_columns.chain(once_with(|| in_lines(&line::all(text))).flatten())
}

fn in_lines(lines: &[line::Line]) -> Vec<Result<Draft, Misread>> {
    if let Some(draft) = downwards::draft(lines) {
        return vec![draft];
    }
    let run_on = run_on::draft(lines);
    let typed = if run_on.as_ref().is_some_and(|(_, is_sure)| *is_sure) { Vec::new() } else { typed::drafts(lines) };
    let list = if run_on.is_none() && typed.is_empty() { list::draft(lines) } else { None };
    run_on.map(|(draft, _)| draft).into_iter().chain(typed).chain(list).map(Ok).collect()
}
