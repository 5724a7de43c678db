//! Moving one unit, a cell at a time. It may pass through friends, but never end on one, and it halts on touching an enemy.

use galloper_model::{Arm, Side};

use crate::cell::{Facing, STEP};
use crate::{Battle, Block, Cell, Event, Motive, Piece, Witness, may_move};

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
        let path = self.walk(piece, march, |from| {
            let (before, to_go, straying) = (distance(from), from.distance(aim), from.straying(aim));
            move |facing, next, cost| {
                let after = i32::from(way[next]);
                if before > near {
                    return (after < before).then(|| cost + after - before + 2 * straying(facing));
                }
                let gain = to_go - from.on(facing, 1).distance(aim);
                (gain > 0 && may_move(before, after, range)).then_some(cost - 2 * gain)
            }
        });
        let stuck = !path.goes_anywhere() && distance(path.end()) > near;
        if stuck { self.squeeze(piece, march, distance).unwrap_or(path) } else { path }
    }

    /// To its aim by any step that brings it nearer, with no order to limit it.
    pub(crate) fn plan_round(&self, piece: Piece, march: March) -> Path {
        self.walk(piece, march, |from| {
            move |facing, _, cost| {
                let gain = from.distance(march.aim) - from.on(facing, 1).distance(march.aim);
                (gain > 0).then_some(cost - 2 * gain)
            }
        })
    }

    /// As straight to its aim as the ground allows, stopping short rather than going round.
    pub(crate) fn plan_straight(&self, piece: Piece, march: March) -> Path {
        let (grid, block, enemy) = (&self.field.grid, self.block(piece), piece.side.other() as usize);
        let (mut path, mut here, mut left) = (Path::at(block.cell), block.cell, march.allowance);
        for length in 2..=LONGEST {
            let Some(facing) = here.bearing(march.aim) else { break };
            let cost = self.hindered(block, facing, grid.at(here).steps[0][usize::from(facing.0)].into());
            let square = self.square(here.on(facing, 1));
            let touches = square.touching[enemy] > 0;
            if cost == 0 || (cost > left && length > 2) || (touches && (square.block.is_some() || !march.closes)) {
                break;
            }
            (here, left) = (here.on(facing, 1), left - cost);
            path.cells[length - 1] = here;
            path.length = if square.block.is_none() { length } else { path.length };
            if touches {
                break;
            }
        }
        path
    }

    /// Horse, guns and tanks pay more than foot for a step in bad going.
    fn hindered(&self, block: &Block, facing: Facing, cost: i32) -> i32 {
        let suffers = 3 * cost > 4 * facing.length() && block.arm.branch() != Arm::Infantry;
        cost + if suffers { self.field.numbers.going.hindrance.max(0) } else { 0 }
    }

    /// Straight at a cell or away from it, with no order to limit it. Away, it prefers cover and its own side of the field.
    pub(crate) fn plan_freely(&self, piece: Piece, allowance: i32, about: Cell, towards: bool) -> Path {
        let home = Facing::forward(piece.side).turned(4).offset().1;
        self.walk(piece, March { aim: about, objective: about, by_road: false, allowance, closes: towards }, |from| {
            move |facing, _, cost| {
                let to = from.on(facing, 1);
                let gain = (from.distance(about) - to.distance(about)) * if towards { 1 } else { -1 };
                let safety = 6 * i32::from(self.field.grid.at(to).cover) + 4 * i32::from((to.y - from.y) * home);
                (gain > 0).then_some(cost - 2 * gain - if towards { 0 } else { safety })
            }
        })
    }

    /// Takes step after step, each the one that the judge of its cell scores lowest. The first is always affordable.
    fn walk<Judge: Fn(Facing, usize, i32) -> Option<i32>>(
        &self,
        piece: Piece,
        march: March,
        judge: impl Fn(Cell) -> Judge,
    ) -> Path {
        let (block, mut left, enemy) = (self.block(piece), march.allowance, piece.side.other() as usize);
        let (mut path, mut here) = (Path::at(block.cell), block.cell);
        for length in 2..=LONGEST {
            let (judge, mut best) = (judge(here), (i32::MAX, Facing::default(), 0));
            for (facing, next, cost) in self.field.grid.exits(self.field.grid.index(here), piece.side, march.by_road) {
                let cost = self.hindered(block, facing, cost);
                let Some(score) = (cost <= left || length == 2).then(|| judge(facing, next, cost)).flatten() else {
                    continue;
                };
                let (occupied, touches) = (self.squares[next].block.is_some(), self.squares[next].touching[enemy] > 0);
                let score = score + if occupied { CROWDING } else { 0 };
                if score < best.0 && !(touches && (occupied || !march.closes)) {
                    best = (score, facing, cost);
                }
            }
            if best.0 == i32::MAX {
                break;
            }
            (here, left) = (here.on(best.1, 1), left - best.2);
            path.cells[length - 1] = here;
            path.length = if self.square(here).block.is_none() { length } else { path.length };
            if self.is_threatened(here, piece.side) || left < STEP / 2 || (here == march.aim && !march.closes) {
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
        self.field.grid.exits(self.field.grid.index(cell), side, false).map(|(facing, ..)| facing)
    }

    /// Makes a move, and says whether there was one.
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
            // A line keeps its front as it inclines.
            let heading = path.cells[0].bearing(path.end()).unwrap_or(block.facing);
            block.facing = if block.front.is_turned_by(heading) { heading } else { block.front };
        }
        witness.see(Event::Moved { piece, path: &path.cells[..path.length], why });
        true
    }
}
