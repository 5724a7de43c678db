//! `battle` and `trial`: Galloper does the fighting.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use galloper_field::{Field, Outcome};
use galloper_game::{BattleTrace, Contest, Film, Frame, Ground, Phase, Results, Trial};
use galloper_generals::Leader;
use galloper_model::Side;
use galloper_web::Keepsake;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::map_games;
use super::output::{Output, columns};
use crate::{files, server};

/// The scenario that is a new generated field for each battle of a trial.
const GENERATED: &str = "random";
/// A trial is fought in about so many batches, between which its progress is shown.
const BATCHES: u64 = 40;

#[derive(Args)]
pub(super) struct Pairing {
    #[arg(help = files::scenario_help() + ". In a trial, random is a new field each time")]
    scenario: String,
    /// sectors, ridge, battlegroup, options, thinker (or thinker:novice, :easy, :quick, :deep), rush, random, or a pack file [default: the scenario's own]
    #[arg(long, value_name = "GENERAL")]
    blue: Option<String>,
    /// The same, for red
    #[arg(long, value_name = "GENERAL")]
    red: Option<String>,
    /// The same seed gives the same battles
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Args)]
pub(super) struct OneBattle {
    #[command(flatten)]
    pairing: Pairing,
    /// Write a replay to watch in a browser, as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a still map of each turn, as one HTML page
    #[arg(long, value_name = "FILE")]
    filmstrip: Option<PathBuf>,
    /// Write where every unit stood in each turn, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct ManyBattles {
    #[command(flatten)]
    pairing: Pairing,
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    battles: u64,
    /// It changes no result [default: every core]
    #[arg(long, value_parser = threads)]
    threads: Option<NonZeroUsize>,
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= 1024)
        .ok_or("the limit is from 1 to 1,024 threads")
}

impl Pairing {
    /// Blue's and red's, each with its name.
    fn leaders(&self, field: &Field) -> Result<[(String, Leader); 2]> {
        let leader = |name: &Option<String>| {
            let name = name
                .as_deref()
                .or(files::own_general(field.scenario()))
                .context("this scenario names no general, so choose --blue and --red")?;
            anyhow::Ok((name.to_owned(), files::lead(name)?.leader()?.context("a battle needs two generals")?))
        };
        Ok([leader(&self.blue)?, leader(&self.red)?])
    }
}

pub(super) fn battle(OneBattle { pairing, html, filmstrip, trace }: &OneBattle, output: Output) -> Result<()> {
    let ((_, field), seed) = (files::scenario(&pairing.scenario)?, pairing.seed.unwrap_or_else(server::fresh_seed));
    let [(blue, blues), (red, reds)] = pairing.leaders(&field)?;
    let film = Film::of(Contest::new(&field, [&blues, &reds], seed)?)?;
    let Outcome { winner, turns, points, losses, broken, unit_turns, .. } = film.outcome;
    let name = |side| &field.scenario().army(side).name;
    let heading = format!(
        "Blue is {}, led by {blue}. Red is {}, led by {red}. The seed is {seed}.",
        name(Side::Blue),
        name(Side::Red)
    );
    let keepsake = Keepsake::new(&field, &film.frames, &film.verdict, &heading);
    let traced = trace.as_ref().map(|_| BattleTrace::of(Contest::new(&field, [&blues, &reds], seed)?)).transpose()?;
    let pages = [
        trace.as_ref().zip(traced.map(|it| it.lines())),
        html.as_ref().map(|file| (file, keepsake.replay())),
        filmstrip.as_ref().map(|file| (file, keepsake.filmstrip())),
    ];
    for (file, page) in pages.into_iter().flatten() {
        std::fs::write(file, page).with_context(|| format!("can't write {}", file.display()))?;
    }
    let json = json!({
        "winner": winner, "turns": turns, "points": by_side(points), "losses": by_side(losses), "broken": by_side(broken),
        "unit_turns": unit_turns, "seed": seed.to_string(),
    });
    let line = |frame: &Frame| {
        let told: Vec<_> =
            frame.account.iter().filter(|it| it.phase == Phase::Close).map(|it| it.text.as_str()).collect();
        (!told.is_empty()).then(|| format!("Turn {}. {}\n", frame.turn, told.join(" ")))
    };
    let account: String = film.frames.iter().filter_map(line).collect();
    output.print(&json, || format!("{heading}\n{account}{}", map_games::verdict(&film.verdict)))
}

pub(super) fn trial(ManyBattles { pairing, battles, threads }: &ManyBattles, output: Output) -> Result<()> {
    let generated = pairing.scenario.eq_ignore_ascii_case(GENERATED);
    let (_, field) = files::scenario(if generated { "random:0" } else { &pairing.scenario })?;
    let ([(blue, blues), (red, reds)], seed) =
        (pairing.leaders(&field)?, pairing.seed.unwrap_or_else(server::fresh_seed));
    let trial = Trial::new(if generated { Ground::Generated } else { Ground::Field(&field) }, [&blues, &reds], seed);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build()?;
    let progress = ProgressBar::new(*battles)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} battles, {eta} to go")?);
    let (began, mut results) = (Instant::now(), Results::default());
    while results.battles < *battles {
        let batch = results.battles
            ..(results.battles + (battles / BATCHES).clamp(4 * pool.current_num_threads() as u64, 100_000))
                .min(*battles);
        results = results + pool.install(|| trial.run(batch))?;
        progress.set_position(results.battles);
    }
    let seconds = began.elapsed().as_secs_f64();
    progress.finish_and_clear();
    let json = json!({
        "battles": battles, "wins": by_side(results.wins), "draws": results.draws(), "unit_turns": results.unit_turns, "seconds": seconds,
        "intervals": by_side(Side::BOTH.map(|side| results.interval(side))), "losses": by_side(results.losses), "seed": seed.to_string(),
    });
    let share = |count: u64| format!("{:.1}%", 100.0 * count as f64 / *battles as f64);
    let row = |side: Side, leader: &str| {
        let ([least, most], wins) = (results.interval(side), results.wins[side as usize]);
        let lost = results.losses[side as usize] as f64 / *battles as f64;
        [
            format!("{side}: {}, led by {leader}", field.scenario().army(side).name),
            wins.to_string(),
            share(wins),
            format!("{:.1} to {:.1}%", 100.0 * least, 100.0 * most),
            format!("{lost:.1}"),
        ]
    };
    let heading = ["", "Wins", "Share", "95% interval", "Mean units lost"].map(String::from);
    let draws = ["draws".into(), results.draws().to_string(), share(results.draws()), String::new(), String::new()];
    output.print(&json, || {
        columns([heading, row(Side::Blue, &blue), row(Side::Red, &red), draws])
            + &format!("\nBattles: {battles}, in {seconds:.2} s. The seed is {seed}.")
    })
}

pub(super) fn by_side<T: serde::Serialize>([blue, red]: [T; 2]) -> serde_json::Value {
    json!({ "blue": blue, "red": red })
}
