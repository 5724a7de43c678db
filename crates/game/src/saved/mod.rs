//! A game of either kind, as a store sees it.

mod backup;

use std::sync::Arc;

use crate::journal::{Caption, Damage};
use crate::map::{MapGame, MapStep};
use crate::table::{Game, Step};
pub(crate) use backup::{GAME, file_of, read_file};

/// It is cheap to copy.
#[derive(Clone, Debug)]
pub enum Saved {
    Table(Arc<Game>),
    Map(Arc<MapGame>),
}

/// A game that goes on by steps, each of which is stored as one record.
pub trait Journal: Clone + Send + Sync + 'static {
    type Step: Send;

    /// Takes a step, and gives its record.
    fn advance(self, step: Self::Step) -> (Saved, String);
}

impl Saved {
    /// Opens a game from its stored records.
    pub fn open<R: AsRef<str>>(records: &[R]) -> Result<Self, Damage> {
        match records.first().is_some_and(|first| MapGame::begins_with(first.as_ref())) {
            true => MapGame::open(records).map(Self::from),
            false => Game::open(records).map(Self::from),
        }
    }

    /// As much of a damaged game as opens: its records up to the last good one.
    pub fn salvage<R: AsRef<str>>(records: &[R]) -> Option<Self> {
        salvage(records, Self::open)
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> Vec<String> {
        match self {
            Self::Table(game) => game.records().collect(),
            Self::Map(game) => game.records().collect(),
        }
    }

    pub fn revision(&self) -> usize {
        match self {
            Self::Table(game) => game.revision(),
            Self::Map(game) => game.revision(),
        }
    }

    pub fn caption(&self) -> Caption {
        match self {
            Self::Table(game) => game.caption(),
            Self::Map(game) => game.caption(),
        }
    }

    /// Whether it was begun with this scenario's text, and this seed.
    pub(crate) fn is_of(&self, scenario: &str, seed: u64) -> bool {
        match self {
            Self::Table(game) => game.is_of(scenario, seed),
            Self::Map(game) => game.is_of(scenario, seed),
        }
    }

    /// Whether it is still as it was begun, and another game has its scenario, generals and settings.
    pub fn is_an_unplayed_twin_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(one), Self::Table(other)) => one.revision() == 1 && one.has_the_terms_of(other),
            (Self::Map(one), Self::Map(other)) => one.is_untouched() && one.setup() == other.setup(),
            _ => false,
        }
    }
}

/// What `open` makes of the longest run of records that it can open.
pub(crate) fn salvage<R, T>(records: &[R], open: impl Fn(&[R]) -> Result<T, Damage>) -> Option<T> {
    let counts: Vec<usize> = (1..=records.len()).collect();
    open(&records[..counts.partition_point(|count| open(&records[..*count]).is_ok())]).ok()
}

impl From<Game> for Saved {
    fn from(game: Game) -> Self {
        Self::Table(Arc::new(game))
    }
}

impl From<MapGame> for Saved {
    fn from(game: MapGame) -> Self {
        Self::Map(Arc::new(game))
    }
}

impl Journal for Game {
    type Step = Step;

    fn advance(mut self, step: Step) -> (Saved, String) {
        let record = step.record();
        self.take(step);
        (self.into(), record)
    }
}

impl Journal for MapGame {
    type Step = MapStep;

    fn advance(mut self, step: MapStep) -> (Saved, String) {
        let record = self.take(step);
        (self.into(), record)
    }
}
