//! The workshop: the player's own tables, generals, armies and maps, and the sheets of any to print.

mod book;
mod campaign;
mod change;
mod drawing_board;
mod editor;
mod fields;
mod grid;
mod library;
mod odds;
mod overview;
mod pack;
mod parts;
mod pasting;
mod period;
mod play_sheet;
mod reading;
mod roster;
mod ruleset;
mod sketching;

use axum::extract::DefaultBodyLimit;
use axum::routing::get;

use crate::storage::site::Routes;
use crate::storage::store::Store;
pub(crate) use change::SENT_LIMIT;
pub(crate) use library::open_work;
pub(crate) use pasting::{read_army, read_table};

pub(crate) fn routes<S: Store>() -> Routes<S> {
    Routes::new()
        .route("/workshop", get(library::show).post(library::start))
        .route("/workshop/table", get(pasting::blank_table))
        .route("/workshop/army", get(pasting::blank_army))
        .route("/workshop/book", get(book::show).post(book::make))
        .route("/workshop/template", get(pasting::template))
        .route("/workshop/{id}", get(overview::show).post(overview::act))
        .route("/workshop/{id}/export", get(overview::export))
        .route("/workshop/{id}/edit", get(editor::show).post(editor::save))
        .route("/generals/{name}", get(play_sheet::show))
        .route("/scenarios/{name}", get(roster::show))
        .layer(DefaultBodyLimit::max(SENT_LIMIT))
}
