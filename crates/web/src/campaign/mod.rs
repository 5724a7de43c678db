//! A campaign: choosing one, writing its marches, taking in its battles, and looking back on it.

mod army;
mod battle;
mod ending;
mod frame;
mod gallery;
mod marches;
mod play;
mod returns;
mod start;

use axum::routing::get;

pub(crate) use self::play::{show, tap};
use crate::storage::site::Routes;
use crate::storage::store::Store;

pub(crate) fn routes<S: Store>() -> Routes<S> {
    Routes::new()
        .route("/campaigns", get(gallery::show))
        .route("/campaigns/{name}", get(start::choose).post(start::begin))
        .route("/games/{id}/army", get(army::show))
        .route("/games/{id}/returns", get(returns::show))
        .route("/games/{id}/campaign", get(returns::from_the_battle))
}
