//! Where columns meet: who attacks, who else marches to the guns, and where the beaten go.

use std::cmp::Ordering;

use galloper_model::Side;
use galloper_scenarios::campaign::Surroundings;
use serde::{Deserialize, Serialize};

use super::board::{Board, MarchOrder, Marcher};
use super::network::{Obstacle, TownId};

/// At these odds there is no battle, and the weaker side is brushed aside.
const OVERWHELMING: i32 = 3;
/// Troops who come late count for so much, in per cent.
const LATE: i32 = 80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Encounter {
    pub town: TownId,
    pub occasion: Occasion,
    pub attacker: Side,
    /// The town that his strongest column came from.
    pub from: TownId,
    pub parties: Vec<Party>,
}

/// How a battle has come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Occasion {
    /// Both sides have only just arrived.
    Meeting,
    /// The defenders were caught as they left.
    Rearguard,
    River,
    Pass,
    Heights,
    Fortress,
    OpenField,
}

/// One column's part in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Party {
    pub side: Side,
    pub nth: usize,
    pub entry: Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Entry {
    OnTheField,
    /// It has marched on the same town from this other one.
    ByAnotherRoad(TownId),
    /// It is at this town, a march away, and goes back there afterwards.
    ToTheGuns(TownId),
}

impl Party {
    pub(super) fn is_present(&self) -> bool {
        !matches!(self.entry, Entry::ToTheGuns(_))
    }

    pub(super) fn is(&self, column: &Marcher) -> bool {
        (self.side, self.nth) == (column.side, column.nth)
    }
}

impl Board<'_> {
    /// Every town that has both sides in it, once they have marched. No column is in two of them.
    pub(super) fn encounters(&self) -> Vec<Encounter> {
        let mut encounters = Vec::<Encounter>::new();
        for column in self.columns.iter().filter(|it| it.side == Side::Blue && self.has(Side::Red, it.at)) {
            if encounters.iter().all(|encounter| encounter.town != column.at) {
                encounters.push(self.encounter(column.at));
            }
        }
        for column in
            self.columns.iter().filter(|it| it.order != MarchOrder::Screen && !self.has(it.side.other(), it.at))
        {
            let is_heard = |it: &&mut Encounter| {
                it.occasion != Occasion::Rearguard && self.network.marches(it.town, column.at) == 1
            };
            if let Some(encounter) = encounters.iter_mut().find(is_heard) {
                encounter.parties.push(Party {
                    side: column.side,
                    nth: column.nth,
                    entry: Entry::ToTheGuns(column.at),
                });
            }
        }
        encounters
    }

    /// Whoever was there first defends. If they came together, it is whoever holds the town, or else the weaker.
    fn encounter(&self, town: TownId) -> Encounter {
        let there = |side: Side| self.columns.iter().filter(move |it| it.at == town && it.side == side);
        let [blue, red] = Side::BOTH.map(|side| there(side).map(|column| column.marched).min());
        let stronger =
            if self.strength(Side::Blue, town) >= self.strength(Side::Red, town) { Side::Blue } else { Side::Red };
        let attacker = match blue.cmp(&red) {
            Ordering::Greater => Side::Blue,
            Ordering::Less => Side::Red,
            Ordering::Equal => self.holders[town.index()].map_or(stronger, Side::other),
        };
        let road =
            |side: Side| there(side).max_by_key(|column| column.strength).map_or(town, |column| column.came_from);
        let from = road(attacker);
        let occasion = match (self.network.obstacle(from, town), self.network.at(town).ground) {
            _ if there(attacker.other()).all(|column| column.is_caught) => Occasion::Rearguard,
            _ if blue == red => Occasion::Meeting,
            (Some(Obstacle::Pass), _) => Occasion::Pass,
            (Some(Obstacle::River(_)), _) => Occasion::River,
            (_, Surroundings::Hills) => Occasion::Heights,
            (_, Surroundings::Fortress) => Occasion::Fortress,
            _ => Occasion::OpenField,
        };
        let party = |column: &Marcher| {
            let is_arriving = column.side == attacker || occasion == Occasion::Meeting;
            let is_apart = is_arriving && column.came_from != road(column.side);
            let entry = if is_apart { Entry::ByAnotherRoad(column.came_from) } else { Entry::OnTheField };
            Party { side: column.side, nth: column.nth, entry }
        };
        Encounter {
            town,
            occasion,
            attacker,
            from,
            parties: Side::BOTH.into_iter().flat_map(there).map(party).collect(),
        }
    }

    /// What a side brings to an encounter.
    pub(super) fn weight(&self, encounter: &Encounter, side: Side) -> i32 {
        let weight = |party: &Party| {
            let strength = self.columns.iter().find(|column| party.is(column)).map_or(0, |column| column.strength);
            if party.is_present() { strength } else { strength * LATE / 100 }
        };
        encounter.parties.iter().filter(|party| party.side == side).map(weight).sum()
    }

    /// The side that is too weak to make a fight of it.
    pub(super) fn overwhelmed(&self, encounter: &Encounter) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| OVERWHELMING * self.weight(encounter, *side) <= self.weight(encounter, side.other()))
    }

    /// A side's columns leave the town, and stand wherever they come to. Attackers go back the way that they came.
    /// It gives the columns that have nowhere to go.
    pub(super) fn fall_back(&mut self, encounter: &Encounter, side: Side) -> Vec<usize> {
        let Encounter { town, attacker, from, .. } = *encounter;
        let mut cut_off = Vec::new();
        if self.has(side.other(), town) {
            let way_out = self.line_of_retreat(side, town, |it| side != attacker && it == from);
            let way_out = way_out.or_else(|| self.line_of_retreat(side, town, |_| false));
            for nth in 0..self.columns.len() {
                let column = self.columns[nth];
                if (column.side, column.at) != (side, town) {
                    continue;
                }
                let is_open = side == attacker && column.came_from != town && !self.has(side.other(), column.came_from);
                match if is_open { Some(column.came_from) } else { way_out } {
                    Some(to) => self.columns[nth].go(to),
                    None => cut_off.push(column.nth),
                }
                if column.order != MarchOrder::Screen {
                    self.columns[nth].order = MarchOrder::Stand;
                }
            }
        }
        self.columns.retain(|column| column.side != side || !cut_off.contains(&column.nth));
        self.occupy();
        cut_off
    }
}

impl Encounter {
    /// Who must leave the town. A drawn battle leaves it to the defender, and a rearguard goes even if it has won.
    pub(super) fn retiring(&self, winner: Option<Side>) -> Side {
        if self.occasion == Occasion::Rearguard {
            self.attacker.other()
        } else {
            winner.map_or(self.attacker, Side::other)
        }
    }
}
