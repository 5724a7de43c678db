//! What the player reports from the table, and the questions that they put to the general.

use galloper_generals::{Moment, Question, Signal};
use galloper_model::{CommandId, Contact, Side, State, UnitId};

use crate::blind::Hide;
use crate::prompt::word;
use crate::sighting::Telling;
use crate::state::Whereabouts;
use crate::umpire::{Outcome, Umpire};
use crate::words::{capitalised, letter};
use crate::{Dispatch, Prompt, Tone};

#[derive(Clone, Debug)]
pub(crate) enum Report {
    Spotted(Hide),
    /// A blind can see the player's troops, within gun range.
    Sighted(Hide),
    /// The body with this unit in it has got to where it was sent.
    Arrived(UnitId),
    State(CommandId, State),
    Contact(CommandId, Contact),
    /// Who holds one of the scenario's objectives.
    Holder(usize, Option<Side>),
    Condition(String, bool),
    Signal(Signal, bool),
}

impl Umpire<'_> {
    pub(crate) fn hear(&mut self, report: &Report) -> Outcome {
        match report {
            Report::Spotted(hide) => self.spot(*hide),
            Report::Sighted(hide) => self.draw_fire(*hide)?,
            Report::Arrived(unit) => self.arrive(*unit),
            Report::State(command, state) => self.count_losses(*command, *state),
            Report::Contact(command, contact) => {
                self.known.reports.contact[command.index()] = *contact;
                if *contact == Contact::InContact {
                    self.observe(*command, Telling::News);
                }
            }
            Report::Holder(objective, holder) => self.change_hands(*objective, *holder),
            Report::Condition(name, true) => drop(self.known.reports.conditions.insert(name.clone())),
            Report::Condition(name, false) => drop(self.known.reports.conditions.remove(name)),
            Report::Signal(signal, on) => self.signal(signal, *on)?,
        }
        Ok(())
    }

    fn spot(&mut self, hide: Hide) {
        let (name, is_blind) = (hide.name(self.terms), hide.number().is_some());
        let units = self.units_where(|_, whereabouts| whereabouts == Whereabouts::Hidden(hide));
        self.known.hides.retain(|standing| standing.hide != hide);
        let text = match (is_blind, units.is_empty()) {
            (true, true) => "It is a dummy. Take it off the table.",
            (true, false) => "It hides troops. Take it off the table, and put them in its place.",
            (false, true) => "There is nobody there.",
            (false, false) => "He has troops there.",
        };
        self.reveal(Dispatch::new(Tone::Place, &name, text));
        self.bring_into_view(
            &units,
            &if is_blind { format!("where {name} stood") } else { format!("in {name}") },
            Telling::News,
        );
        if is_blind {
            self.to_put_back(format!("Put {name} back."));
        }
    }

    /// He may open fire, and so reveal what fires.
    fn draw_fire(&mut self, hide: Hide) -> Outcome {
        let (name, turn, roster) = (hide.name(self.terms), self.known.turn, self.terms.his_army().roster());
        self.known.hides.iter_mut().filter(|it| it.hide == hide).for_each(|it| it.sighted_on = turn);
        let guns = self.units_where(|troop, under| {
            under == Whereabouts::Hidden(hide) && roster[troop.unit.index()].arm.has_guns()
        });
        match hide.sector().filter(|_| !guns.is_empty()) {
            Some(sector) if self.consult(&Moment::Sighted(sector))? => {
                self.reveal(Dispatch::new(
                    Tone::News,
                    &name,
                    "Guns open fire from it. Resolve their fire by your own rules.",
                ));
                self.bring_into_view(&guns, &format!("at the front of {name}, which stays"), Telling::News);
            }
            _ => self.reveal(Dispatch::new(Tone::News, &name, "Nothing fires from it this turn.")),
        }
        Ok(())
    }

    fn arrive(&mut self, unit: UnitId) {
        let Some(body) = self.known.bodies.iter().find(|body| body.units.contains(&unit)).cloned() else { return };
        let (Some(heading), told_in_stages) = (body.heading, self.terms.habits().takes_options) else { return };
        for (troop, posting) in self.postings().filter(|(troop, _)| body.units.contains(&troop.unit)) {
            troop.at = heading.at;
            posting.disclosed |= told_in_stages && posting.stage.take().is_none();
        }
        self.observe(body.command, Telling::News);
    }

    /// A report is of the troops that can be seen. Those that are gone stay so, unless it is "gone" that is corrected.
    fn count_losses(&mut self, command: CommandId, state: State) {
        let correcting = self.known.commands[command.index()].state == Some(State::Gone);
        for (troop, posting) in self.postings().filter(|(troop, _)| troop.command == command) {
            if posting.whereabouts == Whereabouts::Seen && (correcting || troop.state != State::Gone) {
                troop.state = state;
            }
        }
        if state == State::Gone {
            self.known.reports.contact[command.index()] = Contact::Clear;
        }
        self.observe(command, Telling::Silent);
    }

    /// Troops that were making for an objective have arrived if he now holds it.
    fn change_hands(&mut self, objective: usize, holder: Option<Side>) {
        self.known.reports.holders[objective] = holder;
        let scenario = &self.terms.scenario;
        let taken = scenario.prizes().nth(objective).filter(|_| holder == Some(self.terms.his()));
        let at = taken.map(|(place, _)| scenario.place(place).at);
        let bound_there =
            self.known.bodies.iter().filter(|body| body.heading.as_ref().is_some_and(|it| Some(it.at) == at));
        let nearest = bound_there.min_by_key(|body| at.map(|at| body.at.distance(at))).map(|body| body.units[0]);
        nearest.into_iter().for_each(|unit| self.arrive(unit));
    }

    fn signal(&mut self, signal: &Signal, on: bool) -> Outcome {
        if signal.lasts {
            self.known.reports.facts.set(&signal.key, on);
        }
        if on {
            let moment = Moment::Report(signal.key.clone());
            self.inquire(&moment, Prompt::new(&signal.label, "Report it"))?;
            self.react(&moment)?;
        }
        if self.minutes.told.is_empty() && !signal.lasts {
            self.reveal(Dispatch::new(Tone::News, "No reaction", "You see no change in his troops."));
        }
        Ok(())
    }

    pub(crate) fn ask(&mut self, name: &str) -> Outcome {
        let words = self.terms.in_public(self.known.turn, &self.known.reports, |general, situation| {
            let asked = general.asks(situation).into_iter().find(|(known, ..)| *known == name);
            asked.map(|(_, words, of_command)| (words.to_owned(), of_command))
        });
        let (words, of_command) = words.unwrap_or_default();
        let in_view: Vec<CommandId> = self.known.in_view().filter(|_| of_command).collect();
        let engaged = in_view.iter().find(|command| self.known.reports.contact(**command) == Contact::InContact);
        let which =
            (in_view.len() > 1).then(|| self.which_command(&in_view).usually(letter(*engaged.unwrap_or(&in_view[0]))));
        let answers = self.inquire(&Moment::Ask(name.into(), None), Prompt::new(&words, "Ask him").asking(which))?;
        let command = in_view.iter().find(|command| letter(**command) == word(&answers, "command")).or(in_view.first());
        self.react(&Moment::Ask(name.into(), command.copied()))?;
        if let Some((answer, command)) = self.minutes.told.first_mut().zip(command) {
            (answer.mark, answer.title) = (letter(*command), capitalised(self.known.name(*command)));
        }
        Ok(())
    }

    pub(crate) fn which_command(&self, among: &[CommandId]) -> Question {
        let label = |command: CommandId| format!("{}: {}", letter(command), capitalised(self.known.name(command)));
        Question::choice("command", "Which of his commands?", among.iter().map(|it| (letter(*it), label(*it))))
    }

    /// Has the general decide out of turn, and tells at once whatever comes of it that can be seen.
    fn react(&mut self, moment: &Moment) -> Outcome {
        let before = self.sealed.force.troops.clone();
        self.consult(moment)?;
        self.settle(false);
        for command in self.known.command_ids() {
            let changed = self.units_where(|troop, whereabouts| {
                let was = before.iter().find(|was| was.unit == troop.unit);
                troop.command == command
                    && whereabouts == Whereabouts::Seen
                    && was.is_some_and(|was| was.order != troop.order)
            });
            if !changed.is_empty() {
                self.observe(command, Telling::News);
            }
        }
        Ok(())
    }
}
