//! The whole app: the routes of each part, and those that serve every kind of game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::get;
use axum::{Form, Router};
use galloper_game::{Saved, Stored};

use crate::shell::form::Fields;
use crate::shell::links::GameLinks;
use crate::shell::reply::Reply;
use crate::shell::trouble::Trouble;
use crate::shell::{assets, reply, trouble};
use crate::storage::site::{Shared, Site};
use crate::storage::store::Store;
use crate::{campaign, home, map_game, opening, report, table, tonight, trial, workshop};

/// The whole app. Its links begin with `base`, and `seed` is called once for each new game.
pub fn router<S: Store>(store: S, base: &str, seed: fn() -> u64) -> Router {
    let site = Arc::new(Site::new(store, base, seed));
    Router::new()
        .merge(home::routes())
        .merge(table::routes())
        .merge(map_game::routes())
        .merge(campaign::routes())
        .merge(tonight::routes())
        .merge(trial::routes())
        .merge(report::routes())
        .merge(workshop::routes())
        .merge(opening::routes())
        .route("/games/{id}", get(show).post(tap))
        .route("/assets/{name}", get(assets::serve))
        .fallback(async || Trouble::not_found("page"))
        .layer(from_fn_with_state(site.base.clone(), trouble::apologise))
        .layer(map_response(reply::secure))
        .with_state(site)
}

async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let at = GameLinks { base: &site.base, id };
    match site.open(id).await? {
        Stored::Battle(Saved::Table(game)) => table::show(at, &game),
        Stored::Battle(Saved::Map(game)) => map_game::show(at, &game, &fields),
        Stored::Campaign(game) => campaign::show(&site, id, &game, &fields).await,
    }
}

async fn tap<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    match site.open(id).await? {
        Stored::Battle(Saved::Table(game)) => table::tap(&site, id, game, &fields).await,
        Stored::Battle(Saved::Map(game)) => map_game::tap(&site, id, game, &fields).await,
        Stored::Campaign(game) => campaign::tap(&site, id, game, &fields).await,
    }
}
