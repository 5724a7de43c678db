//! `rush`: everything attacks the nearest objective that it doesn't hold, and holds what it takes.
//!
//! It is a yardstick, so it is as good as that plan can be: "nearest" is by the way there, one unit is enough to
//! hold a place, and it is the one that the attack will miss least.

use galloper_field::{Block, Cell, Field, Headquarters, Status};
use galloper_model::{Arm, CommandId, Order, Pace, PlaceId, Side, Target, UnitId, Verb};
use galloper_tables::Error;

use super::{Leading, Memory, Remembered};

pub(super) struct Rush {
    prizes: Vec<Prize>,
}

struct Prize {
    place: PlaceId,
    cells: [Cell; 2],
    garrison: Option<UnitId>,
}

impl Rush {
    pub(super) fn new(field: &Field) -> Self {
        let prize = |(place, _)| Prize {
            place,
            cells: Side::BOTH.map(|side| field.footing(field.scenario().place(place).at, side)),
            garrison: None,
        };
        Self { prizes: field.scenario().prizes().map(prize).collect() }
    }

    pub(super) fn resume(field: &Field, side: Side, garrisons: &[Option<UnitId>]) -> Option<Self> {
        let (mut rush, units) = (Self::new(field), field.scenario().army(side).roster().len());
        rush.prizes.iter_mut().zip(garrisons).for_each(|(prize, garrison)| prize.garrison = *garrison);
        garrisons.iter().flatten().all(|unit| unit.index() < units).then_some(rush)
    }

    fn is_free(&self, unit: UnitId, block: &Block) -> bool {
        block.is_on_the_field() && self.prizes.iter().all(|prize| prize.garrison != Some(unit))
    }

    /// Leaves a unit on each objective that he holds and has troops by.
    fn garrison(&mut self, headquarters: &mut Headquarters<'_, '_>) {
        let (side, near) = (headquarters.side(), 2 * headquarters.field().foot_move());
        for nth in 0..self.prizes.len() {
            let (held, cell) = (headquarters.holders()[nth] == Some(side), self.prizes[nth].cells[side as usize]);
            self.prizes[nth].garrison.take_if(|unit| !held || !headquarters.own()[unit.index()].is_on_the_field());
            if !held || self.prizes[nth].garrison.is_some() {
                continue;
            }
            let by_it = (0..)
                .map(UnitId)
                .zip(headquarters.own())
                .filter(|(unit, it)| it.cell.distance(cell) <= near && self.is_free(*unit, it));
            let spared = by_it
                .min_by_key(|(_, it)| (it.status != Status::Spent, it.arm != Arm::Infantry, it.cell.distance(cell)));
            if let Some((garrison, _)) = spared {
                self.prizes[nth].garrison = Some(garrison);
                headquarters
                    .order(Order::new(Verb::Hold, Target::Place(self.prizes[nth].place)), |unit, _| unit == garrison);
            }
        }
    }
}

impl Leading for Rush {
    fn lead(&mut self, headquarters: &mut Headquarters<'_, '_>) -> Result<(), Error> {
        self.garrison(headquarters);
        let (field, side) = (headquarters.field(), headquarters.side());
        let wants_any = headquarters.holders().iter().any(|holder| *holder != Some(side));
        let is_on_course = |block: &Block, holders: &[Option<Side>]| {
            let bound_for =
                self.prizes.iter().zip(holders).find(|(prize, _)| block.order.target == Target::Place(prize.place));
            bound_for.is_some_and(|(_, holder)| {
                if wants_any {
                    *holder != Some(side) && block.order.verb == Verb::Attack
                } else {
                    block.order.verb == Verb::Hold
                }
            })
        };
        for unit in (0..).map(UnitId).take(headquarters.own().len()) {
            let block = &headquarters.own()[unit.index()];
            if !block.is_on_the_field() || is_on_course(block, headquarters.holders()) || !self.is_free(unit, block) {
                continue;
            }
            let (command, from): (CommandId, _) = (block.command, block.cell);
            let worth_it = self
                .prizes
                .iter()
                .zip(headquarters.holders())
                .filter(|(_, holder)| !wants_any || **holder != Some(side));
            let nearest = worth_it.min_by_key(|(prize, _)| {
                field.distance(from, prize.cells[side as usize], Pace::Full).unwrap_or(i32::MAX)
            });
            if let Some((prize, _)) = nearest {
                let order = Order::new(if wants_any { Verb::Attack } else { Verb::Hold }, Target::Place(prize.place));
                headquarters.order(order, |unit, block| block.command == command && self.is_free(unit, block));
            }
        }
        Ok(())
    }

    fn memory(&self) -> Memory {
        Memory(Remembered::Rush(self.prizes.iter().map(|prize| prize.garrison).collect()))
    }
}
