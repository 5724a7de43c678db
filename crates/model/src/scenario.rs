//! A scenario: ground, two armies, objectives and a length.

use std::collections::BTreeMap;

use galloper_shipped::SCENARIOS;
use galloper_source::{Faults, Findings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;

use crate::{Arm, Army, Clock, Command, Period, Place, PlaceId, Sector, Side, Tabletop, Warfare, check};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub title: String,
    /// One sentence, for choosing it by.
    #[serde(default)]
    pub summary: String,
    /// What both sides know.
    #[serde(default)]
    pub briefing: String,
    /// The title of the campaign whose battle it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    /// The general that it was written for.
    pub general: Option<String>,
    pub turns: u16,
    /// If nightfall is uncertain, the first turn after which it may come.
    pub dusk: Option<u16>,
    /// For a refight whose arrivals and deadlines go by the time of day.
    pub clock: Option<Clock>,
    /// Both deployments are known to history, so blinds are off unless the player wants them.
    #[serde(default)]
    pub historical: bool,
    /// At the table, each page teaches the player the next thing about the app.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guided: bool,
    /// Which troop types its units are.
    #[serde(default)]
    pub period: Period,
    /// A whole period of the player's own, which takes the place of that one.
    pub own_period: Option<Warfare>,
    /// Width and depth of the map, in its own units.
    pub size: [i32; 2],
    /// The real table that the map stands for.
    pub table: Option<Tabletop>,
    /// How far troops on foot march in a turn, in the same units.
    pub foot_move: i32,
    /// A unit's front and depth, in the same units. If left out, they are in proportion to the map and the armies.
    pub base: Option<[i32; 2]>,
    #[serde(default)]
    pub places: Vec<Place>,
    /// The places whose holders are kept track of. An army with no mission scores by them.
    #[serde(default)]
    pub objectives: Vec<Objective>,
    /// What the commands' options depend on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<String, Condition>,
    /// Any of the field's numbers that are to be otherwise in this battle.
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    pub field: Overrides,
    pub blue: Army,
    pub red: Army,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Objective {
    pub place: String,
    #[serde(default)]
    pub worth: Worth,
    /// Who holds it at the start.
    pub held_by: Option<Side>,
}

impl Objective {
    /// A major one.
    pub fn new(place: String, held_by: Option<Side>) -> Self {
        Self { place, worth: Worth::Major, held_by }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Worth {
    Minor,
    #[default]
    Major,
}

impl Worth {
    /// House rule: a major objective counts two points, and a minor one counts one.
    pub fn points(self) -> i32 {
        match self {
            Self::Major => 2,
            Self::Minor => 1,
        }
    }
}

/// Whole numbers, under the same keys as in the field's own file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Overrides(BTreeMap<String, Override>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number")]
enum Override {
    Number(i64),
    Table(Overrides),
}

impl Overrides {
    /// Each with its whole name, such as `melee.need`.
    pub fn numbers(&self) -> Vec<(String, i64)> {
        let named = self.0.iter().flat_map(|(key, value)| match value {
            Override::Number(number) => vec![(key.clone(), *number)],
            Override::Table(table) => {
                table.numbers().into_iter().map(|(rest, number)| (format!("{key}.{rest}"), number)).collect()
            }
        });
        named.collect()
    }

    /// Overrides one number of a section.
    pub fn set(&mut self, section: &str, name: &str, number: i64) {
        let numbers = self.0.entry(section.into()).or_insert(Override::Table(Self::default()));
        if let Override::Table(numbers) = numbers {
            numbers.0.insert(name.into(), Override::Number(number));
        }
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Something that may come true of the army whose options name it.
///
/// The player ticks it on the turn board, unless it can be read from what is already reported there: then
/// it holds when any one of `lost`, `won`, `hurt` and `engaged` does. When Galloper does the fighting, it also
/// measures `flanked`, `contested` and `horse_on`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Condition {
    pub text: String,
    /// The enemy holds one of these objectives.
    #[serde(default)]
    pub lost: Vec<String>,
    /// The army holds one of these objectives.
    #[serde(default)]
    pub won: Vec<String>,
    /// One of these commands is worn, or worse.
    #[serde(default)]
    pub hurt: Vec<String>,
    /// One of these commands is in contact.
    #[serde(default)]
    pub engaged: Vec<String>,
    /// One of these commands has an enemy on its flank or rear, and no friend near.
    #[serde(default)]
    pub flanked: Vec<String>,
    /// The enemy is within two moves of one of these objectives.
    #[serde(default)]
    pub contested: Vec<String>,
    /// Enemy horse are in this sector of the army's, within four moves of its troops.
    pub horse_on: Option<Sector>,
}

impl Condition {
    pub fn is_ticked_by_hand(&self) -> bool {
        [&self.lost, &self.won, &self.hurt, &self.engaged].iter().all(|names| names.is_empty())
    }
}

impl Scenario {
    /// The longest game, in turns.
    pub const TURN_LIMIT: u16 = 500;

    /// On bare ground, with no objectives yet.
    pub fn new(title: impl Into<String>, turns: u16, size: [i32; 2], foot_move: i32, [blue, red]: [Army; 2]) -> Self {
        Self {
            title: title.into(),
            summary: String::new(),
            briefing: String::new(),
            campaign: None,
            general: None,
            turns,
            dusk: None,
            clock: None,
            historical: false,
            guided: false,
            period: Period::default(),
            own_period: None,
            base: None,
            size,
            table: None,
            foot_move,
            places: Vec::new(),
            objectives: Vec::new(),
            conditions: BTreeMap::new(),
            field: Overrides::default(),
            blue,
            red,
        }
    }

    /// Reads and checks the text of a scenario file.
    pub fn read(text: &str) -> Result<Self, Faults> {
        Self::read_checking(text, check::scenario)
    }

    /// The same for one that is still being drawn, and may have no objective yet.
    pub fn read_unfinished(text: &str) -> Result<Self, Faults> {
        Self::read_checking(text, check::unfinished)
    }

    /// Reads one, with a further check that is made only if it has passed those.
    pub fn read_and(text: &str, check: impl FnOnce(&Self, &mut Findings)) -> Result<Self, Faults> {
        Self::read_checking(text, |scenario, findings| {
            check::scenario(scenario, findings);
            if findings.count() == 0 {
                check(scenario, findings);
            }
        })
    }

    /// Reads one in which a unit's `kind` may also be one of a ruleset's `kinds`. The unit then has that one's arm.
    pub fn read_with_kinds(text: &str, kinds: &[(&str, Arm)]) -> Result<Self, Faults> {
        let mut scenario =
            Self::read_checking(text, |scenario, findings| check::with_kinds(scenario, kinds, findings))?;
        for Army { commands, pool, .. } in [&mut scenario.blue, &mut scenario.red] {
            for unit in commands.iter_mut().flat_map(|command| &mut command.units).chain(pool) {
                let given =
                    kinds.iter().find(|(id, _)| unit.kind.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(id)));
                unit.arm = given.map_or(unit.arm, |(_, arm)| *arm);
            }
        }
        Ok(scenario)
    }

    fn read_checking(text: &str, check: impl FnOnce(&Self, &mut Findings)) -> Result<Self, Faults> {
        galloper_source::read(text, |FilledIn(scenario), findings| check(scenario, findings)).map(|it| it.0)
    }

    /// How its period fights.
    pub fn warfare(&self) -> &Warfare {
        self.own_period.as_ref().unwrap_or_else(|| self.period.warfare())
    }

    /// The names of the scenarios that come with Galloper.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> + Clone {
        SCENARIOS.iter().map(|(name, _)| *name)
    }

    /// The text of one of them.
    pub fn shipped(name: &str) -> Option<&'static str> {
        SCENARIOS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
    }

    pub fn army(&self, side: Side) -> &Army {
        match side {
            Side::Blue => &self.blue,
            Side::Red => &self.red,
        }
    }

    pub fn army_mut(&mut self, side: Side) -> &mut Army {
        match side {
            Side::Blue => &mut self.blue,
            Side::Red => &mut self.red,
        }
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[usize::from(id.0)]
    }

    pub fn place_called(&self, id: &str) -> Option<PlaceId> {
        self.numbered_places().find(|(_, place)| place.id == id).map(|(id, _)| id)
    }

    pub fn landmarks(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        self.numbered_places().filter(|(_, place)| place.is_landmark())
    }

    /// Each objective with its place, in the scenario's order.
    pub fn prizes(&self) -> impl Iterator<Item = (PlaceId, &Objective)> {
        self.objectives.iter().filter_map(|objective| Some((self.place_called(&objective.place)?, objective)))
    }

    /// Who holds each objective as the battle begins.
    pub fn opening_holders(&self) -> Vec<Option<Side>> {
        self.objectives.iter().map(|objective| objective.held_by).collect()
    }

    /// Either army has a mission listed.
    pub fn has_missions(&self) -> bool {
        !(self.blue.missions.is_empty() && self.red.missions.is_empty())
    }

    /// Nothing in it turns on what has happened, but only on who holds the objectives.
    pub fn is_plain(&self) -> bool {
        let mut commands = self.blue.commands.iter().chain(&self.red.commands);
        !self.has_missions() && !commands.any(Command::is_fixed) && self.rumoured_fords().next().is_none()
    }

    pub fn rumoured_fords(&self) -> impl Iterator<Item = PlaceId> {
        self.numbered_places().filter(|(_, place)| place.rumoured).map(|(id, _)| id)
    }

    fn numbered_places(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        (0..=u16::MAX).map(PlaceId).zip(&self.places)
    }
}

/// A scenario with all that its file left unsaid.
#[derive(Deserialize)]
#[serde(from = "Scenario")]
struct FilledIn(Scenario);

impl From<Scenario> for FilledIn {
    fn from(mut scenario: Scenario) -> Self {
        scenario.fill_in();
        Self(scenario)
    }
}
