//! One column of a table in cells, and what its heading and its cells say it holds.

use super::headings::Heading;
use super::key;
use crate::grid::Row;
use crate::pasted::draft::Keys;
use crate::pasted::share::{Form, Share};
use crate::text::is_blank;

pub(super) struct Column<'a> {
    pub place: usize,
    pub name: &'a str,
    pub heading: Heading,
    pub cells: Vec<&'a str>,
    /// Most of its cells are rolls, chances or weights.
    pub has_keys: bool,
    pub has_ranges: bool,
}

impl<'a> Column<'a> {
    /// `None`, if there is nothing in it.
    pub(super) fn at(place: usize, headings: &'a Row, body: &[&'a Row]) -> Option<Self> {
        let (name, cells) = (headings.get(place), body.iter().map(|row| row.get(place)).collect::<Vec<_>>());
        let keys: Vec<&str> = cells.iter().filter_map(|cell| key::alone(cell)).collect();
        let has_keys = 4 * keys.len() > 3 * cells.iter().filter(|cell| !is_blank(cell)).count();
        let has_ranges = keys.iter().any(|key| key::is_range(key));
        // "Low", "High" and "No" may be the cases of a matrix.
        let heading = match Heading::of(name) {
            Heading::From | Heading::To if has_ranges || keys.is_empty() => Heading::Other,
            Heading::Index if !has_keys || has_ranges => Heading::Other,
            heading => heading,
        };
        // Dashes alone are results only under a heading. Otherwise they are those of "1 | - | 2".
        let has_something = cells.iter().any(|cell| !cell.is_empty() && (!name.is_empty() || !is_blank(cell)));
        has_something.then_some(Self { place, name, heading, cells, has_keys, has_ranges })
    }

    pub(super) fn is_aside(&self) -> bool {
        matches!(self.heading, Heading::Index | Heading::Aside)
    }

    pub(super) fn has_percentages(&self) -> bool {
        let mut keys = self.cells.iter().filter_map(|cell| key::alone(cell));
        keys.all(|key| Share::read(key).is_some_and(|share| share.form == Form::Percent))
    }

    /// What its keys are, going by its heading.
    pub(super) fn keys(&self) -> Keys {
        match self.heading {
            Heading::Weight if !self.has_ranges => Keys::Weights,
            Heading::Chance if !self.has_ranges => Keys::Chances,
            _ => Keys::Unsaid,
        }
    }

    /// Whether each of its numbers begins a range that `next` ends, just short of the range below.
    pub(super) fn runs_to(&self, next: &Self) -> bool {
        let ends = |(from, to): (&&str, &&str)| {
            let from = key::single(from)?;
            Some((from, if is_blank(to) { from } else { key::single(to).filter(|to| *to >= from)? }))
        };
        let ranges: Option<Vec<(i64, i64)>> = self.cells.iter().zip(&next.cells).map(ends).collect();
        next.has_keys && ranges.is_some_and(|ranges| ranges.windows(2).all(|pair| pair[0].1 + 1 == pair[1].0))
    }
}
