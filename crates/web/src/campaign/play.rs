//! Playing a campaign. A tap carries the revision of the page that it was made on, so it can't apply twice.

use std::sync::Arc;

use galloper_game::Stop;
use galloper_game::campaign::{Action, CampaignGame};
use maud::Markup;

use super::battle::battle;
use super::ending::ending;
use super::marches::{marches, order};
use super::returns;
use crate::shell::form::{Fields, field};
use crate::shell::links::GameLinks;
use crate::shell::reply::{Reply, page, redirect, refusal};
use crate::shell::trouble::Trouble;
use crate::storage::campaign_store::CampaignStore;
use crate::storage::site::Site;
use crate::storage::store::{Store, StoreError};

const STALE: &str = "That tap was made on an earlier page, so it changed nothing. This is where the campaign stands.";

pub(crate) async fn show<S: Store>(site: &Site<S>, id: i64, game: &CampaignGame, fields: &Fields) -> Reply {
    page(current(site, id, game, field(fields, "column").parse().ok(), None).await?)
}

pub(crate) async fn tap<S: Store>(site: &Site<S>, id: i64, game: Arc<CampaignGame>, fields: &Fields) -> Reply {
    if field(fields, "revision") != game.revision().to_string() {
        return page(current(site, id, &game, None, Some(STALE)).await?);
    }
    let code = field(fields, "code");
    let order = order(code);
    let step = match (code, order) {
        (_, Some((column, order))) => game.step(Action::Order(column, order)),
        ("march", _) => game.step(Action::March),
        ("settle", _) => game.step(Action::Settle),
        ("undo", _) => game.step(Action::Undo),
        ("conclude", _) => returns::step(&game, site.store.under_way(&game).await?.map(|(_, it)| it), fields),
        _ => Err(Stop::Refused("there is no such action".into())),
    };
    let step = match step {
        Ok(step) => step,
        Err(why) => {
            return refusal(current(site, id, &game, None, Some(&format!("Nothing was changed: {why}."))).await?);
        }
    };
    let onward = order.map(|(column, _)| format!("?column={}", next_in_hand(&game, column)));
    match site.take_in_campaign(id, game, step).await {
        Ok(()) => redirect(&site.base.game(id, &onward.unwrap_or_default())),
        Err(StoreError::Stale) => page(current(site, id, &*site.open_campaign(id).await?, None, Some(STALE)).await?),
        Err(error) => Err(Trouble::not_saved(&error)),
    }
}

/// Once a column has its order the next is taken in hand, so that a turn is one tap for each. The last stays in hand.
fn next_in_hand(game: &CampaignGame, column: usize) -> usize {
    game.view().columns.iter().map(|it| it.nth).find(|nth| *nth > column).unwrap_or(column)
}

async fn current<S: Store>(
    site: &Site<S>,
    id: i64,
    game: &CampaignGame,
    in_hand: Option<usize>,
    warning: Option<&str>,
) -> Result<Markup, Trouble> {
    let at = GameLinks { base: &site.base, id };
    let view = game.view();
    Ok(match (&view.verdict, &view.battle) {
        (Some(verdict), _) => ending(at, &view, verdict, &game.chronicle(), warning),
        (None, Some(waiting)) => battle(at, &view, waiting, site.store.under_way(game).await?.as_ref(), warning),
        (None, None) => marches(at, &view, &game.terms_in_words(), in_hand, warning),
    })
}
