//! A battle as it is watched, with no fog: the field at the end of each turn, and what happened in it.

use galloper_field::{Battle, Block, Event, Field, Motive, Outcome, Status, Strike};
use galloper_model::{Arm, CommandId, Point, Scenario, Side, Target, Verb};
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
    /// The orders that were new in it, in words.
    pub orders: Vec<(Side, String)>,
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
        let mut frames = vec![Frame::default().closed(field, &contest, None)];
        loop {
            if let Some(outcome) = contest.battle().outcome() {
                return Ok(Self { frames, outcome });
            }
            let (mut frame, mut lost, before) = (Frame::default(), Vec::new(), contest.battle().clone());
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
                frame.account.extend((!names.is_empty()).then(|| format!("Lost by {}: {}.", army.name, listed(names))));
            }
            frames.push(frame.closed(field, &contest, Some(&before)));
        }
    }
}

impl Frame {
    /// With the field as it now stands, and the orders that are not as they were `before`.
    fn closed(mut self, field: &Field, contest: &Contest<'_>, before: Option<&Battle<'_>>) -> Self {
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
            let (mut given, commands) = (Vec::new(), &contest.commands[side as usize]);
            for (index, block) in battle.blocks(side).iter().enumerate().filter(|(_, block)| block.is_on_the_field()) {
                let is_new = before.is_none_or(|before| before.blocks(side)[index].order != block.order);
                let order = in_words(field.scenario(), commands, block);
                given.extend((is_new && !given.contains(&order)).then_some(order));
            }
            self.orders.extend(given.into_iter().map(|order| (side, order)));
            self.baggage.extend(battle.baggage(side).map(|cell| (side, field.point(cell))));
        }
        Self { turn: battle.turn(), holders: battle.holders().to_vec(), ..self }
    }
}

/// "Left wing: attack the mill."
fn in_words(scenario: &Scenario, commands: &[String], block: &Block) -> String {
    let name = |command: CommandId| commands[command.index()].trim_start_matches("his ");
    let whither = match block.order.target {
        Target::Here => "where it stands".into(),
        Target::Line(sector) => format!("on its own {sector}"),
        Target::Opposite(sector) => format!("the enemy's {}", sector.facing()),
        Target::Behind(_) => "behind the line".into(),
        Target::Baseline => "to its own edge".into(),
        Target::Command(other) => name(other).into(),
        places => listed(places.places().map(|place| &scenario.place(place).name)),
    };
    let towards =
        block.order.target.places().next().is_some() && !matches!(block.order.verb, Verb::Attack | Verb::Hold);
    format!(
        "{}: {}{} {whither}.",
        capitalised(name(block.command)),
        block.order.verb,
        if towards { " towards" } else { "" }
    )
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
