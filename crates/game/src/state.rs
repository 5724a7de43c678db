//! Where a game stands, in two halves: what the player knows, and what is sealed. Views are given only the first.

use std::collections::BTreeMap;

use galloper_field::{Chit, Cup};
use galloper_generals::{Mind, Reports};
use galloper_model::{CommandId, Force, Marker, Pace, PlaceId, Point, Scenario, UnitId};
use galloper_tables::{Facts, Tally};
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::couriers::{Appointments, GeneralsPost, Glimpse, OwnArmy};
use crate::hide::{Hide, Hiding};
use crate::plan::Plan;
use crate::terms::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// The player reads the briefing, and lays out the ground.
    Briefing,
    /// The player deploys, and commits a plan.
    Plan,
    /// The player sets out the enemy.
    Deployed,
    Battle,
    /// The debrief is open.
    Over,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Position {
    pub known: Known,
    pub sealed: Sealed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Known {
    pub stage: Stage,
    /// 0 while setting up.
    pub turn: u16,
    pub cup: Cup,
    pub plan: Option<Plan>,
    pub reports: Reports,
    /// The ticks that he has already been given this turn. Mending a slip of the finger doesn't make him react twice.
    pub signalled: Vec<String>,
    /// His commands, once he has deployed.
    pub commands: Vec<KnownCommand>,
    /// Wherever troops may still be hidden.
    pub hides: Vec<Hiding>,
    /// The pace of the lead blinds, unless they stand still.
    pub march: Option<Pace>,
    /// His troops that are on the table.
    pub bodies: Vec<Body>,
    pub appointments: Appointments,
    /// Those that the player leads from an order sheet, once they are mustered.
    pub armies: Vec<OwnArmy>,
    /// Those of their commands that acted at the last tap.
    pub drawn: Vec<Chit>,
    pub glimpse: Glimpse,
    /// What each pack that has been rolled by hand remembers, by its title.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub by_hand: BTreeMap<String, Facts>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KnownCommand {
    pub name: String,
    /// Some of its troops have been seen, and all of those are gone.
    pub gone: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sealed {
    pub force: Force,
    /// One for each of the force's troops.
    pub postings: Vec<Posting>,
    pub mind: Mind,
    /// Unless his orders are instant.
    pub post: Option<GeneralsPost>,
    /// What his troops have dug where they start.
    pub diggings: Option<String>,
    /// The dice rolled so far this turn.
    pub tally: Tally,
    /// His true deployment and opening moves, for the debrief's map.
    pub opening: Vec<Marker>,
}

/// How much the player knows of one unit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Posting {
    pub whereabouts: Whereabouts,
    /// Its whole order may be told, and not just its step.
    pub disclosed: bool,
    /// The landmark on its way that it has been told to make for.
    pub stage: Option<PlaceId>,
    /// The command that it is marching to join.
    pub joins: Option<CommandId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Whereabouts {
    Seen,
    Hidden(Hide),
    /// Off the table, or still in the box.
    Away,
}

impl Known {
    pub(crate) fn command_ids(&self) -> impl Iterator<Item = CommandId> + use<> {
        (0..=u8::MAX).map(CommandId).take(self.commands.len())
    }

    pub(crate) fn name(&self, command: CommandId) -> &str {
        &self.commands[command.index()].name
    }

    pub(crate) fn body(&self, unit: UnitId) -> Option<&Body> {
        self.bodies.iter().find(|body| body.units.contains(&unit))
    }

    /// "his centre (B2)".
    pub(crate) fn who(&self, body: &Body) -> String {
        format!("{} ({})", self.name(body.command), body.mark)
    }

    /// The commands that have troops on the table.
    pub(crate) fn in_view(&self) -> impl Iterator<Item = CommandId> {
        self.command_ids().filter(|command| self.bodies.iter().any(|body| body.command == *command))
    }
}

impl Position {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let known = Known {
            stage: Stage::Briefing,
            turn: 0,
            cup: Cup::default(),
            plan: None,
            reports: Reports::new(scenario),
            signalled: Vec::new(),
            commands: Vec::new(),
            hides: Vec::new(),
            march: None,
            bodies: Vec::new(),
            appointments: Appointments::default(),
            armies: Vec::new(),
            drawn: Vec::new(),
            glimpse: Glimpse::default(),
            by_hand: BTreeMap::new(),
        };
        Self { known, sealed: Sealed::default() }
    }

    /// Whether all that it refers to exists. A position from a file is never used until this has passed.
    pub(crate) fn fits(&self, terms: &Terms) -> bool {
        let (Self { known, sealed }, scenario, his) = (self, &terms.scenario, terms.his());
        let (commands, places, units) =
            (known.commands.len(), scenario.places.len(), scenario.army(his).roster().len());
        let command = |id: CommandId| id.index() < commands;
        let unit = |id: &UnitId| id.index() < units;
        let place = |id: PlaceId| usize::from(id.0) < places;
        let point = |at: Point| scenario.contains(at);
        let hide = |hide: Hide| !matches!(hide, Hide::Cover(cover) if !place(cover));
        let chit = |chit: &Chit| match *chit {
            Chit::Command(side, id) if terms.player_leads(side) => id.index() < scenario.army(side).commands.len(),
            Chit::Command(_, id) => command(id),
            Chit::Leader(_) => true,
        };
        let posting = |it: &Posting| {
            it.stage.is_none_or(place)
                && it.joins.is_none_or(command)
                && !matches!(it.whereabouts, Whereabouts::Hidden(under) if !hide(under))
        };
        let body = |it: &Body| {
            command(it.command)
                && point(it.at)
                && !it.units.is_empty()
                && it.units.iter().all(unit)
                && it.heading.as_ref().is_none_or(|heading| point(heading.at))
        };
        known.turn <= Scenario::TURN_LIMIT
            && sealed.force.commands.len() == commands
            && (commands > 0 || terms.settings.umpire_only || !matches!(known.stage, Stage::Deployed | Stage::Battle))
            && known.reports.holders.len() == scenario.objectives.len()
            && known.cup.chits().iter().all(chit)
            && known.armies.iter().all(|army| terms.has_a_sheet(army.side) && army.fits(terms))
            && sealed.post.as_ref().is_none_or(|post| post.fits(commands, places))
            && known.hides.iter().all(|it| hide(it.hide) && point(it.at))
            && known.bodies.iter().all(body)
            && sealed.postings.len() == sealed.force.troops.len()
            && sealed.postings.iter().all(posting)
            && sealed.opening.iter().all(|marker| point(marker.at) && marker.heading.is_none_or(point))
            && sealed.mind.fits(commands, places)
            && (sealed.force.troops.iter()).all(|it| {
                unit(&it.unit) && command(it.command) && point(it.at) && it.order.target.fits(commands, places)
            })
    }
}

impl Sealed {
    /// A troop that has marched to join another command becomes part of it.
    pub(crate) fn join(&mut self, index: usize) {
        let troop = &mut self.force.troops[index];
        troop.command = self.postings[index].joins.take().unwrap_or(troop.command);
    }
}
