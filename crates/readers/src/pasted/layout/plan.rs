//! Decides which columns hold the keys, and which the results.

use std::collections::BTreeSet;

use super::column::Column;
use super::headings::Heading;
use crate::grid::{Row, Separator};
use crate::misread::quoted;
use crate::pasted::draft::Keys;
use crate::text::is_blank;

/// The columns that make one list of rows.
pub(super) struct Strip {
    pub key: usize,
    /// Where the roll ends, in a table with columns for "from" and "to".
    pub last: Option<usize>,
    pub results: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Plan {
    /// One for each column of a matrix, or for each part of a table that is printed in halves.
    pub strips: Vec<Strip>,
    /// Empty, unless it is a matrix.
    pub headings: Vec<String>,
    pub keys: Keys,
    pub width: usize,
    /// What goes between the cells of a result.
    pub joiner: &'static str,
    pub remarks: Vec<String>,
    pub doubts: usize,
}

impl Plan {
    pub(super) fn of(headings: &Row, body: &[&Row], separator: Separator) -> Option<Self> {
        let widest = body.iter().map(|row| row.cells.len()).max()?;
        let width =
            if separator.is_unmistakable() || headings.cells.is_empty() { widest } else { headings.cells.len() };
        let columns: Vec<Column> = (0..width).filter_map(|place| Column::at(place, headings, body)).collect();
        let plan = Self::in_halves(&columns).or_else(|| Self::by_rolls(&columns));
        let mut plan = Self { width, ..plan.or_else(|| Self::by_results(&columns, separator))? };
        if separator == Separator::Space && !plan.holds_between_spaces(&columns, body) {
            return None;
        }
        // "1,3,5 Stand" has commas, but no cells.
        let has_faces = || body.iter().all(|row| row.get(1).starts_with(|c: char| c.is_ascii_digit()));
        let may_be_faces = separator == Separator::Comma && headings.cells.is_empty() && has_faces();
        plan.doubts += usize::from(plan.strips[0].last.is_none() && (widest > width || may_be_faces));
        (!(widest > width && plan.is_matrix() && separator.is_spaces())).then_some(plan)
    }

    pub(super) fn is_matrix(&self) -> bool {
        !self.headings.is_empty()
    }

    pub(super) fn has_several_keys(&self) -> bool {
        self.strips.iter().any(|strip| strip.key != self.strips[0].key)
    }

    /// Every line has spaces in it, so they part cells only where the table could be nothing else.
    fn holds_between_spaces(&self, columns: &[Column], body: &[&Row]) -> bool {
        let is_regular = body.iter().all(|row| row.cells.len() == self.width);
        if !self.is_matrix() {
            let was_sideways = is_regular && self.width == 2 && body.iter().all(|row| row.line == body[0].line);
            return was_sideways || self.strips[0].last.is_some();
        }
        // A word is in two columns of most matrices, and of few tables of phrases.
        let are_names = columns.iter().flat_map(|it| &it.cells).all(|cell| !cell.starts_with(char::is_lowercase));
        let share_a_word = |pair: &[Column]| pair[0].cells.iter().any(|cell| pair[1].cells.contains(cell));
        is_regular && (self.has_several_keys() || (are_names && columns[1..].windows(2).any(share_a_word)))
    }

    /// Roll, result, roll, result: a long table printed in parts, side by side.
    fn in_halves(columns: &[Column]) -> Option<Self> {
        let part = |pair: &[Column]| match pair {
            [keys, results]
                if keys.has_keys && !results.has_keys && keys.name.eq_ignore_ascii_case(columns[0].name) =>
            {
                Some(Strip { key: keys.place, last: None, results: vec![results.place] })
            }
            _ => None,
        };
        let strips = columns.chunks(2).map(part).collect::<Option<Vec<_>>>().filter(|strips| strips.len() > 1)?;
        let remarks = vec!["Its parts are side by side.".into()];
        Some(Self { strips, keys: columns[0].keys(), remarks, ..Self::default() })
    }

    /// A matrix with one column of results, and a column of rolls or chances for each case.
    fn by_rolls(columns: &[Column]) -> Option<Self> {
        let is_a_case = |column: &&Column| column.has_keys || column.cells.iter().all(|cell| is_blank(cell));
        let (cases, results): (Vec<&Column>, Vec<_>) = columns.iter().filter(|it| !it.is_aside()).partition(is_a_case);
        let ([result], [first, _, ..]) = (&results[..], &cases[..]) else { return None };
        let are_alike = cases.iter().all(|case| !case.name.is_empty() && case.heading == first.heading);
        // To the left of the results, plain numbers may be one roll and some figures that go with it.
        let are_rolls =
            result.place < first.place || cases.iter().all(|case| case.has_ranges || case.has_percentages());
        let strip = |case: &&Column| Strip { key: case.place, last: None, results: vec![result.place] };
        (are_alike && are_rolls).then(|| Self::matrix(cases.iter().map(strip).collect(), &cases, "rolls or chances"))
    }

    /// One column of keys, or two for "from" and "to", and one or more of results.
    fn by_results(columns: &[Column], separator: Separator) -> Option<Self> {
        let (key, last) = match ends(columns) {
            Some((from, to)) => (from, Some(to.place)),
            None => (likeliest_keys(columns)?, None),
        };
        let is_aside = |it: &&Column| {
            let numbers_the_rows = it.name.is_empty() && it.place < key.place;
            it.is_aside() || (it.has_keys && (it.keys() != Keys::Unsaid || numbers_the_rows))
        };
        let others = columns.iter().filter(|it| it.place != key.place && Some(it.place) != last);
        let (mut asides, mut results): (Vec<&Column>, Vec<&Column>) = others.partition(is_aside);
        if results.is_empty() {
            results.push(asides.pop()?);
        }
        let strip = |of: &[&Column]| Strip { key: key.place, last, results: of.iter().map(|it| it.place).collect() };
        let is_a_case = |it: &&Column| !it.name.is_empty() && ![Heading::Result, Heading::Detail].contains(&it.heading);
        let mut plan = match results.len() > 1 && results.iter().all(is_a_case) {
            true => Self::matrix(results.chunks(1).map(strip).collect(), &results, "results"),
            false => Self::single(strip(&results), results.get(1).is_some_and(|it| it.name.is_empty()), separator),
        };
        let name = |it: &Column| if it.name.is_empty() { (it.place + 1).to_string() } else { quoted(it.name) };
        plan.remarks.extend(asides.iter().map(|aside| format!("Column {} was left out.", name(aside))));
        Some(Self { keys: key.keys(), ..plan })
    }

    /// `is_split` says that the result has several cells with no headings, which may be one phrase.
    fn single(strip: Strip, is_split: bool, separator: Separator) -> Self {
        let mut remarks = vec![match strip.last {
            Some(last) => format!("Each roll runs from column {} to column {}.", strip.key + 1, last + 1),
            None => format!("Its numbers are in column {}.", strip.key + 1),
        }];
        remarks.extend((strip.results.len() > 1).then(|| "The other cells of a row make one result.".into()));
        let joiner = match separator {
            _ if !is_split => ": ",
            Separator::Gap | Separator::Space => " ",
            Separator::Semicolon => "; ",
            _ => ", ",
        };
        let doubts = usize::from(is_split && !separator.is_unmistakable() && strip.last.is_none());
        Self { strips: vec![strip], joiner, remarks, doubts, ..Self::default() }
    }

    fn matrix(strips: Vec<Strip>, cases: &[&Column], what: &str) -> Self {
        // A fact's values must differ, whatever their letter case.
        let mut taken = BTreeSet::new();
        let heading = |case: &&Column| {
            let mut name = case.name.to_owned();
            while !taken.insert(name.to_lowercase()) {
                name = format!("{name} ({})", case.place + 1);
            }
            name
        };
        let headings: Vec<String> = cases.iter().map(heading).collect();
        let remarks = vec![format!("It is a matrix, with {what} for each of {}.", headings.join(", "))];
        Self { strips, headings, remarks, ..Self::default() }
    }
}

/// The columns for "from" and "to", by their headings or because their ranges follow on.
fn ends<'c, 'a>(columns: &'c [Column<'a>]) -> Option<(&'c Column<'a>, &'c Column<'a>)> {
    let headed = |heading| columns.iter().find(|column| column.heading == heading);
    let unheaded = || columns.windows(2).find(|pair| pair[1].name.is_empty() && pair[0].runs_to(&pair[1]));
    let (from, to) =
        headed(Heading::From).zip(headed(Heading::To)).or_else(|| unheaded().map(|it| (&it[0], &it[1])))?;
    let has_other_rolls = headed(Heading::Roll).is_some_and(|rolls| rolls.has_keys && rolls.place != from.place);
    (columns.len() > 2 && !has_other_rolls).then_some((from, to))
}

/// Rolls come before chances, and the rows' own numbers last.
fn likeliest_keys<'c, 'a>(columns: &'c [Column<'a>]) -> Option<&'c Column<'a>> {
    let has_words = columns.iter().any(|column| !column.has_keys);
    columns.iter().filter(|column| column.has_keys).min_by_key(|column| {
        let has_rolls = column.has_ranges && (has_words || column.place == columns[0].place);
        (column.heading != Heading::Roll, !has_rolls, column.keys() == Keys::Unsaid, column.is_aside())
    })
}
