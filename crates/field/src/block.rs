//! One unit on the field.

use galloper_model::{Arm, CommandId, Order, Side, UnitId, Verb};

use crate::{Cell, Facing};

/// A unit of either army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub unit: UnitId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Off the field, until it is given an order.
    Waiting,
    Fresh,
    Spent,
    Destroyed,
}

/// A unit's place among those that share its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// The share that the order commits.
    Front,
    Guns,
    /// Behind the front, to take the place of any there that are spent.
    Support,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Block {
    pub cell: Cell,
    pub facing: Facing,
    pub arm: Arm,
    pub command: CommandId,
    pub status: Status,
    /// The order that it was given.
    pub order: Order,
    /// What its moves are measured to. In support, it is that of the command supported.
    pub objective: Cell,
    /// What befell it in the last fighting.
    pub lately: Lately,
    /// The order that it acts on, which in support is that of the command supported.
    pub(crate) acting: Order,
    pub(crate) rank: Rank,
    /// Where it stands when its party has formed on the objective.
    pub(crate) slot: Cell,
    /// How far it marches in a turn, in paces: no further than the slowest of its party, until it charges.
    pub(crate) stride: i32,
    pub(crate) quality: i8,
    /// How many turns it has stood still.
    pub(crate) still: u8,
    pub(crate) dug_in: bool,
    pub(crate) in_column: bool,
    /// It means to fight whoever it touches.
    pub(crate) attacking: bool,
    /// Something to do at its next move only, about the nearest enemy.
    pub(crate) reflex: Option<Verb>,
    /// The enemy can see it now.
    pub(crate) seen: bool,
    /// Where the enemy last saw it, and in which turn.
    pub(crate) last_seen: Option<(Cell, u16)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lately {
    pub attacked: bool,
    /// It was in a melee, on either end.
    pub fought: bool,
    pub fired: bool,
    pub under_fire: bool,
    /// Or destroyed.
    pub driven_back: bool,
}

impl Piece {
    pub(crate) fn new(side: Side, index: usize) -> Self {
        Self { side, unit: UnitId(index as u16) }
    }
}

impl Block {
    pub fn is_on_the_field(&self) -> bool {
        matches!(self.status, Status::Fresh | Status::Spent)
    }

    pub(crate) fn is_guns(&self) -> bool {
        self.arm.branch() == Arm::Artillery
    }
}
