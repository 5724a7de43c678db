//! Beginning and playing a map game. The script sends the same forms as a person would, and reads the same pages.

use std::sync::Arc;

use axum::Form;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use galloper_game::{Action, MapGame, MapSetup};
use galloper_model::{CommandId, Order, Pace, PlaceId, Point, Side, Target};

use super::{Fields, Reply, Shared, download, page, redirect, refusal};
use crate::library::GENERATED;
use crate::pages::frame::At;
use crate::pages::map_game::{self as pages, start};
use crate::site::{Site, Trouble};
use crate::{Keepsake, Store, StoreError};

/// A fresh field has a number below this, which is short enough to pass on.
const FIELDS: u64 = 100_000;

pub(super) async fn choose<S: Store>(State(site): Shared<S>, Path(name): Path<String>) -> Reply {
    if name == GENERATED {
        return redirect(&site.base.to(format_args!("map/{name}:{}", (site.seed)() % FIELDS)));
    }
    page(start::page(&site.base, &name, &site.scenario(&name).await?.1, &site.shelf().await?))
}

pub(super) async fn begin<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let (text, scenario) = site.scenario(&name).await?;
    let lead = |side: Side| fields.get(&side.to_string()).map_or(start::usual_lead(&scenario, side), String::as_str);
    let mut setup = MapSetup::new(&text, [site.lead(lead(Side::Blue)).await?, site.lead(lead(Side::Red)).await?]);
    if let Some(couriers) = fields.get("couriers").filter(|name| !name.is_empty()) {
        setup = setup.with_couriers(&site.pack(couriers).await?).map_err(Trouble::cannot_begin)?;
    }
    setup.by_courier = Side::BOTH.map(|side| fields.get(&format!("{side}-couriers")).is_none_or(|it| it == "yes"));
    setup.mishaps = fields.get("mishaps").is_some_and(|it| it == "yes");
    let game = setup.begin((site.seed)()).map_err(Trouble::cannot_begin)?;
    let id = site.begin(&format!("{}-map", name.replace(':', "-")), game.into()).await?;
    redirect(&site.base.game(id, ""))
}

pub(super) fn show(at: At<'_>, game: &MapGame, fields: &Fields) -> Reply {
    page(pages::page(at, &game.view(), first_wanted(fields), fields, None))
}

/// A step that is refused leaves the sheet as it was, with what had been chosen still in its form.
pub(super) async fn tap<S: Store>(site: &Site<S>, id: i64, game: Arc<MapGame>, fields: &Fields) -> Reply {
    let at = At { base: &site.base, id };
    let stale = |game: &MapGame| {
        let words = "That was done on an earlier page, so it changed nothing. This is where the battle stands.";
        page(pages::page(at, &game.view(), 0, fields, Some(words)))
    };
    if fields.get("revision") != Some(&game.revision().to_string()) {
        return stale(&game);
    }
    let step = match action(&game, fields).and_then(|action| game.step(action).map_err(|stop| stop.to_string())) {
        Ok(step) => step,
        Err(why) => {
            return refusal(pages::page(
                at,
                &game.view(),
                first_wanted(fields),
                fields,
                Some(&format!("Nothing was changed. {}.", galloper_model::capitalised(&why))),
            ));
        }
    };
    match site.take(id, game, step).await {
        Ok(_) => {
            let kept = fields.iter().filter(|(name, _)| ["from", "command"].contains(&name.as_str()));
            let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(kept).finish();
            redirect(&at.to(&format!("?{query}")))
        }
        Err(StoreError::Stale) => stale(&*site.open_map(id).await?),
        Err(error) => Err(Trouble::not_saved(&error)),
    }
}

/// Where an order would send a command, before it is written.
pub(super) async fn way<S: Store>(State(site): Shared<S>, Path(id): Path<i64>, Form(fields): Form<Fields>) -> Reply {
    let game = site.open_map(id).await?;
    let survey = command(&fields).and_then(|(side, command)| game.survey(side, command, order(&game, side, &fields)?));
    page(pages::survey(&game.view(), &survey))
}

pub(super) async fn replay<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let game = site.open_map(id).await?;
    let (view, heading) = (game.view(), game.caption().progress);
    let too_soon =
        || Trouble(StatusCode::CONFLICT, "The replay has no fog, so it must wait for the battle's end.".into());
    let keepsake = Keepsake::new(
        view.field,
        view.frames.iter().map(AsRef::as_ref),
        view.verdict.as_ref().ok_or_else(too_soon)?,
        &heading,
    );
    download(&site.find(id).await?.name, ("html", "text/html; charset=utf-8"), keepsake.seen_by(view.chair).replay())
}

fn first_wanted(fields: &Fields) -> usize {
    fields.get("from").and_then(|from| from.parse().ok()).unwrap_or(0)
}

fn action(game: &MapGame, fields: &Fields) -> Result<Action, String> {
    let code = fields.get("code").map_or("", String::as_str);
    if let Some(action) = [("fight", Action::Fight), ("end", Action::CallOff)].iter().find(|(known, _)| *known == code)
    {
        return Ok(action.1);
    }
    let (side, command) = command(fields)?;
    Ok(match code {
        "order" => Action::Order(side, command, order(game, side, fields)?),
        "withdraw" => Action::Withdraw(side, command),
        "deploy" => {
            let (x, y) = fields.get("at").and_then(|at| point(at)).ok_or("that is no point of the map")?;
            Action::Deploy(side, command, Point::new(x.into(), y.into()))
        }
        "ride" | "leave" => Action::RideWith(side, (code == "ride").then_some(command)),
        _ => return Err("there is no such action".into()),
    })
}

/// The reverse of `command_code`.
fn command(fields: &Fields) -> Result<(Side, CommandId), String> {
    let read = |(side, nth): (&str, &str)| Some((side.parse().ok()?, CommandId(nth.parse().ok()?)));
    fields
        .get("command")
        .and_then(|code| code.split_once('-'))
        .and_then(read)
        .ok_or_else(|| "there is no such command".into())
}

/// Its target is read as `target_code` wrote it.
fn order(game: &MapGame, side: Side, fields: &Fields) -> Result<Order, String> {
    let target = fields.get("target").and_then(|code| match code.split_once(':') {
        Some(("place", nth)) => nth.parse().ok().map(|nth| Target::Place(PlaceId(nth))),
        Some(("support", nth)) => nth.parse().ok().map(|nth| Target::Command(CommandId(nth))),
        _ if code == "here" => Some(Target::Here),
        _ => point(code).map(|(x, y)| Target::Point(x, y)),
    });
    let target = target.ok_or("there is no such place")?;
    let verb = fields
        .get("verb")
        .map_or_else(|| Ok(game.usual_verb(side, target)), |it| it.parse())
        .map_err(|_| "there is no such order")?;
    let pace = fields.get("pace").map_or(Ok(Pace::Full), |it| it.parse()).map_err(|_| "there is no such pace")?;
    Ok(Order::new(verb, target).at_pace(pace))
}

fn point(code: &str) -> Option<(i16, i16)> {
    let (x, y) = code.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}
