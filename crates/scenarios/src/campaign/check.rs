//! Faults of meaning in a campaign. A saved campaign holds its file, so a check may be loosened but never tightened.

use std::ops::RangeInclusive;

use galloper_model::{Arm, Point, Side};
use galloper_source::{Findings, Path, unknown};

use super::{Campaign, ListedColumn, is_the_same};
use crate::{Situation, situations};

const TOWN_LIMIT: usize = 40;
const ROAD_LIMIT: usize = 120;
const RIVER_LIMIT: usize = 12;
const BEND_LIMIT: usize = 200;
const COLUMN_LIMIT: usize = 6;
/// In one column.
const UNIT_LIMIT: usize = 60;
const TURNS: RangeInclusive<u16> = 1..=60;
const LINKS: RangeInclusive<usize> = 3..=7;

/// All that must hold even while it is being made.
pub(super) fn unfinished(campaign: &Campaign, findings: &mut Findings) {
    let mut check = Check { campaign, findings };
    if check.is_within_the_limits() {
        check.named_once(&"title".into(), &campaign.title, true);
        check.map();
        check.links();
        Side::BOTH.into_iter().for_each(|side| check.side(side));
    }
}

pub(super) fn playable(campaign: &Campaign, findings: &mut Findings) {
    unfinished(campaign, findings);
    match findings.count() {
        0 if campaign.is_a_chain() => Check { campaign, findings }.whole_chain(),
        0 => Check { campaign, findings }.whole_map(),
        _ => {}
    }
}

struct Check<'a> {
    campaign: &'a Campaign,
    findings: &'a mut Findings,
}

impl Check<'_> {
    fn is_within_the_limits(&mut self) -> bool {
        let Campaign { towns, roads, rivers, links, blue, red, .. } = self.campaign;
        let columns = || blue.columns.iter().chain(&red.columns);
        let counts = [
            ("towns", towns.len(), TOWN_LIMIT, "towns"),
            ("roads", roads.len(), ROAD_LIMIT, "roads"),
            ("rivers", rivers.len(), RIVER_LIMIT, "rivers"),
            ("rivers", rivers.iter().map(|it| it.path.len()).max().unwrap_or(0), BEND_LIMIT, "points to a river"),
            ("links", links.len(), *LINKS.end(), "links"),
            ("blue", blue.columns.len().max(red.columns.len()), COLUMN_LIMIT, "columns to a side"),
            ("blue", blue.aims.len().max(red.aims.len()), TOWN_LIMIT, "aims to a side"),
            ("blue", columns().map(|it| it.units.len()).max().unwrap_or(0), UNIT_LIMIT, "units to a column"),
        ];
        for (key, _, limit, what) in counts.into_iter().filter(|(_, count, limit, _)| count > limit) {
            self.findings.add(&key.into(), format!("past the limit: a campaign has at most {limit} {what}"));
        }
        if let Some(warfare) = &self.campaign.own_period {
            warfare.check(&"own_period".into(), self.findings);
        }
        self.findings.count() == 0
    }

    fn map(&mut self) {
        let campaign = self.campaign;
        if campaign.turns.is_some_and(|turns| !TURNS.contains(&turns)) {
            self.findings.add(&"turns".into(), format!("a campaign lasts from 1 to {} turns", TURNS.end()));
        }
        for (nth, town) in campaign.towns.iter().enumerate() {
            let at = Path::from("towns").index(nth);
            self.on_the_map(&at.key("at"), town.at);
            self.named_once(&at.key("name"), &town.name, campaign.town_called(&town.name) == Some(nth));
        }
        for (nth, road) in campaign.roads.iter().enumerate() {
            let at = Path::from("roads").index(nth);
            self.town(&at.key("from"), &road.from);
            self.town(&at.key("to"), &road.to);
            if is_the_same(&road.from, &road.to) {
                self.findings.add(&at, "a road joins two different towns");
            }
        }
        for (nth, river) in campaign.rivers.iter().enumerate() {
            let at = Path::from("rivers").index(nth).key("path");
            river.path.iter().for_each(|point| self.on_the_map(&at, *point));
            if river.path.len() < 2 {
                self.findings.add(&at, "a river needs a path of two points or more");
            }
        }
    }

    fn links(&mut self) {
        let campaign = self.campaign;
        if campaign.is_a_chain() && !campaign.towns.is_empty() {
            self.findings.add(&"links".into(), "a campaign has either towns or links, and not both");
        }
        for (nth, link) in campaign.links.iter().enumerate() {
            let at = Path::from("links").index(nth);
            self.named_once(&at.key("title"), &link.title, campaign.link_called(&link.title) == Some(nth));
            if Situation::named(&link.situation).is_none() {
                let known = situations().iter().map(|it| it.id);
                self.findings.add(&at.key("situation"), unknown("situation", &link.situation, known));
            }
            for (key, next) in [("if_blue_wins", &link.if_blue_wins), ("otherwise", &link.otherwise)] {
                let Some(title) = next else { continue };
                let fault = match campaign.link_called(title) {
                    Some(next) if next > nth => continue,
                    Some(_) => "a link leads only to one that is further down the list".into(),
                    None => unknown("link", title, campaign.links.iter().map(|it| it.title.as_str())),
                };
                self.findings.add(&at.key(key), fault);
            }
        }
    }

    fn side(&mut self, side: Side) {
        let at = Path::from(side.to_string().as_str());
        let belligerent = self.campaign.side(side);
        for (nth, aim) in belligerent.aims.iter().enumerate() {
            let at = at.key("aims").index(nth).key("town");
            self.town(&at, &aim.town);
            self.named_once(&at, &aim.town, !belligerent.aims[..nth].iter().any(|it| is_the_same(&it.town, &aim.town)));
        }
        for (nth, column) in belligerent.columns.iter().enumerate() {
            let at = at.key("columns").index(nth);
            let is_the_first = !belligerent.columns[..nth].iter().any(|it| is_the_same(&it.name, &column.name));
            self.named_once(&at.key("name"), &column.name, is_the_first);
            self.column(&at, column);
        }
    }

    fn column(&mut self, at: &Path, column: &ListedColumn) {
        let warfare = self.campaign.warfare();
        if !column.at.is_empty() {
            self.town(&at.key("at"), &column.at);
        }
        if column.units.is_empty() {
            self.findings.add(at, "a column needs at least one unit");
        }
        for (nth, unit) in column.units.iter().enumerate() {
            let at = at.key("units").index(nth);
            self.named_once(&at, &unit.name, true);
            if let Some(kind) = unit.kind.as_ref().filter(|kind| warfare.kind(kind).is_none()) {
                let known = warfare.troops.iter().map(|it| it.id.as_str());
                self.findings.add(&at.key("kind"), unknown("troop type", kind, known));
            } else if warfare.type_of(unit).arm == Arm::Train {
                self.findings.add(&at, "a column lists only its fighting units");
            }
        }
    }

    fn whole_chain(&mut self) {
        let Campaign { links, .. } = self.campaign;
        if !LINKS.contains(&links.len()) {
            self.findings.add(&"links".into(), format!("a chain has from {} to {} links", LINKS.start(), LINKS.end()));
        }
        for (nth, link) in links.iter().enumerate().skip(1) {
            let mut onward = links.iter().flat_map(|it| it.if_blue_wins.iter().chain(&it.otherwise));
            if !onward.any(|title| is_the_same(title, &link.title)) {
                self.findings.add(&Path::from("links").index(nth), format!("no link leads to \"{}\"", link.title));
            }
        }
    }

    fn whole_map(&mut self) {
        let campaign = self.campaign;
        if campaign.turns.is_none() {
            self.findings.add(&"turns".into(), "say how many turns it lasts");
        }
        if let Some(nth) = self.first_cut_off() {
            let [first, lonely] = [0, nth].map(|nth| &campaign.towns[nth].name);
            self.findings.add(&Path::from("towns").index(nth), format!("no roads lead from {first} to {lonely}"));
        }
        for side in Side::BOTH {
            let (at, army) = (Path::from(side.to_string().as_str()), campaign.army(side));
            let columns = &campaign.side(side).columns;
            if campaign.side(side).aims.is_empty() {
                self.findings.add(&at, format!("{army} need at least one aim"));
            }
            if columns.is_empty() {
                self.findings.add(&at, format!("{army} need at least one column"));
            }
            for (nth, column) in columns.iter().enumerate() {
                let at = at.key("columns").index(nth);
                if column.at.is_empty() {
                    self.findings.add(&at, format!("say which town {} starts at", column.name));
                } else if side == Side::Red && campaign.blue.columns.iter().any(|it| is_the_same(&it.at, &column.at)) {
                    self.findings.add(&at.key("at"), format!("both sides start at {}", column.at));
                }
            }
        }
    }

    /// A town that can't be reached from the first.
    fn first_cut_off(&self) -> Option<usize> {
        let campaign = self.campaign;
        let ends: Vec<_> = campaign.roads.iter().map(|it| campaign.ends(it)).collect();
        let mut reached = vec![Some(0)];
        while let Some(road) = ends.iter().find(|[from, to]| reached.contains(from) != reached.contains(to)) {
            reached.extend(road);
        }
        (0..campaign.towns.len()).find(|town| !reached.contains(&Some(*town)))
    }

    fn town(&mut self, at: &Path, name: &str) {
        if self.campaign.town_called(name).is_none() {
            self.findings.add(at, unknown("town", name, self.campaign.towns.iter().map(|it| it.name.as_str())));
        }
    }

    fn named_once(&mut self, at: &Path, name: &str, is_the_first: bool) {
        if name.trim().is_empty() {
            self.findings.add(at, "it needs a name");
        } else if !is_the_first {
            self.findings.add(at, format!("\"{name}\" is used twice"));
        }
    }

    fn on_the_map(&mut self, at: &Path, Point { x, y }: Point) {
        let [width, depth] = Campaign::SIZE;
        if !(0..=width).contains(&x) || !(0..=depth).contains(&y) {
            self.findings.add(at, format!("[{x}, {y}] is off the map, which is {width} by {depth}"));
        }
    }
}
