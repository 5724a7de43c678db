//! The workshop's front page: what the player has made, and the ways to make more.

use axum::Form;
use axum::extract::State;
use galloper_generals::Pack;
use galloper_model::Period;
use galloper_readers::ArmyList;
use galloper_scenarios::Entry;
use galloper_scenarios::campaign::Campaign;
use galloper_workshop::{Kind, Part, Refusal, Work};
use maud::{Markup, html};

use super::editor;
use super::parts::{faults, workshop_frame};
use crate::shell::form::{Fields, chips, field, number};
use crate::shell::links::Base;
use crate::shell::reply::{Reply, page, redirect, refusal};
use crate::shell::trouble::Trouble;
use crate::shell::upload::Upload;
use crate::storage::library::{Shelf, examples, is_from_the_library, shipped_pack, styles};
use crate::storage::site::{Shared, Site};
use crate::storage::store::Store;

/// A generated field has a number below this.
const FIELDS: u64 = 100_000;
/// What begins a starting point that is a copy of a scenario.
const SCENARIO: &str = "scenario:";
/// The same for a campaign, and for a ruleset.
const CAMPAIGN: &str = "campaign:";
const STYLE: &str = "style:";

pub(super) async fn show<S: Store>(State(site): Shared<S>) -> Reply {
    page(library(&site.base, &site.shelf().await?, None))
}

pub(super) async fn start<S: Store>(State(site): Shared<S>, Form(fields): Form<Fields>) -> Reply {
    let work = match field(&fields, "from") {
        "dice" => diced(&fields, (site.seed)()).and_then(|army| Work::of_army(&army)),
        from if from.strip_prefix(SCENARIO).is_some_and(is_from_the_library) => {
            Work::import(site.scenario(&from[SCENARIO.len()..]).await?.0.as_bytes())
        }
        from if from.starts_with(CAMPAIGN) => {
            Work::of_campaign(&site.campaign(&from[CAMPAIGN.len()..]).await?).and_then(|work| work.copy())
        }
        from if from.starts_with(STYLE) => {
            // A style is only where the questions start from, so they come at once.
            let work = Work::start(from, 0).ok_or_else(|| Trouble::not_found("style"))?;
            return redirect(&editor::link(&site.base, site.shelve(&work).await?, &Part::About));
        }
        from => Ok(Work::start(from, (site.seed)() % FIELDS).ok_or_else(|| Trouble::not_found("starting point"))?),
    };
    begin(&site, work).await
}

pub(crate) async fn open_work<S: Store>(site: &Site<S>, upload: Upload) -> Reply {
    begin(site, upload.file.ok_or("choose a file first".into()).and_then(|(_, file)| Work::import(&file))).await
}

pub(super) async fn begin<S: Store>(site: &Site<S>, work: Result<Work, Refusal>) -> Reply {
    match work {
        Ok(work) => redirect(&site.base.work(site.shelve(&work).await?, "")),
        Err(why) => refusal(library(&site.base, &site.shelf().await?, Some(&why))),
    }
}

fn diced(fields: &Fields, seed: u64) -> Result<ArmyList, Refusal> {
    let units = field(fields, "units").trim().parse().ok().filter(|units| (1..=1000).contains(units));
    let period: Period = field(fields, "period").parse().unwrap_or_default();
    Ok(ArmyList::diced(period, units.ok_or("an army has from 1 to 1,000 units")?, seed))
}

fn library(base: &Base, shelf: &Shelf, why: Option<&Refusal>) -> Markup {
    let mine = |kinds: &[Kind]| {
        html! {
            ul.shelf { @for it in kinds.iter().flat_map(|kind| shelf.of(*kind)) { li { a.card href=(base.work(it.id, "")) { (it.title) } } } }
        }
    };
    let start = |from: &str, label: &str| html! { button form="start" name="from" value=(from) { (label) } };
    let body = html! {
        hgroup { h1 { "The workshop" } p { "Your own tables, generals, armies, rules, periods, maps and campaigns." } }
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
                (mine(&[Kind::Army, Kind::Collection]))
                div.row { a.button href=(base.to("workshop/army")) { "Paste a list" } (start("army", "By form")) a.button href=(base.to("collection")) { "List my collection" } }
                details {
                    summary { "By dice" }
                    form method="post" action=(base.to("workshop")) {
                        (chips("period", "Period", &Period::default().to_string(), Period::all().map(|it| (it.to_string(), it.warfare().title.clone()))))
                        (number("units", "Units", "16", [1, 1000]))
                        button name="from" value="dice" { "Dice an army" }
                    }
                }
            }
            section.panel #rules {
                h2 { "Combat rules" }
                p { "Tell him how your rules go, and he decides fights and moves by them." }
                (mine(&[Kind::Ruleset]))
                details open[shelf.of(Kind::Ruleset).next().is_none()] {
                    summary { "Start from the style that is nearest to yours" }
                    dl.particulars {
                        @for (name, book) in styles() { div { dt { (start(&format!("{STYLE}{name}"), &book.rules().title)) } dd { (book.rules().summary) } } }
                    }
                }
            }
            section.panel {
                h2 { "Periods" }
                p { "Troop types, their numbers and how they deploy." }
                (mine(&[Kind::Period]))
                details {
                    summary { "Copy a period" }
                    div.row { @for period in Period::all() { (start(&format!("period:{period}"), &period.warfare().title)) } }
                }
            }
            section.panel {
                h2 { "Maps and scenarios" }
                p { "Draw the ground, and place the armies and objectives." }
                (mine(&[Kind::Scenario]))
                div.row {
                    a.button href=(base.to("workshop/book")) { "A scenario from a book" }
                    (start("field", "Draw a map"))
                    (start("generated", "Start from a generated field"))
                    a.button href=(base.to("situations")) { "Start from the library" }
                }
                details {
                    summary { "Copy a scenario" }
                    div.row {
                        @for Entry { name, scenario, .. } in galloper_scenarios::shipped() {
                            (start(&format!("scenario:{name}"), &scenario.title))
                        }
                    }
                }
            }
            section.panel #campaigns {
                h2 { "Campaigns" }
                p { "Draw towns and roads, or link battles in a chain." }
                (mine(&[Kind::Campaign]))
                div.row {
                    (start("country", "Draw a campaign's map"))
                    a.button href=(base.to("campaigns/chain")) { "Start from a new chain" }
                }
                details {
                    summary { "Copy a campaign" }
                    div.row { @for (name, campaign) in Campaign::shipped() { (start(&format!("{CAMPAIGN}{name}"), &campaign.title)) } }
                }
            }
        }
        details {
            summary { "Open a pack, army, period, ruleset, scenario or campaign that Galloper exported" }
            form.row method="post" action=(base.to("workshop/open")) enctype="multipart/form-data" {
                input type="file" name="file" aria-label="An exported file" required;
                button { "Open it" }
            }
        }
    };
    workshop_frame(base, "The workshop", body)
}
