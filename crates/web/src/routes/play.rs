//! Playing a game. A tap carries the revision of the page that it was made on, so it can't apply twice.

use axum::Form;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use galloper_game::{Game, Stop};
use maud::Markup;

use super::{Fields, Reply, Shared, page, refusal};
use crate::pages::frame::At;
use crate::pages::{self, form};
use crate::site::Trouble;
use crate::{Store, StoreError};

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(current(At { base: &site.base, id }, &*site.open(id).await?, None))
}

pub(super) async fn standing<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let (at, game) = (At { base: &site.base, id }, site.open(id).await?);
    let view = game.view();
    page(if view.turn == 0 || game.is_over() { current(at, &game, None) } else { pages::standing::standing(at, &game) })
}

pub(super) async fn journal<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(pages::journal::journal(At { base: &site.base, id }, &*site.open(id).await?))
}

pub(super) async fn tap<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let (at, game) = (At { base: &site.base, id }, site.open(id).await?);
    if fields.get("revision") != Some(&game.revision().to_string()) {
        return page(current(at, &game, Some(&stale(&fields))));
    }
    let (code, input) = (fields.get("code").map_or("", String::as_str), form::input(&fields));
    let step = match game.step(code, &input) {
        Ok(step) => step,
        Err(Stop::Asks(prompt)) => {
            let asking = pages::prompt::prompt_page(at, &game.view(), code, &prompt, &input);
            return if prompt.faults.is_empty() { page(asking) } else { refusal(asking) };
        }
        Err(stop) => return refusal(current(at, &game, Some(&format!("Nothing was changed: {stop}.")))),
    };
    match site.take(id, game, step).await {
        Ok(game) => {
            // A report that brings no reply leaves the player at the turn board.

            let stay = code != Game::UNDO && game.journal().next_back().is_some_and(|line| line.is_silent());
            Ok(Redirect::to(&at.to(if stay { "#board" } else { "" })).into_response())
        }
        Err(StoreError::Stale) => page(current(at, &*site.open(id).await?, Some(&stale(&fields)))),
        Err(error) => Err(Trouble(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("That step was not saved, and the game is as it was before it: {error}."),
        )),
    }
}

fn current(at: At<'_>, game: &Game, notice: Option<&str>) -> Markup {
    match game.debrief() {
        Some(debrief) => pages::debrief::debrief(at, &game.view(), &debrief, notice),
        None => pages::turn::turn(at, &game.view(), notice),
    }
}

/// Anything that the player had written is given back to them.
fn stale(fields: &Fields) -> String {
    let written = form::input(fields)
        .answers
        .into_iter()
        .filter(|(key, text)| (key == "text" || key.ends_with("notes")) && !text.trim().is_empty());
    let written: String = written.map(|(_, text)| format!(" You had written: “{text}”")).collect();
    format!("That tap was made on an earlier page, so it changed nothing. This is where the game stands.{written}")
}
