//! Playing a table game. A tap carries the revision of the page that it was made on, so it can't apply twice.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::{Game, Saved, Stop};
use galloper_workshop::Kind;
use maud::Markup;

use super::{Fields, Reply, Shared, map_game, page, redirect, refusal};
use crate::library::examples;
use crate::pages::frame::At;
use crate::pages::{self, form};
use crate::site::Trouble;
use crate::{Store, StoreError};

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    match site.open(id).await? {
        Saved::Table(game) => page(current(At { base: &site.base, id }, &game, None)),
        Saved::Map(game) => map_game::show(At { base: &site.base, id }, &game, &fields),
    }
}

pub(super) async fn standing<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let at = At { base: &site.base, id };
    match site.open(id).await? {
        Saved::Table(game) if game.view().turn == 0 || game.is_over() => page(current(at, &game, None)),
        Saved::Table(game) => page(pages::standing::standing(at, &game)),
        Saved::Map(_) => redirect(&at.to("")),
    }
}

pub(super) async fn journal<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(pages::journal::journal(At { base: &site.base, id }, &*site.open_table(id).await?))
}

/// The tables that may be rolled by hand: the player's own, and then the examples.
pub(super) async fn tables<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let (shelf, mut packs) = (site.shelf().await?, Vec::new());
    for (name, _) in [Kind::Tables, Kind::General].into_iter().flat_map(|kind| shelf.choices(kind)).collect::<Vec<_>>()
    {
        packs.extend(site.read_pack(&name).await.ok().map(|pack| (name, pack)));
    }
    packs.extend(examples().map(|(name, pack)| (name.into(), pack)));
    page(pages::by_hand::tables(At { base: &site.base, id }, &site.open_table(id).await?.view(), &packs))
}

pub(super) async fn tap<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let (at, game) = match site.open(id).await? {
        Saved::Table(game) => (At { base: &site.base, id }, game),
        Saved::Map(game) => return map_game::tap(&site, id, game, &fields).await,
    };
    if fields.get("revision") != Some(&game.revision().to_string()) {
        return page(current(at, &game, Some(&stale(&fields))));
    }
    let (code, input) = (fields.get("code").map_or("", String::as_str), form::input(&fields));
    let step = match pages::by_hand::table_of(code) {
        Some((pack, table)) => game.roll(pack, &site.read_pack(pack).await?, table, &input),
        None => game.step(code, &input),
    };
    let step = match step {
        Ok(step) => step,
        Err(Stop::Asks(prompt)) => {
            let asking = pages::prompt::prompt_page(at, &game.view(), code, &prompt, &input);
            return if prompt.faults.is_empty() { page(asking) } else { refusal(asking) };
        }
        Err(stop) => return refusal(current(at, &game, Some(&format!("Nothing was changed: {stop}.")))),
    };
    match site.take(id, game, step).await {
        Ok(saved) => {
            // A report that brings no reply leaves the player at the turn board, unless a lesson awaits them above.
            let is_silent = |game: &Game| game.journal().next_back().is_some_and(|line| line.is_silent());
            let stay =
                code != Game::UNDO && matches!(saved, Saved::Table(game) if is_silent(&game) && !game.is_guided());
            redirect(&at.to(if stay { "#board" } else { "" }))
        }
        Err(StoreError::Stale) => page(current(at, &*site.open_table(id).await?, Some(&stale(&fields)))),
        Err(error) => Err(Trouble::not_saved(&error)),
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
