//! Where a game stands, in two halves: what the player knows, and what is sealed. Views are given only the first.

use galloper_field::{Chit, Cup};
use galloper_generals::{Mind, Reports};
use galloper_model::{CommandId, Force, Marker, Pace, PlaceId, Point, Scenario, Side, State, UnitId};
use galloper_tables::Tally;
use serde::{Deserialize, Serialize};

use crate::blind::{Hide, Hiding};
use crate::plan::Plan;
use crate::sighting::Body;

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
    /// His commands, once he has deployed.
    pub commands: Vec<KnownCommand>,
    /// Wherever troops may still be hidden.
    pub hides: Vec<Hiding>,
    /// The pace of the lead blinds, unless they stand still.
    pub march: Option<Pace>,
    /// His troops that are on the table.
    pub bodies: Vec<Body>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KnownCommand {
    pub name: String,
    /// That of its troops that have been seen, if any have.
    pub state: Option<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sealed {
    pub force: Force,
    /// One for each of the force's troops.
    pub postings: Vec<Posting>,
    pub mind: Mind,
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
            commands: Vec::new(),
            hides: Vec::new(),
            march: None,
            bodies: Vec::new(),
        };
        Self { known, sealed: Sealed::default() }
    }

    /// Whether all that it refers to exists. A position from a file is never used until this has passed.
    pub(crate) fn fits(&self, scenario: &Scenario, his: Side) -> bool {
        let Self { known, sealed } = self;
        let (commands, places, units) =
            (known.commands.len(), scenario.places.len(), scenario.army(his).roster().len());
        let command = |id: CommandId| id.index() < commands;
        let unit = |id: &UnitId| id.index() < units;
        let place = |id: PlaceId| usize::from(id.0) < places;
        let point = |at: Point| (0..=scenario.size[0]).contains(&at.x) && (0..=scenario.size[1]).contains(&at.y);
        let hide = |hide: Hide| !matches!(hide, Hide::Cover(cover) if !place(cover));
        let posting = |it: &Posting| {
            it.stage.is_none_or(place) && !matches!(it.whereabouts, Whereabouts::Hidden(under) if !hide(under))
        };
        let body = |it: &Body| {
            command(it.command)
                && point(it.at)
                && !it.units.is_empty()
                && it.units.iter().all(unit)
                && it.heading.as_ref().is_none_or(|heading| point(heading.at))
        };
        known.turn <= Scenario::TURN_LIMIT
            && [sealed.force.commands.len(), known.reports.contact.len()] == [commands; 2]
            && (commands > 0 || !matches!(known.stage, Stage::Deployed | Stage::Battle))
            && known.reports.holders.len() == scenario.objectives.len()
            && known.cup.chits().iter().all(|chit| !matches!(chit, Chit::Command(_, id) if !command(*id)))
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
