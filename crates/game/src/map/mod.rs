//! The map game: the player writes orders, and the field fights the battle a turn at a time.
//!
//! Like a table game it is its journal, and is opened without running any rule. A step's record holds the change to
//! the position and, if a turn was fought, its frames: the whole of it, and what the player saw. There is no undo,
//! since a turn shows the enemy.

mod fight;
mod orders;
mod setup;
mod sheet;
mod view;

use std::sync::Arc;

use galloper_field::{Field, Outcome, Snapshot};
use galloper_generals::{Couriers, Leader, Memory, Working};
use galloper_model::{Order, Point, Scenario, Side};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::journal::{self, FORMAT};
use crate::{Damage, Frame, Stop};
pub use orders::{Action, Survey};
pub use setup::{Lead, MapSetup};
pub use sheet::Brief;
pub use view::{MapStage, MapView};

#[derive(Clone, Debug)]
pub struct MapGame {
    opening: Opening,
    field: Arc<Field>,
    /// Blue's and red's. The player has none.
    leaders: [Option<Leader>; 2],
    couriers: Couriers,
    entries: Vec<Entry>,
    position: Position,
    /// The position in its saved form, which is what the entries' patches apply to.
    tree: Value,
}

/// A step that has been worked out, and may now be stored and then taken.
#[derive(Debug)]
pub struct MapStep {
    revision: usize,
    entry: Entry,
    position: Position,
    tree: Value,
}

/// The first record. Its `map` tells it from a table game's.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Opening {
    format: u32,
    map: MapSetup,
    seed: u64,
    position: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    changes: Box<RawValue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fought: Vec<Fought>,
}

/// The deployment, or one turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fought {
    whole: Frame,
    /// What the player saw, if there is fog.
    seen: Option<Frame>,
    /// Each roll of the generals and the couriers.
    working: Vec<(Side, Working)>,
}

/// Each pair is blue's, then red's.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Position {
    /// Where each of the scenario's commands is to start, if the player leads it.
    placed: [Vec<Point>; 2],
    /// The order that the player has written for each since the last turn.
    drafts: [Vec<Option<Order>>; 2],
    /// Until the armies are deployed, there is none.
    battle: Option<Joined>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Joined {
    snapshot: Snapshot,
    memories: [Option<Memory>; 2],
    /// The names of the commands.
    commands: [Vec<String>; 2],
}

impl MapGame {
    /// Whether the first record of a game is a map game's.
    pub(crate) fn begins_with(record: &str) -> bool {
        #[derive(Deserialize)]
        struct Kind {
            map: Option<serde::de::IgnoredAny>,
        }
        serde_json::from_str(record).is_ok_and(|kind: Kind| kind.map.is_some())
    }

    /// Opens a game from its stored records.
    pub fn open<R: AsRef<str>>(records: impl IntoIterator<Item = R>) -> Result<Self, Damage> {
        let mut records = records.into_iter();
        let opening: Opening = journal::read_opening(records.next().ok_or(Damage::NotAGame)?.as_ref())?;
        let scenario = Scenario::read(&opening.map.scenario)
            .map_err(|faults| Damage::Broken(format!("its scenario can't be read ({faults})")))?;
        let mut game = Self::new(opening, Field::new(scenario))?;
        for (record, revision) in records.zip(2..) {
            let entry: Entry = journal::read(record.as_ref(), revision)?;
            journal::patch(&mut game.tree, &entry.changes, revision)?;
            game.entries.push(entry);
        }
        game.position = Position::deserialize(&game.tree).map_err(|_| Damage::misfit())?;
        if game.fits() { Ok(game) } else { Err(Damage::misfit()) }
    }

    fn new(opening: Opening, field: Field) -> Result<Self, Damage> {
        let broken = |fault| Damage::Broken(format!("one of its packs can't be read ({fault})"));
        let (leaders, couriers) = opening.map.staff().map_err(broken)?;
        let (position, tree) = (Position::new(field.scenario()), opening.position.clone());
        Ok(Self { opening, field: Arc::new(field), leaders, couriers, entries: Vec::new(), position, tree })
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> impl Iterator<Item = String> {
        [journal::write(&self.opening)].into_iter().chain(self.entries.iter().map(journal::write))
    }

    /// How many records it has.
    pub fn revision(&self) -> usize {
        self.entries.len() + 1
    }

    pub fn setup(&self) -> &MapSetup {
        &self.opening.map
    }

    /// Works out what follows from an action, and changes nothing.
    pub fn step(&self, action: Action) -> Result<MapStep, Stop> {
        if self.position.outcome.is_some() {
            return Err(Stop::Refused("the battle is over".into()));
        }
        let mut position = self.position.clone();
        let fought = match action {
            Action::Fight => self.fight(&mut position).map_err(|error| Stop::Refused(error.to_string()))?,
            _ => self.amend(&mut position, action).map(|()| Vec::new()).map_err(Stop::Refused)?,
        };
        Ok(self.step_to(position, fought))
    }

    fn step_to(&self, position: Position, fought: Vec<Fought>) -> MapStep {
        let tree = journal::to_tree(&position);
        let entry = Entry { changes: journal::difference(&self.tree, &tree), fought };
        MapStep { revision: self.revision(), entry, position, tree }
    }

    /// Takes a step, and gives what to add to the game's stored records.
    ///
    /// # Panics
    ///
    /// If it was worked out at another revision.
    pub fn take(&mut self, step: MapStep) -> String {
        assert_eq!(step.revision, self.revision(), "a step is taken at the revision that it was worked out at");
        let record = journal::write(&step.entry);
        self.entries.push(step.entry);
        (self.position, self.tree) = (step.position, step.tree);
        record
    }

    fn player_leads(&self, side: Side) -> bool {
        self.leaders[side as usize].is_none()
    }

    /// The side whose fog it is. With both sides the player's, or neither, there is none.
    fn eye(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.player_leads(*side) && !self.player_leads(side.other()))
    }

    /// Whether a position read from a file could be one of this game.
    fn fits(&self) -> bool {
        let (scenario, Position { placed, drafts, battle, outcome }) = (self.field.scenario(), &self.position);
        let army_fits = |side: Side| {
            let (commands, nth) = (scenario.army(side).commands.len(), side as usize);
            let formed = self.leaders[nth].as_ref().map_or(commands, |it| it.commands(scenario, side).len());
            (placed[nth].len(), drafts[nth].len()) == (commands, commands)
                && placed[nth].iter().all(|at| scenario.contains(*at))
                && drafts[nth].iter().flatten().all(|order| order.target.fits(commands, scenario.places.len()))
                && battle
                    .as_ref()
                    .is_none_or(|it| (it.commands[nth].len(), it.snapshot.commands(side)) == (formed, formed))
        };
        Side::BOTH.into_iter().all(army_fits)
            && battle.as_ref().map_or(outcome.is_none(), |joined| {
                self.resume(joined).is_some_and(|(battle, _)| outcome.is_some() || battle.outcome().is_none())
            })
            && battle.is_some() == self.entries.iter().any(|entry| !entry.fought.is_empty())
    }
}

impl Opening {
    fn new(map: MapSetup, scenario: &Scenario, seed: u64) -> Self {
        Self { format: FORMAT, map, seed, position: journal::to_tree(&Position::new(scenario)) }
    }
}

impl Position {
    fn new(scenario: &Scenario) -> Self {
        let commands = Side::BOTH.map(|side| &scenario.army(side).commands);
        Self {
            placed: commands.map(|commands| commands.iter().map(|command| command.at).collect()),
            drafts: commands.map(|commands| vec![None; commands.len()]),
            battle: None,
            outcome: None,
        }
    }
}
