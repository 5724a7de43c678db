//! Blinds, and the other places where his troops may be hidden. Nothing about any of them depends on a secret.

use std::collections::BTreeMap;

use galloper_model::{CommandId, Pace, PlaceId, Point, Role, Sector, Target, Troop, UnitId, Verb};
use serde::{Deserialize, Serialize};

use crate::setup::Terms;
use crate::sighting::Telling;
use crate::state::{Posting, Whereabouts};
use crate::umpire::Umpire;
use crate::words::{counted, half_moves, letter, listed, manner};
use crate::{Detail, Dispatch, Tone};

/// Sectors are his own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Hide {
    Lead(Sector),
    Rear(Sector),
    /// The ground behind his line, where a reserve waits in a game without blinds.
    DeadGround(Sector),
    Cover(PlaceId),
}

/// A hide that has not yet been spotted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hiding {
    pub hide: Hide,
    pub at: Point,
    /// The last turn in which it was reported to see the player's troops.
    pub sighted_on: u16,
}

impl Hide {
    /// A blind's number: 1 to 3 for the lead ones and 4 to 6 for the rear ones, from the player's left.
    pub(crate) fn number(self) -> Option<u8> {
        match self {
            Self::Lead(sector) => Some(1 + sector.facing() as u8),
            Self::Rear(sector) => Some(4 + sector.facing() as u8),
            _ => None,
        }
    }

    pub(crate) fn sector(self) -> Option<Sector> {
        match self {
            Self::Lead(sector) | Self::Rear(sector) | Self::DeadGround(sector) => Some(sector),
            Self::Cover(_) => None,
        }
    }

    pub(crate) fn name(self, terms: &Terms) -> String {
        match self {
            Self::DeadGround(sector) => format!("the ground behind his line opposite your {}", sector.facing()),
            Self::Cover(place) => terms.scenario.place(place).name.clone(),
            blind => format!("blind {}", blind.number().unwrap_or_default()),
        }
    }
}

impl Umpire<'_> {
    /// Lays out every hide that he could use, whether he does or not, and puts his newly deployed troops in them.
    pub(crate) fn conceal(&mut self) {
        let (terms, habits) = (self.terms, self.terms.habits());
        let (scenario, his, blinds) = (&terms.scenario, terms.his(), terms.settings.blinds);
        let line = |sector, half_moves| scenario.ahead(his, scenario.post(his, sector), half_moves);
        let lead = if habits.may_advance { 2 } else { 0 };
        let sectors = || Sector::ALL.into_iter().rev();
        let mut hides = Vec::new();
        if blinds {
            hides.extend(sectors().map(|sector| (Hide::Lead(sector), line(sector, lead))));
            hides.extend(sectors().map(|sector| (Hide::Rear(sector), line(sector, lead - 2))));
        } else if habits.hides_reserve {
            hides.extend(sectors().map(|sector| (Hide::DeadGround(sector), line(sector, -2))));
        }
        let cover = scenario.hiding_places(his).filter(|_| habits.lays_ambushes);
        hides.extend(cover.map(|place| (Hide::Cover(place), scenario.place(place).at)));

        let whereabouts = |troop: &Troop| match troop.role {
            Role::OffTable | Role::Reinforcement => Whereabouts::Away,
            Role::Ambush => (hides.iter().find(|(hide, at)| hide.sector().is_none() && *at == troop.at))
                .map_or(Whereabouts::Seen, |(cover, _)| Whereabouts::Hidden(*cover)),
            _ if blinds => Whereabouts::Hidden(Hide::Rear(troop.sector)),
            Role::Reserve if habits.hides_reserve => Whereabouts::Hidden(Hide::DeadGround(troop.sector)),
            _ => Whereabouts::Seen,
        };
        let posting = |troop| Posting { whereabouts: whereabouts(troop), disclosed: false, stage: None };
        self.sealed.postings = self.sealed.force.troops.iter().map(posting).collect();
        self.known.hides = hides.into_iter().map(|(hide, at)| Hiding { hide, at, sighted_on: 0 }).collect();
        self.known.march = habits.may_advance.then_some(Pace::Full);
    }

    /// Tells the player how to set out his side of the table.
    pub(crate) fn set_out(&mut self) {
        let terms = self.terms;
        let blinds = self.known.hides.iter().filter_map(|it| Some((it.hide.number()?, it.at)));
        let blinds: Vec<_> =
            blinds.map(|(number, at)| Detail::new(&format!("Blind {number}"), terms.spot(at))).collect();
        if !blinds.is_empty() {
            let text = "Put down six numbered cards, each about a command wide. Any of them may hide troops, or none.";
            self.tell(Dispatch::new(Tone::Place, "His blinds", text).with(blinds));
        }
        for command in self.known.command_ids() {
            let seen =
                self.units_where(|troop, whereabouts| troop.command == command && whereabouts == Whereabouts::Seen);
            self.put_down(command, &seen, None);
            self.observe(command, Telling::Silent);
        }
        let unseen: Vec<String> =
            (self.known.hides.iter().filter(|it| it.hide.number().is_none())).map(|it| it.hide.name(terms)).collect();
        if !unseen.is_empty() {
            let text = format!("He may have troops in {}. Report it when you can see in.", listed(unseen));
            self.tell(Dispatch::new(Tone::News, "Out of sight", text));
        }
        self.to_put_back("Take his side off the table.".into());
    }

    /// Moves hidden troops to where their orders take them, and brings into view any that have nowhere to hide.
    /// They cross one boundary between sectors if they have `a_turn` to do it in.
    pub(crate) fn settle(&mut self, a_turn: bool) {
        let mut emerging = BTreeMap::<Option<Hide>, Vec<UnitId>>::new();
        for index in 0..self.sealed.postings.len() {
            let troop = self.sealed.force.troops[index];
            match self.sealed.postings[index].whereabouts {
                Whereabouts::Away if !troop.role.is_waiting() => emerging.entry(None).or_default().push(troop.unit),
                Whereabouts::Hidden(from) => {
                    let next = self.next_hide(&troop, from, a_turn);
                    match self.known.hides.iter().find(|standing| Some(standing.hide) == next) {
                        Some(standing) => {
                            self.sealed.postings[index].whereabouts = Whereabouts::Hidden(standing.hide);
                            self.sealed.force.troops[index].at = standing.at;
                        }
                        // Before the battle, troops that are ordered out of hiding wait for its first turn.
                        None if self.known.turn == 0 => {}
                        None => emerging.entry(Some(from)).or_default().push(troop.unit),
                    }
                }
                _ => {}
            }
        }
        for (from, units) in emerging {
            let whence = match from {
                Some(hide) if hide.number().is_some() => format!("beside {}, which stays", hide.name(self.terms)),
                Some(hide) => format!("in {}, where they were hidden", hide.name(self.terms)),
                None => {
                    format!("at his table edge, {}, where they arrive", self.terms.opposite(self.position_of(units[0])))
                }
            };
            self.bring_into_view(&units, &whence, Telling::Silent);
        }
    }

    /// Troops ordered forward belong under a lead blind, and those that hold or wait under a rear one.
    fn next_hide(&self, troop: &Troop, from: Hide, a_turn: bool) -> Option<Hide> {
        let here = match from {
            Hide::Lead(sector) | Hide::Rear(sector) => sector,
            _ => return (troop.order.verb == Verb::Reserve && troop.order.target == Target::Here).then_some(from),
        };
        let (forward, target) = (self.sealed.force.goes_forward(&troop.order), troop.order.target);
        let sector = if a_turn { here.towards(troop.sector) } else { here };
        let lead = match target {
            Target::Baseline => return None,
            _ if self.terms.habits().may_advance => forward && !matches!(target, Target::Line(_)),
            // Blinds that stand still are his two lines, and can't hide an advance beyond them.
            Target::Line(_) => sector == troop.sector,
            Target::Behind(_) => false,
            Target::Here => !matches!(troop.role, Role::Reserve | Role::SecondLine),
            _ => return None,
        };
        let hide = if lead { Hide::Lead(sector) } else { Hide::Rear(sector) };
        // Troops that only wait to cross stay where they are.
        Some(if sector == here && here != troop.sector && !self.terms.habits().may_advance { from } else { hide })
    }

    /// The lead blinds advance together, at one pace.
    pub(crate) fn move_blinds(&mut self) {
        let (terms, march) = (self.terms, self.known.march);
        let (scenario, his) = (&terms.scenario, terms.his());
        let mut moved = Vec::new();
        for (hiding, pace) in self.known.hides.iter_mut().filter_map(|hiding| Some((hiding, march?))) {
            if let Hide::Lead(sector) = hiding.hide {
                let limit = scenario.depth_of(his, scenario.front(his.other(), sector.facing())) - scenario.foot_move;
                let next = scenario.ahead(his, hiding.at, half_moves(pace));
                hiding.at = if scenario.depth_of(his, next) <= limit { next } else { hiding.at };
                moved.extend(hiding.hide.number());
            }
        }
        match march.filter(|_| !moved.is_empty()) {
            Some(pace) => {
                let which = format!("{} {}", if moved.len() == 1 { "blind" } else { "blinds" }, listed(moved));
                let text = format!("Move {which} straight ahead, {}. Any others stay put.", terms.pace(pace));
                let spotting = format!(
                    "A blind halts when you spot it: by your own rules, or else within {} in the open and {} in cover.",
                    terms.moves(4),
                    terms.moves(1)
                );
                let details = manner(pace).map(|text| Detail::new("How", text)).into_iter();
                let tone = if self.known.turn == 1 { Tone::New } else { Tone::Routine };
                self.tell(
                    Dispatch::new(tone, "His blinds", text)
                        .with(details)
                        .with([Detail::new("On meeting you", spotting)]),
                );
                self.to_put_back(format!("Move {which} back."));
            }
            None if self.known.hides.iter().any(|it| it.hide.number().is_some()) => {
                self.tell(Dispatch::new(Tone::Routine, "His blinds", "They stay put."));
            }
            None => {}
        }
    }

    /// Has the player put down some hidden units, command by command, in the place that `whence` describes.
    pub(crate) fn bring_into_view(&mut self, units: &[UnitId], whence: &str, telling: Telling) {
        for (_, posting) in self.postings().filter(|(troop, _)| units.contains(&troop.unit)) {
            posting.whereabouts = Whereabouts::Seen;
        }
        for command in self.known.command_ids() {
            let own = self.units_where(|troop, _| troop.command == command && units.contains(&troop.unit));
            if !own.is_empty() {
                self.put_down(command, &own, Some(whence));
                self.to_put_back(format!("Take {} off the table.", self.terms.unit_names(&own)));
                self.observe(command, telling);
            }
        }
    }

    /// With no `whence`, each group of units is given its own spot.
    fn put_down(&mut self, command: CommandId, units: &[UnitId], whence: Option<&str>) {
        let mut groups = BTreeMap::<(bool, Option<Point>), Vec<Troop>>::new();
        for troop in self.sealed.force.troops.iter().filter(|troop| units.contains(&troop.unit)) {
            groups.entry((troop.role == Role::Screen, whence.is_none().then_some(troop.at))).or_default().push(*troop);
        }
        for ((screen, _), troops) in groups {
            let place = whence.map_or_else(|| self.terms.spot(troops[0].at), String::from);
            let manner = if screen { " Spread them out in front, as a screen." } else { "" };
            let text = format!("Put down {} {place}.{manner}", counted(troops.len(), "unit"));
            let roll = self.terms.muster_roll(&troops.iter().map(|troop| troop.unit).collect::<Vec<_>>());
            let unmoved = troops.iter().all(|troop| troop.order.target == Target::Here);
            let dug = self.sealed.diggings.as_ref().filter(|_| unmoved).map(|works| Detail::new("Dug in", works));
            let dispatch = Dispatch::new(Tone::Place, self.known.name(command), text).marked(&letter(command));
            self.reveal(dispatch.with(roll).with(dug));
        }
    }

    fn position_of(&self, unit: UnitId) -> Point {
        self.sealed.force.troops.iter().find(|troop| troop.unit == unit).map_or(Point::new(0, 0), |troop| troop.at)
    }
}
