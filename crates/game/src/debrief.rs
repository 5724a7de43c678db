//! The debrief: the score, his whole plan, and the working of every decision.

use std::collections::BTreeMap;

use galloper_model::{CommandId, Marker, Point, Role, Side, State, Target, Troop, UnitId, Worth};
use serde::Serialize;

use crate::umpire::Umpire;
use crate::words::{capitalised, letter, listed};
use crate::{Game, Line, Undone};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Debrief<'a> {
    pub score: Score,
    /// His true deployment, and where each part of it was first sent.
    pub markers: &'a [Marker],
    /// Every step, with all its working and all that was sealed.
    pub journal: Vec<Line<'a>>,
    /// The steps in which the player overruled him.
    pub overrules: Vec<Line<'a>>,
    /// The undos that went back past a reveal.
    pub undos: Vec<Undone<'a>>,
    /// The same scenario, general, settings and seed give the same dice.
    pub seed: String,
}

/// House rule: a major objective counts two points and a minor one counts one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    pub winner: Option<Side>,
    /// "The day is yours".
    pub verdict: String,
    /// "3 to you, 2 to him".
    pub points: String,
    pub mine: u32,
    pub his: u32,
}

impl Game {
    /// There is none until the game is over.
    pub fn debrief(&self) -> Option<Debrief<'_>> {
        let standing = self.standing.iter().map(|index| &self.entries[*index]);
        let overrules = standing.filter(|entry| entry.minutes.overrules);
        self.is_over().then(|| Debrief {
            score: self.score(),
            markers: &self.position.sealed.opening,
            journal: self.journal().collect(),
            overrules: overrules.map(|entry| self.line(entry)).collect(),
            undos: self.entries.iter().filter_map(Undone::of).filter(|undone| undone.past_a_reveal).collect(),
            seed: self.opening.seed.to_string(),
        })
    }

    fn score(&self) -> Score {
        let points = |side: Side| {
            let held = self.terms.scenario.objectives.iter().zip(&self.position.known.reports.holders);
            held.filter(|(_, holder)| **holder == Some(side))
                .map(|(it, _)| if it.worth == Worth::Major { 2 } else { 1 })
                .sum()
        };
        let side = self.terms.settings.side;
        let (mine, his) = (points(side), points(side.other()));
        let winner = (mine != his).then_some(if mine > his { side } else { side.other() });
        let name = |side| self.terms.scenario.army(side).name.as_str();
        let (verdict, you, him) = match (winner, self.terms.settings.umpire_only) {
            (_, true) => (winner.map(|winner| format!("Victory to {}", name(winner))), name(side), name(side.other())),
            _ => (
                winner.map(|winner| format!("The day is {}", if winner == side { "yours" } else { "his" })),
                "you",
                "him",
            ),
        };
        Score {
            winner,
            verdict: verdict.unwrap_or("A drawn battle".into()),
            points: format!("{mine} to {you}, {his} to {him}"),
            mine,
            his,
        }
    }
}

impl Umpire<'_> {
    /// Seals his deployment as it truly is, before any of it is shuffled under blinds.
    pub(crate) fn remember_the_opening(&mut self) {
        let (terms, force) = (self.terms, &self.sealed.force);
        let mut groups = BTreeMap::<(CommandId, Point, &str, Target), (Troop, Vec<UnitId>)>::new();
        for troop in &force.troops {
            let key = (troop.command, troop.at, role(troop.role), troop.order.target);
            groups.entry(key).or_insert((*troop, Vec::new())).1.push(troop.unit);
        }
        let mut deployment = Vec::new();
        for ((command, at, role, _), (troop, units)) in groups {
            let (who, place) = (capitalised(self.known.name(command)), terms.spot(at));
            let arms = listed(terms.roll_call(&units).iter().map(|(arm, names)| format!("{} {arm}", names.len())));
            deployment.push(format!("{who} ({}): {arms} {role}, {place}.", letter(command)));
            if troop.role != Role::Reinforcement {
                let goal = force.destination(&terms.scenario, terms.his(), &troop);
                self.sealed.opening.push(terms.marker(
                    terms.his(),
                    &letter(command),
                    &units,
                    State::Fresh,
                    (at, Some(goal)),
                ));
            }
        }
        self.minutes.secrets.splice(..0, deployment);
    }
}

fn role(role: Role) -> &'static str {
    match role {
        Role::SecondLine => "in a second line",
        Role::Screen => "as a screen",
        Role::Reserve => "in reserve",
        Role::Remainder => "outside the main effort",
        Role::Ambush => "hidden in cover",
        Role::OffTable => "off the table, to enter",
        Role::Reinforcement => "as reinforcements, to enter",
        _ => "in the line",
    }
}
