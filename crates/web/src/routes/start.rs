//! Starting a game: on a shipped scenario, or on the player's own table.

use axum::Form;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect};
use galloper_game::{Setup, Stop};
use galloper_generals::Pack;
use galloper_model::{Scenario, Side};

use super::{Fields, Reply, Shared, page, refusal};
use crate::Store;
use crate::pages::new_game::{NewGame, OWN, new_game};
use crate::pages::{form, own_table};
use crate::site::Trouble;

pub(super) async fn own_table<S: Store>(State(site): Shared<S>, Form(fields): Form<Fields>) -> Reply {
    page(own_table::own_table(&site.base, &fields, None))
}

pub(super) async fn choose<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    match choices(&name, &fields)? {
        Ok(new) => page(new_game(&site.base, &new, &new.setup.questions(new.side), &[])),
        Err(fault) => refusal(own_table::own_table(&site.base, &fields, Some(&fault))),
    }
}

pub(super) async fn begin<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let new = match choices(&name, &fields)? {
        Ok(new) => new,
        Err(fault) => return refusal(own_table::own_table(&site.base, &fields, Some(&fault))),
    };
    let mut input = form::input(&fields);
    input.usual = true;
    match new.setup.begin(new.side, &input, (site.seed)()) {
        Ok(game) => {
            let id = site.begin(if name == OWN { "own-table" } else { &name }, game.into()).await?;
            Ok(Redirect::to(&site.base.game(id, "")).into_response())
        }
        Err(Stop::Asks(prompt)) => refusal(new_game(&site.base, &new, &prompt.questions, &prompt.faults)),
        Err(stop) => Err(Trouble::cannot_begin(stop)),
    }
}

/// The scenario, general and side that a request names, or else what is wrong with the player's own table.
fn choices<'a>(name: &'a str, fields: &'a Fields) -> Result<Result<NewGame<'a>, String>, Trouble> {
    let text = match Scenario::shipped(name) {
        Some(text) => Ok(text.into()),
        None if name == OWN => own_table::read(fields).and_then(|table| table.scenario()),
        None => return Err(Trouble::not_found("scenario")),
    };
    let read = |text: String| {
        let usual = Scenario::read(&text).map_err(|faults| faults.to_string())?.general;
        let wanted = fields.get("general").or(usual.as_ref());
        let general = Pack::opponents()
            .chain([Pack::NONE])
            .find(|known| wanted.is_some_and(|wanted| wanted == known))
            .unwrap_or("sectors");
        let setup = Pack::shipped(general).map_or_else(|| Setup::umpire_only(&text), |pack| Setup::new(&text, pack));
        let setup = setup.map_err(|unfit| unfit.to_string())?;
        let side = fields.get("side").and_then(|side| side.parse().ok()).filter(|_| name != OWN).unwrap_or(Side::Blue);
        Ok(NewGame { name, setup, general, side, fields })
    };
    Ok(text.and_then(read))
}
