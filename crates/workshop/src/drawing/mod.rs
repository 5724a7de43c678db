//! Drawing on a scenario's map: what each tool does with a tap or a stroke of the finger.

pub(crate) mod geometry;

use std::str::FromStr;

use galloper_model::{Objective, Place, PlaceKind, Point, Scenario, Side, Stance, Worth};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::scenario::{cut_loose_ends, free_id};
use crate::{Refusal, Work};
use geometry::{bounds, distance_to, nearest_on, simplified};

/// A finger covers this fraction of the map's width.
const FINGER: i32 = 30;
/// A stroke of more points than this is refused before it is simplified.
const POINT_LIMIT: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    Draw(PlaceKind),
    /// Drags a command or a place.
    Move,
    /// Makes a place a major objective, then a minor one, then none.
    Objective,
    Name,
    Erase,
}

/// A tap is a stroke that goes nowhere.
#[derive(Clone, Debug)]
pub struct Stroke<'a> {
    pub tool: Tool,
    pub points: &'a [Point],
    /// For what is drawn or named. If it is empty, a landmark is called by its kind.
    pub name: &'a str,
}

impl FromStr for Tool {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Ok(match name {
            "move" => Self::Move,
            "objective" => Self::Objective,
            "name" => Self::Name,
            "erase" => Self::Erase,
            _ => Self::Draw(
                PlaceKind::deserialize(StrDeserializer::<Error>::new(name)).map_err(|_| "there is no such tool")?,
            ),
        })
    }
}

impl Work {
    pub fn drawn_on(&self, stroke: &Stroke<'_>) -> Result<Self, Refusal> {
        let mut scenario = self.scenario()?;
        let points = within(scenario.size, stroke.points)?;
        let (from, to) = (points[0], points[points.len() - 1]);
        let (touched, name) = (place_at(&scenario, from), stroke.name.trim());
        match stroke.tool {
            Tool::Draw(kind) => {
                let place = shaped(&scenario, kind, &points)?;
                let place = add(&mut scenario, place);
                if !name.is_empty() || is_worth_a_name(kind) {
                    christen(&mut scenario, place, name);
                }
            }
            Tool::Move => shift(&mut scenario, touched, from, to)?,
            Tool::Name if name.is_empty() => return Err("type the name first, and then tap its place".into()),
            Tool::Name => {
                let place = touched.unwrap_or_else(|| add(&mut scenario, Place::new(PlaceKind::Spot, from)));
                christen(&mut scenario, place, name);
            }
            Tool::Objective => star(&mut scenario, touched, from, name),
            Tool::Erase => drop(scenario.places.remove(touched.ok_or("there is nothing there to rub out")?)),
        }
        cut_loose_ends(&mut scenario);
        self.revised(&scenario)
    }
}

/// The points of a stroke, kept on a map of this size. There is at least one.
pub(crate) fn within([width, depth]: [i32; 2], points: &[Point]) -> Result<Vec<Point>, Refusal> {
    match points.len() {
        0 => Err("say where, by a tap or a stroke on the map".into()),
        1..=POINT_LIMIT => Ok(points.iter().map(|it| Point::new(it.x.clamp(0, width), it.y.clamp(0, depth))).collect()),
        _ => Err("that stroke is past the limit of 5,000 points".into()),
    }
}

/// What a finger means: the middle of a place, or else a river or road, or else the smallest thing that it is inside.
fn place_at(scenario: &Scenario, point: Point) -> Option<usize> {
    let finger = scenario.size[0] / FINGER;
    let claim = |place: &Place| {
        let (middle, [width, depth]) =
            if place.outline.is_empty() { (place.at, scenario.extent(place)) } else { bounds(&place.outline) };
        let is_inside = (point.x - middle.x).abs() <= width / 2 && (point.y - middle.y).abs() <= depth / 2;
        match place.kind.is_line() {
            true => Some((1, distance_to(&place.path, point))).filter(|(_, distance)| *distance <= finger / 2),
            false if place.at.distance(point) <= finger => Some((0, place.at.distance(point))),
            false => is_inside.then_some((2, width * depth)),
        }
    };
    scenario.places.iter().zip(0..).filter_map(|(place, nth)| Some((claim(place)?, nth))).min().map(|(_, nth)| nth)
}

/// A stroke is the course of a river or road, or goes round anything else. A tap gives a feature of the usual size.
fn shaped(scenario: &Scenario, kind: PlaceKind, points: &[Point]) -> Result<Place, Refusal> {
    let (finger, (middle, size)) = (scenario.size[0] / FINGER, bounds(points));
    let (corners, is_a_tap) = (simplified(points, finger / 5), size.iter().all(|length| *length < finger));
    let mut place = Place::new(kind, middle);
    if kind.is_line() {
        if is_a_tap {
            return Err(format!("draw along the course of the {kind}, from one end to the other").into());
        }
        place.path = corners;
        run_off_the_edge(scenario, &mut place.path);
        place.at = points[points.len() / 5];
    } else if kind == PlaceKind::Edge {
        place.at = nearest_edge(scenario, middle);
        let length = size[0].max(size[1]).max(4 * finger).min(scenario.size[0].min(scenario.size[1]));
        place.size = Some(if place.at.y % scenario.size[1] == 0 { [length, 1] } else { [1, length] });
    } else if kind.is_crossing() {
        let rivers = scenario.places.iter().filter(|place| place.kind == PlaceKind::River);
        let nearest = rivers.filter_map(|river| nearest_on(&river.path, middle)).min_by_key(|it| it.distance(middle));
        let nearest = nearest.filter(|point| point.distance(middle) <= 2 * finger);
        place.at = nearest.ok_or_else(|| format!("a {kind} goes on a river. Tap one, or draw one first"))?;
    } else if !is_a_tap && !matches!(kind, PlaceKind::Crossroads | PlaceKind::Spot) {
        let goes_round = corners.len() > 3 && points[0].distance(points[points.len() - 1]) < size[0].max(size[1]) / 2;
        if goes_round { place.outline = corners } else { place.size = Some(size.map(|it| it.max(2 * finger))) }
    }
    Ok(place)
}

/// A river that stopped just short of the table's edge would leave a way round that nobody meant.
fn run_off_the_edge(scenario: &Scenario, path: &mut [Point]) {
    let near = 2 * scenario.size[0] / FINGER;
    for end in [0, path.len() - 1] {
        path[end] = Some(nearest_edge(scenario, path[end]))
            .filter(|edge| edge.distance(path[end]) <= near)
            .unwrap_or(path[end]);
    }
}

fn nearest_edge(scenario: &Scenario, point @ Point { x, y }: Point) -> Point {
    let [width, depth] = scenario.size;
    let edges = [Point::new(0, y), Point::new(width, y), Point::new(x, 0), Point::new(x, depth)];
    edges.into_iter().min_by_key(|edge| edge.distance(point)).unwrap_or(point)
}

fn add(scenario: &mut Scenario, place: Place) -> usize {
    scenario.places.push(place);
    scenario.places.len() - 1
}

/// Generals send troops only to places that have names.
fn is_worth_a_name(kind: PlaceKind) -> bool {
    !kind.is_line() && !matches!(kind, PlaceKind::Field | PlaceKind::Marsh | PlaceKind::Lake)
}

/// With no name given, it is "the hill", or "hill 2" if there is one already.
fn christen(scenario: &mut Scenario, nth: usize, name: &str) {
    let kind = scenario.places[nth].kind;
    let noun = match kind {
        PlaceKind::Spot => "position".into(),
        PlaceKind::Edge => "way out".into(),
        kind => kind.to_string(),
    };
    let mut usual = [format!("the {noun}")].into_iter().chain((2..).map(|number| format!("{noun} {number}")));
    let usual = usual.find(|name| scenario.places.iter().all(|place| place.name != *name)).unwrap_or_default();
    let name = if name.is_empty() { usual } else { name.into() };
    if scenario.places[nth].id.is_empty() {
        scenario.places[nth].id = free_id(scenario, &name);
    }
    scenario.places[nth].name = name;
}

fn shift(scenario: &mut Scenario, touched: Option<usize>, from: Point, to: Point) -> Result<(), Refusal> {
    let ([width, depth], finger) = (scenario.size, scenario.size[0] / FINGER);
    let commands = scenario.blue.commands.iter_mut().chain(&mut scenario.red.commands);
    if let Some(command) = commands.filter(|it| it.at.distance(from) <= finger).min_by_key(|it| it.at.distance(from)) {
        command.at = to;
        return Ok(());
    }
    let place = &mut scenario.places[touched.ok_or("start the drag on a command or a place")?];
    let moved =
        |point: Point| Point::new((point.x + to.x - from.x).clamp(0, width), (point.y + to.y - from.y).clamp(0, depth));
    let old_course = place.path.clone();
    for point in place.outline.iter_mut().chain(&mut place.path).chain([&mut place.at]) {
        *point = moved(*point);
    }
    if place.kind == PlaceKind::River {
        let course = place.path.clone();
        let is_on_it =
            |place: &&mut Place| place.kind.is_crossing() && distance_to(&old_course, place.at) <= finger / 2;
        for crossing in scenario.places.iter_mut().filter(is_on_it) {
            crossing.at = nearest_on(&course, moved(crossing.at)).unwrap_or(crossing.at);
        }
    }
    Ok(())
}

/// A new objective is held by a defender if it is in his half.
fn star(scenario: &mut Scenario, touched: Option<usize>, at: Point, name: &str) {
    let can_be_held = |nth: &usize| is_worth_a_name(scenario.places[*nth].kind) || scenario.places[*nth].is_landmark();
    let nth = touched.filter(can_be_held).unwrap_or_else(|| add(scenario, Place::new(PlaceKind::Spot, at)));
    if scenario.places[nth].id.is_empty() || scenario.places[nth].name.is_empty() {
        let known = scenario.places[nth].name.clone();
        christen(scenario, nth, if known.is_empty() { name } else { &known });
    }
    let place = &scenario.places[nth];
    match scenario.objectives.iter().position(|objective| objective.place == place.id) {
        Some(known) if scenario.objectives[known].worth == Worth::Major => {
            scenario.objectives[known].worth = Worth::Minor
        }
        Some(known) => drop(scenario.objectives.remove(known)),
        None => {
            let is_defending = |side: &Side| scenario.army(*side).stance == Stance::Defensive;
            let holder = Some(scenario.half_of(place.at)).filter(is_defending);
            scenario.objectives.push(Objective::new(place.id.clone(), holder));
        }
    }
}
