//! Beginning a campaign. Every choice has a usable default.

use axum::Form;
use axum::extract::{Path, State};
use galloper_game::campaign::{CampaignGame, Chart, Settings};
use galloper_generals::Leader;
use galloper_model::{Period, Side};
use galloper_scenarios::Collection;
use galloper_scenarios::campaign::Campaign;
use maud::{Markup, html};

use crate::drawing::country::{self, Overlay};
use crate::shell::form::{Fields, chips, field, field_or};
use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::reply::{Reply, page, redirect};
use crate::shell::trouble::Trouble;
use crate::shell::words::sentence;
use crate::storage::library::{Shelf, hyphenated, id_of};
use crate::storage::site::Shared;
use crate::storage::store::Store;
use crate::tonight;

/// A new campaign has a number below this, which is short enough to pass on.
const NUMBERS: u64 = 100_000;
/// The field and the label of each rule that can be turned off.
const RULES: [(&str, &str); 5] = [
    ("supply", "Supply: a column far from its depots goes hungry"),
    ("forced-marches", "Forced marches: two roads in a turn, at a cost"),
    ("reinforcements", "Reinforcements: depots raise new units"),
    ("couriers", "Couriers: orders to distant columns arrive late"),
    ("rumours", "Rumours: word of the enemy that may be wrong"),
];

pub(super) async fn choose<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let fresh = match name.as_str() {
        "chain" => name,
        "map" => {
            let period = field(&fields, "period");
            format!(
                "map:{}",
                id_of(period).map_or(period.parse::<Period>().unwrap_or_default().to_string(), |_| period.into())
            )
        }
        _ => {
            let campaign = site.campaign(&name).await?;
            return page(choices(&site.base, &name, &campaign, &site.collection().await?, &site.shelf().await?));
        }
    };
    redirect(&site.base.to(format_args!("campaigns/{fresh}:{}", (site.seed)() % NUMBERS)))
}

pub(super) async fn begin<S: Store>(
    State(site): Shared<S>,
    Path(name): Path<String>,
    Form(fields): Form<Fields>,
) -> Reply {
    let mut campaign = site.campaign(&name).await?;
    if let Some(period) = fields.get("period").filter(|_| suits_any_period(&campaign)) {
        campaign.period = period.parse().unwrap_or_default();
        campaign.own_period = site.own_period(period).await?;
    }
    let stem = Some(hyphenated(&campaign.title)).filter(|stem| !stem.is_empty()).unwrap_or("campaign".into());
    let game = CampaignGame::begin(campaign, settings(&fields), Some(site.collection().await?), (site.seed)());
    redirect(&site.base.game(site.begin(&stem, game.map_err(Trouble::cannot_begin)?.into()).await?, ""))
}

fn settings(fields: &Fields) -> Settings {
    let mut settings = Settings::default();
    settings.side = field(fields, "side").parse().unwrap_or(settings.side);
    settings.units = field(fields, "units").parse().unwrap_or(settings.units);
    settings.general = field_or(fields, "general", &settings.general).into();
    [settings.supply, settings.forced_marches, settings.reinforcements, settings.couriers, settings.rumours] =
        RULES.map(|(name, _)| field(fields, name) != "no");
    settings
}

/// A chain that lists no troops has its armies raised as it begins.
fn suits_any_period(campaign: &Campaign) -> bool {
    Side::BOTH.into_iter().all(|side| campaign.side(side).columns.is_empty())
}

fn choices(base: &Base, name: &str, campaign: &Campaign, collection: &Collection, shelf: &Shelf) -> Markup {
    let usual = Settings::default();
    let sides = Side::BOTH.map(|side| (side.to_string(), campaign.army(side)));
    let thinkers = Leader::built_in_names().filter(|name| name.starts_with("thinker"));
    let thinkers = thinkers.filter_map(|name| Some((name, Leader::built_in(name)?.title().to_owned())));
    let body = html! {
        hgroup { h1 { (campaign.title) } p { (campaign.summary) } }
        form method="post" action=(base.to(format_args!("campaigns/{name}"))) {
            div.spread {
                div {
                    p { (campaign.fill(&campaign.briefing)) }
                    @if campaign.is_a_chain() {
                        p { "It begins with “" (campaign.links[0].title) "”. What follows depends on who wins." }
                    } @else {
                        figure.chart {
                            (country::draw(campaign, &Overlay::of(&Chart::at_the_start(campaign, usual.side), None)))
                            figcaption { (campaign.warfare().title) ". It lasts " (campaign.turns.unwrap_or(0)) " turns." }
                        }
                    }
                    @for side in Side::BOTH.into_iter().filter(|side| !campaign.side(*side).briefing.is_empty()) {
                        p { strong.(side) { (sentence(&campaign.army(side))) ", in " (side) ". " } (campaign.fill(&campaign.side(side).briefing)) }
                    }
                }
                div {
                    (chips("side", "You lead", &usual.side.to_string(), sides))
                    @if suits_any_period(campaign) { (tonight::period_question(collection, shelf)) }
                    (tonight::length_question("How long a battle may take", collection))
                    p.faint { "Each battle is fitted to your collection." }
                    @if !campaign.is_a_chain() {
                        (chips("general", "Who marches against you", &usual.general, thinkers))
                        details {
                            summary { "House rules: supply, forced marches and more" }
                            @for (name, label) in RULES { (chips(name, label, "yes", [("no", "No"), ("yes", "Yes")])) }
                        }
                    }
                    div.row {
                        @match id_of(name) {
                            Some(id) => a.button href=(base.work(id, "")) { "Edit it" },
                            None => button form="copy" name="from" value={ "campaign:" (name) } { "Copy it to my workshop" },
                        }
                    }
                }
            }
            div.bar { button.main { "Begin the campaign" } }
        }
        form #copy method="post" action=(base.to("workshop")) {}
    };
    frame(base, &campaign.title, html! { a href=(base.to("campaigns")) { "Campaigns" } }, body)
}
