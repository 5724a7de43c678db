//! One side's army: its units, its columns and its diary. It is all that its general knows of his own, and none of it
//! is known to the enemy.

use galloper_model::{Side, Unit, capitalised};
use serde::{Deserialize, Serialize};

use super::board::{MarchOrder, Marcher};
use super::diary::Page;
use super::network::TownId;
use super::officer::{Officer, Trait};
use super::terms::Terms;
use crate::wording::listed;

/// A unit gains a step in quality once it has come through so many battles, and another at the second number.
const SEASONING: [u8; 2] = [2, 5];
/// An ordinary unit's strength, and what a step in quality adds to it.
pub(super) const A_UNIT: i32 = 10;
const A_STEP: i32 = 2;
/// An order to a column that is more marches than this from its army's commander arrives a turn late.
pub(super) const COURIER_RANGE: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Army {
    /// Every unit that it has ever had.
    pub regiments: Vec<Regiment>,
    pub columns: Vec<Column>,
    /// It always has a page.
    pub diary: Vec<Page>,
}

/// A unit, and its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Regiment {
    /// No other in its army has its name.
    pub unit: Unit,
    pub posting: Posting,
    pub is_mauled: bool,
    pub battles: u8,
    pub honours: Vec<String>,
}

/// A unit is in just one column, or else it is lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Posting {
    Column(usize),
    /// How, as it follows "lost": "at Altdorf".
    Lost(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Column {
    pub commander: Officer,
    /// In a chain, which has no map, these mean nothing.
    pub at: TownId,
    pub came_from: TownId,
    /// The one that it is obeying.
    pub order: MarchOrder,
    /// One that will reach it as the next turn begins.
    pub on_the_road: Option<MarchOrder>,
    /// One that has been written in this turn, and not yet sent.
    pub draft: Option<MarchOrder>,
    /// It was out of supply as the last turn ended.
    pub is_hungry: bool,
}

impl Regiment {
    /// As it takes the field.
    pub(super) fn as_it_fights(&self) -> Unit {
        let seasoning = SEASONING.iter().filter(|battles| self.battles >= **battles).count() as i8;
        let mut unit = self.unit.clone();
        unit.quality = (unit.quality.clamp(-2, 2) + seasoning).min(2).saturating_sub(self.is_mauled.into()).max(-2);
        unit
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self.posting, Posting::Lost(_))
    }
}

impl Column {
    /// The last order that it was sent.
    pub(super) fn latest_order(&self) -> MarchOrder {
        self.on_the_road.unwrap_or(self.order)
    }
}

impl Army {
    /// Adds a unit to a column, and gives its name. That has a number after it if another unit has it already.
    pub(super) fn enrol(&mut self, mut unit: Unit, column: usize) -> String {
        let mut names = [unit.name.clone()].into_iter().chain((2..).map(|nth| format!("{} {nth}", unit.name)));
        let name = names.find(|name| self.regiments.iter().all(|it| it.unit.name != *name)).unwrap_or_default();
        unit.name.clone_from(&name);
        self.regiments.push(Regiment {
            unit,
            posting: Posting::Column(column),
            is_mauled: false,
            battles: 0,
            honours: Vec::new(),
        });
        name
    }

    /// The position of each of a column's units.
    pub(super) fn units_of(&self, column: usize) -> Vec<usize> {
        (0..self.regiments.len()).filter(|nth| self.regiments[*nth].posting == Posting::Column(column)).collect()
    }

    /// The position of each column that still has units.
    pub(super) fn in_the_field(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|nth| !self.units_of(*nth).is_empty()).collect()
    }

    /// The position of each column that has any of some units.
    pub(super) fn columns_with(&self, units: &[usize]) -> Vec<usize> {
        (0..self.columns.len()).filter(|nth| self.units_of(*nth).iter().any(|unit| units.contains(unit))).collect()
    }

    pub(super) fn units_left(&self) -> usize {
        self.regiments.iter().filter(|regiment| !regiment.is_lost()).count()
    }

    /// The column that the army's commander is with.
    pub(super) fn headquarters(&self) -> &Column {
        &self.columns[self.in_the_field().first().copied().unwrap_or(0)]
    }

    /// An order to it would arrive a turn late.
    pub(super) fn is_distant(&self, terms: &Terms, column: usize) -> bool {
        terms.settings.couriers
            && terms.network.marches(self.headquarters().at, self.columns[column].at) > COURIER_RANGE
    }

    pub(super) fn marchers(&self, side: Side) -> impl Iterator<Item = Marcher> {
        self.in_the_field().into_iter().map(move |nth| {
            let Column { at, came_from, order, ref commander, .. } = self.columns[nth];
            let worth = |unit: usize| A_UNIT + A_STEP * i32::from(self.regiments[unit].as_it_fights().quality);
            let strength = self.units_of(nth).into_iter().map(worth).sum();
            Marcher {
                came_from,
                order,
                is_slippery: commander.has(Trait::Slippery),
                ..Marcher::new(side, nth, at, strength)
            }
        })
    }

    /// The page that is being written.
    pub(super) fn today(&self) -> &Page {
        self.diary.last().expect("a diary has a page")
    }

    pub(super) fn today_mut(&mut self) -> &mut Page {
        self.diary.last_mut().expect("a diary has a page")
    }

    pub(super) fn hear(&mut self, news: &str) {
        self.today_mut().news.push(capitalised(news));
    }

    pub(super) fn names(&self, units: &[usize]) -> String {
        listed(units.iter().map(|nth| &self.regiments[*nth].unit.name))
    }
}
