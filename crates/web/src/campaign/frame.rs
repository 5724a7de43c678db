//! What the pages of a campaign have in common: their frame, their buttons, the news and the map.

use galloper_game::campaign::CampaignView;
use maud::{Markup, html};

use crate::drawing::country::{self, Overlay, Taps};
use crate::shell::frame::frame;
use crate::shell::links::GameLinks;

/// The id of the form that every button of a campaign's page submits.
pub(super) const TAPS: &str = "taps";

pub(super) const KEY: &str = "A counter has its column's mark and units, and is pale if it is an old report or a rumour. \
    Squares are depots. Stars are aims, with what each scores for you. Crossed swords are a battle.";

pub(super) fn campaign_frame(at: GameLinks<'_>, view: &CampaignView<'_>, heading: &str, body: Markup) -> Markup {
    let links = html! {
        a href=(at.to("")) { "Campaign" }
        a href=(at.to("/army")) { "Army" }
        a href=(at.to("/report")) { "Chronicle" }
    };
    let body = html! {
        form id=(TAPS) method="post" action=(at.to("")) { input type="hidden" name="revision" value=(view.revision); }
        hgroup { h1 { (heading) } p { (view.campaign.title) ". " (view.score) } }
        (body)
    };
    frame(at.base, &format!("{heading} · {}", view.campaign.title), links, body)
}

pub(super) fn news(view: &CampaignView<'_>, is_open: bool) -> Markup {
    html! {
        @if !view.news.is_empty() {
            details.dispatch.news.bulletin open[is_open] { summary { "The news" } div { (view.news.join(" ")) } }
        }
    }
}

/// The map as the player believes it to be. A chain has none.
pub(super) fn chart(view: &CampaignView<'_>, taps: Option<Taps<'_>>) -> Markup {
    html! {
        @if !view.campaign.is_a_chain() {
            figure.chart {
                (country::draw(view.campaign, &Overlay { taps, ..Overlay::of(&view.chart, Some(view.settings.side)) }))
                @if view.turn == 1 { figcaption { (KEY) } }
            }
        }
    }
}

/// One that the chronicle will tell of is folded away with its warning.
pub(super) fn undo(view: &CampaignView<'_>) -> Markup {
    let button = html! { button form=(TAPS) name="code" value="undo" { "Undo" } };
    match view.undo_warning {
        _ if !view.can_undo => html! {},
        None => html! { div.row { (button) } },
        Some(warning) => html! { details { summary { "Go back a step" } p { (warning) } (button) } },
    }
}
