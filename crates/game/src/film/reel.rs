//! Records one turn whole, and then makes a frame of it from what one side could see.
//!
//! Sight is judged three times: as the turn begins, as its fighting does, and as it ends. An enemy's move is shown
//! only if he was in sight both before and after it, so a track never leads to or from a hidden unit.

use galloper_field::{Battle, Block, Cell, Event, Fate, Motive, Packet, Piece, Sighting, Status, Strike, Witness};
use galloper_model::{CommandId, PlaceId, Side, UnitId};

use super::{Deed, Ending, Formation, Frame, Glossary, Pose, Standing, Trace};

/// A last-seen mark stays on the map for so many turns.
const MARK_TURNS: u16 = 3;

pub(crate) struct Reel<'f> {
    before: Battle<'f>,
    acts: Vec<Act>,
    /// The units that their enemy could see as the fighting began.
    seen: Vec<Piece>,
    rides: Vec<(Side, CommandId, Packet, Fate)>,
    taken: Vec<(PlaceId, Side)>,
}

/// One thing that happened.
#[derive(Clone)]
pub(super) struct Act {
    pub deed: Deed,
    pub side: Side,
    pub by: Option<Piece>,
    pub against: Option<Piece>,
    pub cells: Vec<Cell>,
    pub hits: i32,
}

/// A turn as it looked to one side, or to nobody in particular.
pub(super) struct Take<'a> {
    pub before: &'a Battle<'a>,
    pub after: &'a Battle<'a>,
    pub glossary: &'a Glossary<'a>,
    pub eye: Option<Side>,
    /// Those that could be seen.
    pub acts: Vec<Act>,
    pub rides: &'a [(Side, CommandId, Packet, Fate)],
    pub taken: &'a [(PlaceId, Side)],
}

impl Witness for Reel<'_> {
    fn see(&mut self, event: Event<'_>) {
        let act = |deed, piece: Piece, cells: &[Cell]| Act {
            deed,
            side: piece.side,
            by: Some(piece),
            against: None,
            cells: cells.into(),
            hits: 0,
        };
        self.acts.push(match event {
            Event::Moved { piece, path, why: Motive::DrivenBack } => act(Deed::Retreat, piece, path),
            Event::Moved { piece, path, why: Motive::Evading | Motive::Baggage(_) } => {
                act(Deed::Withdrawal, piece, path)
            }
            Event::Moved { piece, path, .. } => act(Deed::March, piece, path),
            Event::Fired { piece, at, from, to, hits } => {
                Act { against: Some(at), hits, ..act(Deed::Fire, piece, &[from, to]) }
            }
            Event::Fought { attacker, defender, from, to, hits } => {
                Act { against: Some(defender), hits: hits[0], ..act(Deed::Melee, attacker, &[from, to]) }
            }
            Event::Hit(piece) => act(Deed::Hit, piece, &[]),
            Event::Destroyed { piece, at } => act(Deed::Loss, piece, &[at]),
            Event::Rallied(piece) => act(Deed::Rally, piece, &[]),
            Event::Struck { strike, by, at } => {
                let deed = if strike == Strike::Smoke { Deed::Smoke } else { Deed::Shelling };
                Act { deed, side: by, by: None, against: None, cells: vec![at], hits: 0 }
            }
            Event::Seen(piece) => return self.seen.push(piece),
            Event::Ridden { side, to, packet, fate } => return self.rides.push((side, to, packet.clone(), fate)),
            Event::Taken { place, by } => return self.taken.push((place, by)),
            _ => return,
        });
    }
}

impl<'f> Reel<'f> {
    /// It must be begun before the turn's orders are given, to see which are new.
    pub(crate) fn new(battle: &Battle<'f>) -> Self {
        Self { before: battle.clone(), acts: Vec::new(), seen: Vec::new(), rides: Vec::new(), taken: Vec::new() }
    }

    /// `after` is the battle once the turn is played. With no `eye` there is no fog.
    pub(crate) fn develop(&self, after: &Battle<'f>, glossary: &Glossary<'_>, eye: Option<Side>) -> Frame {
        let acts = self.acts.iter().filter_map(|act| self.as_seen(act, after, eye)).collect();
        let take = Take { before: &self.before, after, glossary, eye, acts, rides: &self.rides, taken: &self.taken };
        let own = take
            .sides()
            .flat_map(|side| (0..).map(move |unit| Piece { side, unit: UnitId(unit) }).take(after.blocks(side).len()));
        let theirs = eye.into_iter().flat_map(|eye| after.sightings(eye).map(move |it| (eye.other(), it)));
        let units = own.filter_map(|piece| take.own(piece)).chain(theirs.filter_map(|(side, it)| take.enemy(side, it)));
        let trace = |act: &Act| Trace {
            deed: act.deed,
            side: act.side,
            unit: act.by.map(|piece| piece.unit),
            path: act.cells.iter().map(|cell| after.field().point(*cell)).collect(),
        };
        let baggage =
            take.sides().flat_map(|side| after.baggage(side).map(move |cell| (side, after.field().point(cell))));
        Frame {
            turn: after.turn(),
            units: units.collect(),
            traces: take
                .acts
                .iter()
                .filter(|act| !(act.deed == Deed::Retreat && act.cells.is_empty()))
                .map(trace)
                .chain(take.couriers())
                .collect(),
            flags: take.flags(),
            arrows: take.arrows(),
            baggage: baggage.collect(),
            holders: after.holders().to_vec(),
            account: take.account(),
        }
    }

    /// Fire from out of sight is seen only where it falls.
    fn as_seen(&self, act: &Act, after: &Battle<'_>, eye: Option<Side>) -> Option<Act> {
        let Some(piece) = act.by.filter(|piece| eye == Some(piece.side.other())) else { return Some(act.clone()) };
        let (first, midway, last) = (in_sight(&self.before, piece), self.seen.contains(&piece), in_sight(after, piece));
        let seen = match act.deed {
            Deed::March | Deed::Withdrawal => first.is_some() && midway,
            // He is seen to give way, but not where he goes.
            Deed::Retreat if midway && last.is_none() => return Some(Act { cells: Vec::new(), ..*act }),
            Deed::Retreat | Deed::Rally => midway && last.is_some(),
            Deed::Fire if midway || last.is_some_and(|it| it.cell == act.cells[0]) => true,
            Deed::Fire => return Some(Act { by: None, cells: act.cells[1..].into(), ..*act }),
            _ => midway,
        };
        seen.then(|| act.clone())
    }
}

/// What its enemy knows of a unit, if he can see it.
pub(super) fn in_sight(battle: &Battle<'_>, piece: Piece) -> Option<Sighting> {
    battle.sighting(piece).filter(|it| it.plain.is_some())
}

impl Take<'_> {
    /// Those whose orders and reasons may be shown.
    pub(super) fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        let eye = self.eye;
        Side::BOTH.into_iter().filter(move |side| eye.is_none_or(|eye| eye == *side))
    }

    pub(super) fn acts(&self, deed: Deed) -> impl Iterator<Item = &Act> {
        self.acts.iter().filter(move |act| act.deed == deed)
    }

    fn own(&self, piece: Piece) -> Option<Standing> {
        let [was, block] = [self.before, self.after].map(|battle| &battle.blocks(piece.side)[piece.unit.index()]);
        (block.status != Status::Waiting && was.status != Status::Destroyed).then(|| Standing {
            command: Some(block.command),
            began: was.is_on_the_field().then(|| self.pose(was)),
            doing: self.doing(piece, block),
            ..self.plain(piece, block)
        })
    }

    fn enemy(&self, side: Side, sighting: Sighting) -> Option<Standing> {
        let piece = Piece { side, unit: sighting.unit };
        let [was, block] = [self.before, self.after].map(|battle| &battle.blocks(side)[piece.unit.index()]);
        let began = in_sight(self.before, piece).map(|_| self.pose(was));
        if began.is_some() && was.status == Status::Destroyed {
            return None;
        } else if sighting.plain.is_some() {
            return Some(Standing { began, doing: self.seen_doing(piece, block), ..self.plain(piece, block) });
        }
        let (at, facing) = (self.after.field().point(sighting.cell), if side == Side::Blue { 0 } else { 4 });
        (self.after.turn() <= sighting.turn.saturating_add(MARK_TURNS)).then(|| Standing {
            side,
            unit: piece.unit,
            command: None,
            name: format!("Enemy {}", sighting.arm),
            arm: sighting.arm,
            began,
            pose: Pose { at, facing, spent: false, formation: Formation::Line },
            ending: Ending::OutOfSight,
            doing: match sighting.turn {
                0 => "It was last seen here before the battle.".into(),
                turn => format!("It was last seen here on turn {turn}."),
            },
        })
    }

    /// What anyone who can see a unit knows of it.
    fn plain(&self, piece: Piece, block: &Block) -> Standing {
        Standing {
            side: piece.side,
            unit: piece.unit,
            command: None,
            name: self.glossary.unit(piece).into(),
            arm: block.arm,
            began: None,
            pose: self.pose(block),
            ending: if block.status == Status::Destroyed { Ending::Destroyed } else { Ending::Stands },
            doing: String::new(),
        }
    }

    fn pose(&self, block: &Block) -> Pose {
        let formation = match () {
            () if block.is_in_column() => Formation::Column,
            () if block.is_dug_in() => Formation::DugIn,
            () => Formation::Line,
        };
        let (at, spent) = (self.after.field().point(block.cell), block.status != Status::Fresh);
        Pose { at, facing: block.facing.0, spent, formation }
    }
}
