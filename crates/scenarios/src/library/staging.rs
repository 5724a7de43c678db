//! A situation's battle, for armies that a campaign has brought to it.

use galloper_model::{Arm, Arrival, Command, Commander, Place, PlaceKind, Point, Scenario, Side, Stance, Unit};

use super::levy::Recruit;
use super::names::Names;
use super::{Lack, Request, base};
use crate::Collection;

/// A player with no wagons is asked to find so many.
const IMPROVISED_WAGONS: usize = 2;

/// A situation, with each side given its part.
pub struct Staging {
    /// Its blue is the situation's, whichever side that is.
    request: Request,
    /// Blue has the part that the situation gives to red.
    is_turned: bool,
    /// The battle that the library would have made.
    usual: Scenario,
    /// What the player doesn't own, and the battle can't do without.
    improvised: Vec<String>,
}

/// One army, as it comes to the battle.
pub struct Host {
    pub name: String,
    pub commander: Commander,
    /// At least one. Their names are all different.
    pub units: Vec<Unit>,
    pub latecomers: Vec<Latecomers>,
}

/// A column that comes on by a road of its own.
pub struct Latecomers {
    pub name: String,
    pub commander: Commander,
    pub units: Vec<Unit>,
    /// The town that it comes from.
    pub from: String,
    /// Which way that lies from the middle of the table: across, and towards blue's edge.
    pub bearing: Point,
    pub arrives: Arrival,
}

/// Where on a campaign's map a battle is.
pub struct Locality<'a> {
    pub town: &'a str,
    pub river: Option<&'a str>,
    /// If empty, the situation's own.
    pub scenery: &'a [PlaceKind],
    /// The town that lies behind blue, and the one behind red.
    pub behind: [&'a str; 2],
}

impl Staging {
    /// Where only one of the situation's armies is on the offensive, the `attacker` has its part.
    pub fn new(mut request: Request, attacker: Side) -> Self {
        let stance = |side| request.situation.stance(side);
        let is_turned = stance(attacker) == Stance::Defensive && stance(attacker.other()) == Stance::Offensive;
        let heading = Collection::heading(request.warfare(), request.period);
        let mut collection = request.collection.take().unwrap_or_default();
        if let Some(armies) = collection.periods.get_mut(&heading).filter(|_| is_turned) {
            std::mem::swap(&mut armies.blue, &mut armies.red);
        }
        let mut improvised = Vec::new();
        loop {
            request.collection = Some(collection.clone());
            match request.scenario() {
                Ok(usual) => return Self { request, is_turned, usual, improvised },
                Err(Lack::Terrain(kind)) => {
                    collection.terrain.iter_mut().filter_map(|it| it.pieces(kind)).for_each(|pieces| *pieces += 1);
                    improvised.push(format!("a {kind}"));
                }
                Err(Lack::Wagons) => {
                    collection
                        .periods
                        .entry(heading.clone())
                        .or_default()
                        .blue
                        .insert("convoy".into(), IMPROVISED_WAGONS);
                    improvised.push("some wagons".into());
                }
                Err(Lack::Troops) => collection.periods.clear(),
            }
        }
    }

    /// The fighting units that the library would have given a side.
    pub fn called_for(&self, side: Side) -> Vec<&Unit> {
        self.usual.army(self.part(side)).roster().into_iter().filter(|unit| unit.arm != Arm::Train).collect()
    }

    /// The battle between blue's host and red's.
    pub fn between(&self, hosts: [Host; 2], locality: Option<&Locality<'_>>) -> Scenario {
        let request = &self.request;
        let mut names = Names::new(request.period, request.lots("names"));
        let mut scenery = request.situation.scenery.as_slice();
        if let Some(locality) = locality {
            names.set_at(locality.town, locality.river);
            scenery = if locality.scenery.is_empty() { scenery } else { locality.scenery };
        }
        let recruits = Side::BOTH.map(|part| {
            let host = &hosts[self.part(part) as usize];
            names.call_the_army(part, &host.name);
            let units = host.units.iter();
            units
                .map(|unit| Recruit {
                    kind: request.warfare().type_of(unit),
                    quality: unit.quality,
                    veteran: Some(unit),
                })
                .collect()
        });
        let mut scenario = request.staged(names, scenery, Some(recruits)).expect("whatever it lacked is improvised");
        if self.is_turned {
            turn_about(&mut scenario);
        }
        if let Some(locality) = locality {
            name_the_roads(&mut scenario, locality);
        }
        for (side, host) in Side::BOTH.into_iter().zip(hosts) {
            scenario.army_mut(side).commander = host.commander;
            host.latecomers.into_iter().for_each(|column| bring_on(&mut scenario, side, column));
        }
        scenario.base = base(&scenario);
        scenario
    }

    /// What to tell a player who must find something that isn't in their collection.
    pub fn improvisation(&self) -> Option<String> {
        (!self.improvised.is_empty())
            .then(|| format!("At the table you must improvise {}.", self.improvised.join(" and ")))
    }

    /// The situation's army whose part a side has. It also gives the side that has a part.
    fn part(&self, side: Side) -> Side {
        if self.is_turned { side.other() } else { side }
    }
}

/// The armies change colours, and the table is turned round so that each is still at its own edge.
fn turn_about(scenario: &mut Scenario) {
    let Scenario { size: [width, depth], blue, red, places, objectives, .. } = scenario;
    std::mem::swap(blue, red);
    let starts = blue.commands.iter_mut().chain(&mut red.commands).map(|command| &mut command.at);
    let ground = places.iter_mut().flat_map(|it| it.path.iter_mut().chain(&mut it.outline).chain([&mut it.at]));
    for point in starts.chain(ground) {
        *point = Point::new(*width - point.x, *depth - point.y);
    }
    objectives.iter_mut().for_each(|objective| objective.held_by = objective.held_by.map(Side::other));
}

fn name_the_roads(scenario: &mut Scenario, locality: &Locality<'_>) {
    let depth = scenario.size[1];
    for edge in scenario.places.iter_mut().filter(|place| place.kind == PlaceKind::Edge) {
        let side = if 2 * edge.at.y > depth { Side::Blue } else { Side::Red };
        edge.name = road_to(locality.behind[side as usize]);
    }
}

fn road_to(town: &str) -> String {
    format!("the {town} road")
}

fn bring_on(scenario: &mut Scenario, side: Side, column: Latecomers) {
    let name = road_to(&column.from);
    let known = scenario.places.iter().position(|place| place.name == name);
    let road = known.unwrap_or(scenario.places.len());
    if known.is_none() {
        let edge = way_on(scenario.size, column.bearing).called(&format!("road-{road}"), &name);
        scenario.places.push(edge);
    }
    let Place { id, at, .. } = scenario.places[road].clone();
    let commands = &mut scenario.army_mut(side).commands;
    let mut command = Command::new(format!("column-{}", commands.len()), column.name, at, column.units);
    command.commander = column.commander;
    command.arrives = Some(column.arrives);
    command.from = vec![id];
    commands.push(command);
}

/// The stretch of the table's edge that lies on a bearing. On a flank it keeps clear of the middle, where a river may be.
fn way_on([width, depth]: [i32; 2], Point { x, y }: Point) -> Place {
    let (at, size) = match y.abs() >= x.abs() {
        true => ([width / 2 + x * width / 3 / y.abs().max(1), if y > 0 { depth } else { 0 }], [width / 5, 1]),
        false => ([if x > 0 { width } else { 0 }, if y > 0 { depth * 4 / 5 } else { depth / 4 }], [1, depth / 5]),
    };
    let mut edge = Place::new(PlaceKind::Edge, at.into());
    edge.size = Some(size);
    edge
}
