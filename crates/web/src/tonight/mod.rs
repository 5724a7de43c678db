//! Tonight's battle: choosing one, making it even, and the library and the collection that it is made from.

mod choice;
mod collection;
mod evening;
mod gallery;
mod proposal;

use axum::routing::get;

use crate::storage::site::Routes;
use crate::storage::store::Store;

pub(crate) use choice::{form, length_question, period_question};

pub(crate) fn routes<S: Store>() -> Routes<S> {
    Routes::new()
        .route("/tonight", get(choice::draw).post(choice::choose))
        .route("/tonight/{scenario}", get(proposal::show))
        .route("/tonight/{scenario}/another", get(choice::another))
        .route("/tonight/{scenario}/even", get(evening::go_on))
        .route("/tonight/{scenario}/file", get(proposal::file))
        .route("/situations", get(gallery::show))
        .route("/collection", get(collection::show).post(collection::save))
}

/// The name of a battle like this one, with another seed and no tilt.
fn reseeded(name: &str, seed: usize) -> String {
    format!("{}:{seed}", name.split(':').take(3).collect::<Vec<_>>().join(":"))
}

/// The name of a battle with another tilt. Its period may be the player's own, so the rest is kept as it is.
fn tilted(name: &str, tilt: i32) -> String {
    let untilted: Vec<&str> = name.split(':').take(4).collect();
    if tilt == 0 { untilted.join(":") } else { format!("{}:{tilt}", untilted.join(":")) }
}
