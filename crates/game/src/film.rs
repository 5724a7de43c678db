//! A battle as it is watched, with no fog: the field at the end of each turn, and what happened in it.

use galloper_field::{Event, Field, Motive, Outcome, Status, Strike};
use galloper_model::{Arm, Point, Side};
use galloper_tables::Error;

use crate::Contest;
use crate::words::{capitalised, listed};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Film {
    /// The first is the deployment.
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    pub turn: u16,
    pub units: Vec<Standing>,
    pub traces: Vec<Trace>,
    pub baggage: Vec<(Side, Point)>,
    pub holders: Vec<Option<Side>>,
    /// What changed hands and who was lost, in words.
    pub account: Vec<String>,
}

/// One unit on the field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    pub side: Side,
    pub name: String,
    pub arm: Arm,
    pub at: Point,
    /// In eighths of a turn, clockwise from facing red's edge.
    pub facing: u8,
    pub spent: bool,
}

/// The mark that something left on the map during a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    pub deed: Deed,
    pub side: Side,
    pub path: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    March,
    Retreat,
    Fire,
    Melee,
    Loss,
    Shelling,
    Smoke,
}

impl Film {
    /// Watches a battle to its end.
    pub fn of(field: &Field, mut contest: Contest<'_>) -> Result<Self, Error> {
        let mut frames = vec![Frame::default().closed(field, &contest)];
        loop {
            if let Some(outcome) = contest.battle().outcome() {
                return Ok(Self { frames, outcome });
            }
            let (mut frame, mut lost) = (Frame::default(), Vec::new());
            contest.play_turn(&mut |event: Event<'_>| {
                frame.traces.extend(trace(field, event));
                match event {
                    Event::Destroyed { piece, .. } => lost.push(piece),
                    Event::Taken { place, by } => {
                        let scenario = field.scenario();
                        frame.account.push(format!(
                            "{} falls to {}.",
                            capitalised(&scenario.place(place).name),
                            scenario.army(by).name
                        ));
                    }
                    _ => {}
                }
            })?;
            for side in Side::BOTH {
                let (army, roster) = (field.scenario().army(side), field.scenario().army(side).roster());
                let names: Vec<_> = lost
                    .iter()
                    .filter(|piece| piece.side == side)
                    .map(|piece| &roster[piece.unit.index()].name)
                    .collect();
                frame.account.extend((!names.is_empty()).then(|| format!("Lost to {}: {}.", army.name, listed(names))));
            }
            frames.push(frame.closed(field, &contest));
        }
    }
}

impl Frame {
    /// With the field as it now stands.
    fn closed(mut self, field: &Field, contest: &Contest<'_>) -> Self {
        let battle = contest.battle();
        for side in Side::BOTH {
            let blocks = battle
                .blocks(side)
                .iter()
                .zip(field.scenario().army(side).roster())
                .filter(|(block, _)| block.is_on_the_field());
            self.units.extend(blocks.map(|(block, unit)| Standing {
                side,
                name: unit.name.clone(),
                arm: block.arm,
                at: field.point(block.cell),
                facing: block.facing.0,
                spent: block.status == Status::Spent,
            }));
            self.baggage.extend(battle.baggage(side).map(|cell| (side, field.point(cell))));
        }
        Self { turn: battle.turn(), holders: battle.holders().to_vec(), ..self }
    }
}

fn trace(field: &Field, event: Event<'_>) -> Option<Trace> {
    let (deed, side, cells) = match event {
        Event::Moved { piece, path, why: Motive::Order { .. } | Motive::Reflex } => {
            (Deed::March, piece.side, path.to_vec())
        }
        Event::Moved { piece, path, .. } => (Deed::Retreat, piece.side, path.to_vec()),
        Event::Fired { piece, from, to, .. } => (Deed::Fire, piece.side, vec![from, to]),
        Event::Fought { attacker, from, to, .. } => (Deed::Melee, attacker.side, vec![from, to]),
        Event::Destroyed { piece, at } => (Deed::Loss, piece.side, vec![at]),
        Event::Struck { strike, by, at } => {
            (if strike == Strike::Smoke { Deed::Smoke } else { Deed::Shelling }, by, vec![at])
        }
        _ => return None,
    };
    Some(Trace { deed, side, path: cells.into_iter().map(|cell| field.point(cell)).collect() })
}
