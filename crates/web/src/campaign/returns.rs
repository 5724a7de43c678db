//! The one screen on which a battle's result is taken in: who won, and which units were mauled or lost.

use axum::extract::{Path, State};
use galloper_game::campaign::{BattleView, CampaignGame, CampaignStep, CampaignView, Fate, Returns};
use galloper_game::{Saved, Stop, Stored};
use galloper_model::Side;
use maud::{Markup, html};

use super::frame::campaign_frame;
use crate::shell::form::{Fields, chips, field};
use crate::shell::links::GameLinks;
use crate::shell::reply::{Reply, page, redirect};
use crate::shell::trouble::Trouble;
use crate::shell::words::sentence;
use crate::storage::campaign_store::CampaignStore;
use crate::storage::site::Shared;
use crate::storage::store::Store;

const DRAWN: &str = "drawn";

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let at = GameLinks { base: &site.base, id };
    let campaign = site.open_campaign(id).await?;
    let view = campaign.view();
    let Some(battle) = &view.battle else { return redirect(&at.to("")) };
    let game = site.store.under_way(&campaign).await?;
    page(form(at, &view, battle, game.and_then(|(_, game)| Returns::of(&game))))
}

/// From a battle's own pages to its campaign, which takes in the result unless it has done so already.
pub(super) async fn from_the_battle<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let Stored::Battle(game) = site.open(id).await? else { return redirect(&site.base.game(id, "")) };
    let title = match &game {
        Saved::Table(game) => game.view().scenario.campaign.clone(),
        Saved::Map(game) => game.present().field.scenario().campaign.clone(),
    };
    for listing in site.store.list().await?.iter().filter(|listing| Some(&listing.caption.title) == title.as_ref()) {
        if let Some(campaign) = site.open_campaign(listing.id).await.ok().filter(|it| it.has_had(&game)) {
            return redirect(&site.base.game(listing.id, if campaign.is_its_battle(&game) { "/returns" } else { "" }));
        }
    }
    Err(Trouble::refused("The campaign that this battle was part of isn't here, or has gone another way since."))
}

/// The step for a form that has been filled in. `game` is the battle's own, if there is one.
pub(super) fn step(campaign: &CampaignGame, game: Option<Saved>, fields: &Fields) -> Result<CampaignStep, Stop> {
    let refuse = |why: &str| Stop::Refused(why.into());
    let battle = campaign.view().battle.ok_or_else(|| refuse("there is no battle to be fought"))?;
    let reported = game.as_ref().and_then(Returns::of);
    let game = game.filter(|_| reported.is_some());
    let mut returns = reported.unwrap_or_else(|| Returns::blank(&battle.scenario));
    returns.winner = match field(fields, "winner") {
        DRAWN => None,
        side => Some(side.parse().map_err(|_| refuse("say who won the battle"))?),
    };
    for side in Side::BOTH {
        for (nth, fate) in returns.fates[side as usize].iter_mut().enumerate() {
            *fate = field(fields, &name(side, nth)).parse().unwrap_or(*fate);
        }
    }
    campaign.conclude(&returns, game.as_ref())
}

fn name(side: Side, unit: usize) -> String {
    format!("{side}.{unit}")
}

/// With nothing `reported`, the player fought it without Galloper, or hasn't told it of the end.
fn form(at: GameLinks<'_>, view: &CampaignView<'_>, battle: &BattleView, reported: Option<Returns>) -> Markup {
    let scenario = &battle.scenario;
    let winner =
        reported.as_ref().map(|it| it.winner.map_or(DRAWN.into(), |side| side.to_string())).unwrap_or_default();
    let sides = [view.settings.side, view.settings.side.other()];
    let winners = sides.map(|side| (side.to_string(), scenario.army(side).name.as_str()));
    let returns = reported.unwrap_or_else(|| Returns::blank(scenario));
    let body = html! {
        form #returns method="post" action=(at.to("")) {
            input type="hidden" name="revision" value=(view.revision);
            p { "Tap each unit that was mauled or lost. A mauled unit fights a grade worse, and is lost if it is mauled again. Some stragglers will come back." }
            div.question role="radiogroup" aria-label="Who won" {
                span { strong { "Who won?" } }
                div.chips {
                    @for (value, label) in winners.into_iter().chain([(DRAWN.into(), "Neither")]) {
                        label.chip { input type="radio" name="winner" value=(value) checked[value == winner] required; (sentence(label)) }
                    }
                }
            }
            div.spread { @for side in sides { (army(battle, side, &returns.fates[side as usize])) } }
            div.bar {
                a.button href=(at.to("")) { "Back" }
                button.main name="code" value="conclude" { "Take in the result" }
            }
        }
    };
    campaign_frame(at, view, &format!("{}: the result", scenario.title), body)
}

fn army(battle: &BattleView, side: Side, fates: &[Fate]) -> Markup {
    let army = battle.scenario.army(side);
    let choices = Fate::ALL.map(|fate| (fate.to_string(), fate.to_string()));
    let units = battle.stands[side as usize].iter().zip(fates).enumerate();
    html! {
        section {
            h2.(side) { (sentence(&army.name)) }
            @for (nth, (names, fate)) in units.filter(|(_, (names, _))| !names.is_empty()) {
                (chips(&name(side, nth), &names.join(", with "), &fate.to_string(), choices.clone()))
            }
        }
    }
}
