//! A campaign's file. It is either a map, with two armies in columns, or a chain of situations.
//!
//! ```
//! use galloper_model::Period;
//! use galloper_scenarios::campaign::Campaign;
//!
//! let campaign = Campaign::generated_map(Period::Ancients, None, 7);
//! assert!(!campaign.is_a_chain());
//! assert_eq!(Campaign::read(&campaign.text())?, campaign);
//! # Ok::<(), galloper_source::Faults>(())
//! ```

mod catalogue;
mod chain;
mod check;
mod map;

use galloper_model::{Character, Period, Point, Rating, Side, Unit, Warfare, capitalised};
use galloper_source::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::library::Theatre;
use crate::text;

/// Its towns and its links refer to each other by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Campaign {
    pub title: String,
    /// One sentence, for choosing it by.
    #[serde(default)]
    pub summary: String,
    /// What both sides know. In any text, {blue} and {red} stand for the armies.
    #[serde(default)]
    pub briefing: String,
    /// Which troop types its units are. A chain takes whichever period the player chooses.
    #[serde(default)]
    pub period: Period,
    /// A whole period of the player's own, which takes the place of that one.
    pub own_period: Option<Warfare>,
    /// How long a map campaign lasts. A chain has none.
    pub turns: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub towns: Vec<Town>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<Road>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivers: Vec<River>,
    /// The battles of a chain. It begins with the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    #[serde(default)]
    pub blue: Belligerent,
    #[serde(default)]
    pub red: Belligerent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Town {
    pub name: String,
    /// On a map that is 1200 across and 800 down.
    pub at: Point,
    #[serde(default)]
    pub ground: Surroundings,
    /// It supplies and reinforces whoever holds it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub depot: bool,
    /// Who holds it at the start. Only depots and aims are held.
    pub held_by: Option<Side>,
}

/// What a battle at a town is fought over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Surroundings {
    #[default]
    Open,
    Woods,
    Hills,
    Fortress,
}

/// One march, in either direction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Road {
    pub from: String,
    pub to: String,
    /// It goes through the mountains.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pass: bool,
}

/// Any road that crosses it does so by a bridge and a ford.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct River {
    pub name: String,
    pub path: Vec<Point>,
}

/// One side of the war. A chain's armies are raised as it begins, so it need give only their names, or nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Belligerent {
    /// A plural, as it reads in the middle of a sentence: "the Russians".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What the player is told on taking this side.
    pub briefing: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aims: Vec<Prize>,
    /// The first is the one that the army's commander marches with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<ListedColumn>,
}

/// A town that a side scores for, if it holds it at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prize {
    pub town: String,
    #[serde(default = "usual_points")]
    pub points: u8,
}

/// Some units that march together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListedColumn {
    pub name: String,
    /// His name, without his rank. If it is left out, he is given one.
    #[serde(default)]
    pub commander: String,
    #[serde(default)]
    pub rating: Rating,
    #[serde(default)]
    pub character: Character,
    /// The town where it starts.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub at: String,
    pub units: Vec<Unit>,
}

/// One battle of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Link {
    pub title: String,
    /// How it has come about.
    #[serde(default)]
    pub story: String,
    /// The id of one of the library's.
    pub situation: String,
    /// Who has the situation's attacking part.
    pub attacker: Side,
    /// What winning it scores.
    #[serde(default = "usual_points")]
    pub points: u8,
    /// The title of the link that follows. With none, the chain ends.
    pub if_blue_wins: Option<String>,
    /// The same if red wins, or it is drawn.
    pub otherwise: Option<String>,
}

fn usual_points() -> u8 {
    2
}

impl Campaign {
    /// The width and depth of every campaign's map.
    pub const SIZE: [i32; 2] = [1200, 800];

    /// Reads and checks the text of a campaign's file.
    pub fn read(text: &str) -> Result<Self, Faults> {
        Self::read_checking(text, check::playable)
    }

    /// The same for one that is still being made, and may not yet be fit to play.
    pub fn read_unfinished(text: &str) -> Result<Self, Faults> {
        Self::read_checking(text, check::unfinished)
    }

    fn read_checking(text: &str, check: fn(&Self, &mut galloper_source::Findings)) -> Result<Self, Faults> {
        let mut campaign = galloper_source::read(text, check)?;
        let warfare = campaign.warfare().clone();
        let columns = campaign.blue.columns.iter_mut().chain(&mut campaign.red.columns);
        columns.flat_map(|column| &mut column.units).for_each(|unit| unit.arm = warfare.type_of(unit).arm);
        Ok(campaign)
    }

    /// Whether a file with these keys is a campaign's.
    pub fn is_one<'a>(mut keys: impl Iterator<Item = &'a String>) -> bool {
        keys.any(|key| ["towns", "roads", "links"].contains(&key.to_lowercase().as_str()))
    }

    /// The text of its file.
    pub fn text(&self) -> String {
        text::tidied(toml_edit::ser::to_document(self).expect("a campaign can be written as TOML"))
    }

    pub fn is_a_chain(&self) -> bool {
        !self.links.is_empty()
    }

    pub fn warfare(&self) -> &Warfare {
        self.own_period.as_ref().unwrap_or_else(|| self.period.warfare())
    }

    pub fn side(&self, side: Side) -> &Belligerent {
        if side == Side::Blue { &self.blue } else { &self.red }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut Belligerent {
        if side == Side::Blue { &mut self.blue } else { &mut self.red }
    }

    /// "the Russians", or "the red forces" if it has no name yet.
    pub fn army(&self, side: Side) -> String {
        Some(self.side(side).name.clone()).filter(|name| !name.is_empty()).unwrap_or(format!("the {side} forces"))
    }

    /// The position of the town with a name, in any letter case.
    pub fn town_called(&self, name: &str) -> Option<usize> {
        self.towns.iter().position(|town| is_the_same(&town.name, name))
    }

    /// The position of the town at each end of a road.
    pub fn ends(&self, road: &Road) -> [Option<usize>; 2] {
        [&road.from, &road.to].map(|end| self.town_called(end))
    }

    /// What holding the town in this position scores for a side.
    pub fn worth(&self, side: Side, town: usize) -> u8 {
        let aim = self.side(side).aims.iter().find(|aim| is_the_same(&aim.town, &self.towns[town].name));
        aim.map_or(0, |aim| aim.points)
    }

    /// The position of the link with a title, in any letter case.
    pub fn link_called(&self, title: &str) -> Option<usize> {
        self.links.iter().position(|link| is_the_same(&link.title, title))
    }

    /// One of its texts, with the armies' names put in.
    pub fn fill(&self, text: &str) -> String {
        Side::BOTH.into_iter().fold(text.into(), |text: String, side| {
            let (key, name) = (side.to_string(), self.army(side));
            text.replace(&format!("{{{key}}}"), &name)
                .replace(&format!("{{{}}}", capitalised(&key)), &capitalised(&name))
        })
    }

    /// Its period's ranks, from the lowest.
    pub fn ranks(&self) -> &[String] {
        &Theatre::of(self.period).ranks
    }

    /// Names that suit a commander of its period.
    pub fn commanders(&self) -> &[String] {
        &Theatre::of(self.period).commanders
    }
}

impl Town {
    /// In open country.
    pub fn new(name: impl Into<String>, at: Point) -> Self {
        Self { name: name.into(), at, ground: Surroundings::Open, depot: false, held_by: None }
    }
}

impl Road {
    pub fn new(from: &Town, to: &Town, pass: bool) -> Self {
        Self { from: from.name.clone(), to: to.name.clone(), pass }
    }
}

impl River {
    pub fn new(name: impl Into<String>, path: Vec<Point>) -> Self {
        Self { name: name.into(), path }
    }

    /// Whether the straight road between two points crosses it.
    pub fn parts(&self, one: Point, other: Point) -> bool {
        let is_left =
            |from: Point, to: Point, it: Point| (to.x - from.x) * (it.y - from.y) > (to.y - from.y) * (it.x - from.x);
        let straddle = |[from, to]: [Point; 2], [a, b]: [Point; 2]| is_left(from, to, a) != is_left(from, to, b);
        self.path
            .windows(2)
            .any(|leg| straddle([one, other], [leg[0], leg[1]]) && straddle([leg[0], leg[1]], [one, other]))
    }
}

impl Prize {
    /// For the usual points.
    pub fn new(town: &Town) -> Self {
        Self { town: town.name.clone(), points: usual_points() }
    }
}

fn is_the_same(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}
