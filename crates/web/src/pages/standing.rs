//! Where things stand, on one screen, for a player who comes back after a week.

use galloper_game::{Game, Troops};
use galloper_model::Contact;
use maud::{Markup, html};

use super::dispatch::{details, dispatch};
use super::frame::{At, game_frame, situation_map};

/// How many of the player's latest notes and overrules are shown.
const REMARKS: usize = 3;

pub(crate) fn standing(at: At<'_>, game: &Game) -> Markup {
    let view = game.view();
    let remarks: Vec<_> =
        game.journal().rev().filter(|line| !line.advances).flat_map(|line| line.remarks).take(REMARKS).collect();
    let body = html! {
        div.spread.map-first {
            div {
                p.lead {
                    "It is " (view.hour) ". "
                    @if let Some(last) = view.now.last() { "Your last tap was “" (last.meaning) "”." }
                }
                @if !view.sheets.is_empty() && !view.controls.draws.is_empty() {
                    p { "In the cup: " (view.controls.draws.iter().map(|draw| draw.label.as_str()).collect::<Vec<_>>().join(", ")) "." }
                }
                @for remark in remarks { (dispatch(remark, None)) }
                @if view.pack.is_some() { h2 { "His troops in view" } @if view.troops.is_empty() { p { "None yet." } } }
                @for each in &view.troops { (troops(each)) }
                @if !view.hides.is_empty() { h2 { "Out of sight" } (details(&view.hides)) }
            }
            div.ground {
                (situation_map(&view, None))
                h2 { "Objectives" }
                (details(&view.objectives))
                @if !view.plan.is_empty() { h2 { "Your plan" } (details(&view.plan)) }
                @if !view.ticked.is_empty() { h2 { "Ticked on the turn board" } ul { @for ticked in &view.ticked { li { (ticked) } } } }
            }
        }
        (super::sheet::sheets(&view, true))
        div.bar { a.button.main href=(at.to("")) { "Carry on" } }
    };
    game_frame(at, &view, "Where things stand", body)
}

fn troops(troops: &Troops) -> Markup {
    let contact = match troops.contact {
        Contact::Clear => "",
        Contact::UnderFire => ", and under fire",
        Contact::InContact => ", and in contact",
    };
    let mut orders = troops.orders.clone();
    orders.text = format!("They are {}{contact}. {}", troops.state, orders.text);
    dispatch(&orders, None)
}
