//! The workshop's front page: what the player has made, and the ways to make more.

use galloper_generals::Pack;
use galloper_model::{Preset, Scenario};
use galloper_workshop::{Kind, Refusal};
use maud::{Markup, html};

use super::{faults, workshop_frame};
use crate::library::{Shelf, examples, shipped_pack};
use crate::pages::form::{chips, number};
use crate::site::Base;

pub(crate) fn library(base: &Base, shelf: &Shelf, why: Option<&Refusal>) -> Markup {
    let mine = |kinds: &[Kind]| {
        html! {
            ul.shelf { @for it in kinds.iter().flat_map(|kind| shelf.of(*kind)) { li { a.card href=(base.work(it.id, "")) { (it.title) } } } }
        }
    };
    let start = |from: &str, label: &str| html! { button form="start" name="from" value=(from) { (label) } };
    let body = html! {
        hgroup { h1 { "The workshop" } p { "Your own tables, generals, armies and maps." } }
        (faults("Nothing was made", why))
        form #start method="post" action=(base.to("workshop")) {}
        div.spread {
            section.panel {
                h2 { "Tables" }
                p { "Add them to any general, or roll them by hand." }
                (mine(&[Kind::Tables]))
                div.row { a.button.main href=(base.to("workshop/table")) { "Paste a table" } (start("tables", "Start empty")) }
                details {
                    summary { "Start from an example" }
                    dl.particulars { @for (name, pack) in examples() { div { dt { (start(&format!("pack:{name}"), &pack.title)) } dd { (pack.suits) } } } }
                }
            }
            section.panel {
                h2 { "Generals" }
                p { "Change a published system to suit you, or write your own." }
                (mine(&[Kind::General, Kind::Couriers]))
                div.row {
                    @for (name, pack) in Pack::opponents().chain([Pack::COURIERS]).filter_map(|name| Some((name, shipped_pack(name)?))) {
                        (start(&format!("pack:{name}"), &format!("Copy {}", pack.title)))
                    }
                    (start("general", "Start empty"))
                }
            }
            section.panel {
                h2 { "Armies" }
                p { "The miniatures on your shelves, ready for any map." }
                (mine(&[Kind::Army]))
                div.row { a.button href=(base.to("workshop/army")) { "From a spreadsheet" } (start("army", "By form")) }
                details {
                    summary { "By dice" }
                    form method="post" action=(base.to("workshop")) {
                        (chips("period", "Period", Preset::ALL[0].id, Preset::ALL.iter().map(|preset| (preset.id, preset.name))))
                        (number("units", "Units", "16", [1, 1000]))
                        button name="from" value="dice" { "Dice an army" }
                    }
                }
            }
            section.panel {
                h2 { "Maps and scenarios" }
                p { "Draw the ground, and place the armies and objectives." }
                (mine(&[Kind::Scenario]))
                div.row { (start("field", "Draw a map")) (start("generated", "Start from a generated field")) }
                details {
                    summary { "Copy a scenario" }
                    div.row {
                        @for (name, scenario) in Scenario::shipped_names().filter_map(|name| Some((name, Scenario::read(Scenario::shipped(name)?).ok()?))) {
                            (start(&format!("scenario:{name}"), &scenario.title))
                        }
                    }
                }
            }
        }
        details {
            summary { "Open a pack, army or scenario that Galloper exported" }
            form.row method="post" action=(base.to("workshop/open")) enctype="multipart/form-data" {
                input type="file" name="file" aria-label="An exported file" required;
                button { "Open it" }
            }
        }
    };
    workshop_frame(base, "The workshop", body)
}
