//! The end of a battle on the map: the result, and the debrief with every roll of the generals and the couriers.

use galloper_game::{Detail, MapView, Verdict};
use galloper_model::{Scenario, Side};
use maud::{Markup, html};

use super::theatre::hour;
use crate::hindsight::hindsight;
use crate::shell::links::GameLinks;
use crate::shell::parts::roll;
use crate::shell::words::sentence;

pub(super) fn verdict(verdict: &Verdict) -> Markup {
    let list =
        |details: &[Detail]| html! { @for detail in details { p { strong { (detail.label) ". " } (detail.text) } } };
    html! {
        section.verdict {
            h2 { (verdict.headline) }
            p { (verdict.reason) }
            @if let Some((turn, words)) = &verdict.turning_point {
                h3 { "The turning point: turn " (turn) }
                p { (words) }
                button.scripted type="button" data-show=(turn) { "Watch that turn" }
            }
            @for mission in &verdict.missions {
                h3 { (mission.title) }
                @if !mission.text.is_empty() { p { (mission.text) } }
                (list(&mission.details))
            }
            @if !verdict.objectives.is_empty() { h3 { "Objectives" } }
            (list(&verdict.objectives))
            h3 { "Losses" }
            (list(&verdict.losses))
        }
    }
}

pub(super) fn onward(at: GameLinks<'_>, scenario: &Scenario) -> Markup {
    html! {
        div.row {
            a.button href=(at.to("/debrief")) { "The debrief" }
            a.button href=(at.to("/replay")) download { "Save the replay" }
            a.button href=(at.to("/report")) { "Write a battle report" }
            @if scenario.campaign.is_none() { a.button href=(at.base.to("")) { "Fight another" } }
        }
    }
}

pub(super) fn debrief(view: &MapView<'_>) -> Markup {
    let scenario = view.field.scenario();
    let turns = || view.frames.iter().zip(&view.working);
    let of = |side: Side| {
        turns().flat_map(move |(frame, all)| all.iter().filter(move |it| it.0 == side).map(|(_, it)| (frame.turn, it)))
    };
    html! {
        @for side in Side::BOTH {
            (hindsight(scenario, view.chair, &format!("How the general of {} saw it", scenario.army(side).name), of(side)))
        }
        section.narrow #debrief {
            h2 { "The debrief" }
            p { "The fog has lifted: the replay and the account now show both armies and all their orders. Here is every roll behind them." }
            @for turn in &view.taken_back { p { "Turn " (turn) " was taken back after it had shown the enemy." } }
            @for (frame, working) in turns().filter(|(_, working)| !working.is_empty()) {
                details open[frame.turn == 0] {
                    summary { (hour(frame)) }
                    @for rolls in working.chunk_by(|one, next| one.0 == next.0) {
                        h3 { (sentence(&scenario.army(rolls[0].0).name)) }
                        @for (_, working) in rolls { (roll(working)) }
                    }
                }
            }
            p.faint { (view.credits.join(" ")) @if let Some(seed) = view.seed { " The seed of this game was " (seed) "." } }
        }
    }
}
