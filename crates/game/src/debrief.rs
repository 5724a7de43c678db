//! The debrief: the score, his whole plan, and the working of every decision.

use std::collections::BTreeMap;

use galloper_model::{CommandId, Marker, Point, Role, Side, State, Target, Troop, UnitId, Worth};
use serde::Serialize;

use crate::umpire::Umpire;
use crate::words::{capitalised, counted, letter};
use crate::{Detail, Dispatch, Game, Line, Undone};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Debrief<'a> {
    pub score: Score,
    /// His true deployment, and where each part of it was first sent.
    pub markers: &'a [Marker],
    /// Every step, with all its working and all that was sealed.
    pub journal: Vec<Line<'a>>,
    pub overrules: Vec<(u16, &'a Dispatch)>,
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
    pub mine: u32,
    pub his: u32,
    pub objectives: Vec<Detail>,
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
            overrules: overrules
                .flat_map(|entry| entry.minutes.remarks.iter().map(|remark| (entry.turn, remark)))
                .collect(),
            undos: self.entries.iter().filter_map(Undone::of).filter(|undone| undone.past_a_reveal).collect(),
            seed: self.opening.seed.to_string(),
        })
    }

    fn score(&self) -> Score {
        let (scenario, side) = (&self.terms.scenario, self.terms.settings.side);
        let (mut mine, mut his, mut objectives) = (0, 0, Vec::new());
        for ((place, objective), holder) in scenario.prizes().zip(&self.position.known.reports.holders) {
            let points = if objective.worth == Worth::Major { 2 } else { 1 };
            let (total, whose) = match holder {
                Some(holder) if *holder == side => (&mut mine, "Yours"),
                Some(_) => (&mut his, "His"),
                None => (&mut 0, "Nobody's"),
            };
            *total += points;
            objectives.push(Detail::new(
                &scenario.place(place).name,
                format!("{whose}: {}", counted(points as usize, "point")),
            ));
        }
        Score { winner: (mine != his).then_some(if mine > his { side } else { side.other() }), mine, his, objectives }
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
            let (who, count) = (capitalised(self.known.name(command)), counted(units.len(), "unit"));
            let (place, names) = (terms.spot(at), terms.unit_names(&units));
            deployment.push(format!("{who} ({}): {count} {role}, {place}. They are {names}.", letter(command)));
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
