//! Marching. Both sides move at once, a road at a time. A general tries out his plans by these same rules.

use galloper_field::Luck;
use galloper_model::Side;
use serde::{Deserialize, Serialize};

use super::network::{Network, Obstacle, TownId};

/// A column that leaves a town as the enemy enters it is caught on so many faces of a die.
const CAUGHT: usize = 2;
const CAUGHT_BY_A_FORCED_MARCH: usize = 4;
/// A depot feeds a column that is no further off than this.
pub(super) const SUPPLY_RANGE: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MarchOrder {
    /// It fights whoever comes, and marches to the guns of any battle that is one road away.
    #[default]
    Stand,
    /// It sees twice as far, and falls back if the enemy comes.
    Screen,
    /// One road a turn, until it gets there.
    March(TownId),
    /// Two roads in this turn, and then one a turn.
    ForcedMarch(TownId),
}

impl MarchOrder {
    pub fn goal(self) -> Option<TownId> {
        match self {
            Self::March(town) | Self::ForcedMarch(town) => Some(town),
            Self::Stand | Self::Screen => None,
        }
    }

    fn is_forced(self) -> bool {
        matches!(self, Self::ForcedMarch(_))
    }
}

/// The columns that are in the field, and who holds each town.
#[derive(Clone, Debug)]
pub(super) struct Board<'a> {
    pub network: &'a Network,
    pub columns: Vec<Marcher>,
    pub holders: Vec<Option<Side>>,
}

/// As much of a column as matters to its marches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marcher {
    pub side: Side,
    /// Its position in its army.
    pub nth: usize,
    pub at: TownId,
    pub came_from: TownId,
    pub order: MarchOrder,
    /// In tenths of an ordinary unit.
    pub strength: i32,
    /// It is never caught.
    pub is_slippery: bool,
    /// How many roads it has gone in this turn.
    pub marched: u8,
    /// It has gone them by a forced march, and must pay for it.
    pub has_hurried: bool,
    pub is_caught: bool,
}

/// Where each column is about to go.
type Steps = Vec<Option<TownId>>;

impl Marcher {
    pub(super) fn new(side: Side, nth: usize, at: TownId, strength: i32) -> Self {
        let order = MarchOrder::Stand;
        Self {
            side,
            nth,
            at,
            came_from: at,
            order,
            strength,
            is_slippery: false,
            marched: 0,
            has_hurried: false,
            is_caught: false,
        }
    }

    pub(super) fn go(&mut self, to: TownId) {
        self.came_from = self.at;
        self.at = to;
    }
}

impl Board<'_> {
    /// One turn's marches. Columns that meet the enemy go no further.
    pub(super) fn march(&mut self, mut luck: Luck) {
        for column in &mut self.columns {
            column.marched = 0;
            column.is_caught = false;
        }
        let quicker = Side::BOTH[luck.below(2)];
        for leg in 0..=u8::from(self.columns.iter().any(|column| column.order.is_forced())) {
            let mut steps: Steps = self.columns.iter().map(|column| self.next_step(column, leg)).collect();
            self.meet_on_the_road(&mut steps, quicker);
            self.give_way(&mut steps);
            self.overtake(&mut steps, luck.of(leg.into()));
            for (column, to) in self.columns.iter_mut().zip(steps).filter_map(|(column, step)| Some((column, step?))) {
                column.go(to);
                column.marched += 1;
            }
            self.occupy();
        }
        for column in &mut self.columns {
            column.has_hurried = column.order.is_forced() && column.marched > 0;
            if let Some(goal) = column.order.goal() {
                column.order = if goal == column.at { MarchOrder::Stand } else { MarchOrder::March(goal) };
            }
        }
    }

    /// A pass takes a whole turn, even on a forced march.
    fn next_step(&self, column: &Marcher, leg: u8) -> Option<TownId> {
        let next = self.network.onward(column.at, column.order.goal()?)?;
        let is_a_pass = |town| self.network.obstacle(column.at, town) == Some(Obstacle::Pass);
        let presses_on =
            || column.order.is_forced() && column.marched == 1 && !is_a_pass(column.came_from) && !is_a_pass(next);
        ((leg == 0 || presses_on()) && !self.has(column.side.other(), column.at)).then_some(next)
    }

    /// Of two enemies who set out along one road from its two ends, the slower is found still in his town.
    fn meet_on_the_road(&self, steps: &mut Steps, quicker: Side) {
        for (nth, column) in self.columns.iter().enumerate().filter(|(_, column)| column.side != quicker) {
            if self.entering(steps, quicker, column.at).any(|enemy| steps[nth] == Some(self.columns[enemy].at)) {
                steps[nth] = None;
            }
        }
    }

    /// A screen falls back from the enemy, unless it has friends who will stand.
    fn give_way(&self, steps: &mut Steps) {
        for (nth, column) in self.columns.iter().enumerate().filter(|(_, column)| column.order == MarchOrder::Screen) {
            let is_entered = |town| self.entering(steps, column.side.other(), town).next().is_some();
            if is_entered(column.at) && !column.is_caught && !self.is_covered(steps, column) {
                steps[nth] = self.line_of_retreat(column.side, column.at, is_entered);
            }
        }
    }

    /// A column that leaves as the enemy enters may be caught, with any friends that were leaving too.
    fn overtake(&mut self, steps: &mut Steps, luck: Luck) {
        for nth in 0..self.columns.len() {
            let column = self.columns[nth];
            let pursuers = || self.entering(steps, column.side.other(), column.at).map(|it| self.columns[it]);
            let is_pursuing = |to| self.columns.iter().any(|it| it.is_caught && it.at == to);
            let gets_clear = column.is_slippery || column.order.is_forced() || steps[nth].is_none_or(is_pursuing);
            if gets_clear || pursuers().next().is_none() || self.is_covered(steps, &column) {
                continue;
            }
            let faces = if pursuers().any(|it| it.order.is_forced()) { CAUGHT_BY_A_FORCED_MARCH } else { CAUGHT };
            if luck.of(column.at.0.into()).below(6) < faces {
                steps[nth] = None;
                self.columns[nth].is_caught = true;
            }
        }
    }

    /// The columns of a side that are about to enter a town.
    fn entering(&self, steps: &Steps, side: Side, town: TownId) -> impl Iterator<Item = usize> {
        (0..steps.len()).filter(move |nth| steps[*nth] == Some(town) && self.columns[*nth].side == side)
    }

    /// Some friend will be at a column's town, and ready to fight for it.
    fn is_covered(&self, steps: &Steps, column: &Marcher) -> bool {
        let stands_there = |(friend, step): (&Marcher, &Option<TownId>)| {
            friend.side == column.side
                && step.unwrap_or(friend.at) == column.at
                && friend.order != MarchOrder::Screen
                && !friend.is_caught
        };
        self.columns.iter().zip(steps).any(stands_there)
    }

    /// The next town that is free of the enemy, not `barred`, and nearest to a depot of the side's own.
    pub(super) fn line_of_retreat(&self, side: Side, from: TownId, barred: impl Fn(TownId) -> bool) -> Option<TownId> {
        let open = self.network.neighbours(from).filter(|town| !self.has(side.other(), *town) && !barred(*town));
        open.min_by_key(|town| self.depots(side).map(|depot| self.network.marches(*town, depot)).min())
    }

    /// A depot or an aim goes to whichever side is alone in it.
    pub(super) fn occupy(&mut self) {
        for Marcher { side, at, .. } in &self.columns {
            if self.network.at(*at).can_be_held() && !self.has(side.other(), *at) {
                self.holders[at.index()] = Some(*side);
            }
        }
    }

    pub(super) fn has(&self, side: Side, town: TownId) -> bool {
        self.columns.iter().any(|column| column.at == town && column.side == side)
    }

    /// Of all a side's columns at a town.
    pub(super) fn strength(&self, side: Side, town: TownId) -> i32 {
        self.columns.iter().filter(|column| column.at == town && column.side == side).map(|it| it.strength).sum()
    }

    pub(super) fn depots(&self, side: Side) -> impl Iterator<Item = TownId> {
        self.network
            .towns()
            .filter(move |town| self.network.at(*town).is_a_depot && self.holders[town.index()] == Some(side))
    }

    /// A depot of its side's is within range, by towns that have no enemy in them.
    pub(super) fn is_supplied(&self, column: &Marcher) -> bool {
        self.network.feeds_everyone
            || self.depots(column.side).any(|depot| self.is_open(column.side, column.at, depot, SUPPLY_RANGE))
    }

    fn is_open(&self, side: Side, from: TownId, to: TownId, marches: u8) -> bool {
        let leads_there = |next: TownId| {
            self.network.marches(next, to) < marches
                && !self.has(side.other(), next)
                && self.is_open(side, next, to, marches - 1)
        };
        from == to || self.network.neighbours(from).any(leads_there)
    }
}
