//! Where things stand, on one screen, for a player who comes back after a week.

use axum::extract::{Path, State};
use galloper_game::{Game, Saved, Stored, Troops};
use galloper_model::Contact;
use maud::{Markup, html};

use super::dispatch::{details, dispatch};
use super::frame::{game_frame, situation_map};
use super::order_sheet::sheets;
use super::play;
use crate::shell::briefing::missions;
use crate::shell::links::GameLinks;
use crate::shell::reply::{Reply, page, redirect};
use crate::storage::site::Shared;
use crate::storage::store::Store;

/// How many of the player's latest notes and overrules are shown.
const REMARKS: usize = 3;

/// A game that has not begun, or is over, has nothing to sum up. Nor has any other kind.
pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let at = GameLinks { base: &site.base, id };
    match site.open(id).await? {
        Stored::Battle(Saved::Table(game)) if game.view().turn == 0 || game.is_over() => play::show(at, &game),
        Stored::Battle(Saved::Table(game)) => page(standing(at, &game)),
        _ => redirect(&at.to("")),
    }
}

fn standing(at: GameLinks<'_>, game: &Game) -> Markup {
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
                (missions(&view.missions))
                @if !view.objectives.is_empty() { h2 { "Objectives" } (details(&view.objectives)) }
                @if !view.plan.is_empty() { h2 { "Your plan" } (details(&view.plan)) }
                @if !view.ticked.is_empty() { h2 { "Ticked on the turn board" } ul { @for ticked in &view.ticked { li { (ticked) } } } }
            }
        }
        (sheets(&view, true))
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
