//! Keeping a line together on the march. Its middle follows the way to the objective, and each unit dresses on that.

use galloper_model::{CommandId, Pace, Side};

use crate::block::Rank;
use crate::cell::STEP;
use crate::march::{March, Path};
use crate::{Battle, Block, Cell, Piece, Status, may_move};

/// A command with more parties than this lets the others find their own way.
const MOST_PARTIES: usize = 4;

/// For each objective that a command's units are bound for, where the middle of their line is to be after this move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guides([Option<(Cell, Cell)>; MOST_PARTIES]);

impl Guides {
    /// Where a unit belongs in its line, if that is still on its way.
    fn place_of(&self, block: &Block) -> Option<Cell> {
        let (objective, guide) = self.0.iter().flatten().find(|(objective, _)| *objective == block.objective)?;
        Some(block.slot.shifted(*objective, *guide)).filter(|_| guide != objective)
    }
}

impl Battle<'_> {
    pub(crate) fn guides(&self, side: Side, command: CommandId) -> Guides {
        let mut parties = [None::<(&Block, [i32; 2], i32)>; MOST_PARTIES];
        let in_line = |it: &&Block| (it.command, it.rank, it.status) == (command, Rank::Front, Status::Fresh);
        for block in self.blocks(side).iter().filter(in_line) {
            let party = parties.iter_mut().find(|it| it.is_none_or(|(first, ..)| first.objective == block.objective));
            if let Some((_, sum, count)) = party.map(|party| party.get_or_insert((block, [0; 2], 0))) {
                let middle = block.cell.shifted(block.slot, block.objective);
                (*sum, *count) = ([sum[0] + i32::from(middle.x), sum[1] + i32::from(middle.y)], *count + 1);
            }
        }
        Guides(parties.map(|party| {
            let (first, sum, count) = party.filter(|(first, ..)| first.acting.pace != Pace::Dash)?;
            let middle = Cell::mean_of(sum, count, side);
            self.field.is_dry(middle).then(|| (first.objective, self.lead_on(side, middle, first)))
        }))
    }

    /// How far along the way to its objective a unit would get from a cell, with nobody in its path.
    fn lead_on(&self, side: Side, from: Cell, block: &Block) -> Cell {
        let (grid, way) = (&self.field.grid, self.field.way(block.objective, false));
        let (mut here, mut left) = (from, block.allowance(self.turn));
        while left >= STEP / 2 {
            let (index, straying) = (grid.index(here), here.straying(block.objective));
            let closer = grid.exits(index, side, false).filter(|(_, next, _)| way[*next] < way[index]);
            let best = closer.min_by_key(|&(facing, next, cost)| cost + i32::from(way[next]) + straying(facing) / 2);
            let Some((facing, _, cost)) = best.filter(|(.., cost)| *cost <= left || here == from) else { break };
            (here, left) = (here.on(facing, 1), left - cost);
        }
        here
    }

    /// Straight to its place in the line, if it can get any nearer to that within the limits of its order.
    pub(crate) fn plan_in_line(&self, piece: Piece, march: March, guides: &Guides) -> Option<Path> {
        let (block, grid) = (self.block(piece), &self.field.grid);
        let place = guides.place_of(block).filter(|place| grid.is_dry(*place))?;
        let way = self.field.way(march.objective, false);
        let distance = |cell| i32::from(way[grid.index(cell)]);
        // At a bridge the places on the wings are across the water, or no nearer: there it must go in file.
        let (before, there) = (distance(block.cell), distance(place));
        if (there - before).abs() > 2 * block.cell.distance(place) || there > before + 3 * STEP {
            return None;
        }
        let path = self.plan_straight(piece, March { aim: place, ..march });
        Some(path).filter(|it| it.goes_anywhere() && may_move(before, distance(it.end()), self.field.command_range()))
    }
}
