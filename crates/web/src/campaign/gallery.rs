//! The campaigns that there are to choose from.

use axum::extract::State;
use galloper_scenarios::campaign::Campaign;
use galloper_workshop::Kind;
use maud::{Markup, html};

use crate::shell::frame::frame;
use crate::shell::reply::{Reply, page};
use crate::storage::site::Shared;
use crate::storage::store::Store;
use crate::{drawing, tonight};

pub(super) async fn show<S: Store>(State(site): Shared<S>) -> Reply {
    let base = &site.base;
    let (shelf, collection) = (site.shelf().await?, site.collection().await?);
    let start = |name: &str| base.to(format_args!("campaigns/{name}"));
    let shipped = |chains: bool| {
        html! {
            @for (name, campaign) in Campaign::shipped().iter().filter(|(_, it)| it.is_a_chain() == chains) {
                li { a.card href=(start(name)) { (card(campaign)) } }
            }
        }
    };
    let mine = shelf.choices(Kind::Campaign);
    let body = html! {
        hgroup {
            h1 { "Campaigns" }
            p { "Units keep their losses and their honours, and he remembers how you fight. Each battle can be fought at your table or on the map, or settled at once." }
        }
        @if !mine.is_empty() {
            h2 { "From your workshop" }
            div.row { @for (name, title) in &mine { a.button href=(start(name)) { (title) } } }
        }
        h2 { "A chain of battles" }
        p { "Each result decides what comes next. There is no map to keep, and any period will do." }
        ul.cards {
            (shipped(true))
            li { a.card href=(start("chain")) { h3 { "A new chain" } p { "Four battles, linked in a new way every time." } } }
        }
        h2 { "A map campaign" }
        p { "You march your columns, and he marches his in secret. Where they meet, there is a battle." }
        ul.cards {
            (shipped(false))
            li {
                form.card action=(start("map")) {
                    h3 { "A new map" }
                    p { "New towns, roads and armies, for any period." }
                    (tonight::period_question(&collection, &shelf))
                    button { "Make one" }
                }
            }
        }
    };
    page(frame(base, "Campaigns", html! { a href=(base.to("workshop#campaigns")) { "Workshop" } }, body))
}

fn card(campaign: &Campaign) -> Markup {
    html! {
        @if !campaign.is_a_chain() { (drawing::country::thumbnail(campaign)) }
        h3 { (campaign.title) }
        @if !campaign.is_a_chain() { p.faint { (campaign.warfare().title) } }
        p { (campaign.summary) }
    }
}
