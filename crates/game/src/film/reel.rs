//! Records one turn whole, and then makes a frame of it from what one side could see.
//!
//! Sight is judged three times: as the turn begins, as its fighting does, and as it ends. An enemy's move is shown
//! only if he was in sight both before and after it, so a track never leads to or from a hidden unit.

use galloper_field::{Battle, Cell, Event, Fate, Motive, Packet, Piece, Sighting, Strike};
use galloper_model::{CommandId, PlaceId, Point, Side};

use super::take::Take;
use super::{Deed, Frame, Glossary, News, Phase};

pub(crate) struct Reel<'f> {
    before: Battle<'f>,
    acts: Vec<Act>,
    /// Where each of blue's units and of red's last stopped, if it has moved in this turn.
    halts: [Vec<Option<Point>>; 2],
    /// The moves are over, and the fighting has begun.
    is_fighting: bool,
    /// The units that their enemy could see as it began.
    seen: Vec<Piece>,
    pub(super) rides: Vec<(Side, CommandId, Packet, Fate)>,
    pub(super) taken: Vec<(PlaceId, Side)>,
    /// Each pursuer who cut down his quarry.
    pub(super) caught: Vec<(Piece, Piece)>,
    /// What each command did whose nerve changed, as it follows the command's name.
    pub(super) nerves: Vec<(Side, CommandId, &'static str)>,
    /// News from off the field, and whether the other side may know it.
    pub(super) tidings: Vec<(News, bool)>,
}

/// One thing that happened.
#[derive(Clone)]
pub(super) struct Act {
    pub deed: Deed,
    pub side: Side,
    pub by: Option<Piece>,
    pub against: Option<Piece>,
    pub path: Vec<Point>,
    pub hits: i32,
}

impl Reel<'_> {
    pub(crate) fn see(&mut self, event: Event<'_>) {
        let field = self.before.field();
        let act =
            |deed, piece: Piece, path| Act { deed, side: piece.side, by: Some(piece), against: None, path, hits: 0 };
        self.is_fighting |=
            matches!(event, Event::Seen(_) | Event::Struck { .. } | Event::Fired { .. } | Event::Fought { .. });
        let act = match event {
            Event::Moved { piece, path, why } => {
                act(self.deed_of(why), piece, path.iter().map(|it| field.point(*it)).collect())
            }
            Event::Shifted { piece, from, to } => return self.trim_the_move(piece, from, to),
            Event::Fired { piece, at, from, to, hits } => Act {
                against: Some(at),
                hits,
                ..act(Deed::Fire, piece, vec![self.post(piece, from), self.post(at, to)])
            },
            Event::Fought { attacker, defender, from, to, hits } => {
                let path = vec![self.post(attacker, from), self.post(defender, to)];
                Act { against: Some(defender), hits: hits[0], ..act(Deed::Melee, attacker, path) }
            }
            Event::Hit(piece) => act(Deed::Hit, piece, Vec::new()),
            Event::Routed(piece) => act(Deed::Rout, piece, Vec::new()),
            Event::Destroyed { piece, at } => act(Deed::Loss, piece, vec![self.post(piece, at)]),
            Event::Rallied(piece) => act(Deed::Rally, piece, Vec::new()),
            Event::Struck { strike, by, at } => {
                let deed = if strike == Strike::Smoke { Deed::Smoke } else { Deed::Shelling };
                Act { deed, side: by, by: None, against: None, path: vec![field.point(at)], hits: 0 }
            }
            Event::Seen(piece) => return self.seen.push(piece),
            Event::Ridden { side, to, packet, fate } => return self.rides.push((side, to, packet.clone(), fate)),
            Event::Taken { place, by } => return self.taken.push((place, by)),
            Event::Caught { pursuer, quarry } => return self.caught.push((pursuer, quarry)),
            Event::Wavered(side, command) => return self.nerves.push((side, command, "began to waver")),
            Event::Steadied(side, command) => return self.nerves.push((side, command, "took heart again")),
            Event::Broke(side, command) => return self.nerves.push((side, command, "broke")),
            _ => return,
        };
        // A rout is told as it begins, and then as a move.
        self.acts.pop_if(|last| (last.deed, last.by) == (act.deed, act.by) && act.deed == Deed::Rout);
        self.acts.push(act);
    }
}

impl<'f> Reel<'f> {
    /// It must be begun before the turn's orders are given, to see which are new.
    pub(crate) fn new(battle: &Battle<'f>) -> Self {
        Self {
            before: battle.clone(),
            acts: Vec::new(),
            halts: Side::BOTH.map(|side| vec![None; battle.blocks(side).len()]),
            is_fighting: false,
            seen: Vec::new(),
            rides: Vec::new(),
            taken: Vec::new(),
            caught: Vec::new(),
            nerves: Vec::new(),
            tidings: Vec::new(),
        }
    }

    /// Adds news of a side that the field itself doesn't tell.
    pub(crate) fn hear(&mut self, side: Side, text: String, is_public: bool) {
        self.tidings.push((News { phase: Phase::Orders, side, text, important: true }, is_public));
    }

    fn deed_of(&self, why: Motive) -> Deed {
        match (why, self.is_fighting) {
            (Motive::Charge, _) => Deed::Charge,
            (Motive::Pursuit, _) => Deed::Pursuit,
            (Motive::Rout, true) => Deed::Rout,
            (_, true) => Deed::Retreat,
            (Motive::Evading | Motive::Baggage(_) | Motive::Rout, _) => Deed::Withdrawal,
            _ => Deed::March,
        }
    }

    /// Gives the last move its exact ends. One that goes straight needs nothing between them.
    fn trim_the_move(&mut self, piece: Piece, from: Point, to: Point) {
        self.halts[piece.side as usize][piece.unit.index()] = Some(to);
        let cell = self.before.field().cell_size();
        let Some(Act { path, .. }) = self.acts.last_mut() else { return };
        let is_a_bend = |point: &Point| 4 * (from.distance(*point) + point.distance(to) - from.distance(to)) > 3 * cell;
        let between = path.iter().copied().skip(1).take(path.len().saturating_sub(2));
        let bends = between.clone().any(|point| is_a_bend(&point));
        *path = [from].into_iter().chain(between.filter(|_| bends)).chain([to]).collect();
    }

    /// Where a unit that is in a cell stands.
    fn post(&self, piece: Piece, cell: Cell) -> Point {
        let field = self.before.field();
        let was = &self.before.blocks(piece.side)[piece.unit.index()];
        let unmoved = if was.is_on_the_field() { field.position(was) } else { field.point(cell) };
        self.halts[piece.side as usize][piece.unit.index()].unwrap_or(unmoved)
    }

    /// `after` is the battle once the turn is played. With no `eye` there is no fog. `last` is the frame that the same
    /// eye had of the turn before.
    pub(crate) fn develop(
        &self,
        after: &Battle<'f>,
        glossary: &Glossary<'_>,
        eye: Option<Side>,
        last: Option<&Frame>,
    ) -> Frame {
        let acts = self.acts.iter().filter_map(|act| self.as_seen(act, after, eye)).collect();
        Take { before: &self.before, after, glossary, eye, acts, reel: self }.frame(last)
    }

    /// Whether an eye could see a unit as the fighting began.
    pub(super) fn shows(&self, piece: Piece, eye: Option<Side>) -> bool {
        eye != Some(piece.side.other()) || self.seen.contains(&piece)
    }

    /// Fire from out of sight is seen only where it falls.
    fn as_seen(&self, act: &Act, after: &Battle<'_>, eye: Option<Side>) -> Option<Act> {
        let Some(piece) = act.by.filter(|piece| eye == Some(piece.side.other())) else { return Some(act.clone()) };
        let first = in_sight(&self.before, piece).is_some();
        let midway = self.seen.contains(&piece);
        let last = in_sight(after, piece).is_some();
        let seen = match act.deed {
            Deed::March | Deed::Withdrawal | Deed::Charge => first && midway,
            // He is seen to give way, but not where he goes.
            Deed::Retreat | Deed::Rout if midway && !last => return Some(Act { path: Vec::new(), ..*act }),
            Deed::Retreat | Deed::Rout | Deed::Pursuit | Deed::Rally => midway && last,
            Deed::Fire
                if midway
                    || last && after.field().position(&after.blocks(piece.side)[piece.unit.index()]) == act.path[0] =>
            {
                true
            }
            Deed::Fire => return Some(Act { by: None, path: act.path[1..].into(), ..*act }),
            _ => midway,
        };
        seen.then(|| act.clone())
    }
}

/// What its enemy knows of a unit, if he can see it.
pub(super) fn in_sight(battle: &Battle<'_>, piece: Piece) -> Option<Sighting> {
    battle.sighting(piece).filter(|it| it.plain.is_some())
}
