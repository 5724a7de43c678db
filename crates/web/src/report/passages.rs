//! A report as plain passages, and as a web page.

use galloper_game::Detail;
use galloper_generals::Working;
use maud::{Markup, html};

use crate::shell::frame::standalone;
use crate::shell::words::ended;

/// A long game has a map every few turns, so that it has about this many.
const MOST_MAPS: usize = 40;

pub(super) struct BattleReport {
    pub title: String,
    pub is_final: bool,
    pub passages: Vec<Passage>,
}

pub(super) enum Passage {
    Heading(String),
    Subheading(String),
    /// Its lead is in bold, and may be empty.
    Paragraph {
        lead: String,
        text: String,
    },
    /// The player's own words.
    Quote(String),
    List(Vec<String>),
    Map {
        caption: String,
        drawing: Markup,
    },
}

impl BattleReport {
    pub(super) fn new(title: String) -> Self {
        Self { title, is_final: false, passages: Vec::new() }
    }

    /// One page that needs nothing else.
    pub(super) fn html(&self) -> String {
        standalone(&self.title, self.article())
    }

    pub(super) fn article(&self) -> Markup {
        html! {
            article.narrow.battle-report {
                h1 { (self.title) }
                @for passage in &self.passages {
                    @match passage {
                        Passage::Heading(words) => h2 { (words) },
                        Passage::Subheading(words) => h3 { (words) },
                        Passage::Paragraph { lead, text } => p { @if !lead.is_empty() { strong { (lead) } " " } (text) },
                        Passage::Quote(words) => blockquote { (words) },
                        Passage::List(items) => ul { @for item in items { li { (item) } } },
                        Passage::Map { caption, drawing } => figure.chart { (drawing) figcaption { (caption) } },
                    }
                }
            }
        }
    }

    pub(super) fn say(&mut self, lead: &str, text: &str) {
        if !lead.is_empty() || !text.is_empty() {
            self.passages.push(Passage::Paragraph { lead: ended(lead, '.'), text: text.into() });
        }
    }

    pub(super) fn quote(&mut self, words: &str) {
        if !words.trim().is_empty() {
            self.passages.push(Passage::Quote(words.trim().into()));
        }
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.passages.push(Passage::List(items));
        }
    }

    pub(super) fn details(&mut self, details: &[Detail]) {
        self.list(details.iter().map(|detail| format!("{} {}", ended(&detail.label, ':'), detail.text)));
    }
}

pub(super) fn worked(working: &Working) -> String {
    let steps = working.lines.iter().filter(|line| !line.ends_with(&working.result));
    let steps: Vec<_> = steps.map(|line| line.trim_end_matches('.')).collect();
    let steps = if steps.is_empty() { String::new() } else { format!(" ({})", steps.join("; ")) };
    format!("{} {}{steps}", ended(&working.title, '.'), working.result)
}

/// Whether this one of `count` turns has a map.
pub(super) fn is_mapped(nth: usize, count: usize) -> bool {
    nth.is_multiple_of(count.div_ceil(MOST_MAPS)) || nth + 1 == count
}
