//! A turn on the campaign's map. One column is in hand at a time, and a tap on a town sends it there.

use galloper_game::Detail;
use galloper_game::campaign::{CampaignView, ColumnView, MarchOrder, TownId};
use maud::{Markup, html};

use super::frame::{KEY, TAPS, campaign_frame, chart, news, undo};
use crate::drawing::country::Taps;
use crate::shell::briefing::details;
use crate::shell::links::GameLinks;
use crate::shell::parts::{mark, notice};

/// `in_hand` is a column's position in its army. With none, it is the first.
pub(super) fn marches(
    at: GameLinks<'_>,
    view: &CampaignView<'_>,
    rules: &[Detail],
    in_hand: Option<usize>,
    warning: Option<&str>,
) -> Markup {
    // Once the player has begun on the orders, the news has been read.
    let news = news(view, in_hand.is_none());
    let in_hand = view.columns.iter().find(|column| Some(column.nth) == in_hand).or(view.columns.first());
    let to = |town| in_hand.map(|column| code(column.nth, MarchOrder::March(town))).unwrap_or_default();
    let briefing = &view.campaign.side(view.settings.side).briefing;
    let body = html! {
        (notice(warning))
        div.spread.map-first.campaign {
            div {
                @if view.turn == 1 && !briefing.is_empty() { p.lead { (view.campaign.fill(briefing)) } }
                (news)
                @for column in &view.columns { (orders(at, column, in_hand.is_some_and(|it| it.nth == column.nth))) }
                (undo(view))
                h2 { "Word of the enemy" }
                ul.glance { @for report in &view.reports { li { (mark(&report.mark)) strong { (report.title) ". " } (report.text) } } }
                details { summary { "Aims and rules" } (details(rules)) p { (KEY) } }
            }
            div.ground {
                @if let Some(column) = in_hand {
                    div.in-hand {
                        @for each in &view.columns { (pick(at, each, each.nth == column.nth)) }
                        p role="status" { strong { (column.name) } ": tap a town." }
                    }
                }
                (chart(view, in_hand.map(|column| Taps { form: TAPS, code: &to, mark: &column.mark })))
            }
        }
        div.bar { button.main form=(TAPS) name="code" value="march" { "March" } }
    };
    campaign_frame(at, view, &view.hour, body)
}

fn pick(at: GameLinks<'_>, column: &ColumnView, is_in_hand: bool) -> Markup {
    html! {
        a.button href=(at.to(&format!("?column={}", column.nth))) aria-label={ (column.mark) ": " (column.name) }
            aria-current=[is_in_hand.then_some("true")] { (column.mark) }
    }
}

fn orders(at: GameLinks<'_>, column: &ColumnView, is_in_hand: bool) -> Markup {
    let button = |order: MarchOrder, is_pressed: bool, label: &str| {
        html! { button form=(TAPS) name="code" value=(code(column.nth, order)) aria-pressed=(is_pressed) { (label) } }
    };
    html! {
        article.dispatch.own[is_in_hand] {
            h3 { (mark(&column.mark)) span { (column.name) } }
            p { (column.words) }
            div.row {
                @for (order, label) in [(MarchOrder::Stand, "Stand"), (MarchOrder::Screen, "Screen")] {
                    (button(order, order == column.order, label))
                }
                @match column.order {
                    MarchOrder::March(town) if column.can_hurry => (button(MarchOrder::ForcedMarch(town), false, "Force the march")),
                    MarchOrder::ForcedMarch(town) => (button(MarchOrder::March(town), true, "Force the march")),
                    _ => {},
                }
                @if !is_in_hand { a.button href=(at.to(&format!("?column={}", column.nth))) { "March on…" } }
            }
        }
    }
}

/// What the button for an order sends.
fn code(column: usize, order: MarchOrder) -> String {
    match order {
        MarchOrder::March(town) => format!("order:{column}:march:{}", town.0),
        MarchOrder::ForcedMarch(town) => format!("order:{column}:force:{}", town.0),
        MarchOrder::Screen => format!("order:{column}:screen"),
        _ => format!("order:{column}:stand"),
    }
}

/// The reverse.
pub(super) fn order(code: &str) -> Option<(usize, MarchOrder)> {
    let (column, order) = match code.split(':').collect::<Vec<_>>()[..] {
        ["order", column, "march", town] => (column, MarchOrder::March(TownId(town.parse().ok()?))),
        ["order", column, "force", town] => (column, MarchOrder::ForcedMarch(TownId(town.parse().ok()?))),
        ["order", column, "screen"] => (column, MarchOrder::Screen),
        ["order", column, "stand"] => (column, MarchOrder::Stand),
        _ => return None,
    };
    Some((column.parse().ok()?, order))
}
