//! Starting a table game: on a scenario, or on the player's own table.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::{Input, Setup, Stop};
use galloper_generals::Pack;
use galloper_model::{Scenario, Side};
use galloper_workshop::{Kind, with_add_ons};

use super::new_game::{NewGame, OWN, new_game};
use super::{own_table, questions};
use crate::shell::form::Fields;
use crate::shell::reply::{Reply, page, redirect, refusal};
use crate::shell::trouble::Trouble;
use crate::storage::library::{game_name, id_of};
use crate::storage::site::{Shared, Site};
use crate::storage::store::Store;

/// The guided battle always has the same dice, so that its lessons come out right.
const GUIDED_SEED: u64 = 1;

pub(super) async fn guided<S: Store>(State(site): Shared<S>) -> Reply {
    let setup = Setup::new(include_str!("../../assets/guided.toml"), &site.pack("sectors").await?);
    let game = setup.map_err(Trouble::cannot_begin)?.begin(Side::Blue, &Input::usual(), GUIDED_SEED);
    redirect(&site.base.game(site.begin("first-battle", game.map_err(Trouble::cannot_begin)?.into()).await?, ""))
}

pub(super) async fn choose<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    match choices(&site, &name, &fields).await? {
        Ok(new) => page(new_game(&site.base, &new, &new.setup.questions(new.side), &[])),
        Err(fault) => refusal(own_table::form(&site, &fields, Some(&fault)).await?),
    }
}

pub(super) async fn begin<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let new = match choices(&site, &name, &fields).await? {
        Ok(new) => new,
        Err(fault) => return refusal(own_table::form(&site, &fields, Some(&fault)).await?),
    };
    let mut input = questions::input(&fields);
    input.usual = true;
    match new.setup.begin(new.side, &input, site.seed_for(&name).await?) {
        Ok(game) => {
            let name = game_name(if name == OWN { "own-table" } else { &name }, new.setup.scenario());
            let id = site.begin(&name, game.into()).await?;
            redirect(&site.base.game(id, ""))
        }
        Err(Stop::Asks(prompt)) => refusal(new_game(&site.base, &new, &prompt.questions, &prompt.faults)),
        Err(stop) => Err(Trouble::cannot_begin(stop)),
    }
}

/// The scenario, general and side that a request names, or else what is wrong with the player's own table.
async fn choices<'a, S: Store>(
    site: &Site<S>,
    name: &'a str,
    fields: &'a Fields,
) -> Result<Result<NewGame<'a>, String>, Trouble> {
    let (text, scenario) = match name {
        OWN => {
            let text = own_table::scenario(fields, own_table::period(site, fields).await?);
            match text.and_then(|text| Scenario::read(&text).map(|it| (text, it)).map_err(|it| it.to_string())) {
                Ok(read) => read,
                Err(fault) => return Ok(Err(fault)),
            }
        }
        _ => site.scenario(name).await?,
    };
    let is_known = |name: &&String| Pack::opponents().chain([Pack::NONE]).any(|known| known == *name);
    let chosen = fields.get("general").filter(|name| is_known(name) || id_of(name).is_some());
    let general = chosen.or(scenario.general.as_ref().filter(is_known)).map_or("sectors", String::as_str).to_owned();
    let shelf = site.shelf().await?;
    let newest = || shelf.choices(Kind::Ruleset).into_iter().next().map(|(name, _)| name);
    let rules = fields.get("rules").cloned().or_else(newest).unwrap_or_default();
    let setup = match (general.as_str(), rules.as_str()) {
        (Pack::NONE, _) => Setup::umpire_only(&text),
        (general, "") => Setup::new(&text, &with_added(site, general, fields).await?),
        (general, rules) => {
            Setup::by_rules(&text, &with_added(site, general, fields).await?, &site.rules(rules).await?)
        }
    };
    let setup = match fields.get("couriers").filter(|name| !name.is_empty()) {
        Some(couriers) => setup.map_err(Trouble::cannot_begin)?.with_couriers(&site.pack(couriers).await?),
        None => setup,
    };
    let side = fields.get("side").and_then(|side| side.parse().ok()).filter(|_| name != OWN).unwrap_or(Side::Blue);
    let setup = setup.map_err(Trouble::cannot_begin)?;
    Ok(Ok(NewGame { name, setup, general, rules, side, fields, shelf }))
}

/// The text of a general's pack, with the tables that have been ticked.
async fn with_added<S: Store>(site: &Site<S>, general: &str, fields: &Fields) -> Result<String, Trouble> {
    let add_ons = site.ticked_tables(fields).await?;
    with_add_ons(&site.pack(general).await?, add_ons.iter().map(String::as_str)).map_err(Trouble::cannot_begin)
}
