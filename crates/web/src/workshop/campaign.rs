//! A campaign's own page: its map with the pens to draw on it, or its chain of battles, and its armies.

use galloper_game::campaign::Chart;
use galloper_model::Side;
use galloper_scenarios::Situation;
use galloper_scenarios::campaign::Campaign;
use galloper_workshop::{Part, Refusal};
use maud::{Markup, html};

use super::editor;
use super::parts::{faults, my_armies, my_periods, undo};
use super::sketching::{Sketching, not_ready};
use crate::drawing::country::{self, Overlay};
use crate::shell::form::Fields;
use crate::shell::links::Base;
use crate::shell::words::sentence;
use crate::storage::library::{Kept, Shelf, name_of};

/// The pens, with how those of each group are used.
const PENS: [(&[&str], &str); 10] = [
    (&["town"], "Tap the map."),
    (&["road", "pass"], "Drag from one town to another."),
    (&["river"], "Draw along its course. A battle across it is a river crossing."),
    (&["ground"], "Tap a town: for woods, then hills, then a fortress, then open country."),
    (&["depot"], "Tap a town: for blue's depot, then red's, then nobody's, then none."),
    (&["blue aim", "red aim"], "Tap a town: once for each point that it scores, and a fourth time for none."),
    (&["column"], "Drag a column to the town where it starts. To add one, edit its army below."),
    (&["move"], "Drag a town."),
    (&["name"], "Type a name below, then tap a town."),
    (&["erase"], "Tap the town, road or river that is to go."),
];

pub(super) fn campaign(
    base: &Base,
    kept: &Kept,
    campaign: &Campaign,
    shelf: &Shelf,
    typed: &Fields,
    why: Option<&Refusal>,
) -> Markup {
    let lacks = kept.work.lacks();
    let edit = |part: &Part| editor::link(base, kept.id, part);
    html! {
        @if campaign.is_a_chain() {
            (faults("Nothing was changed", why))
            (chain(campaign))
            (not_ready(&lacks))
        } @else {
            @let chart = country::draw(campaign, &Overlay::of(&Chart::at_the_start(campaign, Side::Blue), None));
            (Sketching { tools: &PENS, size: Campaign::SIZE, example: "Altdorf", chart, lacks: &lacks }.form(base, kept, typed, why))
        }
        div #particulars .swapped {
            div.row {
                a.button href=(edit(&Part::About)) { "Title, length and period" }
                @if campaign.is_a_chain() {
                    a.button href=(edit(&Part::Links)) { "The battles" }
                } @else {
                    a.button href=(edit(&Part::Places)) { "Towns, roads and rivers" }
                }
            }
            (my_periods(base, kept, shelf))
            div.spread {
                @for side in Side::BOTH {
                    section {
                        (army(campaign, side))
                        div.row {
                            a.button href=(edit(&Part::Army(side))) { "Edit the " (side) " army" }
                            (my_armies(base, kept, side, shelf))
                        }
                    }
                }
            }
            div.bar {
                (undo(base, kept))
                @if lacks.is_empty() {
                    a.button.main href=(base.to(format_args!("campaigns/{}", name_of(kept.id)))) { "Play it" }
                } @else {
                    a.button href="#sketch" { "Not ready to play" }
                }
            }
        }
    }
}

fn chain(campaign: &Campaign) -> Markup {
    let next = |title: &Option<String>| title.as_ref().map_or("the chain ends".into(), |title| format!("“{title}”"));
    html! {
        dl.particulars #sketch {
            @for link in &campaign.links {
                div {
                    dt { (link.title) }
                    dd {
                        (Situation::named(&link.situation).map_or("", |it| &it.title)) ", with " (link.attacker) " attacking. "
                        "If blue wins: " (next(&link.if_blue_wins)) ". If not: " (next(&link.otherwise)) "."
                    }
                }
            }
        }
    }
}

fn army(campaign: &Campaign, side: Side) -> Markup {
    let army = campaign.side(side);
    let aims: Vec<String> = army.aims.iter().map(|aim| format!("{} ({})", aim.town, aim.points)).collect();
    html! {
        h2.(side) { (sentence(&campaign.army(side))) }
        @if !aims.is_empty() { p { "Aims: " (aims.join(", ")) "." } }
        @if army.columns.is_empty() && campaign.is_a_chain() { p { "It is raised as the chain begins." } }
        ul {
            @for column in &army.columns {
                li { (sentence(&column.name)) ", with " (column.units.len()) " units" @if !column.at.is_empty() { " at " (column.at) } }
            }
        }
    }
}
