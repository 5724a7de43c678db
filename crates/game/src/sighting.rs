//! His troops that are in view, and how much of their orders the player is told: the step, but not the reason.
//!
//! This is the one way by which anything about a sealed order reaches [`Known`](crate::state::Known).

use std::cmp::Reverse;

use galloper_field::{crossing, next_landmark};
use galloper_model::{CommandId, Contact, Order, Pace, Point, State, Target, Troop, UnitId};
use serde::{Deserialize, Serialize};

use crate::setup::Terms;
use crate::state::Whereabouts;
use crate::umpire::Umpire;
use crate::words::{counted, half_moves, letter, manner};
use crate::{Detail, Dispatch, Tone};

/// Units of one command that stand together and have been told the same thing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub command: CommandId,
    /// Its command's letter, with a number if the command has split.
    pub mark: String,
    pub units: Vec<UnitId>,
    /// By dead reckoning: Galloper doesn't know where the miniatures stand.
    pub at: Point,
    pub heading: Option<Heading>,
    /// What else it was last told. Empty until it has been told anything.
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub name: String,
    pub at: Point,
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Telling {
    /// Only where the troops stand is learnt. Their orders wait for their turn to move.
    Silent,
    /// Whatever has changed is told at once, though it isn't their turn to move.
    News,
    /// It is their turn to move.
    Move,
}

impl Body {
    /// Its step, as an instruction about `whom`.
    pub(crate) fn step(&self, terms: &Terms, whom: &str) -> String {
        match &self.heading {
            Some(heading) => {
                format!("Move {whom} {} towards {}, and no further.", terms.pace(heading.pace), heading.name)
            }
            None => format!("Keep {whom} in place."),
        }
    }

    /// "all 6 units".
    pub(crate) fn all(&self) -> String {
        match self.units.len() {
            1 => "this unit".into(),
            2 => "both units".into(),
            count => format!("all {count} units"),
        }
    }

    fn has_the_orders_of(&self, other: &Self) -> bool {
        let course = |body: &Self| body.heading.as_ref().map(|heading| (heading.name.clone(), heading.pace));
        course(self) == course(other) && self.details == other.details
    }
}

impl Umpire<'_> {
    /// Brings what the player knows of a command up to date.
    pub(crate) fn observe(&mut self, command: CommandId, telling: Telling) {
        let before = self.known.bodies.clone();
        let seen = |troop: &Troop, whereabouts| troop.command == command && whereabouts == Whereabouts::Seen;
        let (all, left) =
            (self.units_where(seen), self.units_where(|it, place| seen(it, place) && it.state != State::Gone));
        let states = self.sealed.force.troops.iter().filter(|troop| all.contains(&troop.unit)).map(|troop| troop.state);
        if !all.is_empty() {
            self.known.commands[command.index()].state = Some(State::overall(states));
        }
        let mut bodies = if telling == Telling::Silent {
            self.as_they_stand(command, &left)
        } else {
            self.as_ordered(command, &left)
        };
        bodies.sort_by_key(|body| (Reverse(body.units.len()), body.units[0]));
        for (nth, body) in bodies.iter_mut().enumerate() {
            body.mark = if nth == 0 { letter(command) } else { format!("{}{}", letter(command), nth + 1) };
        }
        let split = bodies.len() > 1;
        for body in bodies.iter_mut().filter(|_| telling != Telling::Silent) {
            self.instruct(body, before.iter().find(|old| old.units.contains(&body.units[0])), split, telling);
        }
        // Units that have joined this command leave the body that they were in.
        for other in &mut self.known.bodies {
            other.units.retain(|unit| other.command != command && !all.contains(unit));
        }
        self.known.bodies.retain(|body| !body.units.is_empty());
        self.known.bodies.extend(bodies);
        self.known.bodies.sort_by_key(|body| body.command);
    }

    /// The bodies that are known already, and a new one for each group of units that has just appeared.
    fn as_they_stand(&self, command: CommandId, units: &[UnitId]) -> Vec<Body> {
        let mut bodies: Vec<Body> = self.known.bodies.iter().filter(|body| body.command == command).cloned().collect();
        bodies.iter_mut().for_each(|body| body.units.retain(|unit| units.contains(unit)));
        bodies.retain(|body| !body.units.is_empty());
        let known = bodies.len();
        for troop in self.sealed.force.troops.iter().filter(|troop| units.contains(&troop.unit)) {
            if bodies.iter().all(|body| !body.units.contains(&troop.unit)) {
                match bodies[known..].iter_mut().find(|body| body.at == troop.at) {
                    Some(body) => body.units.push(troop.unit),
                    None => bodies.push(body_of(troop, None, Vec::new())),
                }
            }
        }
        bodies
    }

    /// Units are grouped by what may be told of them, so two sealed orders that look alike stay one body.
    fn as_ordered(&mut self, command: CommandId, units: &[UnitId]) -> Vec<Body> {
        let in_contact = self.known.reports.contact(command) == Contact::InContact;
        let mut groups: Vec<(Body, Option<Order>, Troop)> = Vec::new();
        for index in 0..self.sealed.postings.len() {
            if units.contains(&self.sealed.force.troops[index].unit) {
                self.sealed.postings[index].disclosed |= in_contact;
                let heading = self.heading(index);
                let troop = self.sealed.force.troops[index];
                let open = self.sealed.postings[index].disclosed.then_some(troop.order);
                let alike = |(body, order, _): &&mut (Body, Option<Order>, Troop)| {
                    self.terms.scenario.is_at(body.at, troop.at) && body.heading == heading && *order == open
                };
                match groups.iter_mut().find(alike) {
                    Some((body, ..)) => body.units.push(troop.unit),
                    None => groups.push((body_of(&troop, heading, Vec::new()), open, troop)),
                }
            }
        }
        groups
            .into_iter()
            .map(|(body, open, troop)| Body { details: self.details(&body, open, &troop), ..body })
            .collect()
    }

    /// Where a troop is told to go. Under a general who takes options, that is only the next landmark on its way.
    fn heading(&mut self, index: usize) -> Option<Heading> {
        let (terms, scenario) = (self.terms, &self.terms.scenario);
        let (troop, force) = (self.sealed.force.troops[index], &self.sealed.force);
        let (posting, order) = (&mut self.sealed.postings[index], troop.order);
        let mut goal = force.destination(scenario, terms.his(), &troop);
        let mut name = terms.target(order.target, goal);
        if let Target::Command(other) = order.target {
            if posting.disclosed {
                let name = format!("{} ({})", force.commands[other.index()], letter(other));
                // Troops that are out of sight are made for by way of a landmark, like any sealed goal.
                if let Some(leader) = self.known.bodies.iter().find(|body| body.command == other) {
                    return Some(Heading { name, at: leader.at, pace: order.pace });
                }
            }
            if let Some(place) = scenario.nearest_landmark(goal).map(|id| scenario.place(id)) {
                (goal, name) = (place.at, place.name.clone());
            }
        }
        if troop.at.distance(goal) <= scenario.foot_move / 2 {
            self.sealed.force.troops[index].at = goal;
            return None;
        }
        if terms.habits().takes_options && !posting.disclosed {
            posting.stage = posting.stage.or_else(|| next_landmark(scenario, troop.at, goal));
            if let Some(stage) = posting.stage.map(|id| scenario.place(id)) {
                (goal, name) = (stage.at, stage.name.clone());
            }
        }
        Some(Heading { name, at: goal, pace: order.pace })
    }

    fn details(&self, body: &Body, open: Option<Order>, troop: &Troop) -> Vec<Detail> {
        let (terms, force, moving) = (self.terms, &self.sealed.force, body.heading.is_some());
        let mut details = match open {
            Some(order) => terms.open_details(&body.units, moving, order, force.guidance(&order)),
            None => {
                let roster = terms.his_army().roster();
                let gunners = force
                    .troops
                    .iter()
                    .find(|it| body.units.contains(&it.unit) && roster[it.unit.index()].arm.has_guns());
                terms.sealed_details(&body.units, moving, force.guidance(&gunners.unwrap_or(troop).order))
            }
        };
        if let Some(heading) = &body.heading {
            details.extend(manner(heading.pace).map(|text| Detail::new("How", text)));
            let in_stages = open.is_none() && terms.habits().takes_options;
            details.extend(in_stages.then(|| Detail::new("On arriving", "Tap “Arrived” to learn what they do next.")));
        }
        details
    }

    /// Tells a body its step if it is to move now, or if the step is news. `old` is the body that it was part of.
    fn instruct(&mut self, body: &mut Body, old: Option<&Body>, split: bool, telling: Telling) {
        let (terms, name) = (self.terms, self.known.name(body.command).to_owned());
        let unchanged = old.is_some_and(|old| old.has_the_orders_of(body));
        if unchanged && telling == Telling::News {
            return;
        }
        let parent = old.filter(|old| !unchanged && old.units.iter().any(|unit| !body.units.contains(unit)));
        let mut text = match parent.filter(|old| old.units.len() > body.units.len()) {
            Some(old) => {
                let (count, of, from) =
                    (body.units.len(), counted(old.units.len(), "unit"), self.known.name(old.command));
                let them = if count == 1 { "it" } else { "them" };
                format!("Take {count} of the {of} of {from} ({}). {}", old.mark, body.step(terms, them))
            }
            None => body.step(terms, &body.all()),
        };
        if let Some(heading) = &body.heading {
            let bridge = crossing(&terms.scenario, body.at, heading.at).map(|id| &terms.scenario.place(id).name);
            text.extend(bridge.map(|bridge| format!(" Go by {bridge}.")));
            text.extend((telling == Telling::News).then_some(" This is for their next move."));
        }
        let who = (split || parent.is_some()).then(|| Detail::new("Who", terms.unit_names(&body.units)));
        let tone = if unchanged { Tone::Routine } else { Tone::New };
        let title = format!("{name}, {}", terms.opposite(body.at));
        self.minutes.reveals |= !unchanged;
        self.tell(Dispatch::new(tone, &title, text).marked(&body.mark).with(who).with(body.details.clone()));
        if telling == Telling::Move && body.heading.is_some() {
            self.to_put_back(format!("Move {name} ({}) back to where it stood.", body.mark));
            self.reckon(body);
        }
    }

    /// Moves a body along by one turn's march. It stops short of its goal until the player says that it has arrived.
    fn reckon(&mut self, body: &mut Body) {
        let foot_move = self.terms.scenario.foot_move;
        let Some(heading) =
            body.heading.as_ref().filter(|_| self.known.reports.contact(body.command) != Contact::InContact)
        else {
            return;
        };
        let room = body.at.distance(heading.at) - 3 * foot_move / 4;
        body.at = body.at.towards(heading.at, room.min(half_moves(heading.pace) * foot_move / 2));
        self.postings().filter(|(troop, _)| body.units.contains(&troop.unit)).for_each(|(troop, _)| troop.at = body.at);
    }
}

fn body_of(troop: &Troop, heading: Option<Heading>, details: Vec<Detail>) -> Body {
    Body { command: troop.command, mark: String::new(), units: vec![troop.unit], at: troop.at, heading, details }
}
