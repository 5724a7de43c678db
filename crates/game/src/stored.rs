//! Anything that a store keeps among its games: a battle of either kind, or a campaign.

use std::sync::Arc;

use crate::campaign::CampaignGame;
use crate::journal::{Caption, Damage};
use crate::map::MapGame;
use crate::saved::{self, Saved};
use crate::table::Game;

/// What a campaign's backup says that it is.
const CAMPAIGN: &str = "campaign";

/// It is cheap to copy.
#[derive(Clone, Debug)]
pub enum Stored {
    Battle(Saved),
    Campaign(Arc<CampaignGame>),
}

/// What a backup held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    pub stored: Stored,
    /// The battle that a campaign was in the middle of.
    pub under_way: Option<Saved>,
}

impl Stored {
    /// Opens it from its stored records.
    pub fn open<R: AsRef<str>>(records: &[R]) -> Result<Self, Damage> {
        if is_a_campaign(records) {
            CampaignGame::open(records).map(Self::from)
        } else {
            Saved::open(records).map(Self::Battle)
        }
    }

    /// As much of a damaged one as opens: its records up to the last good one.
    pub fn salvage<R: AsRef<str>>(records: &[R]) -> Option<Self> {
        saved::salvage(records, Self::open)
    }

    /// Every record, to be stored in order.
    pub fn records(&self) -> Vec<String> {
        match self {
            Self::Battle(game) => game.records(),
            Self::Campaign(game) => game.records().collect(),
        }
    }

    pub fn revision(&self) -> usize {
        match self {
            Self::Battle(game) => game.revision(),
            Self::Campaign(game) => game.revision(),
        }
    }

    pub fn caption(&self) -> Caption {
        match self {
            Self::Battle(game) => game.caption(),
            Self::Campaign(game) => game.caption(),
        }
    }

    /// Whether it is still as it was begun, and another was begun in the same way.
    pub fn is_an_unplayed_twin_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Battle(one), Self::Battle(other)) => one.is_an_unplayed_twin_of(other),
            (Self::Campaign(one), Self::Campaign(other)) => one.is_an_unplayed_twin_of(other),
            _ => false,
        }
    }

    /// A backup of some stored records, which needn't open. A campaign's also holds any battle that is `under_way`.
    pub fn export(records: &[String], under_way: Option<&Saved>) -> String {
        if !is_a_campaign(records) {
            return Saved::export(records);
        }
        saved::file_of(CAMPAIGN, records, &under_way.map(Saved::records).unwrap_or_default())
    }

    /// Reads the bytes of a file that [`export`](Self::export) wrote.
    pub fn import(file: &[u8]) -> Result<Imported, Damage> {
        saved::read_file(file, |kind, records, battle| match kind {
            CAMPAIGN => {
                let under_way = (!battle.is_empty()).then(|| Saved::from_a_stranger(battle)).transpose()?;
                Ok(Imported { stored: CampaignGame::open(records)?.into(), under_way })
            }
            saved::GAME => Ok(Imported { stored: Saved::from_a_stranger(records)?.into(), under_way: None }),
            _ => Err(Damage::NotAGame),
        })
    }
}

fn is_a_campaign(records: &[impl AsRef<str>]) -> bool {
    records.first().is_some_and(|first| CampaignGame::begins_with(first.as_ref()))
}

impl From<Saved> for Stored {
    fn from(game: Saved) -> Self {
        Self::Battle(game)
    }
}

impl From<Game> for Stored {
    fn from(game: Game) -> Self {
        Self::Battle(game.into())
    }
}

impl From<MapGame> for Stored {
    fn from(game: MapGame) -> Self {
        Self::Battle(game.into())
    }
}

impl From<CampaignGame> for Stored {
    fn from(game: CampaignGame) -> Self {
        Self::Campaign(Arc::new(game))
    }
}
