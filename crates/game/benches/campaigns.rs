//! How strong the thinker's marches are on each shipped map, how fair the maps are, and how long he takes over a turn.
//!
//! `cargo bench -p galloper-game --bench campaigns [CAMPAIGNS]`

use std::time::{Duration, Instant};

use galloper_game::campaign::{Action, CampaignGame, Settings, Tally, trial};
use galloper_generals::Leader;
use galloper_scenarios::campaign::Campaign;

const SEED: u64 = 1;

fn main() {
    let count = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(100);
    let general = |name| Leader::built_in(name).unwrap();
    let thinker = general("thinker:quick");
    println!(
        "| Campaign | Against `random` | Against `rush` | Against himself | Battles | Slowest turn: quick, deep |"
    );
    for name in Campaign::shipped().iter().map(|(name, _)| *name).chain(["map:medieval:1"]) {
        let campaign = Campaign::named(name).unwrap();
        let fight = |generals| trial(&campaign, generals, &Leader::Rush, SEED, 0..count).unwrap();
        let score = |tally: Tally, side: usize| (200 * tally.wins[side] + 100 * tally.draws()) / (2 * count);
        let against = |other| format!("{}, {}", score(fight([&thinker, other]), 0), score(fight([other, &thinker]), 1));
        let mirror = fight([&thinker, &thinker]);
        let [blue, red] = mirror.wins.map(|wins| 100 * wins / count);
        let battles = mirror.battles as f64 / count as f64;
        if campaign.is_a_chain() {
            println!("| {name} | | | {blue}, {red} | {battles:.1} | |");
            continue;
        }
        let (random, rush) = (against(&Leader::Random), against(&Leader::Rush));
        let [quick, deep] =
            ["thinker:quick", "thinker:deep"].map(|general| slowest_turn(&campaign, general).as_millis());
        println!("| {name} | {random} | {rush} | {blue}, {red} | {battles:.1} | {quick} ms, {deep} ms |");
    }
}

/// Of a whole campaign against a player who stands still.
fn slowest_turn(campaign: &Campaign, general: &str) -> Duration {
    let mut settings = Settings::default();
    settings.general = general.into();
    let mut game = CampaignGame::begin(campaign.clone(), settings, None, SEED).unwrap();
    let mut slowest = Duration::ZERO;
    while game.view().verdict.is_none() {
        let action = if game.battle().is_some() { Action::Settle } else { Action::March };
        let began = Instant::now();
        let step = game.step(action).unwrap();
        if action == Action::March {
            slowest = slowest.max(began.elapsed());
        }
        game.take(step);
    }
    slowest
}
