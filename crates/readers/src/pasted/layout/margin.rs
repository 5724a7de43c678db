//! Marks down the side of a table that could be taken for part of its rolls: "> 1-2", "-1-2", "o 1-2", "1. 1-2".

use super::key::Keyed;
use super::line::Line;

/// Takes the margin off the rows, if they all have one.
pub(super) fn removed(mut lines: Vec<Line>) -> Vec<Line> {
    let (marked, others): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| after_margin(&line.text).is_some());
    let rows: Vec<Keyed> = marked.iter().filter_map(|line| Keyed::leading(after_margin(&line.text)?)).collect();
    let are_rolls = rows.len() > 1 && 2 * rows.len() > marked.len() && rows.iter().any(Keyed::is_range);
    // "1. 1-2 battalions" is a numbered row, with a quantity.
    let are_quantities = marked.iter().any(|line| line.text.starts_with(char::is_numeric))
        && rows.iter().any(|row| row.result.starts_with(char::is_lowercase));
    let is_margin = are_rolls && !are_quantities && others.iter().all(|line| Keyed::leading(&line.text).is_none());
    if is_margin {
        lines.iter_mut().for_each(|line| line.text = after_margin(&line.text).unwrap_or(&line.text).into());
    }
    lines
}

fn after_margin(line: &str) -> Option<&str> {
    let numbered =
        || line.split_once(' ').filter(|(label, _)| label.len() <= 3 && (label.ends_with(['.', ')']) || *label == "o"));
    line.strip_prefix(['>', '-', '–', '*']).or_else(|| Some(numbered()?.1)).map(str::trim_start)
}
