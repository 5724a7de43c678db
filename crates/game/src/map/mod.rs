//! The map game: the player writes orders, and the field fights the battle a turn at a time.
//!
//! Like a table game it is its journal, and is opened without running any rule. A step's record holds the change to
//! the position and, if a turn was fought, its frames: the whole of it, and what the player saw.

mod advice;
mod card;
mod commanders;
mod fight;
mod history;
mod orders;
mod record;
mod settings;
mod setup;
mod sheet;
mod view;

use std::sync::{Arc, OnceLock};

use galloper_field::Field;
use galloper_generals::{Couriers, Leader};
use galloper_model::{Scenario, Side, Warfare};
use serde::Deserialize;

use crate::film::Verdict;
use crate::journal::{self, Damage, Log, Packed, Pending};
use crate::prompt::Stop;
pub use advice::Advice;
pub use card::Card;
pub use orders::{Action, Survey};
use record::{Entry, Fought, OnTheMap, Position};
pub use setup::{Lead, MapSetup};
pub use sheet::Brief;
pub use view::{MapStage, MapView};

#[derive(Clone, Debug)]
pub struct MapGame {
    log: Log<OnTheMap>,
    field: Arc<Field>,
    /// Blue's and red's. The player has none.
    leaders: [Option<Leader>; 2],
    couriers: Couriers,
    /// It takes every frame to work out, so it is kept.
    verdict: OnceLock<Verdict>,
}

/// A step that has been worked out, and may now be stored and then taken.
#[derive(Debug)]
pub struct MapStep(Pending<OnTheMap>);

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
        let log = Log::<OnTheMap>::open(records)?;
        let opening = log.opening();
        let mut scenario =
            Scenario::read(&opening.map.scenario).map_err(|it| Damage::unreadable("its scenario", it))?;
        if let Some(period) = &opening.period {
            scenario.own_period = Some(Warfare::read(period).map_err(|it| Damage::unreadable("its period", it))?);
        }
        let field =
            Field::with_numbers(scenario, &opening.numbers).map_err(|it| Damage::unreadable("its numbers", it))?;
        let (leaders, couriers) = opening.map.staff().map_err(|it| Damage::unreadable("one of its packs", it))?;
        let game = Self { log, field: Arc::new(field), leaders, couriers, verdict: OnceLock::new() };
        if game.fits() { Ok(game) } else { Err(Damage::misfit()) }
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> impl Iterator<Item = String> {
        self.log.records()
    }

    /// How many records it has.
    pub fn revision(&self) -> usize {
        self.log.revision()
    }

    pub fn setup(&self) -> &MapSetup {
        &self.log.opening().map
    }

    /// Works out what follows from an action, and changes nothing.
    pub fn step(&self, action: Action) -> Result<MapStep, Stop> {
        if self.position().outcome.is_some() {
            return Err(Stop::Refused("the battle is over".into()));
        }
        let mut position = self.position().clone();
        let fought = match action {
            Action::Undo => return self.undo(),
            Action::Fight => self.fight(&mut position).map_err(|error| Stop::Refused(error.to_string()))?,
            _ => self.amend(&mut position, action).map(|()| Vec::new()).map_err(Stop::Refused)?,
        };
        Ok(self.step_to(position, fought))
    }

    fn step_to(&self, position: Position, fought: Vec<Fought>) -> MapStep {
        self.step_with(position, |entry| Entry { fought, ..entry })
    }

    /// `fill` adds whatever the step's entry has beside its change to the position.
    fn step_with(&self, position: Position, fill: impl FnOnce(Entry) -> Entry) -> MapStep {
        MapStep(self.log.step_to(position, |from, to| fill(Entry::new(Packed::new(&journal::difference(from, to))))))
    }

    /// Takes a step, and gives what to add to the game's stored records.
    ///
    /// # Panics
    ///
    /// If it was worked out at another revision.
    pub fn take(&mut self, step: MapStep) -> String {
        let record = step.0.record();
        self.log.take(step.0);
        self.verdict.take();
        record
    }

    fn position(&self) -> &Position {
        self.log.position()
    }

    /// Whether it was begun with this scenario's text, and this seed.
    pub(crate) fn is_of(&self, scenario: &str, seed: u64) -> bool {
        self.seed() == seed && self.setup().scenario == scenario
    }

    fn seed(&self) -> u64 {
        self.log.opening().seed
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
        let Position { battle, outcome, .. } = self.position();
        let can_go_on = || match battle {
            None => outcome.is_none(),
            Some(under_way) => {
                self.resume(under_way).is_some_and(|(battle, _)| outcome.is_some() || battle.outcome().is_none())
            }
        };
        Side::BOTH.into_iter().all(|side| self.army_fits(side))
            && can_go_on()
            && battle.is_some() == self.fought().next().is_some()
    }

    fn army_fits(&self, side: Side) -> bool {
        let scenario = self.field.scenario();
        let Position { placed, drafts, battle, .. } = self.position();
        let nth = side as usize;
        let listed = scenario.army(side).commands.len();
        let formed = self.leaders[nth].as_ref().map_or(listed, |leader| leader.commands(scenario, side).len());
        placed[nth].len() == listed
            && drafts[nth].len() == listed
            && placed[nth].iter().all(|at| scenario.contains(*at))
            && drafts[nth].iter().flatten().all(|order| order.target.fits(listed, scenario.places.len()))
            && battle.as_ref().is_none_or(|it| it.commands[nth].len() == formed && it.snapshot.commands(side) == formed)
    }
}
