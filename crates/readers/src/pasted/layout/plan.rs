//! Decides, from their headings and their cells, which columns hold the keys and which the results.

use std::collections::BTreeSet;

use super::headings::Heading;
use super::key;
use crate::grid::{Row, Separator};
use crate::misread::quoted;
use crate::pasted::draft::Keys;
use crate::pasted::share::{Form, Share};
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

struct Column<'a> {
    place: usize,
    name: &'a str,
    heading: Heading,
    cells: Vec<&'a str>,
    /// Most of its cells are rolls, chances or weights.
    has_keys: bool,
}

impl Column<'_> {
    fn keys(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| key::alone(cell))
    }

    fn has_ranges(&self) -> bool {
        self.keys().any(key::is_range)
    }

    fn has_percentages(&self) -> bool {
        self.keys().all(|key| Share::read(key).is_some_and(|share| share.form == Form::Percent))
    }

    /// What its keys are, going by its heading.
    fn kind(&self) -> Keys {
        match self.heading {
            _ if self.has_ranges() => Keys::Unsaid,
            Heading::Weight => Keys::Weights,
            Heading::Chance => Keys::Chances,
            _ => Keys::Unsaid,
        }
    }

    /// Whether its numbers begin the ranges that those of `next` end.
    fn runs_to(&self, next: &Self) -> bool {
        let numbers = |column: &Self| column.cells.iter().map(|cell| key::single(cell)).collect::<Vec<_>>();
        let (from, to) = (numbers(self), numbers(next));
        let follow_on = from
            .iter()
            .zip(&to)
            .zip(&from[1..])
            .all(|((from, to), next)| to.or(*from).is_some_and(|to| Some(to + 1) == *next));
        let is_headed = self.heading == Heading::From && next.heading == Heading::To;
        let is_unheaded = next.name.is_empty()
            && follow_on
            && from != to
            && to.last().is_some_and(|it| it.is_none() || *it >= from[from.len() - 1]);
        self.has_keys && next.has_keys && (is_headed || is_unheaded)
    }
}

impl Plan {
    pub(super) fn is_matrix(&self) -> bool {
        !self.headings.is_empty()
    }

    pub(super) fn of(heading: &Row, body: &[&Row], separator: Separator) -> Option<Self> {
        let (narrowest, widest) =
            (body.iter().map(|it| it.cells.len()).min()?, body.iter().map(|it| it.cells.len()).max()?);
        let is_typed = matches!(separator, Separator::Comma | Separator::Semicolon | Separator::Gap | Separator::Space);
        let width = if is_typed && !heading.cells.is_empty() { heading.cells.len() } else { widest };
        let column = |place| {
            let (name, cells) = (heading.get(place), body.iter().map(|row| row.get(place)).collect::<Vec<_>>());
            let filled = || cells.iter().filter(|cell| !is_blank(cell));
            let has_keys = 4 * filled().filter(|cell| key::alone(cell).is_some()).count() > 3 * filled().count();
            Column { place, name, heading: Heading::of(name), cells, has_keys }
        };
        let columns: Vec<Column> =
            (0..width).map(column).filter(|it| it.cells.iter().any(|cell| !cell.is_empty())).collect();
        let mut plan = Self { width, joiner: ": ", ..Self::default() };
        let is_special = plan.halves(&columns) || plan.by_rolls(&columns);
        if !is_special {
            plan.by_results(&columns, separator)?;
        }
        // Every line has spaces in it, so they part cells only where the table could be nothing else.
        if separator == Separator::Space {
            let is_regular = narrowest == widest && [0, widest].contains(&heading.cells.len());
            let has_ends = plan.strips[0].last.is_some() && !plan.is_matrix();
            let is_plain = widest == 2 && body.iter().all(|row| row.line == body[0].line);
            if !(has_ends
                || is_plain
                || (is_regular && plan.is_matrix() && (is_special || share_results(&columns[1..]))))
            {
                return None;
            }
        }
        let has_spilt = widest > width && !(plan.strips[0].last.is_some() && separator == Separator::Space);
        let may_be_faces = separator == Separator::Comma && plan.strips[0].last.is_none() && heading.cells.is_empty();
        plan.doubts += usize::from(
            has_spilt || (may_be_faces && body.iter().all(|row| row.get(1).starts_with(|c: char| c.is_ascii_digit()))),
        );
        (!(has_spilt && plan.is_matrix() && separator.is_spaces())).then_some(plan)
    }

    /// Roll, result, roll, result: a long table printed in parts, side by side.
    fn halves(&mut self, columns: &[Column]) -> bool {
        let is_a_part = |pair: &[Column]| match pair {
            [keys, results] => keys.has_keys && !results.has_keys && keys.name.eq_ignore_ascii_case(columns[0].name),
            _ => false,
        };
        if columns.len() < 4 || !columns.chunks(2).all(is_a_part) {
            return false;
        }
        let strip = |pair: &[Column]| Strip { key: pair[0].place, last: None, results: vec![pair[1].place] };
        (self.strips, self.keys) = (columns.chunks(2).map(strip).collect(), columns[0].kind());
        self.remarks.push("Its parts are side by side.".into());
        true
    }

    /// A matrix with one column of results, and a column of rolls or chances for each case.
    fn by_rolls(&mut self, columns: &[Column]) -> bool {
        let (cases, results): (Vec<&Column>, Vec<&Column>) = columns
            .iter()
            .filter(|it| it.heading != Heading::Aside)
            .partition(|it| it.has_keys || it.cells.iter().all(|it| is_blank(it)));
        let are_alike = cases.iter().all(|it| !it.name.is_empty() && it.heading == cases[0].heading);
        let is_outermost = |it: &Column| {
            cases.iter().all(|case| case.place > it.place)
                || cases.iter().all(|case| case.has_ranges() || case.has_percentages())
        };
        let ([result], true) = (&results[..], cases.len() > 1 && are_alike) else { return false };
        if !is_outermost(result) {
            return false;
        }
        self.strips =
            cases.iter().map(|case| Strip { key: case.place, last: None, results: vec![result.place] }).collect();
        self.name_columns(&cases, "It is a matrix, with rolls or chances for each of");
        true
    }

    /// One column of keys, or two for "from" and "to", and one or more of results.
    fn by_results(&mut self, columns: &[Column], separator: Separator) -> Option<()> {
        let ends = columns.windows(2).find(|pair| columns.len() > 2 && pair[0].runs_to(&pair[1]));
        let keyed = || columns.iter().filter(|column| column.has_keys);
        // Beside a column of rolls, "Low" and "High" are cases.
        let ends = ends.filter(|pair| keyed().all(|it| it.heading != Heading::Roll || it.place == pair[0].place));
        let key = (ends.map(|pair| &pair[0]))
            .or_else(|| keyed().find(|it| it.heading == Heading::Roll))
            .or_else(|| {
                keyed().find(|it| {
                    it.has_ranges() && (it.place == columns[0].place || columns.iter().any(|it| !it.has_keys))
                })
            })
            .or_else(|| keyed().find(|it| it.kind() != Keys::Unsaid))
            .or_else(|| keyed().find(|it| it.heading != Heading::Aside))
            .or_else(|| keyed().next())?;
        let last = ends.map(|pair| pair[1].place);
        let others = columns.iter().filter(|it| it.place != key.place && Some(it.place) != last);
        let is_aside = |it: &&Column| {
            it.heading == Heading::Aside
                || (it.has_keys && (it.kind() != Keys::Unsaid || (it.name.is_empty() && it.place < key.place)))
        };
        let (mut asides, mut results): (Vec<&Column>, Vec<&Column>) = others.partition(is_aside);
        if results.is_empty() {
            results.push(asides.pop()?);
        }
        self.keys = key.kind();
        let strip =
            |results: &[&Column]| Strip { key: key.place, last, results: results.iter().map(|it| it.place).collect() };
        let are_cases = results.len() > 1
            && results
                .iter()
                .all(|it| !it.name.is_empty() && ![Heading::Result, Heading::Detail].contains(&it.heading));
        if are_cases {
            self.strips = results.chunks(1).map(strip).collect();
            self.name_columns(&results, "It is a matrix, with results for each of");
        } else {
            self.strips = vec![strip(&results)];
            self.remarks.push(match last {
                Some(last) => format!("Each roll runs from column {} to column {}.", key.place + 1, last + 1),
                None => format!("It is read by column {}.", key.place + 1),
            });
            if results.len() > 1 && results[1].name.is_empty() {
                self.joiner = match separator {
                    Separator::Gap | Separator::Space => " ",
                    Separator::Semicolon => "; ",
                    _ => ", ",
                };
                self.doubts += usize::from(!matches!(separator, Separator::Tab | Separator::Pipe) && last.is_none());
            }
            self.remarks.extend((results.len() > 1).then(|| "The other cells of a row make one result.".into()));
        }
        self.remarks.extend(asides.iter().map(|it| {
            format!(
                "Column {} was left out.",
                if it.name.is_empty() { (it.place + 1).to_string() } else { quoted(it.name) }
            )
        }));
        Some(())
    }

    /// A fact's values must differ, whatever their letter case.
    fn name_columns(&mut self, cases: &[&Column], remark: &str) {
        let mut taken = BTreeSet::new();
        for case in cases {
            let mut name = case.name.to_owned();
            while !taken.insert(name.to_lowercase()) {
                name = format!("{name} ({})", case.place + 1);
            }
            self.headings.push(name);
        }
        self.remarks.push(format!("{remark} {}.", self.headings.join(", ")));
    }
}

/// Whether some result is in two columns, as it is in most matrices and in few phrases.
fn share_results(columns: &[Column]) -> bool {
    let is_capital = |cell: &&str| !cell.starts_with(char::is_lowercase);
    columns.iter().all(|it| it.cells.iter().all(is_capital))
        && columns.windows(2).any(|pair| pair[0].cells.iter().any(|cell| pair[1].cells.contains(cell)))
}
