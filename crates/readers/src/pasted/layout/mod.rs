//! The ways in which a table is laid out. Each looks at the text, and offers a draft if it could be so.

mod cells;
mod column;
mod downwards;
mod headings;
mod key;
mod line;
mod list;
mod margin;
mod plan;
mod run_on;
mod scan;
mod sideways;
mod starts;
mod typed;
mod wrapping;

use super::draft::Draft;
use crate::Misread;
use crate::grid::{self, Separator};
use key::Keyed;

/// A draft, or a fault that no other layout would mend.
pub(super) type Offer = Result<Draft, Misread>;

/// The drafts of tidied text, the likeliest first. Those of each separator are made only when they are asked for.
pub(super) fn drafts(text: &str) -> impl Iterator<Item = Offer> {
    let separators = Separator::ALL.into_iter().filter(|separator| text.contains(separator.mark()));
    let mut is_settled = false;
    let offers = separators.map(Some).chain([None]).map_while(move |separator| {
        let offers = (!is_settled).then(|| separator.map_or_else(|| in_lines(text), |it| in_cells(text, it)))?;
        // Read as lines, a faulty table in cells might pass for a sound one with odd results.
        is_settled = offers.iter().flatten().any(|draft| draft.is_sure);
        Some(offers)
    });
    offers.flatten()
}

fn in_cells(text: &str, separator: Separator) -> Vec<Offer> {
    let mut rows = grid::rows(text, separator);
    // Two columns may have been lined up with as many tabs as each row needed.
    if separator == Separator::Tab && rows.iter().all(|row| row.filled().count() <= 2) {
        rows.iter_mut().filter(|row| row.is_wide()).for_each(|row| row.cells.retain(|cell| !cell.text.is_empty()));
    }
    if let Some(offer) = sideways::with_rolls_on_top(&rows, separator) {
        return vec![offer];
    }
    let upright = cells::draft(&rows, separator);
    // A matrix of rolls looks the same either way up.
    let is_matrix = matches!(&upright, Some(Ok(draft)) if !draft.headings.is_empty());
    upright.into_iter().chain(is_matrix.then(|| sideways::with_results_on_top(&rows, separator)).flatten()).collect()
}

fn in_lines(text: &str) -> Vec<Offer> {
    let lines = run_on::with_keys_last(margin::removed(line::all(text)));
    if let Some(offer) = downwards::draft(&lines) {
        return vec![offer];
    }
    let mut drafts = Vec::from_iter(run_on::draft(&lines));
    if !drafts.iter().any(|draft| draft.is_sure) {
        drafts.extend(typed::drafts(&lines));
    }
    if drafts.is_empty() {
        drafts.extend(list::draft(&lines));
    }
    drafts.into_iter().map(Ok).collect()
}

/// Whether several cells of a sheet have a roll or a chance, as those of a table would, sound or not.
pub(crate) fn has_keys(sheet: &str) -> bool {
    let has_a_key = |cell: &&str| key::alone(cell).is_some() || Keyed::leading(cell).is_some_and(|it| it.is_range());
    grid::rows(sheet, Separator::Tab).iter().flat_map(|row| row.filled()).filter(has_a_key).count() > 1
}
