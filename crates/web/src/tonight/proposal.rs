//! A battle that has been made for the player: what it is, and what may be changed before it is played.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::{Briefing, Evening};
use galloper_model::{Scenario, Side, Tabletop};
use galloper_scenarios::Request;
use maud::{Markup, html};

use super::tilted;
use crate::drawing::{self, Overlay};
use crate::shell::briefing::{armies, missions, set_up_sheet};
use crate::shell::form::{Fields, field};
use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::reply::{Reply, download, page};
use crate::storage::site::Shared;
use crate::storage::store::Store;

/// How far a tap on "Easier" or "Harder" tilts the battle.
const HANDICAP: i32 = 15;

struct Proposal<'a> {
    base: &'a Base,
    name: &'a str,
    request: &'a Request,
    scenario: &'a Scenario,
    side: Side,
    /// Trials have just set its tilt.
    is_evened: bool,
}

pub(super) async fn show<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let request = &site.request(&name).await?;
    let scenario = &site.scenario(&name).await?.1;
    let side = field(&fields, "side").parse().unwrap_or(Side::Blue);
    page(
        Proposal { base: &site.base, name: &name, request, scenario, side, is_evened: fields.contains_key("evened") }
            .page(),
    )
}

pub(super) async fn file<S: Store>(State(site): Shared<S>, Path(name): Path<String>) -> Reply {
    let (text, scenario) = site.scenario(&name).await?;
    download(&scenario.title, ("toml", "application/toml"), text)
}

impl Proposal<'_> {
    fn page(&self) -> Markup {
        let Self { base, name, scenario, side, .. } = *self;
        let situation = self.request.situation;
        let briefing = Briefing::new(scenario, side);
        let body = html! {
            hgroup {
                h1 { (scenario.title) }
                p { (situation.title) " · " (scenario.warfare().title) " · a table " (Tabletop::of(scenario)) }
            }
            div.spread.map-first {
                div {
                    p { (scenario.briefing) }
                    p { strong { "You lead " (scenario.army(side).name) ". " } (scenario.army(side).briefing) " " (scenario.nightfall()) }
                    (missions(&briefing.orders()))
                }
                div {
                    figure.chart { (drawing::draw(scenario, side, &Overlay { markers: &drawing::own_troops(scenario, side), ..Overlay::default() })) }
                    (armies(scenario, side))
                    (self.fairness())
                    div.row {
                        a.button href=(base.to(format_args!("tonight/{name}?side={}", side.other()))) { "Change sides" }
                        a.button href=(base.to(format_args!("tonight/{name}/another?side={side}"))) { "Another like it" }
                        a.button href=(base.to("tonight")) { "Something else" }
                    }
                    details { summary { "The set-up sheet" } (set_up_sheet(briefing)) }
                    details {
                        summary { "Keep it, edit it or share it" }
                        p { "The workshop and the file show both armies' arrivals." }
                        form.row method="post" action=(base.to("workshop")) {
                            button name="from" value={ "scenario:" (name) } { "Keep it in my workshop" }
                            a.button href=(base.to(format_args!("tonight/{name}/file"))) download { "Save it as a file" }
                        }
                    }
                }
            }
            div.bar {
                a.button href=(base.to(format_args!("map/{name}?side={side}"))) { "On the map" }
                a.button.main href=(base.to(format_args!("new/{name}?side={side}"))) { "At my table" }
            }
        };
        frame(base, &scenario.title, html! { a href=(base.to("situations")) { "Library" } }, body)
    }

    fn fairness(&self) -> Markup {
        let Self { base, name, request, scenario, side, is_evened } = *self;
        let changes =
            request.tilted(0).scenario().map(|before| Evening::changes(&before, scenario)).unwrap_or_default();
        let favour = if side == Side::Blue { HANDICAP } else { -HANDICAP };
        let handicap = |by: i32| {
            base.to(format_args!(
                "tonight/{}?side={side}#fairness",
                tilted(name, request.tilted(request.tilt + by).tilt)
            ))
        };
        html! {
            section.panel #fairness {
                h3 { "Is it fair?" }
                p role="status" {
                    @if is_evened { "It has been tried, with the same general on both sides, and each should win about half the time. " }
                    @match (changes.is_empty(), is_evened) {
                        (true, true) => "Nothing needed changing.",
                        (true, false) => "Such battles are about even, but this one hasn't been tried.",
                        (false, _) => (changes.join(" ")),
                    }
                }
                div.row {
                    @if !is_evened { a.button href=(base.to(format_args!("tonight/{name}/even?side={side}"))) { "Make it even" } }
                    a.button href=(handicap(favour)) { "Easier for me" }
                    a.button href=(handicap(-favour)) { "Harder for me" }
                }
            }
        }
    }
}
