//! Moving one unit, a cell at a time. It may pass through friends, but never end on one, and it halts on touching an enemy.

use galloper_model::{Arm, Side};

use crate::cell::{Facing, STEP};
use crate::{Battle, Cell, Event, Motive, Piece, Witness, may_move};

/// No move is of more cells than this, counting the one that it starts in.
const LONGEST: usize = 20;
/// What passing through a friend counts against a step, in choosing the way.
const CROWDING: i32 = 12;

/// A move that a unit might make. It begins where the unit stands, and ends on a free cell.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    cells: [Cell; LONGEST],
    length: usize,
}

/// What a unit is trying to do with its move.
#[derive(Clone, Copy)]
pub(crate) struct March {
    /// Where it would like to be.
    pub aim: Cell,
    /// Every step is closer to this, or within command range of it.
    pub objective: Cell,
    pub by_road: bool,
    /// In paces.
    pub allowance: i32,
    /// It may move to touch an enemy.
    pub closes: bool,
}

impl Path {
    fn at(cell: Cell) -> Self {
        Self { cells: [cell; LONGEST], length: 1 }
    }

    pub(crate) fn end(&self) -> Cell {
        self.cells[self.length - 1]
    }

    pub(crate) fn goes_anywhere(&self) -> bool {
        self.length > 1
    }
}

impl Battle<'_> {
    /// While the objective is far it follows the way there, leaning towards its aim. Once near, it makes straight for that.
    pub(crate) fn plan(&self, piece: Piece, march: March) -> Path {
        let (grid, March { aim, objective, by_road, .. }) = (&self.field.grid, march);
        let (way, range) = (self.field.way(objective, by_road), self.field.command_range());
        let distance = |cell| i32::from(way[grid.index(cell)]);
        let near = if grid.is_dry(aim) { distance(aim).max(range) + STEP } else { range };
        let path = self.walk(piece, march.allowance, by_road, march.closes, |from, to, cost| {
            let (before, after, gain) = (distance(from), distance(to), from.distance(aim) - to.distance(aim));
            match () {
                () if before > near => (after < before).then_some(cost + after - before - gain),
                () => (gain > 0 && may_move(before, after, range)).then_some(cost - 2 * gain),
            }
        });
        let stuck = !path.goes_anywhere() && distance(path.end()) > near;
        if stuck { self.squeeze(piece, march, distance).unwrap_or(path) } else { path }
    }

    /// Straight at a cell or away from it, with no order to limit it. Away, it prefers cover and its own side of the field.
    pub(crate) fn plan_freely(&self, piece: Piece, allowance: i32, about: Cell, towards: bool) -> Path {
        let home = Facing::forward(piece.side).turned(4).offset().1;
        self.walk(piece, allowance, false, towards, |from, to, cost| {
            let gain = (from.distance(about) - to.distance(about)) * if towards { 1 } else { -1 };
            let safety = if towards {
                0
            } else {
                6 * i32::from(self.field.grid.at(to).cover) + 4 * i32::from((to.y - from.y) * home)
            };
            (gain > 0).then_some(cost - 2 * gain - safety)
        })
    }

    /// Takes step after step, each the one that `judge` scores lowest. The first is always affordable.
    fn walk(
        &self,
        piece: Piece,
        allowance: i32,
        by_road: bool,
        closes: bool,
        judge: impl Fn(Cell, Cell, i32) -> Option<i32>,
    ) -> Path {
        let (block, mut left) = (self.block(piece), allowance);
        let (mut path, mut here) = (Path::at(block.cell), block.cell);
        for length in 2..=LONGEST {
            let mut best: Option<(i32, Cell, i32, bool, bool)> = None;
            for facing in self.exits(here, piece.side) {
                let (next, cost) = (here.on(facing, 1), self.step_cost(block.arm, here, facing, by_road));
                let Some(score) = judge(here, next, cost).filter(|_| cost <= left || length == 2) else { continue };
                let (occupied, touches) = (self.square(next).block, self.is_threatened(next, piece.side));
                let barred = if touches { !closes || occupied.is_some() } else { false };
                let score = score + if occupied.is_some() { CROWDING } else { 0 };
                if !barred && best.is_none_or(|(least, ..)| score < least) {
                    best = Some((score, next, cost, occupied.is_none(), touches));
                }
            }
            let Some((_, next, cost, is_free, touches)) = best else { break };
            (here, left, path.cells[length - 1]) = (next, left - cost, next);
            path.length = if is_free { length } else { path.length };
            if touches || left <= 0 {
                break;
            }
        }
        path
    }

    /// Where friends crowd the way, tries each straight line through them for a free cell that is closer.
    fn squeeze(&self, piece: Piece, march: March, distance: impl Fn(Cell) -> i32) -> Option<Path> {
        let (from, mut best) = (self.block(piece).cell, None::<Path>);
        let allowance = self.field.numbers.of(self.block(piece).arm).moves;
        for facing in self.exits(from, piece.side) {
            let mut path = Path::at(from);
            while self.exits(path.end(), piece.side).any(|exit| exit == facing)
                && path.length < LONGEST
                && path.length as i32 * facing.length() <= allowance
            {
                path.cells[path.length] = path.end().on(facing, 1);
                path.length += 1;
                let (is_free, touches) =
                    (self.square(path.end()).block.is_none(), self.is_threatened(path.end(), piece.side));
                if is_free
                    && (march.closes || !touches)
                    && distance(path.end()) < distance(best.map_or(from, |it| it.end()))
                {
                    best = Some(path);
                }
                if is_free || touches {
                    break;
                }
            }
        }
        best
    }

    fn exits(&self, cell: Cell, side: Side) -> impl Iterator<Item = Facing> + use<> {
        let exits = self.field.grid.at(cell).exits;
        Facing::all(side).filter(move |facing| exits >> facing.0 & 1 == 1)
    }

    fn step_cost(&self, arm: Arm, from: Cell, facing: Facing, by_road: bool) -> i32 {
        let cost = self.field.cost(from, facing, by_road);
        let hindered = cost > facing.length() && arm.branch() != Arm::Infantry;
        cost + if hindered { self.field.numbers.going.hindrance.max(0) } else { 0 }
    }

    /// Makes a move, and says whether there was one. The unit ends facing the way that it went.
    pub(crate) fn go(&mut self, piece: Piece, path: &Path, why: Motive, witness: &mut impl Witness) -> bool {
        if !path.goes_anywhere() {
            return false;
        }
        self.pick_up(piece);
        self.put_down(piece, path.end());
        self.track(piece);
        let block = self.block_mut(piece);
        (block.still, block.dug_in) = (0, false);
        if matches!(why, Motive::Order { .. } | Motive::Baggage(_)) {
            block.facing = path.cells[0].bearing(path.end()).unwrap_or(block.facing);
        }
        witness.see(Event::Moved { piece, path: &path.cells[..path.length], why });
        true
    }
}
