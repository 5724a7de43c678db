//! Rolls that a spreadsheet has turned into dates. "02-Jan" may have been 1-2 or 2-1, so none is turned back.

use crate::Misread;
use crate::misread::quoted;
use crate::text::{among, keyword};

const MONTHS: &str = "jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec, mrz, mai, okt, dez, janv, \
                      fevr, mars, avr, juin, juil, aout, ene, abr, ago, dic";

/// Refuses a row that begins with a date.
pub(super) fn check_starts(text: &str) -> Result<(), Misread> {
    check(text, |line| {
        // "1-May attack" is a row.
        let is_a_day = |word: &&str| word.len() <= 6 && !word.ends_with("May") && is_date(word);
        cells(line)
            .next()
            .filter(|cell| is_date(cell) && cells(line).nth(1).is_some())
            .or(first_word(line).filter(is_a_day))
    })
}

/// Refuses a date anywhere. It may be a result or a note, so this is for a text that has made no table.
pub(super) fn check_all(text: &str) -> Result<(), Misread> {
    check(text, |line| cells(line).chain(first_word(line)).find(|cell| is_date(cell)))
}

fn check(text: &str, date_in: impl Fn(&str) -> Option<&str>) -> Result<(), Misread> {
    let Some((line, date)) = (1..).zip(text.lines()).find_map(|(number, line)| Some((number, date_in(line)?))) else {
        return Ok(());
    };
    let advice = "Format the column as text and type the rolls again, or write them as \"1 to 2\"";
    Err(Misread::at(
        line,
        format!("{} is a date: a spreadsheet has changed a roll such as 1-2. {advice}", quoted(date)),
    ))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches([' ', '"'])).filter(|cell| !cell.is_empty())
}

fn first_word(line: &str) -> Option<&str> {
    line.split_whitespace().next()
}

fn is_date(cell: &str) -> bool {
    let day = cell.strip_suffix(" 00:00:00").or(cell.strip_suffix(" 0:00")).unwrap_or(cell);
    if day.len() > 12 || !day.contains(['-', '/', '.']) || day.contains(" -") || day.contains([',', ';', '|']) {
        return false;
    }
    let (is_number, is_month) = (|part: &str| part.parse::<u16>().is_ok(), |part: &str| among(MONTHS, part));
    match keyword(day).split(' ').collect::<Vec<_>>()[..] {
        [a, b] => (is_number(a) && is_month(b)) || (is_month(a) && is_number(b)),
        [a, b, c] if is_number(a) && is_number(c) => {
            // "1/3/5" and "10-11-12" are faces.
            let has_a_year = a.len() == 4 || c.len() == 4 || (b.len() == 1 && c.len() == 2 && c > "20");
            is_month(b) || (is_number(b) && has_a_year)
        }
        _ => false,
    }
}
