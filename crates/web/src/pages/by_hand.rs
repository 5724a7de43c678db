//! Choosing a table to roll by hand in mid-game.

use galloper_game::View;
use galloper_generals::Pack;
use maud::{Markup, html};

use super::frame::{At, game_frame, tap_as};

const ROLL: &str = "by-hand:";

/// The names of the pack and the table, if a button's code is for one.
pub(crate) fn table_of(code: &str) -> Option<(&str, &str)> {
    code.strip_prefix(ROLL)?.split_once(':')
}

/// Each pack comes with its name.
pub(crate) fn tables(at: At<'_>, view: &View<'_>, packs: &[(String, Pack)]) -> Markup {
    let body = html! {
        p { "The result goes in the journal, and a deck remembers what you have drawn. Any order or timer is left to you." }
        div.panels {
            @for (name, pack) in packs.iter().filter(|(_, pack)| !pack.tables.is_empty()) {
                section.panel {
                    h2 { (pack.title) }
                    div.row { @for (table, each) in &pack.tables { (tap_as("", &format!("{ROLL}{name}:{table}"), &each.title)) } }
                }
            }
        }
        div.bar { a.button href=(at.to("")) { "Back" } a.button href=(at.base.to("workshop")) { "Make a table" } }
    };
    game_frame(at, view, "Roll a table", body)
}
