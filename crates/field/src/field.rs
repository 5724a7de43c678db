//! A battlefield: a scenario's ground, ready to be fought over any number of times and from any number of threads.
//!
//! The way to a cell and the view from it are worked out when they are first needed, and then kept.

use std::collections::VecDeque;
use std::sync::OnceLock;

use galloper_model::{Arm, Pace, PlaceId, Point, Scenario, Side, Worth};

use crate::cell::{Cell, SLANT, STEP};
use crate::grid::{Grid, scale};
use crate::numbers::Numbers;

/// The distance to a cell that there is no way to.
pub(crate) const NO_WAY: u16 = u16::MAX;

#[derive(Debug)]
pub struct Field {
    scenario: Scenario,
    pub(crate) numbers: Numbers,
    pub(crate) grid: Grid,
    /// In paces.
    pub(crate) foot_move: i32,
    pub(crate) objectives: Vec<Objective>,
    /// For each cell, every cell's distance from it: across country, and by road.
    ways: Vec<[OnceLock<Box<[u16]>>; 2]>,
    /// For each cell, a bit for every cell that can be seen from it.
    views: Vec<OnceLock<Box<[u64]>>>,
}

#[derive(Debug)]
pub(crate) struct Objective {
    pub place: PlaceId,
    /// For blue and for red.
    pub cells: [Cell; 2],
    pub points: i32,
}

impl Field {
    pub fn new(scenario: Scenario) -> Self {
        let (_, foot_move) = scale(&scenario);
        let numbers = Numbers::new(&scenario, foot_move);
        let grid = Grid::new(&scenario, &numbers);
        let (ways, views) =
            ((0..grid.len()).map(|_| Default::default()).collect(), (0..grid.len()).map(|_| OnceLock::new()).collect());
        let mut field = Self { scenario, numbers, grid, foot_move, objectives: Vec::new(), ways, views };
        let army = &field.numbers.army;
        let objectives = field.scenario.prizes().map(|(place, objective)| Objective {
            place,
            cells: Side::BOTH.map(|side| field.footing(field.scenario.place(place).at, side)),
            points: if objective.worth == Worth::Major { army.major_objective } else { army.minor_objective },
        });
        field.objectives = objectives.collect();
        field
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The side of a cell, in the scenario's units.
    pub fn cell_size(&self) -> i32 {
        self.grid.size
    }

    /// In paces.
    pub fn foot_move(&self) -> i32 {
        self.foot_move
    }

    /// In paces.
    pub fn command_range(&self) -> i32 {
        self.numbers.army.command_range
    }

    /// The furthest that troops of an arm can go in a turn, in paces, by the best going that there is.
    pub fn longest_move(&self, arm: Arm) -> i32 {
        let going = &self.numbers.going;
        let best = [going.road, going.hill, going.wood, going.village, going.earthwork, going.marsh, going.ford]
            .into_iter()
            .fold(STEP, i32::min);
        (self.numbers.of(arm).moves * STEP / best.max(1)).max(2 * STEP)
    }

    /// Where a side's troops stand when they are at a point: there, or on the nearest dry ground.
    pub fn footing(&self, point: Point, side: Side) -> Cell {
        let cell = self.grid.cell(point, side);
        if self.grid.is_dry(cell) { cell } else { self.grid.nearest(cell, side, |_| true).unwrap_or(cell) }
    }

    /// The middle of a cell, on the scenario's map.
    pub fn point(&self, cell: Cell) -> Point {
        self.grid.middle(cell)
    }

    /// Whether troops can stand in a cell.
    pub fn is_dry(&self, cell: Cell) -> bool {
        self.grid.is_dry(cell)
    }

    /// In paces by the best way at a pace, with bad going counted longer. `None` if there is no way.
    pub fn distance(&self, from: Cell, to: Cell, pace: Pace) -> Option<i32> {
        Some(self.way(to, pace == Pace::Dash)[self.grid.index(from)]).filter(|it| *it != NO_WAY).map(i32::from)
    }

    /// Every cell of the best way at a pace, with both its ends. It is empty if there is no way.
    pub fn route(&self, from: Cell, to: Cell, pace: Pace) -> Vec<Cell> {
        let way = self.way(to, pace == Pace::Dash);
        let onward = |cell: &Cell| {
            let (index, straying) = (self.grid.index(*cell), cell.straying(to));
            let closer =
                self.grid.exits(index, Side::Blue, pace == Pace::Dash).filter(|(_, next, _)| way[*next] < way[index]);
            let best = closer.min_by_key(|&(facing, next, cost)| (cost + i32::from(way[next]), straying(facing)));
            best.map(|(facing, ..)| cell.on(facing, 1))
        };
        std::iter::successors(self.distance(from, to, pace).map(|_| from), onward).collect()
    }

    /// How far troops of an arm go in a turn over open country, in paces.
    pub fn move_of(&self, arm: Arm) -> i32 {
        self.numbers.of(arm).moves
    }

    /// What an objective is worth, by its place in the scenario's list.
    pub fn points(&self, objective: usize) -> i32 {
        self.objectives[objective].points
    }

    /// Whether one cell can be seen from another, leaving aside who is hiding in it.
    pub(crate) fn sees(&self, from: Cell, to: Cell) -> bool {
        is_set(self.view(from), self.grid.index(to))
    }

    pub(crate) fn way(&self, to: Cell, by_road: bool) -> &[u16] {
        self.ways[self.grid.index(to)][usize::from(by_road)].get_or_init(|| self.survey(to, by_road))
    }

    pub(crate) fn view(&self, from: Cell) -> &[u64] {
        self.views[self.grid.index(from)].get_or_init(|| self.look_round(from))
    }

    /// A breadth-first search that goes back to any cell for which it finds a shorter way. On ground as even as a
    /// battlefield's, that is several times quicker than keeping a heap.
    fn survey(&self, goal: Cell, by_road: bool) -> Box<[u16]> {
        let mut distances = vec![NO_WAY; self.grid.len()].into_boxed_slice();
        distances[self.grid.index(goal)] = 0;
        let mut frontier = VecDeque::from([(self.grid.index(goal), 0)]);
        while let Some((index, distance)) = frontier.pop_front() {
            if distance > distances[index] {
                continue;
            }
            for (_, next, cost) in self.grid.exits(index, Side::Blue, by_road) {
                let further = distance.saturating_add(cost as u16);
                if further < distances[next] {
                    distances[next] = further;
                    frontier.push_back((next, further));
                }
            }
        }
        distances
    }

    fn look_round(&self, from: Cell) -> Box<[u64]> {
        let (range, mut seen) =
            (self.numbers.sight.range.max(SLANT), vec![0; self.grid.len().div_ceil(64)].into_boxed_slice());
        let span = |middle: i16, cells: i16| {
            (i32::from(middle) - range / STEP).max(0) as i16
                ..=(i32::from(middle) + range / STEP).min(i32::from(cells) - 1) as i16
        };
        for to in span(from.y, self.grid.depth).flat_map(|y| span(from.x, self.grid.width).map(move |x| Cell { x, y }))
        {
            if from.distance(to) <= range && (self.is_clear(from, to) || self.is_clear(to, from)) {
                seen[self.grid.index(to) / 64] |= 1 << (self.grid.index(to) % 64);
            }
        }
        seen
    }

    /// The cells on a line depend on which end it is drawn from, so sight needs either to be clear.
    /// A hill blocks the line between two places that are both below it, and so does enough wood or building.
    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        let (low, mut thickness) = (!self.grid.at(from).high && !self.grid.at(to).high, 0);
        let along = |whole: i16, step: i16| {
            ((2 * i32::from(whole) * i32::from(step) + i32::from(whole.signum() * steps)) / (2 * i32::from(steps)))
                as i16
        };
        (1..steps).all(|step| {
            let terrain =
                self.grid.at(Cell { x: from.x + along(to.x - from.x, step), y: from.y + along(to.y - from.y, step) });
            thickness += if terrain.close { STEP } else { 0 };
            !(low && terrain.high) && thickness <= self.numbers.sight.through_cover
        })
    }
}

pub(crate) fn is_set(bits: &[u64], index: usize) -> bool {
    bits[index / 64] >> (index % 64) & 1 == 1
}
