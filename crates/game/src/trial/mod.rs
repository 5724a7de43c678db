//! A trial: one battle fought many times. Battle *n* depends only on the seed and *n*, so any ranges add up.

mod contest;
mod evening;
mod findings;
mod trace;

use std::ops::{Add, Range};

use galloper_field::{Event, Field, Luck, Outcome};
use galloper_generals::Leader;
use galloper_model::Side;
use galloper_tables::Error;
use rayon::prelude::*;

pub use contest::Contest;
pub(crate) use contest::{Onlooker, seed_of};
pub use evening::Evening;
pub use findings::{Findings, Fortunes, SQUARES};
pub use trace::{BattleTrace, TracedOrder, TracedTurn, TracedUnit};

/// Where a trial is fought.
#[derive(Clone, Copy, Debug)]
pub enum Ground<'a> {
    Field(&'a Field),
    /// On a generated field of its own for each battle.
    Generated,
}

#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    ground: Ground<'a>,
    leaders: [&'a Leader; 2],
    seed: u64,
}

/// What some battles came to. Each pair is blue's, then red's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    pub battles: u64,
    pub wins: [u64; 2],
    /// Units destroyed, in all.
    pub losses: [u64; 2],
    /// One for each unit on the field in each turn fought.
    pub unit_turns: u64,
}

impl<'a> Trial<'a> {
    pub fn new(ground: Ground<'a>, leaders: [&'a Leader; 2], seed: u64) -> Self {
        Self { ground, leaders, seed }
    }

    /// Fights a range of its battles, on every thread of the current pool.
    pub fn run(&self, battles: Range<u64>) -> Result<Results, Error> {
        let fight = |number| self.fight(number, |contest| contest.finish().map(Results::from));
        battles.into_par_iter().map(fight).try_reduce(Results::default, |one, other| Ok(one + other))
    }

    /// Fights the same battles, and notes what happened where. Of no battles there are no findings.
    pub fn watch(&self, battles: Range<u64>) -> Result<Option<Findings>, Error> {
        let watch = |mut contest: Contest<'_>| {
            let field = contest.battle().field();
            let mut findings = Findings::new(field);
            while contest.battle().outcome().is_none() {
                contest.play_turn_before(&mut |event: Event<'_>| findings.see(field, event))?;
            }
            Ok(findings.close(contest.battle()))
        };
        battles
            .into_par_iter()
            .map(|number| self.fight(number, watch))
            .try_reduce_with(|one, other| Ok(one.and(other)))
            .transpose()
    }

    fn fight<T>(&self, number: u64, fight: impl Fn(Contest<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let seed = Luck::new(self.seed).of(number).seed();
        match self.ground {
            Ground::Field(field) => fight(Contest::new(field, self.leaders, seed)?),
            Ground::Generated => {
                let field = Field::new(galloper_scenarios::meeting(seed));
                fight(Contest::new(&field, self.leaders, seed)?)
            }
        }
    }
}

impl Results {
    pub fn draws(&self) -> u64 {
        self.battles - self.wins[0] - self.wins[1]
    }

    /// The range in which a side's true chance of winning lies, with 95% confidence: Wilson's score interval.
    pub fn interval(&self, side: Side) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (battles, wins) = (self.battles.max(1) as f64, self.wins[side as usize] as f64);
        let spread = Z * (wins * (battles - wins) / battles + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|spread| ((wins + Z * Z / 2.0 + spread) / (battles + Z * Z)).clamp(0.0, 1.0))
    }
}

impl From<Outcome> for Results {
    fn from(outcome: Outcome) -> Self {
        let wins = Side::BOTH.map(|side| (outcome.winner == Some(side)).into());
        Self { battles: 1, wins, losses: outcome.losses.map(|losses| losses as u64), unit_turns: outcome.unit_turns }
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = |one: [u64; 2], other: [u64; 2]| [one[0] + other[0], one[1] + other[1]];
        Self {
            battles: self.battles + other.battles,
            wins: sum(self.wins, other.wins),
            losses: sum(self.losses, other.losses),
            unit_turns: self.unit_turns + other.unit_turns,
        }
    }
}
