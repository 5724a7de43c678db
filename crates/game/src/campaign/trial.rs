//! A campaign fought many times between two generals. Campaign *n* depends only on the seed and *n*.

use std::ops::{Add, Range};

use galloper_field::{Field, Luck};
use galloper_generals::Leader;
use galloper_model::Side;
use galloper_scenarios::campaign::Campaign;
use rayon::prelude::*;

use super::returns::Returns;
use super::strategy::Strategist;
use super::terms::{Settings, Terms};
use super::war::War;
use crate::prompt::Stop;
use crate::trial::Contest;

/// What some campaigns came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub campaigns: u64,
    /// Blue's and red's.
    pub wins: [u64; 2],
    pub battles: u64,
}

/// Fights a range of campaigns by the usual [`Settings`], on every thread of the current pool. Blue's general and red's
/// plan the marches, and a third leads both sides on the `field`.
pub fn trial(
    campaign: &Campaign,
    generals: [&Leader; 2],
    field: &Leader,
    seed: u64,
    campaigns: Range<u64>,
) -> Result<Tally, Stop> {
    let generals = generals.map(|general| Some(Strategist::of(general)));
    let fight = |number| fight(campaign.clone(), generals, field, Luck::new(seed).of(number).seed());
    campaigns.into_par_iter().map(fight).try_reduce(Tally::default, |one, other| Ok(one + other))
}

fn fight(campaign: Campaign, generals: [Option<Strategist>; 2], leader: &Leader, seed: u64) -> Result<Tally, Stop> {
    let terms = Terms::drawn_up(campaign, Settings::default(), None, seed)?;
    let mut war = War::new(&terms);
    let mut battles = 0;
    loop {
        if let Some(ending) = &war.common.ending {
            return Ok(Tally {
                campaigns: 1,
                wins: Side::BOTH.map(|side| (ending.winner == Some(side)).into()),
                battles,
            });
        }
        let Some((scenario, engagement)) = war.next_battle(&terms, seed) else {
            war.march(&terms, generals, seed);
            continue;
        };
        let field = Field::new(scenario);
        let mut contest = Contest::new(&field, [leader; 2], engagement.seed)?;
        contest.play_out()?;
        let returns = Returns::of_the_field(contest.battle());

        war.conclude(&terms, &engagement, &returns, seed);
        battles += 1;
    }
}

impl Tally {
    pub fn draws(&self) -> u64 {
        self.campaigns - self.wins[0] - self.wins[1]
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
        Self { campaigns: self.campaigns + other.campaigns, wins, battles: self.battles + other.battles }
    }
}
