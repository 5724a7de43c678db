//! Blinds, and the other places where his troops may be hidden. Nothing about any of them depends on a secret.

use std::collections::BTreeMap;

use galloper_model::{Pace, PlaceId, Point, Role, Sector, Target, Troop, UnitId, Verb};
use serde::{Deserialize, Serialize};

use crate::sighting::Telling;
use crate::state::{Posting, Whereabouts};
use crate::terms::Terms;
use crate::umpire::Umpire;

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

    /// Where to put down whatever it hid.
    pub(crate) fn in_its_place(self, terms: &Terms) -> String {
        let name = self.name(terms);
        if self.number().is_some() { format!("where {name} stood") } else { format!("in {name}") }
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
        let posting = |troop| Posting { whereabouts: whereabouts(troop), disclosed: false, stage: None, joins: None };
        self.sealed.postings = self.sealed.force.troops.iter().map(posting).collect();
        self.known.hides = hides.into_iter().map(|(hide, at)| Hiding { hide, at, sighted_on: 0 }).collect();
        self.known.march = habits.may_advance.then_some(Pace::Full);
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
                            if standing.hide.sector() == Some(troop.sector) {
                                self.sealed.join(index);
                            }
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
                    let entry = self.sealed.force.troop(units[0]).map(|troop| self.terms.opposite(troop.at));
                    format!("at his table edge, {}, where they arrive", entry.unwrap_or_default())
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
}
