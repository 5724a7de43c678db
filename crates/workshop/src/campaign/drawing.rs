//! Drawing on a campaign's map: what each pen does with a tap or a stroke of the finger.

use galloper_model::{Point, Side};
use galloper_scenarios::campaign::{Campaign, Prize, River, Road, Surroundings, Town};
use strum::EnumString;

use crate::drawing::geometry::{distance_to, simplified};
use crate::drawing::within;
use crate::{Refusal, Work};

/// A tap means a town that is within this distance, and a road or a river within half of it.
const FINGER: i32 = 60;
/// A drag that begins on a counter is this close to the counter's town.
const COUNTER: i32 = 150;
/// Taps take an aim up to so many points, and then take it away.
const MOST_POINTS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Pen {
    Town,
    /// From one town to another.
    Road,
    Pass,
    River,
    /// Each tap gives a town the next kind of surroundings.
    Ground,
    /// Each tap makes a town blue's depot, then red's, then nobody's, then no depot.
    Depot,
    #[strum(serialize = "blue aim")]
    BlueAim,
    #[strum(serialize = "red aim")]
    RedAim,
    /// Drags a column from one town to another.
    Column,
    /// Drags a town.
    Move,
    Name,
    Erase,
}

impl Work {
    /// A campaign with a stroke on its map. The `name` is for what is drawn or named, and may be empty.
    pub fn charted(&self, pen: Pen, points: &[Point], name: &str) -> Result<Self, Refusal> {
        let mut campaign = self.campaign()?;
        let points = within(Campaign::SIZE, points)?;
        let (from, to, name) = (points[0], points[points.len() - 1], name.trim());
        let touched = town_within(&campaign, from, FINGER).ok_or("start on a town");
        let reached = town_within(&campaign, to, FINGER).ok_or("end the stroke on a town");
        match pen {
            Pen::Town if touched.is_ok() => return Err("there is a town there already".into()),
            Pen::Town => found(&mut campaign, from, name),
            Pen::Road | Pen::Pass => join(&mut campaign, [touched?, reached?], pen == Pen::Pass)?,
            Pen::River if from.distance(to) < FINGER => return Err("draw along the course of the river".into()),
            Pen::River => campaign
                .rivers
                .push(River::new(if name.is_empty() { "the river" } else { name }, simplified(&points, 10))),
            Pen::Ground => next_ground(&mut campaign.towns[touched?]),
            Pen::Depot => next_depot(&mut campaign.towns[touched?]),
            Pen::BlueAim => raise_the_aim(&mut campaign, Side::Blue, touched?),
            Pen::RedAim => raise_the_aim(&mut campaign, Side::Red, touched?),
            Pen::Column => post(&mut campaign, from, reached?)?,
            Pen::Move => campaign.towns[touched?].at = to,
            Pen::Name if name.is_empty() => return Err("type the name first, and then tap its town".into()),
            Pen::Name => rename(&mut campaign, touched?, name),
            Pen::Erase => erase(&mut campaign, from)?,
        }
        self.with_campaign(&campaign)
    }
}

fn town_within(campaign: &Campaign, point: Point, reach: i32) -> Option<usize> {
    nearest(campaign.towns.iter().map(|town| town.at.distance(point)), reach)
}

/// The position of the least of some distances, if it is within reach.
fn nearest(distances: impl Iterator<Item = i32>, reach: i32) -> Option<usize> {
    distances.zip(0..).min().filter(|(distance, _)| *distance <= reach).map(|(_, nth)| nth)
}

fn found(campaign: &mut Campaign, at: Point, name: &str) {
    let usual = (1..).map(|nth| format!("Town {nth}")).find(|name| campaign.town_called(name).is_none());
    campaign.towns.push(Town::new(if name.is_empty() { usual.unwrap_or_default() } else { name.into() }, at));
}

/// It takes the place of any road that there was between the two.
fn join(campaign: &mut Campaign, [from, to]: [usize; 2], is_a_pass: bool) -> Result<(), Refusal> {
    if from == to {
        return Err("draw from one town to another".into());
    }
    let road = Road::new(&campaign.towns[from], &campaign.towns[to], is_a_pass);
    let is_the_same = |old: &Road| [from, to].iter().all(|town| campaign.ends(old).contains(&Some(*town)));
    match campaign.roads.iter().position(is_the_same) {
        Some(old) => campaign.roads[old] = road,
        None => campaign.roads.push(road),
    }
    Ok(())
}

fn next_ground(town: &mut Town) {
    town.ground = match town.ground {
        Surroundings::Open => Surroundings::Woods,
        Surroundings::Woods => Surroundings::Hills,
        Surroundings::Hills => Surroundings::Fortress,
        _ => Surroundings::Open,
    };
}

fn next_depot(town: &mut Town) {
    (town.depot, town.held_by) = match (town.depot, town.held_by) {
        (false, _) => (true, Some(Side::Blue)),
        (true, Some(Side::Blue)) => (true, Some(Side::Red)),
        (true, Some(Side::Red)) => (true, None),
        (true, None) => (false, None),
    };
}

fn raise_the_aim(campaign: &mut Campaign, side: Side, town: usize) {
    let mut aim = Prize::new(&campaign.towns[town]);
    aim.points = campaign.worth(side, town).saturating_add(1);
    let mut aims = std::mem::take(&mut campaign.side_mut(side).aims);
    aims.retain(|old| campaign.town_called(&old.town) != Some(town));
    aims.extend(Some(aim).filter(|aim| aim.points <= MOST_POINTS));
    campaign.side_mut(side).aims = aims;
}

/// Moves the column whose town is nearest to a point.
fn post(campaign: &mut Campaign, from: Point, to: usize) -> Result<(), Refusal> {
    let columns = campaign.blue.columns.iter().chain(&campaign.red.columns);
    let distances =
        columns.map(|it| campaign.town_called(&it.at).map_or(i32::MAX, |nth| campaign.towns[nth].at.distance(from)));
    let nth = nearest(distances, COUNTER).ok_or("start the drag on a column")?;
    let columns = campaign.blue.columns.iter_mut().chain(&mut campaign.red.columns);
    columns.skip(nth).take(1).for_each(|column| column.at.clone_from(&campaign.towns[to].name));
    Ok(())
}

/// Whatever names the town follows it.
fn rename(campaign: &mut Campaign, town: usize, name: &str) {
    let before = campaign.clone();
    let Campaign { roads, blue, red, .. } = campaign;
    let mut mentions: Vec<&mut String> = roads.iter_mut().flat_map(|road| [&mut road.from, &mut road.to]).collect();
    for army in [blue, red] {
        mentions.extend(army.aims.iter_mut().map(|aim| &mut aim.town));
        mentions.extend(army.columns.iter_mut().map(|column| &mut column.at));
    }
    mentions.into_iter().filter(|old| before.town_called(old) == Some(town)).for_each(|old| *old = name.into());
    campaign.towns[town].name = name.into();
}

/// A town takes its roads with it, and any aim at it. A column that stood there is left with nowhere to start.
fn erase(campaign: &mut Campaign, at: Point) -> Result<(), Refusal> {
    let course = |road: &Road| campaign.ends(road).map(|end| campaign.towns[end.unwrap_or(0)].at);
    if let Some(town) = town_within(campaign, at, FINGER) {
        if campaign.towns.len() == 1 {
            return Err("a map needs at least one town".into());
        }
        rename(campaign, town, "");
        campaign.towns.remove(town);
        campaign.roads.retain(|road| !road.from.is_empty() && !road.to.is_empty());
        Side::BOTH.into_iter().for_each(|side| campaign.side_mut(side).aims.retain(|aim| !aim.town.is_empty()));
    } else if let Some(road) = nearest(campaign.roads.iter().map(|it| distance_to(&course(it), at)), FINGER / 2) {
        campaign.roads.remove(road);
    } else {
        let river = nearest(campaign.rivers.iter().map(|it| distance_to(&it.path, at)), FINGER / 2);
        campaign.rivers.remove(river.ok_or("there is nothing there to rub out")?);
    }
    Ok(())
}
