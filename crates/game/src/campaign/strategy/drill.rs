//! Simple ways to march. `rush` knows no other, and the thinker supposes them of both sides in the turns that he
//! hasn't planned.

use galloper_field::Luck;

use crate::campaign::board::{Board, MarchOrder, Marcher};
use crate::campaign::network::TownId;

/// What an army may be about.
#[derive(Clone, Copy)]
pub(super) enum Intent {
    Rush,
    /// It takes what it safely can without outrunning its supplies, and covers what is threatened.
    Careful,
    /// Everything marches on one town, and then goes on from there.
    Massed(TownId),
    Standing,
    /// Each column goes by whichever road these dice give it.
    Wandering(Luck),
}

impl Intent {
    pub(super) fn order(self, board: &Board<'_>, column: &Marcher) -> MarchOrder {
        match self {
            Self::Massed(town) if board.holders[town.index()] != Some(column.side) => MarchOrder::March(town),
            Self::Rush | Self::Massed(_) => rush(board, column),
            Self::Careful => careful(board, column),
            Self::Standing => MarchOrder::Stand,
            Self::Wandering(luck) => {
                let mut roads = board.network.neighbours(column.at);
                let road = luck.of(column.nth as u64).of(column.at.0.into()).below(roads.clone().count());
                roads.nth(road).map_or(MarchOrder::Stand, MarchOrder::March)
            }
        }
    }
}

/// The aims that a column's side has yet to take.
pub(super) fn wanted(board: &Board<'_>, column: &Marcher) -> impl Iterator<Item = TownId> {
    let side = column.side;
    board.network.towns().filter(move |town| {
        board.network.at(*town).points[side as usize] > 0 && board.holders[town.index()] != Some(side)
    })
}

/// Of two aims that are as near, it goes for the richer.
fn nearest(board: &Board<'_>, column: &Marcher, aims: impl Iterator<Item = TownId>) -> MarchOrder {
    let nearness = |town: &TownId| {
        (board.network.marches(column.at, *town), -board.network.at(*town).points[column.side as usize])
    };
    aims.min_by_key(nearness).map_or(MarchOrder::Stand, MarchOrder::March)
}

pub(super) fn rush(board: &Board<'_>, column: &Marcher) -> MarchOrder {
    nearest(board, column, wanted(board, column))
}

fn careful(board: &Board<'_>, column: &Marcher) -> MarchOrder {
    let enemy = column.side.other();
    let is_threatened = board.network.neighbours(column.at).any(|town| board.has(enemy, town));
    if is_threatened && board.network.at(column.at).can_be_held() {
        return MarchOrder::Stand;
    }
    let own = board.strength(column.side, column.at);
    let is_fed = |at: TownId| board.network.at(at).is_a_depot || board.is_supplied(&Marcher { at, ..*column });
    let is_open = |next: TownId| 3 * board.strength(enemy, next) <= 2 * own && (is_fed(next) || !is_fed(column.at));
    let is_safe = |aim: &TownId| board.network.onward(column.at, *aim).is_none_or(is_open);
    nearest(board, column, wanted(board, column).filter(is_safe))
}
