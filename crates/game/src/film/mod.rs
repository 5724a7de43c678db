//! A battle as it is watched: for each turn, where every unit stood, what it did, and the same in words.
//!
//! A [`Frame`] needs no other to be shown. A map game stores them, so their field names are part of its saved form.

mod account;
mod assaults;
mod doing;
mod errands;
mod glossary;
mod reel;
mod staff;
mod take;
mod verdict;

use galloper_field::{Field, Outcome};
use galloper_model::{Arm, CommandId, Point, Side, Symbol, UnitId, Verb};
use galloper_tables::Error;
use serde::{Deserialize, Serialize};

use crate::trial::Contest;
use assaults::Attempts;
pub(crate) use glossary::Glossary;
pub(crate) use reel::Reel;
pub(crate) use staff::{main_body, way};
pub use verdict::Verdict;

/// A whole battle, with no fog.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Film {
    /// The first is the deployment.
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
    pub verdict: Verdict,
}

/// One turn, as one side saw it or as it really was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    pub turn: u16,
    pub units: Vec<Standing>,
    /// In the order that they happened.
    pub traces: Vec<Trace>,
    pub flags: Vec<Flag>,
    pub arrows: Vec<Arrow>,
    pub baggage: Vec<(Side, Point)>,
    pub holders: Vec<Option<Side>>,
    pub account: Vec<News>,
    /// A unit's front and depth. In the first release's frames, which have none, it was as wide as a cell.
    #[serde(default)]
    pub base: Option<[i32; 2]>,
    /// The ground that the player's troops can't see, as strips, each by two of its corners.
    #[serde(default)]
    pub dead_ground: Vec<[Point; 2]>,
    /// Blue's and red's, in a battle with missions. Those of an enemy whose mission is secret are not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<[Option<i32>; 2]>,
    /// The places that have been attacked and not yet carried.
    #[serde(default)]
    attempts: Vec<Attempts>,
}

/// One unit, or the mark of where it was last seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    pub side: Side,
    pub unit: UnitId,
    /// Not known of an enemy.
    pub command: Option<CommandId>,
    pub name: String,
    pub arm: Arm,
    /// That of its troop type. With none, it has its arm's.
    #[serde(default)]
    pub symbol: Option<Symbol>,
    /// How many hits rout it.
    #[serde(default)]
    pub stamina: u8,
    /// Unless it was then out of sight.
    pub began: Option<Pose>,
    pub pose: Pose,
    pub ending: Ending,
    /// It marched off the field as the turn ended.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_left: bool,
    /// What it is doing and, unless it is an enemy, why.
    pub doing: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    pub at: Point,
    /// In eighths of a turn, clockwise from facing red's edge.
    pub facing: u8,
    pub spent: bool,
    pub formation: Formation,
    /// In hits.
    #[serde(default)]
    pub losses: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Formation {
    Line,
    /// Or limbered.
    Column,
    DugIn,
    Square,
    /// It is routing.
    Flight,
}

/// How a turn left a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Stands,
    Destroyed,
    OutOfSight,
}

/// Something that happened on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    pub deed: Deed,
    pub side: Side,
    /// Whose doing it was, if that was seen.
    pub unit: Option<UnitId>,
    /// It ends where it took effect.
    pub path: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Deed {
    March,
    /// Going back with its own move, out of a fight or to the baggage.
    Withdrawal,
    Fire,
    Melee,
    Hit,
    /// Being driven back.
    Retreat,
    Loss,
    Rally,
    Shelling,
    Smoke,
    /// A courier's ride that isn't over.
    Ride,
    /// And one that is.
    Delivery,
    Charge,
    /// Breaking, and running from the fight.
    Rout,
    Pursuit,
}

/// Where a command is, or the army's own commander.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flag {
    pub side: Side,
    pub command: Option<CommandId>,
    pub mark: String,
    pub began: Point,
    pub at: Point,
}

/// The way that an order sends a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrow {
    pub side: Side,
    pub command: CommandId,
    pub verb: Verb,
    /// Otherwise it is still to be sent, or on the road.
    pub received: bool,
    pub path: Vec<Point>,
}

/// One item of the running account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct News {
    pub phase: Phase,
    /// Whom it is about.
    pub side: Side,
    pub text: String,
    /// It is worth stopping the battle for.
    pub important: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Orders,
    March,
    Fire,
    Melee,
    Rally,
    /// Who was lost, and what changed hands.
    Close,
}

impl News {
    /// It tells only of an order that was given or received as it should be.
    pub fn is_a_receipt(&self) -> bool {
        self.phase == Phase::Orders && !self.important
    }
}

impl Frame {
    /// As the turn ended: "Points: 2 to the French, and 4 to the Russians."
    pub fn score(&self, field: &Field) -> String {
        format!("{}.", Verdict::points(field, self.points(field)))
    }

    fn points(&self, field: &Field) -> [Option<i32>; 2] {
        let standing = galloper_model::Standing::new(&self.holders);
        self.points.unwrap_or_else(|| Side::BOTH.map(|side| Some(field.mission(side).score(standing))))
    }
}

impl Film {
    /// Watches a battle to its end.
    pub fn of(mut contest: Contest<'_>) -> Result<Self, Error> {
        Self::watching(&mut contest)
    }

    pub(crate) fn watching(contest: &mut Contest<'_>) -> Result<Self, Error> {
        let field = contest.battle().field();
        let commands = contest.commands.clone();
        let glossary = Glossary::new(field, &commands);
        let mut frames = vec![Reel::new(contest.battle()).develop(contest.battle(), &glossary, None, None)];
        loop {
            if let Some(outcome) = contest.battle().outcome() {
                return Ok(Self { verdict: Verdict::of(contest.battle(), &frames, &outcome), frames, outcome });
            }
            let mut reel = Reel::new(contest.battle());
            contest.play_turn_before(&mut |event| reel.see(event))?;
            frames.push(reel.develop(contest.battle(), &glossary, None, frames.last()));
        }
    }
}
