//! Guessing where the enemy is, from the reports, and what he means to do, from his reputation.

use galloper_field::Luck;

use super::Appreciation;
use super::drill::{Intent, rush, wanted};
use crate::campaign::army::A_UNIT;
use crate::campaign::board::{Board, Marcher};
use crate::campaign::diary::{Page, Report};
use crate::campaign::network::TownId;

/// A column that has not been heard of for longer than this could be anywhere, and is followed no further.
const OLD_NEWS: u16 = 4;
/// So many times he tries to think of a march that his scouts would have missed.
const ATTEMPTS: usize = 8;

/// One way that things may stand.
pub(super) struct Guess<'a> {
    pub board: Board<'a>,
    pub intent: Intent,
    pub luck: Luck,
}

impl<'a> Appreciation<'a> {
    pub(super) fn guesses(&self, count: usize, luck: Luck) -> Vec<Guess<'a>> {
        let network = &self.terms.network;
        let watched: Vec<bool> = network.towns().map(|town| self.army.watches(self.terms, self.side, town)).collect();
        let own = self.own_board();
        (0..count).map(|nth| self.guess(own.clone(), &watched, luck.of(nth as u64))).collect()
    }

    fn guess(&self, mut board: Board<'a>, watched: &[bool], mut luck: Luck) -> Guess<'a> {
        let enemy = self.side.other();
        let reputation = &self.common.reputations[enemy as usize];
        for (nth, report) in self.army.today().reports.iter().enumerate().filter(|(_, report)| report.units > 0) {
            let strength = report.units as i32 * A_UNIT * reputation.prowess() / 100;
            let reported = Marcher::new(enemy, nth, report.town, strength);
            board.columns.extend(
                self.whereabouts(&board, reported, report, watched, &mut luck).map(|at| Marcher { at, ..reported }),
            );
        }
        let aims: Vec<TownId> = board
            .columns
            .iter()
            .rfind(|it| it.side == enemy)
            .map(|it| wanted(&board, it).collect())
            .unwrap_or_default();
        let comes_on = luck.below(100) < reputation.aggression();
        let intent = match (comes_on, luck.below(4)) {
            _ if luck.below(1 + self.turns_at_a_standstill()) > 0 => Intent::Standing,
            _ if luck.below(4) == 0 => Intent::Wandering(luck),
            (true, 0) if !aims.is_empty() => Intent::Massed(aims[luck.below(aims.len())]),
            (true, 1) | (false, 0 | 1) => Intent::Careful,
            (true, _) => Intent::Rush,
            (false, _) => Intent::Standing,
        };
        Guess { board, intent, luck }
    }

    /// For how many turns running every column that his scouts have seen has stayed where it was. The longer it has
    /// been, the more he expects it to go on.
    fn turns_at_a_standstill(&self) -> usize {
        let is_still = |pages: &&[Page]| {
            let reports = pages[0].reports.iter().zip(&pages[1].reports);
            let mut seen = reports.filter(|(_, new)| new.turn == pages[1].turn).peekable();
            seen.peek().is_some() && seen.all(|(old, new)| old.town == new.town)
        };
        self.army.diary.windows(2).rev().take_while(is_still).count()
    }

    /// In each turn since the report, it has most likely gone on towards its aims. It isn't anywhere that he can see.
    fn whereabouts(
        &self,
        board: &Board<'_>,
        reported: Marcher,
        report: &Report,
        watched: &[bool],
        luck: &mut Luck,
    ) -> Option<TownId> {
        let network = board.network;
        let age = self.army.today().turn.saturating_sub(report.turn).min(OLD_NEWS) + u16::from(report.is_a_rumour);
        if age == 0 && !report.has_gone {
            return Some(report.town);
        }
        let mut wander = |_| {
            (0..age.max(1)).fold(report.town, |at, _| match luck.below(4) {
                0 => at,
                1 => network.neighbours(at).nth(luck.below(network.neighbours(at).count())).unwrap_or(at),
                _ => rush(board, &Marcher { at, ..reported })
                    .goal()
                    .and_then(|aim| network.onward(at, aim))
                    .unwrap_or(at),
            })
        };
        let is_unseen = |town: &TownId| !watched[town.index()];
        let nearest = || network.towns().filter(is_unseen).min_by_key(|town| network.marches(report.town, *town));
        (0..ATTEMPTS).map(&mut wander).find(is_unseen).or_else(nearest)
    }
}
