//! The three choices for tonight's battle, which are remembered, and the drawing of a battle that suits them.

use axum::Form;
use axum::extract::{Path, State};
use galloper_field::Luck;
use galloper_model::{Period, Side, Stance};
use galloper_scenarios::{Collection, Lack, Situation, situations};
use maud::{Markup, html};

use super::reseeded;
use crate::shell::form::{Fields, chips, field, field_or, menu};
use crate::shell::links::Base;
use crate::shell::reply::{Reply, redirect};
use crate::shell::trouble::Trouble;
use crate::storage::library::Shelf;
use crate::storage::site::{Shared, Site};
use crate::storage::store::Store;

const CHOICES: [&str; 3] = ["period", "part", "units"];
const PARTS: [(&str, &str); 3] = [("either", "Either"), ("attack", "Attack"), ("defend", "Defend")];
/// How many units the larger army has, by how long the player has.
const LENGTHS: [(&str, &str); 5] =
    [("4", "Half an hour"), ("7", "An hour"), ("12", "Two hours"), ("20", "An evening"), ("36", "All day")];
const USUAL_LENGTH: &str = LENGTHS[1].0;
/// A battle's seed is below this, which is short enough to pass on.
const SEEDS: usize = 1_000_000;

/// With whatever was chosen last time. `is_main` if its button is the page's main one.
pub(crate) fn form(base: &Base, collection: &Collection, shelf: &Shelf, is_main: bool) -> Markup {
    let last = &collection.tonight;
    html! {
        form.tonight method="post" action=(base.to("tonight")) {
            (period_question(collection, shelf))
            (chips("part", "Your part", field_or(last, "part", PARTS[0].0), PARTS))
            (length_question("How long you have", collection))
            div.row {
                button.main[is_main] { "Find me a battle" }
                button name="surprise" value="yes" { "Surprise me" }
                                button name="browse" value="yes" { "Browse the library" }
                a.button href=(base.to("collection")) { "My collection" }
            }
        }
    }
}

pub(crate) fn period_question(collection: &Collection, shelf: &Shelf) -> Markup {
    html! { label.question { span { "Period" } (menu("period", "Period", &period(collection), shelf.periods())) } }
}

/// Its answer is a number of units.
pub(crate) fn length_question(label: &str, collection: &Collection) -> Markup {
    chips("units", label, field_or(&collection.tonight, "units", USUAL_LENGTH), LENGTHS)
}

/// The name of the period that was last chosen, or else of the first that the player has listed.
pub(super) fn period(collection: &Collection) -> String {
    let listed = Period::all().find(|period| collection.periods.contains_key(&period.to_string()));
    field_or(&collection.tonight, "period", &listed.unwrap_or_default().to_string()).into()
}

/// The name of a situation's battle, in the period and at the size that were last chosen.
pub(super) fn name(collection: &Collection, situation: &Situation, period: &str, seed: usize) -> String {
    let chosen = LENGTHS.into_iter().map(|(units, _)| units).find(|it| *it == field(&collection.tonight, "units"));
    format!("{}:{period}:{}:{seed}", situation.id, chosen.unwrap_or(USUAL_LENGTH))
}

pub(super) async fn choose<S: Store>(State(site): Shared<S>, Form(fields): Form<Fields>) -> Reply {
    let mut collection = site.collection().await?;
    let chosen = CHOICES.into_iter().filter_map(|name| Some((name.to_owned(), fields.get(name)?.clone())));
    collection.tonight.extend(chosen);
    let onward = match fields.contains_key("browse") {
        true => site.base.to("situations"),
        false => battle(&site, &collection, &fields).await?,
    };
    site.keep_collection(collection).await?;
    redirect(&onward)
}

/// By the choices that are remembered.
pub(super) async fn draw<S: Store>(State(site): Shared<S>, Form(fields): Form<Fields>) -> Reply {
    redirect(&battle(&site, &site.collection().await?, &fields).await?)
}

/// Of the same situation, period and size, and for the same side.
pub(super) async fn another<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    site.request(&name).await?;
    let name = reseeded(&name, Luck::new((site.seed)()).below(SEEDS));
    let side = field(&fields, "side").parse().unwrap_or(Side::Blue);
    redirect(&site.base.to(format_args!("tonight/{name}?side={side}")))
}

/// The address of a battle that suits the choices, and that the player has all that is needed for.
async fn battle<S: Store>(site: &Site<S>, collection: &Collection, fields: &Fields) -> Result<String, Trouble> {
    let mut luck = Luck::new((site.seed)());
    let is_a_surprise = fields.contains_key("surprise");
    let period =
        if is_a_surprise { any_period(collection, &mut luck) } else { known_period(collection, &site.shelf().await?) };
    let stance = match field(&collection.tonight, "part") {
        "attack" if !is_a_surprise => Some(Stance::Offensive),
        "defend" if !is_a_surprise => Some(Stance::Defensive),
        _ => None,
    };
    let wanted = Situation::named(field(fields, "situation"));
    let mut untried: Vec<&Situation> = wanted.map_or_else(|| situations().iter().collect(), |wanted| vec![wanted]);
    let mut lack = Lack::Troops;
    while !untried.is_empty() {
        let situation = untried.swap_remove(luck.below(untried.len()));
        let mut sides = Side::BOTH;
        sides.rotate_left(luck.below(2));
        let suited = sides.into_iter().find(|side| stance.is_none_or(|stance| situation.stance(*side) == stance));
        let Some(side) = suited.or(wanted.map(|_| sides[0])) else { continue };
        let name = name(collection, situation, &period, luck.below(SEEDS));
        match site.request(&name).await?.scenario() {
            Ok(_) => return Ok(site.base.to(format_args!("tonight/{name}?side={side}"))),
            Err(lacking) => lack = lacking,
        }
    }
    Err(Trouble::refused(format!("No battle could be made: {lack}.")))
}

/// One of the player's own may have been removed since it was chosen.
pub(super) fn known_period(collection: &Collection, shelf: &Shelf) -> String {
    Some(period(collection))
        .filter(|last| shelf.periods().iter().any(|(name, _)| name == last))
        .unwrap_or(Period::default().to_string())
}

/// One that the player has troops for, if they have listed any.
fn any_period(collection: &Collection, luck: &mut Luck) -> String {
    let all = || Period::all().map(|period| period.to_string());
    let listed: Vec<String> = all().filter(|period| collection.periods.contains_key(period)).collect();
    let mut periods = match listed.is_empty() {
        true if !collection.periods.is_empty() => vec![period(collection)],
        true => all().collect(),
        false => listed,
    };
    periods.swap_remove(luck.below(periods.len()))
}
