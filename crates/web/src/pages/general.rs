//! A general's dice tables, with their exact odds.

use galloper_generals::{Effect, Method, Pack};
use galloper_tables::{Facts, Table};
use maud::{Markup, html};

use super::frame::{frame, sentence};
use crate::site::Base;

pub(crate) fn general(base: &Base, pack: &Pack) -> Markup {
    let diced = pack.tables.iter().filter(|(_, table)| table.roll.is_some() || !table.modifiers.is_empty());
    let body = html! {
        section.narrow {
            hgroup { h1 { (pack.title) } p { (pack.suits) " " (pack.credit) } }
            @if pack.method == Some(Method::Thinker) {
                p { "He has no tables. He fights out each order that he is weighing many times, against his guesses at your plan, and the debrief says how each one fared." }
            } @else {
                p { "These are the tables that he dices on. The chances are exact, for his usual settings and the plainest case." }
            }
            @for (name, each) in diced { (table(pack, name, each)) }
        }
    };
    frame(base, &pack.title, html! {}, body)
}

fn table(pack: &Pack, name: &str, table: &Table<Effect>) -> Markup {
    let outcomes = pack.book().odds(name, &Facts::default()).ok().filter(|_| table.roll.is_some()).unwrap_or_default();
    html! {
        details.turn {
            summary { (table.title) }
            @if !table.note.is_empty() { p { (table.note) } }
            @if !table.modifiers.is_empty() {
                table {
                    tr { th { "Add" } th { "For" } }
                    @for modifier in &table.modifiers { tr { td { (modifier.add.to_string().replace('_', " ")) } td { (sentence(&modifier.why)) } } }
                }
            }
            @if !outcomes.is_empty() {
                table {
                    tr { th { "Chance" } th { "Result" } }
                    @for outcome in outcomes { tr { td { (outcome.chance) } td { (outcome.text) } } }
                }
            }
        }
    }
}
