//! One army's diary: a page for each turn, with what it did and what it believed. A map is drawn from any page.

use galloper_model::{CommandId, Side};
use galloper_scenarios::campaign::Campaign;
use serde::{Deserialize, Serialize};

use super::network::TownId;
use crate::wording::{letter, numeral};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Page {
    /// 0 for the eve of the campaign.
    pub turn: u16,
    /// What its general ordered, and why.
    pub orders: Vec<String>,
    pub news: Vec<String>,
    /// For each of its columns.
    pub marches: Vec<March>,
    /// The latest word of each of the enemy's.
    pub reports: Vec<Report>,
    pub holders: Vec<Option<Side>>,
    pub battles: Vec<TownId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct March {
    /// Every town that the column was at in the turn, in order.
    pub track: Vec<TownId>,
    pub units: usize,
}

/// Word of an enemy column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Report {
    /// The turn that it speaks of.
    pub turn: u16,
    pub town: TownId,
    /// Roughly. It is 0 for a column that is known to be destroyed.
    pub units: usize,
    pub is_a_rumour: bool,
    /// The town has since been seen to be empty.
    pub has_gone: bool,
}

/// What is put on a campaign's map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chart {
    /// For each town.
    pub holders: Vec<Option<Side>>,
    pub counters: Vec<Counter>,
    pub battles: Vec<TownId>,
}

/// A column, or the word of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    pub side: Side,
    /// A numeral for one of the player's, and a letter for one of his.
    pub mark: String,
    pub at: TownId,
    pub units: usize,
    /// It is only a rumour, or an old report.
    pub is_doubtful: bool,
    /// The towns that it has marched by, or is to.
    pub route: Vec<TownId>,
}

pub(super) fn mark(nth: usize, is_the_players: bool) -> String {
    if is_the_players { numeral(nth + 1) } else { letter(CommandId(nth as u8)) }
}

impl Chart {
    /// As a campaign's file has it, for a player of one `side`. The file needn't be finished.
    pub fn at_the_start(campaign: &Campaign, side: Side) -> Self {
        let columns = |of: Side| {
            campaign.side(of).columns.iter().enumerate().filter_map(move |(nth, column)| {
                Some(Counter {
                    side: of,
                    mark: mark(nth, of == side),
                    at: TownId(campaign.town_called(&column.at)? as u8),
                    units: column.units.len(),
                    is_doubtful: false,
                    route: Vec::new(),
                })
            })
        };
        Self {
            holders: campaign.towns.iter().map(|town| town.held_by).collect(),
            counters: Side::BOTH.into_iter().flat_map(columns).collect(),
            battles: Vec::new(),
        }
    }
}

impl Page {
    /// The map as the player believed it to be, if this is the diary of their `side`.
    pub(super) fn as_believed(&self, side: Side) -> Chart {
        let current = self.reports.iter().enumerate().filter(|(_, report)| report.units > 0 && !report.has_gone);
        let enemies = current.map(|(nth, report)| Counter {
            side: side.other(),
            mark: mark(nth, false),
            at: report.town,
            units: report.units,
            is_doubtful: report.is_a_rumour || report.turn < self.turn,
            route: Vec::new(),
        });
        self.chart(self.counters(side, true).chain(enemies).collect())
    }

    /// The map as it really was, from the same turn's page of his diary.
    pub(super) fn in_truth(&self, side: Side, his: &Self) -> Chart {
        self.chart(self.counters(side, true).chain(his.counters(side.other(), false)).collect())
    }

    fn chart(&self, counters: Vec<Counter>) -> Chart {
        Chart { holders: self.holders.clone(), counters, battles: self.battles.clone() }
    }

    fn counters(&self, side: Side, is_the_players: bool) -> impl Iterator<Item = Counter> {
        self.marches.iter().enumerate().filter(|(_, march)| march.units > 0).filter_map(move |(nth, march)| {
            let (mark, at) = (mark(nth, is_the_players), *march.track.last()?);
            Some(Counter { side, mark, at, units: march.units, is_doubtful: false, route: march.track.clone() })
        })
    }

    /// Whether it could be a page of an army of so many columns, against so many, on a map of so many towns.
    pub(super) fn fits(&self, [own, enemies]: [usize; 2], towns: usize) -> bool {
        let tracks = self.marches.iter().flat_map(|march| &march.track);
        let mut named = tracks.chain(self.reports.iter().map(|report| &report.town)).chain(&self.battles);
        let columns = if towns == 0 { [0; 2] } else { [own, enemies] };
        [self.marches.len(), self.reports.len()] == columns
            && self.holders.len() == towns
            && named.all(|it| it.index() < towns)
    }
}
