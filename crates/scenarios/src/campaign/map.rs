//! Generating a map campaign. Its eastern half has the roads of its western half turned round, so it is fair.
//!
//! ```text
//!        2   5   8
//!    0               11
//!        3   6   9
//!    1               12
//!        4   7  10
//! ```

use galloper_model::{Arm, Character, Period, Point, Side, Unit, Warfare};

use super::{Campaign, ListedColumn, Prize, River, Road, Surroundings, Town};
use crate::library::{Lots, Theatre};

const TOWNS: usize = 13;
const MIDDLE: usize = 6;
/// The western towns and the middle one, before they stray.
const SITES: [[i32; 2]; 7] = [[120, 265], [120, 535], [360, 130], [360, 400], [360, 670], [600, 130], [600, 400]];
const ROADS: [[usize; 2]; 9] = [[0, 1], [0, 2], [0, 3], [1, 3], [1, 4], [2, 5], [3, 6], [4, 7], [5, 6]];
/// Of each pair there is one.
const BYWAYS: [[[usize; 2]; 2]; 3] = [[[2, 3], [3, 4]], [[3, 5], [2, 6]], [[3, 7], [4, 6]]];
const PASS: [usize; 2] = [4, 7];
const RIVER: [[i32; 2]; 4] = [[470, 0], [490, 110], [465, 220], [485, 335]];
const GROUNDS: [Surroundings; 5] =
    [Surroundings::Open, Surroundings::Open, Surroundings::Woods, Surroundings::Hills, Surroundings::Fortress];
/// Blue's.
const DEPOTS: [usize; 2] = [1, 2];
const COLUMNS: [(&str, usize); 3] = [("the main body", 3), ("the left wing", 0), ("the right wing", 1)];
const UNITS: usize = 21;
const TURNS: u16 = 12;

impl Campaign {
    /// Thirteen towns and two armies of three columns. The same seed gives the same one.
    pub fn generated_map(period: Period, own_period: Option<Warfare>, seed: u64) -> Self {
        let mut lots = Lots::new(seed, "map", "ground");
        let theatre = Theatre::of(period);
        let towns = towns(theatre, &mut lots);
        let mut campaign = Self {
            title: format!("The {} campaign", towns[MIDDLE].name),
            summary: format!("Two armies march for the country round {}.", towns[MIDDLE].name),
            briefing:
                "{Blue} and {red} both claim the three towns between them, and each would burn the other's depots."
                    .into(),
            period,
            own_period,
            turns: Some(TURNS),
            roads: roads(&towns, &mut lots),
            rivers: rivers(theatre, &mut lots),
            towns,
            ..Self::default()
        };
        let armies = campaign.levy(UNITS, None, seed).expect("with no collection, nothing is lacking");
        let mut commanders = lots.shuffled(theatre.commanders.clone());
        for (side, (name, units)) in Side::BOTH.into_iter().zip(armies) {
            let aims = [MIDDLE - 1, MIDDLE, MIDDLE + 1].into_iter().chain(DEPOTS.map(|depot| of(side.other(), depot)));
            let aims = aims.map(|town| Prize::new(&campaign.towns[town])).collect();
            let columns = columns(side, &campaign.towns, &units, &mut commanders, &mut lots);
            let army = campaign.side_mut(side);
            army.name = name;
            army.aims = aims;
            army.columns = columns;
        }
        campaign
    }
}

/// The town that is to a side what this one is to blue.
fn of(side: Side, town: usize) -> usize {
    if side == Side::Blue { town } else { TOWNS - 1 - town }
}

fn turned(Point { x, y }: Point) -> Point {
    Point::new(Campaign::SIZE[0] - x, Campaign::SIZE[1] - y)
}

fn towns(theatre: &Theatre, lots: &mut Lots) -> Vec<Town> {
    let names = lots.shuffled(theatre.places.clone());
    let grounds = SITES.map(|_| *lots.one_of(&GROUNDS));
    let town = |(nth, name): (usize, String)| {
        let side = if nth > MIDDLE { Side::Red } else { Side::Blue };
        let western = of(side, nth);
        let site = if side == Side::Blue { SITES[western].into() } else { turned(SITES[western].into()) };
        let at = Point::new(site.x + lots.between(-25, 25), site.y + lots.between(-35, 35));
        let depot = DEPOTS.contains(&western);
        Town { ground: grounds[western], depot, held_by: depot.then_some(side), ..Town::new(name, at) }
    };
    names.into_iter().take(TOWNS).enumerate().map(town).collect()
}

fn roads(towns: &[Town], lots: &mut Lots) -> Vec<Road> {
    let has_passes = lots.between(0, 2) > 0;
    let western = ROADS.into_iter().chain(BYWAYS.map(|pair| *lots.one_of(&pair)));
    let both = |ends: [usize; 2]| {
        Side::BOTH
            .map(|side| Road::new(&towns[of(side, ends[0])], &towns[of(side, ends[1])], has_passes && ends == PASS))
    };
    western.flat_map(both).collect()
}

fn rivers(theatre: &Theatre, lots: &mut Lots) -> Vec<River> {
    let western = RIVER.map(|[x, y]| Point::new(x + lots.between(-12, 12), y));
    let names = lots.shuffled(theatre.rivers.clone());
    names.into_iter().zip([western, western.map(turned)]).map(|(name, path)| River::new(name, path.into())).collect()
}

/// The units are dealt round an arm at a time, so that each column has some of everything.
fn columns(
    side: Side,
    towns: &[Town],
    units: &[Unit],
    commanders: &mut Vec<String>,
    lots: &mut Lots,
) -> Vec<ListedColumn> {
    let by_arm = Arm::ALL.into_iter().flat_map(|arm| units.iter().filter(move |unit| unit.arm == arm));
    let column = |(nth, (name, town)): (usize, (&str, usize))| ListedColumn {
        name: name.into(),
        commander: commanders.pop().unwrap_or_default(),
        character: *lots.one_of(&Character::ALL[1..4]),
        at: towns[of(side, town)].name.clone(),
        units: by_arm.clone().skip(nth).step_by(COLUMNS.len()).cloned().collect(),
        ..ListedColumn::default()
    };
    COLUMNS.into_iter().enumerate().map(column).collect()
}
