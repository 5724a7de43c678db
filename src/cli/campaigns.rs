//! `campaign list` and `campaign trial`, and a saved campaign in a terminal. Its marches are written in the browser.

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use galloper_game::Game;
use galloper_game::campaign::{Action, CampaignGame, Tally, trial};
use galloper_model::Side;
use galloper_scenarios::campaign::Campaign;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::fight::by_side;
use super::output::{Output, columns};
use crate::{files, server};

pub(super) const NOT_HERE: &str = "that is a campaign, whose orders are written in the browser. Here it takes next, do GAME settle, undo, show and journal";

#[derive(Subcommand)]
pub(super) enum Asked {
    /// List the campaigns that come with Galloper
    List,
    /// Have two generals fight a campaign many times, and give the win rates
    Trial(ManyCampaigns),
}

#[derive(Args)]
pub(super) struct ManyCampaigns {
    /// One of those that `campaign list` names, chain:N, map:PERIOD:N, or a file
    campaign: String,
    /// Who plans blue's marches: thinker (or thinker:novice, :easy, :quick, :deep), rush or random. For any other general, the quick thinker plans them
    #[arg(long, value_name = "GENERAL", default_value = "thinker:quick")]
    blue: String,
    /// The same, for red
    #[arg(long, value_name = "GENERAL", default_value = "thinker:quick")]
    red: String,
    /// Who leads both sides in every battle: any general, or a pack file
    #[arg(long, value_name = "GENERAL", default_value = "rush")]
    field: String,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    campaigns: u64,
    /// The same seed gives the same campaigns
    #[arg(long)]
    seed: Option<u64>,
}

pub(super) fn answer(asked: &Asked, output: Output) -> Result<()> {
    match asked {
        Asked::List => list(output),
        Asked::Trial(many) => fight(many, output),
    }
}

fn list(output: Output) -> Result<()> {
    let kind = |campaign: &Campaign| if campaign.is_a_chain() { "chain" } else { "map" };
    let shipped = Campaign::shipped().iter();
    let json =
        shipped.clone().map(|(id, it)| json!({ "id": id, "title": it.title, "kind": kind(it), "summary": it.summary }));
    output.print(&json!({ "campaigns": Vec::from_iter(json) }), || {
        columns(shipped.map(|(id, it)| [id, kind(it), &it.summary].map(String::from)))
    })
}

fn fight(asked: &ManyCampaigns, output: Output) -> Result<()> {
    let campaign = files::campaign(&asked.campaign)?;
    let leader = |name: &str| files::lead(name)?.leader()?.context("a trial needs generals on both sides");
    let (blue, red, field) = (leader(&asked.blue)?, leader(&asked.red)?, leader(&asked.field)?);
    let seed = asked.seed.unwrap_or_else(server::fresh_seed);
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} campaigns, {eta} to go")?;
    let progress = ProgressBar::new(asked.campaigns).with_style(style);
    let mut tally = Tally::default();
    while tally.campaigns < asked.campaigns {
        let end = (tally.campaigns + 8 * rayon::current_num_threads() as u64).min(asked.campaigns);
        tally = tally + trial(&campaign, [&blue, &red], &field, seed, tally.campaigns..end)?;
        progress.set_position(tally.campaigns);
    }
    progress.finish_and_clear();
    let json = json!({
        "campaigns": tally.campaigns,
        "wins": by_side(tally.wins),
        "draws": tally.draws(),
        "battles": tally.battles,
        "seed": seed.to_string(),
    });
    let row = |who: String, count: u64| {
        [who, count.to_string(), format!("{:.1}%", 100.0 * count as f64 / tally.campaigns as f64)]
    };
    let side = |side: Side, general: &str| {
        row(format!("{side}: {}, led by {general}", campaign.army(side)), tally.wins[side as usize])
    };
    output.print(&json, || {
        let heading = ["", "Wins", "Share"].map(String::from);
        let battles = tally.battles as f64 / tally.campaigns as f64;
        columns([
            heading,
            side(Side::Blue, &asked.blue),
            side(Side::Red, &asked.red),
            row("draws".into(), tally.draws()),
        ]) + &format!("\nCampaigns: {}, of {battles:.1} battles on average. The seed is {seed}.", tally.campaigns)
    })
}

pub(super) fn action(code: &str) -> Result<Action> {
    match code {
        "next" => Ok(Action::March),
        "settle" => Ok(Action::Settle),
        Game::UNDO => Ok(Action::Undo),
        _ => bail!(NOT_HERE),
    }
}

/// Prints the latest news or, `in_full`, all of it.
pub(super) fn tell(game: &CampaignGame, in_full: bool, output: Output) -> Result<()> {
    let (view, chronicle) = (game.view(), game.chronicle());
    let chapters = chronicle.chapters.iter().skip(if in_full { 0 } else { chronicle.chapters.len().saturating_sub(1) });
    let news: Vec<(u16, &String)> = chapters.flat_map(|it| it.news.iter().map(|news| (it.turn, news))).collect();
    let battle = view.battle.as_ref().map(|battle| &battle.scenario.title);
    let verdict = view.verdict.as_ref().map(|verdict| format!("{}. {}", verdict.label, verdict.text));
    let json = json!({
        "revision": view.revision,
        "turn": view.turn,
        "news": Vec::from_iter(news.iter().map(|(turn, text)| json!({ "turn": turn, "text": text }))),
        "battle": battle,
        "verdict": verdict,
    });
    output.print(&json, || {
        let mut lines = vec![format!("{}. {}", game.caption().progress, view.score)];
        lines.extend(news.iter().map(|(turn, text)| format!("Turn {turn}. {text}")));
        lines.extend(battle.map(|title| format!("Still to be fought: {title}.")).into_iter().chain(verdict.clone()));
        lines.join("\n")
    })
}
