//! How a campaign stands.

use std::cmp::Ordering;

use galloper_model::{Side, capitalised};
use galloper_scenarios::campaign::Campaign;
use serde::{Deserialize, Serialize};

use super::army::{Army, Column, Posting};
use super::board::{Board, MarchOrder};
use super::diary::{March, Page, Report};
use super::encounter::{Encounter, Entry};
use super::network::TownId;
use super::officer::Officer;
use super::reputation::Reputation;
use super::terms::Terms;

/// On a map, an army with no more than one in so many of the units that it began with can't keep the field.
const A_REMNANT: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct War {
    pub common: Common,
    /// Blue's and red's.
    pub armies: [Army; 2],
}

/// What both sides know. Each pair is blue's, then red's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Common {
    /// The one that is being played, from 1. In a chain, each battle is a turn.
    pub turn: u16,
    pub holders: Vec<Option<Side>>,
    /// The points for battles won.
    pub laurels: [i32; 2],
    pub reputations: [Reputation; 2],
    /// The battles that this turn's marches have brought on, and that are still to be fought.
    pub encounters: Vec<Encounter>,
    /// Each link of a chain that has been fought, and who won it.
    pub links: Vec<(usize, Option<Side>)>,
    /// The names of the commanders who have been taken.
    pub prisoners: Vec<String>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ending {
    pub winner: Option<Side>,
    pub reason: String,
}

impl Common {
    pub(super) fn points(&self, terms: &Terms) -> [i32; 2] {
        Side::BOTH.map(|side| self.laurels[side as usize].saturating_add(terms.network.score(side, &self.holders)))
    }

    /// The link of a chain that is to be fought next.
    pub(super) fn link(&self, campaign: &Campaign) -> Option<usize> {
        let Some((last, winner)) = self.links.last() else { return campaign.is_a_chain().then_some(0) };
        let last = &campaign.links[*last];
        campaign.link_called(if *winner == Some(Side::Blue) { &last.if_blue_wins } else { &last.otherwise }.as_ref()?)
    }
}

impl War {
    /// On the eve of the first turn. Each side knows where the other starts.
    pub(super) fn new(terms: &Terms) -> Self {
        let campaign = &terms.campaign;
        let holder =
            |town: TownId| campaign.towns[town.index()].held_by.filter(|_| terms.network.at(town).can_be_held());
        let common = Common {
            turn: 1,
            holders: terms.network.towns().map(holder).collect(),
            laurels: [0; 2],
            reputations: Default::default(),
            encounters: Vec::new(),
            links: Vec::new(),
            prisoners: Vec::new(),
            ending: None,
        };
        let blank = || Army { regiments: Vec::new(), columns: Vec::new(), diary: vec![Page::default()] };
        let mut war = Self { common, armies: [blank(), blank()] };
        Side::BOTH.into_iter().for_each(|side| war.muster(campaign, side));
        if !campaign.is_a_chain() {
            Side::BOTH.into_iter().for_each(|side| war.begin_the_diary(side));
            let mut board = war.board(terms);
            board.occupy();
            war.follow(&board);
        }
        war
    }

    fn muster(&mut self, campaign: &Campaign, side: Side) {
        for (nth, listed) in campaign.side(side).columns.iter().enumerate() {
            let name =
                if listed.commander.trim().is_empty() { self.fresh_name(campaign) } else { listed.commander.clone() };
            let commander = Officer::new(name, listed.rating, listed.character);
            let at = TownId(campaign.town_called(&listed.at).unwrap_or(0) as u8);
            let army = self.army_mut(side);
            army.columns.push(Column {
                commander,
                at,
                came_from: at,
                order: MarchOrder::Stand,
                on_the_road: None,
                draft: None,
                is_hungry: false,
            });
            for unit in &listed.units {
                army.enrol(unit.clone(), nth);
            }
        }
    }

    fn begin_the_diary(&mut self, side: Side) {
        let starts = |army: &Army| -> Vec<_> {
            (0..army.columns.len()).map(|nth| (army.columns[nth].at, army.units_of(nth).len())).collect()
        };
        let (own, enemies) = (starts(self.army(side)), starts(self.army(side.other())));
        let page = self.army_mut(side).today_mut();
        page.marches = own.into_iter().map(|(town, units)| March { track: vec![town], units }).collect();
        page.reports = enemies
            .into_iter()
            .map(|(town, units)| Report { turn: 0, town, units, is_a_rumour: false, has_gone: false })
            .collect();
    }

    /// One that no commander on either side has had.
    pub(super) fn fresh_name(&self, campaign: &Campaign) -> String {
        let listed = campaign.blue.columns.iter().chain(&campaign.red.columns).map(|column| &column.commander);
        let serving = self.armies.iter().flat_map(|army| &army.columns).map(|column| &column.commander.name);
        let taken: Vec<&String> = listed.chain(serving).chain(&self.common.prisoners).collect();
        let names = campaign.commanders();
        let unused = names.iter().find(|name| !taken.contains(name)).cloned();
        unused.unwrap_or_else(|| format!("{} the Younger", names[taken.len() % names.len()]))
    }

    pub(super) fn army(&self, side: Side) -> &Army {
        &self.armies[side as usize]
    }

    pub(super) fn army_mut(&mut self, side: Side) -> &mut Army {
        &mut self.armies[side as usize]
    }

    /// Something that goes in both diaries.
    pub(super) fn proclaim(&mut self, news: &str) {
        self.armies.iter_mut().for_each(|army| army.hear(news));
    }

    pub(super) fn board<'a>(&self, terms: &'a Terms) -> Board<'a> {
        let columns = Side::BOTH.into_iter().flat_map(|side| self.army(side).marchers(side)).collect();
        Board { network: &terms.network, columns, holders: self.common.holders.clone() }
    }

    /// Takes in whatever has happened on a board, and writes up both diaries.
    pub(super) fn follow(&mut self, board: &Board<'_>) {
        for marcher in &board.columns {
            let army = self.army_mut(marcher.side);
            let column = &mut army.columns[marcher.nth];
            let has_moved = column.at != marcher.at;
            column.at = marcher.at;
            column.came_from = marcher.came_from;
            column.order = marcher.order;
            let track = &mut army.today_mut().marches[marcher.nth].track;
            track.extend([marcher.came_from, marcher.at].into_iter().filter(|_| has_moved));
            track.dedup();
        }
        self.common.holders.clone_from(&board.holders);
        for army in &mut self.armies {
            for nth in 0..army.columns.len() {
                army.today_mut().marches[nth].units = army.units_of(nth).len();
            }
            army.today_mut().holders.clone_from(&board.holders);
        }
    }

    /// How it ends, if an army is ruined or `time_is_up`.
    pub(super) fn judge(&mut self, terms: &Terms, time_is_up: bool) {
        let campaign = &terms.campaign;
        let is_a_remnant = |side: Side| A_REMNANT * self.army(side).units_left() <= terms.first_strength(side);
        let ruined = Side::BOTH.map(|side| !campaign.is_a_chain() && is_a_remnant(side));
        let [blue, red] = self.common.points(terms);
        let lost = self.armies.each_ref().map(|army| army.regiments.len() - army.units_left());
        let by = |order: Ordering| order.is_ne().then_some(if order.is_gt() { Side::Blue } else { Side::Red });
        let (winner, reason) = match by(ruined[1].cmp(&ruined[0])) {
            Some(winner) => {
                (Some(winner), format!("{} have too few troops left to keep the field.", campaign.army(winner.other())))
            }
            None if !time_is_up && !ruined[0] => return,
            None if blue != red => {
                (by(blue.cmp(&red)), format!("It ended at {} points to {}.", blue.max(red), blue.min(red)))
            }
            None if lost[0] != lost[1] => {
                (by(lost[1].cmp(&lost[0])), format!("Points were level at {blue}, so the lighter loss decided."))
            }
            None => (None, format!("Points were level at {blue}, and so were the losses.")),
        };
        self.common.ending = Some(Ending { winner, reason: capitalised(&reason) });
    }

    /// Whether one that was read from a file could be of this campaign.
    pub(super) fn fits(&self, terms: &Terms) -> bool {
        let campaign = &terms.campaign;
        let towns = campaign.towns.len();
        let is_a_town = |town: TownId| town.index() < towns;
        let columns = |side: Side| campaign.side(side).columns.len();
        let column_fits = |column: &Column| {
            let goals = [Some(column.order), column.on_the_road, column.draft]
                .into_iter()
                .flatten()
                .filter_map(MarchOrder::goal);
            towns == 0 || goals.chain([column.at, column.came_from]).all(is_a_town)
        };
        let army_fits = |side: Side| {
            let Army { regiments, columns: own, diary } = self.army(side);
            own.len() == columns(side)
                && !own.is_empty()
                && own.iter().all(column_fits)
                && regiments.iter().all(|it| !matches!(it.posting, Posting::Column(nth) if nth >= own.len()))
                && !diary.is_empty()
                && diary.iter().all(|page| page.fits([columns(side), columns(side.other())], towns))
        };
        let encounter_fits = |encounter: &Encounter| {
            let road_fits =
                |entry| !matches!(entry, Entry::ByAnotherRoad(town) | Entry::ToTheGuns(town) if !is_a_town(town));
            is_a_town(encounter.town)
                && is_a_town(encounter.from)
                && encounter.parties.iter().all(|party| party.nth < columns(party.side) && road_fits(party.entry))
        };
        let Common { turn, holders, encounters, links, .. } = &self.common;
        *turn <= terms.turns().max(campaign.links.len() as u16) + 1
            && holders.len() == towns
            && links.iter().all(|(link, _)| *link < campaign.links.len())
            && encounters.iter().all(encounter_fits)
            && Side::BOTH.into_iter().all(army_fits)
    }
}
