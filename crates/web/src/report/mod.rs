//! A battle report for a blog. It is written once as plain blocks, from the player's view, and then set as HTML or
//! as Markdown. So until the game is over it can hold only what the player knows.

mod map_game;
mod markdown;
mod table_game;

use galloper_game::{Detail, Saved};
use galloper_generals::Working;
use maud::{Markup, html};

use crate::keepsakes::standalone;

/// A long game has a map every few turns, so that it has about this many.
const MOST_MAPS: usize = 40;

pub(crate) struct Report {
    pub title: String,
    pub is_final: bool,
    blocks: Vec<Block>,
}

enum Block {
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

impl Report {
    pub(crate) fn of(game: &Saved, foreword: &str) -> Self {
        let caption = game.caption();
        let mut report = Self { title: caption.title, is_final: false, blocks: Vec::new() };
        report.say("", &format!("{}.", caption.progress));
        report.quote(foreword);
        match game {
            Saved::Table(game) => table_game::write(&mut report, game),
            Saved::Map(game) => map_game::write(&mut report, &game.view()),
        }
        report
    }

    /// One page that needs nothing else.
    pub(crate) fn html(&self) -> String {
        let body = html! {
            article.narrow.battle-report {
                h1 { (self.title) }
                @for block in &self.blocks {
                    @match block {
                        Block::Heading(words) => h2 { (words) },
                        Block::Subheading(words) => h3 { (words) },
                        Block::Paragraph { lead, text } => p { @if !lead.is_empty() { strong { (lead) } " " } (text) },
                        Block::Quote(words) => blockquote { (words) },
                        Block::List(items) => ul { @for item in items { li { (item) } } },
                        Block::Map { caption, drawing } => figure.chart { (drawing) figcaption { (caption) } },
                    }
                }
            }
        };
        standalone(&self.title, body)
    }

    fn say(&mut self, lead: &str, text: &str) {
        if !lead.is_empty() || !text.is_empty() {
            self.blocks.push(Block::Paragraph { lead: ended(lead, '.'), text: text.into() });
        }
    }

    fn quote(&mut self, words: &str) {
        self.blocks.extend((!words.trim().is_empty()).then(|| Block::Quote(words.trim().into())));
    }

    fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        self.blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    }

    fn details(&mut self, details: &[Detail]) {
        self.list(details.iter().map(|detail| format!("{} {}", ended(&detail.label, ':'), detail.text)));
    }
}

fn worked(working: &Working) -> String {
    let steps = working.lines.iter().filter(|line| !line.ends_with(&working.result));
    let steps: Vec<_> = steps.map(|line| line.trim_end_matches('.')).collect();
    let steps = if steps.is_empty() { String::new() } else { format!(" ({})", steps.join("; ")) };
    format!("{} {}{steps}", ended(&working.title, '.'), working.result)
}

/// Words with a mark after them, unless they end with one.
fn ended(words: &str, mark: char) -> String {
    if words.is_empty() || words.ends_with(['.', '?', '!']) { words.into() } else { format!("{words}{mark}") }
}

/// Whether this one of `count` turns has a map.
fn is_mapped(nth: usize, count: usize) -> bool {
    nth.is_multiple_of(count.div_ceil(MOST_MAPS)) || nth + 1 == count
}
