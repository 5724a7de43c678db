//! A campaign's towns and roads, with their names looked up.

use std::collections::VecDeque;

use galloper_model::Side;
use galloper_scenarios::campaign::{Campaign, Surroundings};
use serde::{Deserialize, Serialize};

/// A town's position in its campaign's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TownId(pub u8);

impl TownId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Network {
    junctions: Vec<Junction>,
    /// Supply is turned off, or the map has no depots.
    pub feeds_everyone: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Junction {
    pub ground: Surroundings,
    pub is_a_depot: bool,
    /// What holding it scores for blue, and for red.
    pub points: [i32; 2],
    roads: Vec<(TownId, Option<Obstacle>)>,
    /// How far it is to each town.
    marches: Vec<u8>,
}

/// What lies on a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Pass,
    /// The one with this position in the campaign's list.
    River(usize),
}

impl Network {
    pub(super) fn new(campaign: &Campaign, has_supply: bool) -> Self {
        let towns = &campaign.towns;

        let junction = |nth: usize| Junction {
            ground: towns[nth].ground,
            is_a_depot: towns[nth].depot,
            points: Side::BOTH.map(|side| campaign.worth(side, nth).into()),
            roads: Vec::new(),
            marches: Vec::new(),
        };
        let mut network = Self {
            junctions: (0..towns.len()).map(junction).collect(),
            feeds_everyone: !has_supply || towns.iter().all(|town| !town.depot),
        };
        for road in &campaign.roads {
            let [from, to] = campaign.ends(road).map(|end| end.expect("the file is checked"));
            let river = campaign.rivers.iter().position(|river| river.parts(towns[from].at, towns[to].at));
            let obstacle = if road.pass { Some(Obstacle::Pass) } else { river.map(Obstacle::River) };
            network.junctions[from].roads.push((TownId(to as u8), obstacle));
            network.junctions[to].roads.push((TownId(from as u8), obstacle));
        }
        for town in network.towns() {
            network.junctions[town.index()].marches = network.survey(town);
        }
        network
    }

    fn survey(&self, from: TownId) -> Vec<u8> {
        let mut marches = vec![u8::MAX; self.junctions.len()];
        marches[from.index()] = 0;
        let mut reached = VecDeque::from([from]);
        while let Some(town) = reached.pop_front() {
            for next in self.neighbours(town) {
                if marches[next.index()] == u8::MAX {
                    marches[next.index()] = marches[town.index()] + 1;
                    reached.push_back(next);
                }
            }
        }
        marches
    }

    pub(super) fn towns(&self) -> impl Iterator<Item = TownId> + Clone + use<> {
        (0..self.junctions.len() as u8).map(TownId)
    }

    pub(super) fn at(&self, town: TownId) -> &Junction {
        &self.junctions[town.index()]
    }

    pub(super) fn neighbours(&self, town: TownId) -> impl Iterator<Item = TownId> + Clone {
        self.at(town).roads.iter().map(|(next, _)| *next)
    }

    pub(super) fn marches(&self, from: TownId, to: TownId) -> u8 {
        self.at(from).marches[to.index()]
    }

    pub(super) fn obstacle(&self, from: TownId, to: TownId) -> Option<Obstacle> {
        self.at(from).roads.iter().find(|(next, _)| *next == to)?.1
    }

    /// The next town on the shortest way. Of two ways that are as short, it takes the one that begins more easily.
    pub(super) fn onward(&self, from: TownId, to: TownId) -> Option<TownId> {
        let nearer = self.at(from).roads.iter().filter(|(next, _)| self.marches(*next, to) < self.marches(from, to));
        nearer.min_by_key(|(_, obstacle)| obstacle.is_some()).map(|(next, _)| *next)
    }

    /// With both its ends.
    pub(super) fn route(&self, from: TownId, to: TownId) -> Vec<TownId> {
        std::iter::successors(Some(from), |town| self.onward(*town, to)).collect()
    }

    /// What a side's aims come to.
    pub(super) fn score(&self, side: Side, holders: &[Option<Side>]) -> i32 {
        let held = self.junctions.iter().zip(holders).filter(|(_, holder)| **holder == Some(side));
        held.map(|(town, _)| town.points[side as usize]).sum()
    }
}

impl Junction {
    /// Only depots and aims are held. An army may pass through anywhere else, and leave no trace.
    pub(super) fn can_be_held(&self) -> bool {
        self.is_a_depot || self.points != [0; 2]
    }
}
