//! An army as its scenario lists it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::{Arrival, Commander, ListedMission, Point, Sector, Stance, Start, Task, TroopType, UnitId, Verb};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Arm {
    Infantry,
    Skirmishers,
    Cavalry,
    Tanks,
    Artillery,
    AntiTank,
    /// Wagons, or a person of note. They are escorted, and hardly fight.
    Train,
}

impl Arm {
    /// Those that fight.
    pub const ALL: [Self; 6] =
        [Self::Infantry, Self::Skirmishers, Self::Cavalry, Self::Tanks, Self::Artillery, Self::AntiTank];

    /// Which of the three classic arms it is treated as: infantry, cavalry or artillery.
    #[inline]
    pub fn branch(self) -> Self {
        match self {
            Self::Infantry | Self::Skirmishers => Self::Infantry,
            Self::Cavalry | Self::Tanks => Self::Cavalry,
            Self::Artillery | Self::AntiTank | Self::Train => Self::Artillery,
        }
    }

    /// It can open fire at gun range.
    pub fn has_guns(self) -> bool {
        matches!(self, Self::Artillery | Self::AntiTank | Self::Tanks)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ListedUnit")]
#[non_exhaustive]
pub struct Unit {
    pub name: String,
    pub arm: Arm,
    /// The id of its troop type, unless it is its period's usual one for its arm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    pub strength: u32,
    pub quality: i8,
    pub role: Option<PoolRole>,
}

/// A unit needs an arm or a kind.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListedUnit {
    name: String,
    arm: Option<Arm>,
    /// One of the period's troop types. The unit then has that type's arm.
    kind: Option<String>,
    /// In men, points or any other measure used throughout the army.
    #[serde(default = "one")]
    strength: u32,
    /// 1 for veterans and -1 for militia. It shifts their dice when Galloper does the fighting, by 2 at most.
    #[serde(default)]
    quality: i8,
    /// For a unit of the pool that comes only with a whole company.
    role: Option<PoolRole>,
}

impl TryFrom<ListedUnit> for Unit {
    type Error = String;

    /// A kind's arm isn't known until the scenario's period is.
    fn try_from(ListedUnit { name, arm, kind, strength, quality, role }: ListedUnit) -> Result<Self, String> {
        let arm = arm.or(kind.as_ref().map(|_| Arm::Infantry)).ok_or(format!("\"{name}\" needs an arm or a kind"))?;
        Ok(Self { name, arm, kind, strength, quality, role })
    }
}

impl Unit {
    /// Of ordinary quality.
    pub fn new(name: impl Into<String>, arm: Arm, strength: u32) -> Self {
        Self { name: name.into(), arm, kind: None, strength, quality: 0, role: None }
    }

    /// The word for its quality, unless that is ordinary.
    pub fn grade(&self) -> Option<&'static str> {
        match self.quality {
            ..=-2 => Some("very raw"),
            -1 => Some("raw"),
            0 => None,
            1 => Some("veteran"),
            2.. => Some("elite"),
        }
    }

    /// Of ordinary quality, and of a troop type.
    pub fn of_type(name: impl Into<String>, kind: &TroopType) -> Self {
        Self { kind: Some(kind.id.clone()), ..Self::new(name, kind.arm, 1) }
    }
}

fn one() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PoolRole {
    Headquarters,
    Support,
}

/// A body of units under one commander.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Command {
    pub id: String,
    pub name: String,
    /// Where it starts, unless its general deploys it otherwise.
    pub at: Point,
    /// It starts behind the line.
    #[serde(default)]
    pub reserve: bool,
    /// Rating 3 and steady, if left out.
    #[serde(default)]
    pub commander: Commander,
    /// It starts off the table, and comes on later.
    pub arrives: Option<Arrival>,
    pub starts: Option<Start>,
    /// The ids of the places where it may start or come on. One is drawn in secret.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<String>,
    /// The ids of the places that it must march to, in order, until it meets the enemy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<String>,
    pub units: Vec<Unit>,
    /// The orders that the `options` general chooses among. With none, Galloper suggests its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<ListedOption>,
}

impl Command {
    /// In the line, under an ordinary commander.
    pub fn new(id: String, name: String, at: Point, units: Vec<Unit>) -> Self {
        Self {
            id,
            name,
            at,
            reserve: false,
            commander: Commander::default(),
            arrives: None,
            starts: None,
            from: Vec::new(),
            route: Vec::new(),
            units,
            options: Vec::new(),
        }
    }
}

/// One order that a command may be given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListedOption {
    pub verb: Verb,
    /// One or two places or, to support, one command. With none it stays where it is.
    #[serde(default)]
    pub to: Vec<String>,
    #[serde(default)]
    pub commit: Commitment,
    /// Only units of this arm take part.
    pub only: Option<Arm>,
    /// The scenario's conditions that must all hold. With none it is an opening order.
    #[serde(default)]
    pub when: Vec<String>,
    /// Anything more that the player is told once the order is no longer sealed.
    pub text: Option<String>,
}

/// How much of a command an option commits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Commitment {
    #[default]
    Full,
    /// Half the units go, and the rest stay.
    Partial,
    /// Up to half fight at once, and the rest replace those that break.
    Supported,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Army {
    /// As it reads in the middle of a sentence: "the Russians".
    pub name: String,
    pub stance: Stance,
    /// What the player is told on taking this side.
    #[serde(default)]
    pub briefing: String,
    #[serde(default)]
    pub aircraft: bool,
    /// The army's own commander. Rating 3 and steady, if left out.
    #[serde(default)]
    pub commander: Commander,
    /// The part of its front where it is known to like making its main effort. The thinker expects it there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub favours: Option<Sector>,
    /// What it must do to win. Of several, one is drawn in secret. With none, it is to hold the objectives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missions: Vec<ListedMission>,
    pub commands: Vec<Command>,
    /// Miniatures kept in the box, from which any reinforcements come.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pool: Vec<Unit>,
}

impl Army {
    pub const COMMAND_LIMIT: usize = 64;
    pub const UNIT_LIMIT: usize = 1000;

    /// Under an ordinary commander, with no pool.
    pub fn new(name: impl Into<String>, stance: Stance, commands: Vec<Command>) -> Self {
        Self {
            name: name.into(),
            stance,
            briefing: String::new(),
            aircraft: false,
            commander: Commander::default(),
            favours: None,
            missions: Vec::new(),
            commands,
            pool: Vec::new(),
        }
    }

    /// Every unit, in the order of its [`UnitId`]: command by command, then the pool.
    pub fn roster(&self) -> Vec<&Unit> {
        self.commands.iter().flat_map(|command| &command.units).chain(&self.pool).collect()
    }

    /// The units of each command.
    pub fn units_by_command(&self) -> Vec<Vec<UnitId>> {
        let mut ids = (0..).map(UnitId);
        self.commands.iter().map(|command| ids.by_ref().take(command.units.len()).collect()).collect()
    }

    /// The listed command that a unit is in, with its position. One of the pool is in none.
    pub fn command_of(&self, unit: UnitId) -> Option<(usize, &Command)> {
        let mut counted = 0;
        self.commands.iter().enumerate().find(|(_, command)| {
            counted += command.units.len();
            unit.index() < counted
        })
    }

    /// Its general may choose where some of it starts.
    pub fn has_troops_to_deploy(&self) -> bool {
        self.commands.iter().any(|command| !command.is_fixed())
    }

    /// The tasks of every mission that it may be given.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.missions.iter().flat_map(|mission| &mission.tasks)
    }

    /// The units of the pool.
    pub fn pooled(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        (0..).map(UnitId).skip(self.commands.iter().map(|command| command.units.len()).sum()).zip(&self.pool)
    }
}
