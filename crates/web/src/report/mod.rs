//! A battle report for a blog, or a campaign's chronicle. It is written once as plain passages, from the player's
//! view, and then set as HTML or as Markdown. So until the game is over it can hold only what the player knows.

mod chronicle;
mod map_game;
mod markdown;
mod offer;
mod passages;
mod table_game;

use axum::routing::get;

use crate::storage::site::Routes;
use crate::storage::store::Store;

pub(crate) fn routes<S: Store>() -> Routes<S> {
    Routes::new().route("/games/{id}/report", get(offer::show).post(offer::save))
}
