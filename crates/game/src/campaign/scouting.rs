//! What each side learns of the other's marches. This is the only way that anything of one army reaches the other,
//! outside a battle.

use galloper_model::Side;

use super::army::Army;
use super::board::MarchOrder;
use super::diary::Report;
use super::network::TownId;
use super::terms::{Purpose, Terms};
use super::war::War;

/// There is a rumour of an unseen column on so many faces of a die, and it is wrong on so many of another.
const RUMOURED: usize = 2;
const WRONG: usize = 2;

impl Army {
    /// Its scouts see one road from each column, and two from a screen. Word comes from any town that it holds.
    pub(super) fn watches(&self, terms: &Terms, side: Side, town: TownId) -> bool {
        let sees = |nth: usize| {
            let column = &self.columns[nth];
            terms.network.marches(column.at, town) <= if column.order == MarchOrder::Screen { 2 } else { 1 }
        };
        let held_lately = self.diary.iter().rev().take(2).any(|page| page.holders[town.index()] == Some(side));
        held_lately || self.in_the_field().into_iter().any(sees)
    }
}

impl War {
    /// Scouts may be out by a unit either way.
    pub(super) fn scout(&mut self, terms: &Terms, seed: u64) {
        let turn = self.common.turn;
        for side in Side::BOTH {
            let (own, enemy) = (self.army(side), self.army(side.other()));
            let look = |(nth, old): (usize, &Report)| {
                let (town, units) = (enemy.columns[nth].at, enemy.units_of(nth).len());
                if units == 0 || !own.watches(terms, side, town) {
                    return Report { has_gone: old.has_gone || own.watches(terms, side, old.town), ..*old };
                }
                let error = Purpose::Scouts.dice(seed, turn).of(side as u64).of(nth as u64).below(3);
                Report { turn, town, units: (units + error - 1).max(1), is_a_rumour: false, has_gone: false }
            };
            self.army_mut(side).today_mut().reports = own.today().reports.iter().enumerate().map(look).collect();
        }
    }

    /// A rumour is of where a column was as the turn began, or else of a town next to that. It says nothing of numbers.
    pub(super) fn spread_rumours(&mut self, terms: &Terms, seed: u64) {
        let turn = self.common.turn;
        for side in Side::BOTH {
            for nth in self.army(side.other()).in_the_field() {
                let mut dice = Purpose::Rumours.dice(seed, turn).of(side as u64).of(nth as u64);
                let old = self.army(side).today().reports[nth];
                let Some(&truth) = self.army(side.other()).today().marches[nth].track.first() else { continue };
                let near: Vec<TownId> = terms.network.neighbours(truth).collect();
                let is_rumoured = dice.below(6) < RUMOURED;
                let town = if dice.below(6) < WRONG { near[dice.below(near.len())] } else { truth };
                if is_rumoured && old.turn + 1 < turn && !self.army(side).watches(terms, side, town) {
                    let rumour = Report { turn: turn - 1, town, is_a_rumour: true, has_gone: false, ..old };
                    self.army_mut(side).today_mut().reports[nth] = rumour;
                }
            }
        }
    }
}
