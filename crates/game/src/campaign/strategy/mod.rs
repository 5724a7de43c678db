//! The generals of a map campaign. Each is handed an [`Appreciation`], and never the enemy's army.

mod drill;
mod reasons;
mod supposing;
mod thinker;

use galloper_field::Luck;
use galloper_generals::{Effort, Leader};
use galloper_model::{Side, capitalised};

use super::army::Army;
use super::board::{Board, MarchOrder};
use super::network::TownId;
use super::terms::Terms;
use super::war::Common;

#[derive(Clone, Copy, Debug)]
pub(super) enum Strategist {
    /// He tries each plan against so many guesses at the enemy.
    Thinker(usize),
    /// Every column marches on the nearest aim that he doesn't hold.
    Rush,
    Random,
}

/// All that a general knows.
pub(super) struct Appreciation<'a> {
    pub terms: &'a Terms,
    pub side: Side,
    pub army: &'a Army,
    pub common: &'a Common,
}

pub(super) struct Written {
    pub column: usize,
    pub order: MarchOrder,
    /// With his reason, for the chronicle.
    pub in_words: String,
}

impl Strategist {
    /// A general with a pack has no tables for marches, so the thinker plans them for him.
    pub(super) fn of(leader: &Leader) -> Self {
        match leader {
            Leader::Rush => Self::Rush,
            Leader::Random => Self::Random,
            Leader::Thinker(thinker) => Self::thinking(thinker.effort()),
            _ => Self::thinking(Effort::Quick),
        }
    }

    fn thinking(effort: Effort) -> Self {
        Self::Thinker(match effort {
            Effort::Novice => 1,
            Effort::Easy => 4,
            Effort::Usual => 96,
            Effort::Deep => 192,
            _ => 48,
        })
    }

    /// One for each of his columns.
    pub(super) fn orders(self, appreciation: &Appreciation<'_>, mut luck: Luck) -> Vec<Written> {
        let own = appreciation.own_board();
        let plainly = |order: &mut dyn FnMut(usize) -> MarchOrder| {
            let write = |nth: usize| appreciation.written(own.columns[nth].nth, order(nth), "");
            (0..own.columns.len()).map(write).collect()
        };
        match self {
            Self::Thinker(guesses) => thinker::think(appreciation, guesses, luck),
            Self::Rush => plainly(&mut |nth| drill::rush(&own, &own.columns[nth])),
            Self::Random => plainly(&mut |nth| {
                let orders = appreciation.choices(own.columns[nth].at, u8::MAX);
                orders[luck.below(orders.len())]
            }),
        }
    }
}

impl<'a> Appreciation<'a> {
    /// His own columns alone, under the last orders that he sent them.
    fn own_board(&self) -> Board<'a> {
        let mut columns: Vec<_> = self.army.marchers(self.side).collect();
        columns.iter_mut().for_each(|column| column.order = self.army.columns[column.nth].latest_order());
        Board { network: &self.terms.network, columns, holders: self.common.holders.clone() }
    }

    /// Every order that a column could be given, to anywhere within so many marches.
    fn choices(&self, from: TownId, reach: u8) -> Vec<MarchOrder> {
        let network = &self.terms.network;
        let within = |least: u8, most: u8| {
            network.towns().filter(move |town| (least..=most).contains(&network.marches(from, *town)))
        };
        let forced = within(2, 2).filter(|_| self.terms.settings.forced_marches).map(MarchOrder::ForcedMarch);
        [MarchOrder::Stand, MarchOrder::Screen]
            .into_iter()
            .chain(within(1, reach).map(MarchOrder::March))
            .chain(forced)
            .collect()
    }

    fn written(&self, column: usize, order: MarchOrder, reason: &str) -> Written {
        let name = capitalised(self.terms.column(self.side, column));
        let what = self.terms.order(order, self.army.columns[column].at);
        Written { column, order, in_words: format!("{name} was to {what}{reason}.") }
    }
}
