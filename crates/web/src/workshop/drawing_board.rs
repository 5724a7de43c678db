//! A scenario's own page: its map with the tools to draw on it, its armies, and the way to play it.

use galloper_game::Briefing;
use galloper_model::{Scenario, Side};
use galloper_workshop::{Part, Refusal};
use maud::{Markup, html};

use super::editor;
use super::parts::{my_armies, my_periods, undo};
use super::roster::{deployed, sign, terms};
use super::sketching::Sketching;
use crate::shell::briefing::missions;
use crate::shell::form::Fields;
use crate::shell::links::Base;
use crate::shell::parts::mark;
use crate::shell::words::{sentence, types};
use crate::storage::library::{Kept, Shelf, name_of};

/// The tools, with how those of each group are used.
const TOOLS: [(&[&str], &str); 9] = [
    (
        &["hill", "wood", "village", "farm", "earthwork", "field", "marsh", "lake"],
        "Tap the map, or draw round its edge.",
    ),
    (&["river", "road", "hedge", "wall"], "Draw along its course."),
    (&["bridge", "ford"], "Tap a river."),
    (&["crossroads"], "Tap where the roads meet."),
    (&["edge"], "Tap or draw along the table's edge, where troops may come and go."),
    (&["move"], "Drag a command or a place."),
    (&["objective"], "Tap a place: once for a major objective, twice for a minor one, and again for none."),
    (&["name"], "Type a name below, then tap a place or open ground."),
    (&["erase"], "Tap what is to go."),
];

pub(super) fn drawing_board(
    base: &Base,
    kept: &Kept,
    scenario: &Scenario,
    shelf: &Shelf,
    typed: &Fields,
    why: Option<&Refusal>,
) -> Markup {
    let name = name_of(kept.id);
    let lacks = kept.work.lacks();
    let edit = |part: &Part| editor::link(base, kept.id, part);
    let play = |path: &str| base.to(format_args!("{path}/{name}"));
    let chart = html! { (deployed(scenario)) figcaption { (terms(scenario)) } };
    html! {
        (Sketching { tools: &TOOLS, size: scenario.size, example: "the mill", chart, lacks: &lacks }.form(base, kept, typed, why))
        div #particulars .swapped {
            div.row {
                a.button href=(edit(&Part::About)) { "Title, length and table size" }
                a.button href=(edit(&Part::Places)) { "Places and objectives" }
                a.button href=(edit(&Part::Missions)) { "Missions and arrivals" }
                a.button href=(edit(&Part::Conditions)) { "Conditions for options" }
                @if lacks.is_empty() { a.button href=(play("scenarios")) { "Map and roster, to print" } }
            }
            (my_periods(base, kept, shelf))
            (missions(&Briefing::impartial(scenario, Side::Blue).orders()))
            div.spread { @for side in Side::BOTH { (army(base, kept, scenario, side, shelf)) } }
            div.bar.crowded {
                (undo(base, kept))
                @if lacks.is_empty() {
                    a.button href=(play("trial")) { "Trial" }
                    a.button href=(play("new")) { "At my table" }
                    a.button.main href=(play("map")) { "On the map" }
                } @else { a.button href="#sketch" { "Not ready to play" } }
            }
        }
    }
}

fn army(base: &Base, kept: &Kept, scenario: &Scenario, side: Side, shelf: &Shelf) -> Markup {
    let army = scenario.army(side);
    let edit = |part: &Part| editor::link(base, kept.id, part);

    html! {
        section {
            h2.(side) { (sentence(&army.name)) }
            ul.commands {
                @for (nth, command) in army.commands.iter().enumerate() {
                    li data-mark=(sign(side, nth)) data-at={ (command.at.x) "," (command.at.y) } {
                        span { (mark(&sign(side, nth))) (sentence(&command.name)) " " small.faint { (types(scenario, &Vec::from_iter(&command.units))) } }
                        a.button href=(edit(&Part::Options(side, nth))) aria-label={ "Options for " (command.name) } {
                            "Options" @if !command.options.is_empty() { ": " (command.options.len()) }
                        }
                    }
                }
            }
            div.row {
                a.button href=(edit(&Part::Army(side))) { "Edit the " (side) " army" }
                (my_armies(base, kept, side, shelf))
            }
        }
    }
}
