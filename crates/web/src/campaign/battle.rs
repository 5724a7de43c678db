//! A battle that is waiting, and the ways to decide it.

use galloper_game::campaign::{BattleView, CampaignView, Returns};
use galloper_game::{Briefing, Saved};
use galloper_model::Side;
use maud::{Markup, html};

use super::frame::{TAPS, campaign_frame, chart, news, undo};
use crate::drawing::{self, Overlay};
use crate::shell::briefing::{armies, details, missions};
use crate::shell::links::GameLinks;
use crate::shell::parts::notice;
use crate::storage::campaigns::battle_name;

/// `under_way` is its game and that game's id, if one has been begun.
pub(super) fn battle(
    at: GameLinks<'_>,
    view: &CampaignView<'_>,
    BattleView { scenario, commanders, stands, .. }: &BattleView,
    under_way: Option<&(i64, Saved)>,
    warning: Option<&str>,
) -> Markup {
    let side = view.settings.side;
    let name = battle_name(at.id);
    let is_over = under_way.is_some_and(|(_, game)| Returns::of(game).is_some());
    let merged: Vec<&Vec<String>> = stands.iter().flatten().filter(|names| names.len() > 1).collect();
    let ways = html! {
        button form=(TAPS) name="code" value="settle" { "Settle it" }
        a.button href=(at.base.to(format_args!("map/{name}?side={side}&general={}", view.settings.general))) { "On the map" }
        a.button.main[under_way.is_none()] href=(at.base.to(format_args!("new/{name}?side={side}"))) { "At my table" }
    };
    let body = html! {
        (notice(warning))
        div.spread {
            div {
                (news(view, true))
                @if let Some(link) = view.next_link { (stakes(view, link)) }
                p { (scenario.briefing) }
                p { strong { "You lead " (scenario.army(side).name) ". " } (scenario.army(side).briefing) }
                (missions(&Briefing::new(scenario, side).orders()))
                (details(commanders))
                @if !merged.is_empty() {
                    details {
                        summary { "Which units stand for others" }
                        ul { @for names in merged { li { strong { (names[0]) } ", with " (names[1..].join(", ")) } } }
                    }
                }
                @if is_over {
                    p { strong { "This battle has been fought." } }
                } @else if let Some((_, game)) = under_way {
                    p { strong { "This battle has been begun. " } (game.caption().progress) "." }
                    details { summary { "Decide it another way" } div.row { (ways) } }
                } @else {
                    p.faint { "Fight it at your table or on the map. Or have Galloper settle it at once, leading both sides." }
                }
                @if !is_over { div.row { a.button href=(at.to("/returns")) { "Enter the result by hand" } } }
                (undo(view))
            }
            div {
                figure.chart { (drawing::draw(scenario, side, &Overlay { markers: &drawing::own_troops(scenario, side), ..Overlay::default() })) }
                (armies(scenario, side))
                (chart(view, None))
            }
        }
        div.bar.crowded {
            @match under_way {
                _ if is_over => a.button.main href=(at.to("/returns")) { "Take in the result" },
                Some((id, _)) => a.button.main href=(at.base.game(*id, "/standing")) { "Carry on the battle" },
                None => (ways),
            }
        }
    };
    campaign_frame(at, view, &format!("{}: {}", view.hour, scenario.title), body)
}

/// What hangs on a link of a chain.
fn stakes(view: &CampaignView<'_>, link: usize) -> Markup {
    let link = &view.campaign.links[link];
    let next =
        |title: &Option<String>| title.as_ref().map_or("the campaign ends".into(), |it| format!("“{it}” follows"));
    let (won, lost) = (next(&link.if_blue_wins), next(&link.otherwise));
    html! {
        h2 { (link.title) }
        p {
            "The winner scores " (link.points) ". "
            @match view.settings.side {
                _ if won == lost => { "Either way, " (won) "." },
                Side::Blue => { "If you win, " (won) ". If not, " (lost) "." },
                Side::Red => { "If you win or draw, " (lost) ". If you lose, " (won) "." },
            }
        }
    }
}
