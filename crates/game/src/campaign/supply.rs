//! Wear and mending: forced marches, hunger, rest and reinforcements.

use galloper_model::{Side, Unit, ordinal};

use super::army::{Army, Posting};
use super::board::{Board, Marcher};
use super::officer::Trait;
use super::terms::Terms;
use super::war::War;
use crate::wording::listed;

/// Hardship mauls one unit in so many.
const HARDSHIP: usize = 3;
/// A turn's rest mends so many units.
const REST: usize = 2;
/// Each depot raises a unit once in so many turns.
pub(super) const LEVY: u16 = 4;
const TO_BE_A_HARD_MARCHER: u8 = 2;
/// Between the battles of a chain, recruits make an army up to so many quarters of its first strength.
const QUARTERS: usize = 3;

impl Army {
    /// Mauls so many of a column's units, from the last, and says which. With none left to maul, one is lost.
    pub(super) fn wear(&mut self, column: usize, count: usize, how: &str) -> String {
        let units = self.units_of(column);
        let fit: Vec<usize> =
            units.iter().copied().rev().filter(|nth| !self.regiments[*nth].is_mauled).take(count).collect();
        fit.iter().for_each(|nth| self.regiments[*nth].is_mauled = true);
        match units.split_last() {
            _ if !fit.is_empty() => format!("Mauled: {}.", self.names(&fit)),
            Some((last, [_, ..])) => {
                self.regiments[*last].posting = Posting::Lost(how.into());
                format!("Lost: {}.", self.names(&[*last]))
            }
            _ => "Its last unit hangs on.".into(),
        }
    }

    fn hardship(&self, column: usize) -> usize {
        (self.units_of(column).len() / HARDSHIP).max(1)
    }

    pub(super) fn pay_for_a_forced_march(&mut self, terms: &Terms, Marcher { side, nth, .. }: Marcher) {
        let count = if self.columns[nth].commander.has(Trait::HardMarching) { 1 } else { self.hardship(nth) };
        let cost = self.wear(nth, count, "on a forced march");
        self.hear(&format!("{} left stragglers on its forced march. {cost}", terms.column(side, nth)));
        let commander = &mut self.columns[nth].commander;
        commander.forced_marches = commander.forced_marches.saturating_add(1);
        if commander.forced_marches >= TO_BE_A_HARD_MARCHER && commander.earn(Trait::HardMarching) {
            let news = format!("{} is now {}.", commander.title(&terms.campaign), Trait::HardMarching.in_words());
            self.hear(&news);
        }
    }

    /// A recruit takes the type of a unit that has been lost, or else of the army's first.
    fn recruit(&mut self, terms: &Terms, column: usize, origin: &str) -> String {
        let raised = self.regiments.iter().filter(|it| it.unit.name.contains(origin)).count();
        let lost = self.regiments.iter().filter(|it| it.is_lost());
        let Some(model) = lost.cycle().nth(self.regiments.len()).or(self.regiments.first()) else {
            return String::new();
        };
        let kind = terms.campaign.warfare().type_of(&model.unit);
        self.enrol(
            Unit::of_type(format!("{} {origin} {}", ordinal(raised + 1), kind.name.to_lowercase()), kind),
            column,
        )
    }

    /// Between the battles of a chain.
    pub(super) fn make_up_its_numbers(&mut self, terms: &Terms, side: Side) {
        let short = (terms.first_strength(side) * QUARTERS).div_ceil(4).saturating_sub(self.units_left());
        let recruits: Vec<String> = (0..short).map(|_| self.recruit(terms, 0, "reserve")).collect();
        if !recruits.is_empty() {
            self.hear(&format!("New to the army: {}.", listed(recruits)));
        }
    }
}

impl War {
    /// A column that is out of supply goes hungry. One that is in supply, and has neither marched nor fought, rests.
    pub(super) fn feed(&mut self, terms: &Terms, board: &Board<'_>) {
        for column @ Marcher { side, nth, at, .. } in &board.columns {
            let name = terms.column(*side, *nth);
            let army = self.army_mut(*side);
            let is_near_a_battle = army.today().battles.iter().any(|town| terms.network.marches(*town, *at) <= 1);
            army.columns[*nth].is_hungry = !board.is_supplied(column);
            if army.columns[*nth].is_hungry {
                let cost = army.wear(*nth, army.hardship(*nth), "to hunger");
                army.hear(&format!("{name} is out of supply. {cost}"));
            } else if army.today().marches[*nth].track.len() == 1 && !is_near_a_battle {
                let mauled: Vec<usize> =
                    army.units_of(*nth).into_iter().filter(|it| army.regiments[*it].is_mauled).take(REST).collect();
                mauled.iter().for_each(|it| army.regiments[*it].is_mauled = false);
                if !mauled.is_empty() {
                    army.hear(&format!("{name} has rested. Fit again: {}.", army.names(&mauled)));
                }
            }
        }
    }

    /// Each depot's new unit joins the nearest column.
    pub(super) fn reinforce(&mut self, terms: &Terms, board: &Board<'_>) {
        if !terms.settings.reinforcements || !self.common.turn.is_multiple_of(LEVY) {
            return;
        }
        for (side, depot) in Side::BOTH.into_iter().flat_map(|side| board.depots(side).map(move |depot| (side, depot)))
        {
            let columns = board.columns.iter().filter(|column| column.side == side);
            if let Some(column) = columns.min_by_key(|it| (terms.network.marches(depot, it.at), it.strength)) {
                let army = self.army_mut(side);
                let name = army.recruit(terms, column.nth, terms.town(depot));
                army.hear(&format!("The {name} has joined {}.", terms.column(side, column.nth)));
            }
        }
    }
}
