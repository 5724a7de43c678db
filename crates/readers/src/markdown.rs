//! The Markdown of notes and chats, reduced to its words.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::text::{DASHES, squeezed};

/// Empties the lines that are only markup: front matter, fences, rules, block ids, and Excel's `sep=`.
pub(crate) fn without_markup(text: &str) -> String {
    let is_fence = |line: &str| line.trim_end() == "---";
    let mut lines = text.lines();
    let front_matter = match (lines.next(), lines.next()) {
        (Some(first), Some(second)) if is_fence(first) && is_property(second) => lines.position(is_fence),
        _ => None,
    };
    let mut kept = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        if front_matter.is_none_or(|length| index > length + 2) && !is_markup(line.trim()) {
            // "> 4" is a roll, but "> | 4 |" is a table in a quotation.
            kept += line.strip_prefix("> ").filter(|rest| rest.starts_with('|')).unwrap_or(line);
        }
        kept.push('\n');
    }
    kept
}

fn is_property(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| key.chars().all(|c| c.is_alphabetic() || "_- ".contains(c)))
}

fn is_markup(line: &str) -> bool {
    let is_rule = line.chars().count() >= 3
        && line.contains(['-', '—', '=', '_', '*', '─', '═'])
        && line.chars().all(|c| DASHES.contains(&c) || "=_*+:| ".contains(c) || ('─'..='╿').contains(&c));
    let is_block_id = line.strip_prefix('^').is_some_and(|id| id.chars().all(|c| c.is_alphanumeric() || c == '-'));
    let is_comment = line.starts_with("<!--") && line.ends_with("-->");
    is_rule || is_block_id || is_comment || line.starts_with("```") || (line.starts_with("sep=") && line.len() <= 5)
}

/// What follows the `#` of a heading.
pub(crate) fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ').map(str::trim)
}

/// One line's words, without emphasis, code marks or the addresses of links. HTML stays as it was typed.
pub(crate) fn words(line: &str) -> String {
    if !line.contains(['*', '_', '`', '[', '&', '<']) {
        return line.into();
    }
    // A first word stops "1." or "#" from being taken for the start of a block.
    let source = format!("x {}", line.trim_start());
    let mut words = String::from(&line[..line.len() - line.trim_start().len()]);
    let start = words.len();
    // The stars of "d6*10 or d6*20" are not emphasis.
    let within_a_word = |at: usize| source[..at].ends_with(char::is_alphanumeric);
    for (event, span) in Parser::new(&source).into_offset_iter() {
        match event {
            Event::InlineHtml(tag) if squeezed(&tag.to_lowercase().replace(['/', '>'], "")) == "<br" => words.push(' '),
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => words += &text,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if within_a_word(span.start) => words.push('*'),
            _ => {}
        }
    }
    words.drain(start..words.len().min(start + 2));
    words
}
