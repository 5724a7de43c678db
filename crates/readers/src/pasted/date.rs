//! Rolls that a spreadsheet has turned into dates. "02-Jan" may have been 1-2 or 2-1, so none is turned back.

use crate::Misread;
use crate::misread::quoted;
use crate::text::{among, keyword};

const MONTHS: &str = "jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec, mrz, mai, okt, dez, janv, \
                      fevr, mars, avr, juin, juil, aout, ene, abr, ago, dic";

/// Refuses a row with a date in one of the columns that `is_suspect` picks.
pub(super) fn check(text: &str, is_suspect: impl Fn(usize) -> bool) -> Result<(), Misread> {
    for (index, line) in text.lines().enumerate() {
        let cells = line.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches([' ', '"']));
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).take(256).collect();
        let first_word = line.split_whitespace().next().filter(|word| word.len() < line.trim().len());
        let among_cells = cells.iter().enumerate().filter(|(place, _)| cells.len() > 1 && is_suspect(*place));
        if let Some(date) =
            among_cells.map(|(_, cell)| *cell).chain(first_word.filter(|_| is_suspect(1))).find(|it| is_date(it))
        {
            let cause = format!(
                "{} is a date: a spreadsheet has changed a roll such as 1-2. Format the column as text and type \
                 the rolls again, or write them as \"1 to 2\"",
                quoted(date)
            );
            return Err(Misread::at(index + 1, cause));
        }
    }
    Ok(())
}

fn is_date(cell: &str) -> bool {
    let day = cell.strip_suffix(" 00:00:00").or(cell.strip_suffix(" 0:00")).unwrap_or(cell);
    if day.len() > 12 || !day.contains(['-', '/', '.']) {
        return false;
    }
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    match keyword(day).split(' ').collect::<Vec<_>>()[..] {
        [a, b] => (is_number(a) && among(MONTHS, b) && !day.contains(" -")) || (among(MONTHS, a) && is_number(b)),
        // "1/3/5" and "10-11-12" are faces.
        [a, b, c] if is_number(a) && is_number(c) => {
            among(MONTHS, b)
                || (is_number(b)
                    && (a.len() == 4 || c.len() == 4 || (b.len() == 1 && c.parse::<u16>().is_ok_and(|year| year > 20))))
        }
        _ => false,
    }
}
