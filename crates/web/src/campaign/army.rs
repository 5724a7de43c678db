//! The player's army: each commander and each unit's record, and what the enemy has made of the player.

use axum::extract::{Path, State};
use galloper_game::Dispatch;
use maud::{Markup, html};

use super::frame::campaign_frame;
use crate::shell::briefing::details;
use crate::shell::links::GameLinks;
use crate::shell::reply::{Reply, page};
use crate::storage::site::Shared;
use crate::storage::store::Store;

pub(super) async fn show<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let at = GameLinks { base: &site.base, id };
    let game = site.open_campaign(id).await?;
    let reputation = game.reputation();
    let body = html! {
        (roll(&game.roll()))
        h2 { "What he thinks of you" }
        @if reputation.is_empty() { p { "He has yet to make up his mind." } }
        @for opinion in reputation { p { (opinion) } }
        div.bar { a.button.main href=(at.to("")) { "Back to the campaign" } }
    };
    page(campaign_frame(at, &game.view(), "Your army", body))
}

pub(super) fn roll(columns: &[Dispatch]) -> Markup {
    html! {
        div.spread {
            @for column in columns {
                article.dispatch {
                    h3 { (column.title) }
                    @if !column.text.is_empty() { p { (column.text) } }
                    (details(&column.details))
                }
            }
        }
    }
}
