//! The end of a campaign: who won, and a replay of his true marches beside what the player believed.

use galloper_game::Detail;
use galloper_game::campaign::{CampaignView, Chapter, Chronicle};
use maud::{Markup, html};

use super::army::roll;
use super::frame::{campaign_frame, news};
use crate::drawing::country::{self, Overlay};
use crate::shell::links::GameLinks;
use crate::shell::parts::notice;

pub(super) fn ending(
    at: GameLinks<'_>,
    view: &CampaignView<'_>,
    verdict: &Detail,
    chronicle: &Chronicle<'_>,
    warning: Option<&str>,
) -> Markup {
    let body = html! {
        (notice(warning))
        p.lead { (verdict.text) }
        div.narrow { (news(view, true)) }
        @if view.campaign.is_a_chain() {
            h2 { "The battles" }
            ol {
                @for (link, winner) in view.links {
                    li {
                        (view.campaign.links[*link].title) ": "
                        @match winner { Some(side) => { "won by " (view.campaign.army(*side)) "." }, None => "drawn." }
                    }
                }
            }
        } @else {
            script type="module" src=(at.base.to("assets/replay.js")) {}
            section #replay {
                h2 { "His true marches" }
                div.row hidden { button #earlier { "Back" } button #later { "On" } button #again { "Play it through" } }
                @for chapter in &chronicle.chapters { (turn(view, chapter)) }
            }
        }
        h2 { "His army, as it ended" }
        (roll(&chronicle.his_roll))
        @for note in &chronicle.notes { p.faint { (note) } }
        div.bar {
            a.button href=(at.base.to("campaigns")) { "Start another" }
            a.button.main href=(at.to("/report")) { "The chronicle" }
        }
    };
    campaign_frame(at, view, &verdict.label, body)
}

fn turn(view: &CampaignView<'_>, chapter: &Chapter<'_>) -> Markup {
    let charts = [("What you believed", &chapter.believed), ("What was true", &chapter.truth)];
    html! {
        div.go {
            h3 { (chapter.title) }
            div.spread {
                @for (caption, chart) in charts.into_iter().filter_map(|(caption, chart)| Some((caption, chart.as_ref()?))) {
                    figure.chart {
                        (country::draw(view.campaign, &Overlay::of(chart, Some(view.settings.side))))
                        figcaption { (caption) }
                    }
                }
            }
            @for order in chapter.his_orders { p { (order) } }
        }
    }
}
