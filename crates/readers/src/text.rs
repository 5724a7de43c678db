//! Takes out of text what a person can't see in it, and knows the marks that people put round a list.

// Its iterators would bring a large table that is never used into the offline app's download.
use unicode_normalization::char::{compose, decompose_canonical, is_combining_mark};

use crate::{Misread, exports};

/// No table or army within its own limit needs more lines with something on them.
const LINE_LIMIT: usize = 50_000;
pub(crate) const DASHES: [char; 8] = ['-', '‐', '‑', '‒', '–', '—', '―', '−'];
const BULLETS: [char; 13] = ['*', '+', '•', '◦', '▪', '▫', '■', '●', '○', '‣', '·', '►', '\u{f0b7}'];

/// The same lines, with plain line ends, spaces and letters. Lines that are only markup are left empty.
pub(crate) fn tidy(text: &str) -> Result<String, Misread> {
    let text = exports::as_typed(text)?;
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\t' => plain.push('\t'),
            '│' | '┃' | '║' | '¦' => plain.push('|'),
            // A terminal's colour code.
            '\u{1b}' if characters.next_if_eq(&'[').is_some() => {
                while characters.next_if(|c| c.is_ascii_digit() || *c == ';').is_some() {}
                characters.next_if_eq(&'m');
            }
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {}
            'ﬀ'..='ﬆ' => plain += ["ff", "fi", "fl", "ffi", "ffl", "st", "st"][character as usize - 'ﬀ' as usize],
            '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
                plain.extend(char::from_u32(character as u32 - 'Ａ' as u32 + 'A' as u32))
            }
            _ if character.is_whitespace() => plain.push(' '),
            _ if character.is_control() => {}
            _ => push_composed(&mut plain, character),
        }
    }
    if let Some((index, _)) = plain.lines().enumerate().filter(|(_, line)| has_words(line)).nth(LINE_LIMIT) {
        return Err(Misread::at(
            index + 1,
            "this is past the limit of 50,000 lines. A table has at most 10,000 rows, and an army 1,000 units",
        ));
    }
    Ok(crate::markdown::without_markup(&plain))
}

/// With single spaces between its words, and none at its ends.
pub(crate) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How far in a line's words begin, with a tab as four spaces.
pub(crate) fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

pub(crate) fn has_words(text: &str) -> bool {
    text.chars().any(char::is_alphanumeric)
}

/// An accent that follows its letter, as some programs save it, makes one character with it.
fn push_composed(text: &mut String, character: char) {
    match text.chars().next_back().and_then(|letter| compose(letter, character)) {
        Some(composed) => {
            text.pop();
            text.push(composed);
        }
        None => text.push(character),
    }
}

/// The start of a heading or keyword as it is looked up: in small letters, without accents or punctuation.
pub(crate) fn keyword(text: &str) -> String {
    let mut parts = Vec::new();
    text.chars().take(80).for_each(|character| decompose_canonical(character, |part| parts.push(part)));
    let letters = parts.into_iter().filter(|c| !is_combining_mark(*c));
    squeezed(&letters.map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect::<String>().to_lowercase())
}

/// Whether `word` is in a `list` that has commas between its items.
pub(crate) fn among(list: &str, word: &str) -> bool {
    list.split(',').any(|item| item.trim_ascii() == word)
}

/// What follows the bullet, if the line has one.
pub(crate) fn after_bullet(line: &str) -> Option<&str> {
    let rest = line.strip_prefix(BULLETS).or_else(|| line.strip_prefix(DASHES))?;
    // Without a space, "-1" and "+1" are numbers and "*" begins a footnote.
    let is_sign = line.starts_with(DASHES) || line.starts_with(['+', '*']);
    (!is_sign || rest.starts_with([' ', '\t'])).then(|| rest.trim_start())
}

/// A cell that says there is nothing here.
pub(crate) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| DASHES.contains(&c)) || ["n/a", "?"].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Refuses what a spreadsheet shows in place of a formula that has gone wrong.
pub(crate) fn check_for_errors(cell: &str) -> Result<(), String> {
    const ERRORS: &str = "#REF!, #N/A, #NAME?, #VALUE!, #DIV/0!, #NUM!, #NULL!, #SPILL!, #CALC!, #ERROR!, #BEZUG!, \
                          #WERT!, #NV, #VALEUR!, #NOM?, #¡REF!, #¡VALOR!";
    let is_numbered = cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    if is_numbered || among(ERRORS, &cell.to_ascii_uppercase()) {
        return Err(format!("\"{cell}\" is a spreadsheet's error. Mend the formula in that cell, or type its value"));
    }
    Ok(())
}

/// The label of a row that adds up those above it.
pub(crate) fn is_total(cell: &str) -> bool {
    let words = keyword(cell);
    let says_total = |word| among("total, totals, subtotal, subtotals, sum, totaux, summe, gesamt", word);
    words.split(' ').next().is_some_and(says_total) || words.rsplit(' ').next().is_some_and(says_total)
}
