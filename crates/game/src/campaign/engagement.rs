//! Making the next battle: from an encounter on the map, or from the next link of a chain.

use galloper_model::{Arm, Arrival, Hour, PlaceKind, Point, Scenario, Side, Unit};
use galloper_scenarios::Situation;
use galloper_scenarios::campaign::{Link, Surroundings};
use galloper_scenarios::staging::{Host, Latecomers, Locality, Staging};
use serde::{Deserialize, Serialize};

use super::army::{Army, Posting};
use super::encounter::{Encounter, Entry, Occasion, Party};
use super::network::{Obstacle, TownId};
use super::preamble::how_it_came_about;
use super::scale::{Stand, scaled};
use super::terms::{Purpose, Terms};
use super::war::War;

/// A column that came by another road is on the field in this turn of the battle.
const BY_ANOTHER_ROAD: u16 = 2;
/// One that marches to the guns comes from this turn, once it rolls this or more.
const TO_THE_GUNS: (u16, u8) = (3, 4);
/// Of a column that is caught as it leaves, one unit in so many must turn and fight.
const A_REARGUARD: usize = 2;
/// Winning a battle on the map scores so much.
pub(super) const A_VICTORY: i32 = 1;
/// The general who allows for how the player has fought.
const REMEMBERS: &str = "thinker";

const WOODS: [PlaceKind; 4] = [PlaceKind::Wood, PlaceKind::Wood, PlaceKind::Wood, PlaceKind::Marsh];
const HILLS: [PlaceKind; 3] = [PlaceKind::Hill, PlaceKind::Hill, PlaceKind::Wood];
const FARMLAND: [PlaceKind; 4] = [PlaceKind::Field, PlaceKind::Field, PlaceKind::Hedge, PlaceKind::Wood];

/// What ties a battle's scenario to its campaign. Each pair is blue's, then red's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Engagement {
    /// What a battle honour calls it.
    pub place: String,
    pub attacker: Side,
    pub points: i32,
    /// For the battle's own dice.
    pub seed: u64,
    /// For each unit of the scenario's rosters, the units that it stands for. A wagon stands for none.
    pub stands: [Vec<Vec<usize>>; 2],
}

impl War {
    /// The battle that must be fought before anything else is done, if there is one.
    pub(super) fn next_battle(&self, terms: &Terms, seed: u64) -> Option<(Scenario, Engagement)> {
        let (mut scenario, engagement) = match self.common.encounters.first() {
            _ if self.common.ending.is_some() => return None,
            Some(encounter) => self.on_the_map(terms, encounter, seed),
            None => self.in_a_chain(terms, &terms.campaign.links[self.common.link(&terms.campaign)?], seed),
        };
        scenario.campaign = Some(terms.campaign.title.clone());
        scenario.general = Some(REMEMBERS.into());
        for side in Side::BOTH {
            scenario.army_mut(side).favours = self.common.reputations[side as usize].favours();
        }
        Some((scenario, engagement))
    }

    /// A debrief shows it, so it has too few bits for the campaign's own seed to be worked out from it.
    fn battle_seed(&self, seed: u64) -> u64 {
        let town = self.common.encounters.first().map_or(0, |it| it.town.0.into());
        Purpose::Battle.dice(seed, self.common.turn).of(town).seed() >> 32
    }

    /// A town's ground is the same each time that the same kind of battle is fought there.
    fn on_the_map(&self, terms: &Terms, encounter: &Encounter, seed: u64) -> (Scenario, Engagement) {
        let Encounter { town, attacker, from, occasion, .. } = *encounter;
        let parties = Side::BOTH.map(|side| {
            let of_the_side = || encounter.parties.iter().copied().filter(move |party| party.side == side);
            let first = of_the_side().filter(|party| party.entry == Entry::OnTheField);
            first.chain(of_the_side().filter(|party| party.entry != Entry::OnTheField)).collect::<Vec<Party>>()
        });
        let engaged = |party: &Party| {
            let is_caught = occasion == Occasion::Rearguard && party.side != attacker;
            self.army(party.side).units_of(party.nth).into_iter().step_by(if is_caught { A_REARGUARD } else { 1 })
        };
        // Those who are on the field together are scaled as one force, and each late column by itself.
        let units = parties.each_ref().map(|parties| {
            let forces = parties.chunk_by(|_, next| next.entry == Entry::OnTheField);
            forces.map(|force| force.iter().flat_map(engaged).collect()).collect()
        });
        let stands = scaled(terms, &self.armies, units);
        let hosts = Side::BOTH.map(|side| self.host(terms, encounter, &parties[side as usize], &stands[side as usize]));

        let defender = attacker.other();
        let way_back = match occasion {
            Occasion::Meeting => self.army(defender).columns[parties[defender as usize][0].nth].came_from,
            _ => self.board(terms).line_of_retreat(defender, town, |it| it == from).unwrap_or(town),
        };
        let river = match terms.network.obstacle(from, town) {
            Some(Obstacle::River(nth)) => Some(terms.campaign.rivers[nth].name.as_str()),
            _ => None,
        };
        let scenery: &[PlaceKind] = match terms.network.at(town).ground {
            Surroundings::Woods => &WOODS,
            Surroundings::Hills => &HILLS,
            _ if occasion == Occasion::Pass => &HILLS,
            _ => &FARMLAND,
        };
        let behind = Side::BOTH.map(|side| terms.town(if side == attacker { from } else { way_back }));
        let locality = Locality { town: terms.town(town), river, scenery, behind };

        let size = stands[0].len().max(stands[1].len());
        let staging =
            staging(terms, situation(occasion), attacker, size, Purpose::Ground.dice(seed, town.0.into()).seed());
        let mut scenario = staging.between(hosts, Some(&locality));
        scenario.title = self.title(terms, encounter);
        scenario.briefing = how_it_came_about(terms, encounter, &locality);
        let engagement = Engagement {
            place: locality.town.into(),
            attacker,
            points: A_VICTORY,
            seed: self.battle_seed(seed),
            stands: matched(&scenario, &stands),
        };
        (self.with_notes(scenario, &engagement, &staging), engagement)
    }

    fn with_notes(&self, mut scenario: Scenario, engagement: &Engagement, staging: &Staging) -> Scenario {
        for note in self.notes(&scenario, &engagement.stands).into_iter().chain(staging.improvisation()) {
            scenario.briefing += &format!(" {note}");
        }
        scenario
    }

    fn host(&self, terms: &Terms, encounter: &Encounter, parties: &[Party], stands: &[Stand]) -> Host {
        let side = parties[0].side;
        let army = self.army(side);
        let units = |party: &Party| -> Vec<Unit> {
            let own =
                stands.iter().filter(|stand| army.regiments[stand.regiments[0]].posting == Posting::Column(party.nth));
            own.map(|stand| stand.unit.clone()).collect()
        };
        let commander = |party: &Party| army.columns[party.nth].commander.in_command(self.common.turn);
        let latecomers = |party: &Party| {
            let (from, turn, roll) = match party.entry {
                Entry::OnTheField => return None,
                Entry::ByAnotherRoad(from) => (from, BY_ANOTHER_ROAD, None),
                Entry::ToTheGuns(from) => (from, TO_THE_GUNS.0, Some(TO_THE_GUNS.1)),
            };
            let mut arrives = Arrival::default();
            arrives.turn = Some(Hour::Turn(turn));
            arrives.roll = roll;
            Some(Latecomers {
                name: terms.column(side, party.nth).into(),
                commander: commander(party),
                units: Some(units(party)).filter(|units| !units.is_empty())?,
                from: terms.town(from).into(),
                bearing: bearing(terms, encounter, from),
                arrives,
            })
        };
        Host {
            name: terms.campaign.army(side),
            commander: commander(&parties[0]),
            units: parties.iter().filter(|party| party.entry == Entry::OnTheField).flat_map(units).collect(),
            latecomers: parties.iter().filter_map(latecomers).collect(),
        }
    }

    fn in_a_chain(&self, terms: &Terms, link: &Link, seed: u64) -> (Scenario, Engagement) {
        let ground = Purpose::Ground.dice(seed, self.common.turn).seed();
        let staging = staging(terms, &link.situation, link.attacker, terms.settings.units, ground);
        let units = Side::BOTH.map(|side| vec![detailed(terms, side, self.army(side), &staging.called_for(side))]);
        let stands = scaled(terms, &self.armies, units);
        let hosts = Side::BOTH.map(|side| Host {
            name: terms.campaign.army(side),
            commander: self.army(side).headquarters().commander.in_command(self.common.turn),
            units: stands[side as usize].iter().map(|stand| stand.unit.clone()).collect(),
            latecomers: Vec::new(),
        });
        let mut scenario = staging.between(hosts, None);
        scenario.briefing = format!("{} {}", terms.campaign.fill(&link.story), scenario.briefing).trim().into();
        let place = scenario.landmarks().next().map_or(&link.title, |(_, place)| &place.name).clone();
        let engagement = Engagement {
            place,
            attacker: link.attacker,
            points: link.points.into(),
            seed: self.battle_seed(seed),
            stands: matched(&scenario, &stands),
        };
        (self.with_notes(scenario, &engagement, &staging), engagement)
    }
}

fn situation(occasion: Occasion) -> &'static str {
    match occasion {
        Occasion::Meeting => "meeting-engagement",
        Occasion::Rearguard => "rearguard",
        Occasion::River => "river-crossing",
        Occasion::Pass => "holding-a-pass",
        Occasion::Heights => "the-heights",
        Occasion::Fortress => "the-outwork",
        Occasion::OpenField => "pitched-battle",
    }
}

fn staging(terms: &Terms, situation: &str, attacker: Side, units: usize, seed: u64) -> Staging {
    let situation = Situation::named(situation).expect("the library has every situation that a campaign names");
    Staging::new(terms.campaign.request(situation, units, terms.collection.as_ref(), seed), attacker)
}

/// Which way a town lies from a battle's table, where the attacker has come on by his own edge.
fn bearing(terms: &Terms, encounter: &Encounter, town: TownId) -> Point {
    let at = |town: TownId| terms.campaign.towns[town.index()].at;
    let between = |from: Point, to: Point| Point::new(to.x - from.x, to.y - from.y);
    let (advance, way) = (between(at(encounter.from), at(encounter.town)), between(at(encounter.town), at(town)));
    let length = at(encounter.from).distance(at(encounter.town)).max(1);
    let ahead = (advance.x * way.x + advance.y * way.y) / length;
    let right = (advance.x * way.y - advance.y * way.x) / length;
    if encounter.attacker == Side::Blue { Point::new(right, -ahead) } else { Point::new(-right, ahead) }
}

/// The units of a chain's army that are sent to a battle. They are as like those that it calls for as may be, and
/// fewer in proportion to the army's losses.
fn detailed(terms: &Terms, side: Side, army: &Army, called_for: &[&Unit]) -> Vec<usize> {
    let mut left: Vec<usize> = (0..army.regiments.len()).filter(|nth| !army.regiments[*nth].is_lost()).collect();
    let count = (called_for.len() * left.len()).div_ceil(terms.first_strength(side)).min(called_for.len());
    let pick = |wanted: &&Unit| {
        let fitness = |place: &usize| {
            let regiment = &army.regiments[left[*place]];
            (regiment.unit.kind != wanted.kind, regiment.unit.arm != wanted.arm, regiment.is_mauled)
        };
        (0..left.len()).min_by_key(fitness).map(|place| left.remove(place))
    };
    called_for.iter().take(count).filter_map(pick).collect()
}

fn matched(scenario: &Scenario, stands: &[Vec<Stand>; 2]) -> [Vec<Vec<usize>>; 2] {
    Side::BOTH.map(|side| {
        let behind = |unit: &Unit| {
            let stand =
                stands[side as usize].iter().find(|stand| stand.unit.name == unit.name && unit.arm != Arm::Train);
            stand.map(|stand| stand.regiments.clone()).unwrap_or_default()
        };
        scenario.army(side).roster().into_iter().map(behind).collect()
    })
}
