//! The library of situations, and the making of a battle from one.
//!
//! `situation` is the file. `ground` lays it out, `levy` raises the troops, `army` deals them into commands, and
//! `names` gives everything its name. `staging` makes the same battle for the armies of a campaign.

mod army;
mod ground;
mod levy;
mod lots;
mod names;
mod request;
mod situation;
pub mod staging;

use galloper_model::{Hour, PlaceKind, Scenario, Side, Tabletop, TroopType, Unit};

use army::Muster;
use ground::Ground;
use levy::{Levy, Recruit};
pub(crate) use lots::Lots;
use names::Names;
pub(crate) use names::Theatre;
pub use request::Request;
use situation::Troops;
pub use situation::{Situation, situations};

/// The longer side of every map, in its own units.
const WIDTH: i32 = 1200;
/// So many foot moves go across the table, or along it.
const MOVES_ACROSS: i32 = 11;
const MOVES_ALONG: i32 = 15;
/// With no more units than this, many commands are pairs. A pair that broke on losing one would let luck outweigh numbers.
const SKIRMISH: usize = 8;
const MORE_THAN_HALF: i64 = 51;
/// For every so many points of tilt in his favour, the side that is short of time has a turn more.
const TILT_TO_A_TURN: i32 = 25;
const MOST_TURNS_ADDED: i32 = 2;

/// What a battle needs that the player's collection doesn't have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Lack {
    #[error("it needs a {0}, and your collection has none to spare")]
    Terrain(PlaceKind),
    #[error("it needs wagons, and your collection has none")]
    Wagons,
    #[error("your collection has no troops of this period for one of the armies")]
    Troops,
}

impl Request {
    /// The same request always gives the same battle.
    pub fn scenario(&self) -> Result<Scenario, Lack> {
        self.staged(Names::new(self.period, self.lots("names")), &self.situation.scenery, None)
    }

    /// Each side's name, and all the units that it could call on.
    pub(crate) fn whole_armies(&self) -> Result<[(String, Vec<Unit>); 2], Lack> {
        let names = Names::new(self.period, self.lots("names"));
        let levies = self.levies()?;
        Ok(Side::BOTH.map(|side| {
            let types = &levies[side as usize].types;
            let unit = |(nth, kind): (usize, &&TroopType)| {
                let number = types[..=nth].iter().filter(|it| it.id == kind.id).count();
                Unit::of_type(names.unit(side, &kind.name, number), kind)
            };
            (names.army(side).into(), types.iter().enumerate().map(unit).collect())
        }))
    }

    /// With the troops that are `brought`, or else with new ones.
    fn staged(
        &self,
        mut names: Names,
        scenery: &[PlaceKind],
        brought: Option<[Vec<Recruit<'_>>; 2]>,
    ) -> Result<Scenario, Lack> {
        let situation = self.situation;
        let table = self.table();
        let size = [WIDTH, (WIDTH * i32::from(table.size[1]) / i32::from(table.size[0])).max(WIDTH / 4)];
        let terrain = self.collection.as_ref().and_then(|it| it.terrain);
        let ground = Ground::lay_out(situation, scenery, size, terrain, self.lots("ground"), &mut names)
            .map_err(Lack::Terrain)?;

        let levies = self.levies()?;
        let recruits = brought.unwrap_or_else(|| levy::raise(&levies, self.whole_tilt()));
        let missions = Side::BOTH.into_iter().flat_map(|side| &situation.role(side).missions);
        let named: Vec<&str> = missions.flat_map(|it| &it.tasks).filter_map(|task| task.command.as_deref()).collect();
        let armies = Side::BOTH.map(|side| {
            let muster = Muster {
                side,
                role: situation.role(side),
                warfare: self.warfare(),
                ground: &ground,
                names: &names,
                named: &named,
            };
            muster.army(&recruits[side as usize], levies[side as usize].escorted)
        });

        let title = names.fill(self.lots("title").one_of(&situation.called).as_str());
        let foot_move =
            if situation.lengthwise { (size[0] / MOVES_ALONG).min(size[1] / 4) } else { size[1] / MOVES_ACROSS };
        let mut scenario = Scenario::new(title, situation.turns, size, foot_move, armies);
        scenario.summary.clone_from(&situation.summary);
        scenario.briefing = names.fill(&situation.briefing);
        scenario.general = Some("thinker".into());
        scenario.period = self.period;
        scenario.own_period.clone_from(&self.own_period);
        scenario.table = Some(table);
        scenario.base = base(&scenario);
        scenario.places = ground.places;
        scenario.objectives = ground.objectives;
        if self.units <= SKIRMISH {
            scenario.field.set("morale", "breaking_point", MORE_THAN_HALF);
        }
        self.set_the_clock(&mut scenario);
        hold_nothing_else(&mut scenario);
        Ok(scenario)
    }

    fn whole_tilt(&self) -> i32 {
        self.situation.tilt(self.units) + self.tilt
    }

    fn lots(&self, part: &str) -> Lots {
        Lots::new(self.seed, self.situation.id, part)
    }

    /// With its longer side as its width.
    fn table(&self) -> Tabletop {
        let table = self.table.or(self.collection.as_ref().and_then(|it| it.table)).unwrap_or(Tabletop::USUAL);
        Tabletop { size: [table.size[0].max(table.size[1]), table.size[0].min(table.size[1])], ..table }
    }

    fn levies(&self) -> Result<[Levy<'_>; 2], Lack> {
        let owned = self.collection.as_ref().and_then(|it| it.armies(self.warfare(), self.period));
        let levies = Side::BOTH.map(|side| {
            let owned = owned.as_ref().map(|owned| &owned[side as usize]);
            Levy::new(self.warfare(), self.situation.role(side), self.units, owned, self.lots(&side.to_string()))
        });
        for (side, levy) in Side::BOTH.into_iter().zip(&levies) {
            if levy.is_empty() {
                return Err(Lack::Troops);
            } else if levy.escorted == 0 && self.situation.role(side).has(Troops::Convoy) {
                return Err(Lack::Wagons);
            }
        }
        Ok(levies)
    }

    /// Every deadline moves with nightfall.
    fn set_the_clock(&self, scenario: &mut Scenario) {
        let tilt = self.whole_tilt();
        let favour = self.situation.hurried.map_or(0, |side| if side == Side::Blue { tilt } else { -tilt });
        let added = (favour / TILT_TO_A_TURN).clamp(-MOST_TURNS_ADDED, MOST_TURNS_ADDED) as i16;
        scenario.turns = scenario.turns.saturating_add_signed(added);
        scenario.dusk = self.situation.dusk.map(|early| scenario.turns - early);
        let missions = scenario.blue.missions.iter_mut().chain(&mut scenario.red.missions);
        for task in missions.flat_map(|mission| &mut mission.tasks) {
            if let Some(Hour::Turn(turn)) = &mut task.by {
                *turn = turn.saturating_add_signed(added);
            }
        }
    }
}

/// A small army has larger units, so that it still makes a line.
fn base(scenario: &Scenario) -> Option<[i32; 2]> {
    let units = scenario.blue.roster().len().max(scenario.red.roster().len());
    let front = (units <= 16).then_some(scenario.foot_move)?;
    Some([front, front / 2])
}

/// The objectives are the places that some task turns on. One that the situation gives to nobody starts so.
fn hold_nothing_else(scenario: &mut Scenario) {
    let given = scenario.objectives.len();
    scenario.fill_in();
    scenario.objectives[given..].iter_mut().for_each(|objective| objective.held_by = None);
}
