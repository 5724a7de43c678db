//! Beginning a map game: who leads each side, and whose orders go by courier.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::{Lead, MapSetup};
use galloper_generals::{Leader, Pack};
use galloper_model::{Scenario, Side};
use galloper_workshop::{Kind, with_add_ons};
use maud::{Markup, html};

use super::settings::{Candidate, answers, settings};
use crate::drawing::{self, Overlay};
use crate::shell::form::{Fields, chips, field, field_or};
use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::reply::{Reply, page, redirect};
use crate::shell::trouble::Trouble;
use crate::shell::words::sentence;
use crate::storage::library::{ADD, GENERATED, Shelf, examples, game_name};
use crate::storage::site::Shared;
use crate::storage::store::Store;

/// A fresh field has a number below this, which is short enough to pass on.
const FIELDS: u64 = 100_000;

pub(super) async fn choose<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    if name == GENERATED {
        return redirect(&site.base.to(format_args!("map/{name}:{}", (site.seed)() % FIELDS)));
    }
    let (scenario, shelf) = (site.scenario(&name).await?.1, site.shelf().await?);
    let shipped = generals().into_iter().map(|(name, leader)| (name.to_owned(), leader.title().to_owned()));
    let mut candidates = Vec::new();
    for (name, title) in shipped.chain(shelf.choices(Kind::General)).collect::<Vec<_>>() {
        candidates.extend(site.lead(&name).await.ok().map(|lead| Candidate { name, title, lead }));
    }
    let own = field(&fields, "side").parse().unwrap_or(Side::Blue);
    let enemy = field_or(&fields, "general", usual_lead(&scenario, Side::Red));
    page(choices(&site.base, &name, &scenario, (own, enemy), &candidates, &shelf))
}

pub(super) async fn begin<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let (text, scenario) = site.scenario(&name).await?;
    let lead = |side: Side| fields.get(&side.to_string()).map_or(usual_lead(&scenario, side), String::as_str);
    let leads = [site.lead(lead(Side::Blue)).await?, site.lead(lead(Side::Red)).await?];
    let mut setup = MapSetup::new(&text, with_added(leads, &site.ticked_tables(&fields).await?)?);
    if let Some(couriers) = fields.get("couriers").filter(|name| !name.is_empty()) {
        setup = setup.with_couriers(&site.pack(couriers).await?).map_err(Trouble::cannot_begin)?;
    }
    setup.by_courier = Side::BOTH.map(|side| fields.get(&format!("{side}-couriers")).is_none_or(|it| it == "yes"));
    let is_chosen = |name: &str| fields.get(name).is_some_and(|it| it == "yes");
    setup.mishaps = is_chosen("mishaps");
    setup.diced_characters = is_chosen("characters");
    setup.unbidden = is_chosen("unbidden");
    for side in Side::BOTH {
        let rules = setup.leads[side as usize].rules(&scenario, side, &answers(&fields, side, lead(side)));
        setup.rules[side as usize] =
            rules.map_err(|why| Trouble::cannot_begin(why.to_string().trim_end_matches('.')))?;
    }
    let game = setup.begin(site.seed_for(&name).await?).map_err(Trouble::cannot_begin)?;
    let id = site.begin(&format!("{}-map", game_name(&name, &scenario).replace(':', "-")), game.into()).await?;
    redirect(&site.base.game(id, ""))
}

/// Tables are added to red's general or, if he rolls on none, to blue's.
fn with_added(mut leads: [Lead; 2], tables: &[String]) -> Result<[Lead; 2], Trouble> {
    if tables.is_empty() {
        return Ok(leads);
    }
    match leads.iter_mut().rfind(|lead| matches!(lead.leader(), Ok(Some(Leader::Pack(_))))) {
        Some(Lead::Pack(pack)) => {
            *pack = with_add_ons(pack, tables.iter().map(String::as_str)).map_err(Trouble::cannot_begin)?;
            Ok(leads)
        }
        _ => Err(Trouble::cannot_begin(
            "on the map, tables can be added only to a general who rolls on tables of his own",
        )),
    }
}

/// Who leads a side unless the player says otherwise.
pub(crate) fn usual_lead(scenario: &Scenario, side: Side) -> &str {
    if side == Side::Blue {
        Lead::PLAYER
    } else {
        scenario.general.as_deref().filter(|name| Lead::named(name).is_some()).unwrap_or("sectors")
    }
}

/// Each with its name.
pub(crate) fn generals() -> Vec<(&'static str, Leader)> {
    Pack::generals()
        .chain(Leader::built_in_names())
        .filter_map(|name| Some((name, Lead::named(name)?.leader().ok()??)))
        .collect()
}

/// To begin with, the player leads their `own` side against the general called `enemy`.
fn choices(
    base: &Base,
    name: &str,
    scenario: &Scenario,
    (own, enemy): (Side, &str),
    candidates: &[Candidate],
    shelf: &Shelf,
) -> Markup {
    let usual = |side| if side == own { Lead::PLAYER } else { enemy };
    let generals = generals();
    let couriers = shelf.choices(Kind::Couriers);
    let leads = || [(Lead::PLAYER, "Me")].into_iter().chain(candidates.iter().map(|it| (&*it.name, &*it.title)));
    let whether = |name: &str, label: &str, usual| chips(name, label, usual, [("no", "No"), ("yes", "Yes")]);
    let body = html! {
        script type="module" src=(base.to("assets/leaders.js")) {}
        hgroup { h1 { (scenario.title) } p { (scenario.briefing) } }
        form method="post" action=(base.to(format_args!("map/{name}"))) {
            div.spread {
                div {
                    figure.chart { (drawing::draw(scenario, own, &Overlay::default())) }
                    div.row {
                        @if name.starts_with(GENERATED) { a.button href=(base.to(format_args!("map/{GENERATED}"))) { "Another field" } }
                        a.button href=(base.to(format_args!("trial/{name}"))) { "Is it fair? Run a trial" }
                        a.button href=(base.to(format_args!("scenarios/{name}"))) { "Map and roster" }
                    }
                }
                div {
                    h2 { "Who leads?" }
                    p { "You write the orders, and Galloper moves and fights every unit. Choose two generals to sit back and watch." }
                    @for side in Side::BOTH {
                        h3.(side) { (sentence(&scenario.army(side).name)) ", in " (side) }
                        div.bare { (chips(&side.to_string(), &format!("Who leads {}", scenario.army(side).name), usual(side), leads())) }
                    }
                    details {
                        summary { "What each general suits" }
                        dl.particulars { @for (_, leader) in &generals { div { dt { (leader.title()) } dd { (leader.suits()) } } } }
                    }
                    (settings(scenario, candidates))
                    details {
                        summary { "Settings: commanders" }
                        (whether("characters", "House rule: dice for every commander's character", "no"))
                        (whether("unbidden", "House rule: a commander may act without orders, as his character takes him", "no"))
                    }
                    details #added {
                        summary { "Add tables to the general" }
                        p { "Their results are told in the account, and their orders are carried out. Words alone change nothing on the field." }
                        div.chips {
                            @for (name, title) in shelf.choices(Kind::Tables).into_iter().chain(examples().map(|(name, pack)| (name.into(), pack.title))) {
                                label.chip { input type="checkbox" name={ (ADD) (name) }; (title) }
                            }
                        }
                    }
                    details {
                        summary { "Settings: couriers" }
                        @for side in Side::BOTH {
                            (whether(&format!("{side}-couriers"), &format!("Orders to {} go by courier", scenario.army(side).name), "yes"))
                        }
                        (whether("mishaps", "House rule: orders may be late, lost or misdelivered", "no"))
                        @if !couriers.is_empty() {
                            (chips("couriers", "Couriers' numbers", "", [(String::new(), "As published".into())].into_iter().chain(couriers)))
                        }
                    }
                }
            }
            div.bar { button.main { "To the field" } }
        }
    };
    frame(base, &scenario.title, html! {}, body)
}
