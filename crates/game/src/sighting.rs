//! His troops that are in view, and how much of their orders the player is told: the step, but not the reason.
//!
//! This is the one way by which anything about a sealed order reaches [`Known`](crate::state::Known).

use std::cmp::Reverse;

use galloper_field::{crossing, next_landmark};
use galloper_model::{CommandId, Contact, Order, State, Target, Troop, UnitId};

use crate::body::{Body, Heading};
use crate::state::Whereabouts;
use crate::umpire::Umpire;
use crate::words::{counted, half_moves, letter, listed, manner};
use crate::{Detail, Dispatch, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Telling {
    /// Only where the troops stand is learnt. Their orders wait for their turn to move.
    Silent,
    /// Whatever has changed is told at once, though it isn't their turn to move.
    News,
    /// It is their turn to move.
    Move,
}

impl Umpire<'_> {
    /// Brings what the player knows of a command up to date.
    pub(crate) fn observe(&mut self, command: CommandId, telling: Telling) {
        let before = self.known.bodies.clone();
        let seen = |troop: &Troop, whereabouts| troop.command == command && whereabouts == Whereabouts::Seen;
        let left = self.units_where(|troop, whereabouts| seen(troop, whereabouts) && troop.state != State::Gone);
        self.known.commands[command.index()].gone = left.is_empty() && !self.units_where(seen).is_empty();
        let mut bodies =
            if telling == Telling::Silent { self.as_they_stand(command, &left) } else { self.as_ordered(&left) };
        mark(&mut bodies, command, &before);
        let split = bodies.len() > 1;
        for body in bodies.iter_mut().filter(|_| telling != Telling::Silent) {
            let old: Vec<&Body> =
                before.iter().filter(|old| old.units.iter().any(|unit| body.units.contains(unit))).collect();
            self.instruct(body, &old, split, telling);
        }
        // Units that have joined this command leave the body that they were in.
        for other in &mut self.known.bodies {
            other.units.retain(|unit| other.command != command && !left.contains(unit));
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
            if let Some(body) = bodies.iter_mut().find(|body| body.units.contains(&troop.unit)) {
                (body.state, body.contact) = (troop.state, troop.contact);
            } else if let Some(body) = bodies[known..].iter_mut().find(|body| body.at == troop.at) {
                body.units.push(troop.unit);
            } else {
                bodies.push(Body::of(troop));
            }
        }
        bodies
    }

    /// Units are grouped by what may be told of them, so two sealed orders that look alike stay one body.
    fn as_ordered(&mut self, units: &[UnitId]) -> Vec<Body> {
        let mut groups: Vec<(Body, Option<Order>, Troop)> = Vec::new();
        for index in 0..self.sealed.postings.len() {
            if units.contains(&self.sealed.force.troops[index].unit) {
                self.sealed.postings[index].disclosed |= self.sealed.force.troops[index].contact == Contact::InContact;
                let heading = self.heading(index);
                let troop = self.sealed.force.troops[index];
                let open = self.sealed.postings[index].disclosed.then_some(troop.order);
                let alike = |(body, order, _): &&mut (Body, Option<Order>, Troop)| {
                    self.terms.scenario.is_at(body.at, troop.at)
                        && (&body.heading, *order) == (&heading, open)
                        && (body.state, body.contact) == (troop.state, troop.contact)
                };
                match groups.iter_mut().find(alike) {
                    Some((body, ..)) => body.units.push(troop.unit),
                    None => groups.push((
                        Body { heading, verb: open.map(|order| order.verb), ..Body::of(&troop) },
                        open,
                        troop,
                    )),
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
                    return Some(Heading { name, at: leader.at, pace: order.pace, away: false });
                }
            }
            if let Some(place) = scenario.nearest_landmark(goal).map(|id| scenario.place(id)) {
                (goal, name) = (place.at, place.name.clone());
            }
        }
        let away = order.target == Target::Baseline;
        if !away && scenario.has_reached(troop.at, goal) {
            return None;
        }
        if terms.habits().takes_options && !posting.disclosed && !away {
            posting.stage = posting.stage.or_else(|| next_landmark(scenario, troop.at, goal));
            if let Some(stage) = posting.stage.map(|id| scenario.place(id)) {
                (goal, name) = (stage.at, stage.name.clone());
            }
        }
        Some(Heading { name, at: goal, pace: order.pace, away })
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
        let baggage = terms.his_baggage().filter(|_| body.state > State::Fresh);
        details
            .extend(baggage.map(|_| Detail::new("Spent units", "May make for his baggage instead, and rally there.")));
        if let Some(heading) = &body.heading {
            let marker =
                terms.objective_markers().into_iter().find(|it| it.at == heading.at && terms.has_couriers(terms.his()));
            details.extend(marker.map(|it| {
                Detail::new(
                    "Marker",
                    format!("{}. Any unit that moves ends closer to it, or within command range.", it.number),
                )
            }));
            details.extend(manner(heading.pace).map(|text| Detail::new("How", text)));
            let in_stages = open.is_none() && terms.habits().takes_options;
            details.extend(in_stages.then(|| Detail::new("On arriving", "Tap “Arrived” to learn what they do next.")));
        }
        details
    }

    /// Tells a body its step if it is to move now, or if the step is news. Its units come from the `old` bodies.
    fn instruct(&mut self, body: &mut Body, old: &[&Body], split: bool, telling: Telling) {
        let (terms, name) = (self.terms, self.known.name(body.command).to_owned());
        let unchanged = matches!(old, [old] if old.has_the_orders_of(body));
        if unchanged && telling == Telling::News {
            return;
        }
        let mut text = match old {
            [old] if !unchanged && old.units.len() > body.units.len() => {
                let (count, of, from) = (body.units.len(), counted(old.units.len(), "unit"), self.known.who(old));
                format!(
                    "Take {count} of the {of} of {from}. {}",
                    body.step(terms, if count == 1 { "it" } else { "them" })
                )
            }
            [_, _, ..] => {
                format!("{} now act as one. {}", listed(old.iter().map(|old| &old.mark)), body.step(terms, &body.all()))
            }
            _ => body.step(terms, &body.all()),
        };
        if let Some(heading) = &body.heading {
            let bridge = crossing(&terms.scenario, body.at, heading.at).map(|id| &terms.scenario.place(id).name);
            text.extend(bridge.map(|bridge| format!(" Go by {bridge}.")));
            text.extend((telling == Telling::News).then_some(" This is for their next move."));
        }
        let who = split.then(|| Detail::new("Who", terms.unit_names(&body.units)));
        let tone = if unchanged { Tone::Routine } else { Tone::New };
        let title = format!("{name}, {}", terms.opposite(body.at));
        self.minutes.reveals |= !unchanged;
        self.tell(Dispatch::new(tone, &title, text).marked(&body.mark).with(who).with(body.details.clone()));
        if telling == Telling::Move && body.heading.is_some() {
            self.on_undo(format!("Move {name} ({}) back to where it stood.", body.mark));
            self.reckon(body);
        }
    }

    /// Moves a body along by one turn's march. It stops short of its goal until the player says that it has arrived.
    fn reckon(&mut self, body: &mut Body) {
        let foot_move = self.terms.scenario.foot_move;
        let Some(heading) = body.heading.as_ref().filter(|_| body.contact != Contact::InContact) else {
            return;
        };
        let room = body.at.distance(heading.at) - 3 * foot_move / 4;
        body.at = body.at.towards(heading.at, room.min(half_moves(heading.pace) * foot_move / 2));
        self.postings().filter(|(troop, _)| body.units.contains(&troop.unit)).for_each(|(troop, _)| troop.at = body.at);
    }
}

/// A body keeps the mark that its units had, unless a larger one has taken it. A new one gets the first that is free.
fn mark(bodies: &mut [Body], command: CommandId, before: &[Body]) {
    bodies.sort_by_key(|body| (Reverse(body.units.len()), body.units[0]));
    let mut marks: Vec<String> = Vec::new();
    for body in bodies.iter_mut() {
        let heirloom = before.iter().filter(|old| old.command == command && !marks.contains(&old.mark));
        let heirloom =
            heirloom.filter(|old| old.units.iter().any(|unit| body.units.contains(unit))).min_by_key(|old| &old.mark);
        body.mark = heirloom.map(|old| old.mark.clone()).unwrap_or_default();
        marks.push(body.mark.clone());
    }
    let numbered = (2..).map(|nth| format!("{}{nth}", letter(command)));
    let free = [letter(command)].into_iter().chain(numbered).filter(|mark| !marks.contains(mark));
    bodies.iter_mut().filter(|body| body.mark.is_empty()).zip(free).for_each(|(body, mark)| body.mark = mark);
    bodies.sort_by(|one, other| one.mark.cmp(&other.mark));
}
