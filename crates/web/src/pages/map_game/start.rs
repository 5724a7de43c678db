//! Beginning a map game: who leads each side, and whose orders go by courier.

use galloper_game::Lead;
use galloper_generals::{Leader, Pack};
use galloper_model::{Scenario, Side};
use galloper_workshop::Kind;
use maud::{Markup, html};

use crate::library::{GENERATED, Shelf};
use crate::map::{self, Overlay};
use crate::pages::form::chips;
use crate::pages::frame::{frame, sentence};
use crate::site::Base;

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
        .chain(Leader::BUILT_IN)
        .filter_map(|name| Some((name, Lead::named(name)?.leader().ok()??)))
        .collect()
}

pub(crate) fn page(base: &Base, name: &str, scenario: &Scenario, shelf: &Shelf) -> Markup {
    let (generals, own, couriers) = (generals(), shelf.choices(Kind::General), shelf.choices(Kind::Couriers));
    let leads = || {
        let shipped = generals.iter().map(|(name, leader)| (*name, leader.title()));
        [(Lead::PLAYER, "Me")].into_iter().chain(shipped).chain(own.iter().map(|(name, title)| (&**name, &**title)))
    };
    let whether = |name: &str, label: &str, usual| chips(name, label, usual, [("no", "No"), ("yes", "Yes")]);
    let body = html! {
        hgroup { h1 { (scenario.title) } p { (scenario.briefing) } }
        form method="post" action=(base.to(format_args!("map/{name}"))) {
            div.spread {
                div {
                    figure.chart { (map::draw(scenario, Side::Blue, &Overlay::default())) }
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
                        div.bare { (chips(&side.to_string(), &format!("Who leads {}", scenario.army(side).name), usual_lead(scenario, side), leads())) }
                    }
                    details {
                        summary { "What each general suits" }
                        dl.particulars { @for (_, leader) in &generals { div { dt { (leader.title()) } dd { (leader.suits()) } } } }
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
