//! Showing Galloper where the troops stand, for a general who thinks ahead or for advice to the player.

use galloper_generals::Question;
use galloper_model::{CommandId, Point, State};
use galloper_tables::Facts;

use crate::prompt::word;
use crate::sighting::Telling;
use crate::umpire::Umpire;
use crate::words::capitalised;
use crate::{Detail, Dispatch, Prompt, Tone};

impl Umpire<'_> {
    /// Adds the questions of where each of the player's commands stands, and each body of his that is in view.
    pub(crate) fn sketching(&self, mut prompt: Prompt) -> Prompt {
        let (terms, side) = (self.terms, self.terms.settings.side);
        let (army, sketch) = (terms.scenario.army(side), self.known.reports.sketch.commands(&terms.scenario, side));
        let own =
            (0..).map(CommandId).zip(army.units_by_command()).zip(sketch).map(|((command, units), (at, state))| {
                (side, terms.mark(side, command), terms.own_command(side, command), units, at, state)
            });
        let his = self
            .known
            .bodies
            .iter()
            .map(|it| (terms.his(), it.mark.clone(), self.known.who(it), it.units.clone(), it.at, it.state));
        for (side, mark, who, units, at, state) in own.chain(his) {
            let states =
                Question::choice(&format!("state.{mark}"), "State", State::ALL.map(|it| (it, it))).usually(state);
            let place = Question::place(&format!("at.{mark}"), &mark, &terms.scenario, at);
            let questions = [place].into_iter().chain((self.known.turn > 0).then_some(states));
            prompt.questions.extend(questions.map(|question| question.under(&capitalised(&who))));
            // Troops that are gone keep a marker here, so that they can be brought back.
            prompt.markers.push(terms.marker(side, &mark, &units, state.min(State::Broken), (at, None)));
        }
        let states = " Tap any whose state has changed: pale is worn, dashed is broken, and grey is gone.";
        let blinds = " His blinds stay where he reckons them.";
        let more = [(self.known.turn > 0, states), (!self.known.hides.is_empty(), blinds)];
        let more: String = more.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
        let advice = format!("{} Drag each command's marker to about where it stands.{more}", prompt.advice);
        prompt.advising(advice.trim())
    }

    /// Takes in the answers to those questions.
    pub(crate) fn take_sketch(&mut self, answers: &Facts) {
        let (terms, side) = (self.terms, self.terms.settings.side);
        let mut changes = Vec::new();
        let mut answer = |mark: &str, (at, state): (Point, State)| {
            let states = State::ALL.into_iter().find(|it| answers.is(&format!("state.{mark}"), &it.to_string()));
            let now = (word(answers, &format!("at.{mark}")).parse().unwrap_or(at), states.unwrap_or(state));
            changes
                .extend((now != (at, state)).then(|| Detail::new(mark, format!("{}, {}", now.1, terms.spot(now.0)))));
            now
        };
        let before = (0..).map(CommandId).zip(self.known.reports.sketch.commands(&terms.scenario, side));
        self.known
            .reports
            .sketch
            .redraw(before.map(|(command, was)| answer(&terms.mark(side, command), was)).collect());
        for nth in 0..self.known.bodies.len() {
            let body = self.known.bodies[nth].clone();
            let (at, state) = answer(&body.mark, (body.at, body.state));
            self.known.bodies[nth].at = at;
            for (troop, posting) in self.postings().filter(|(troop, _)| body.units.contains(&troop.unit)) {
                posting.stage = posting.stage.filter(|_| at == body.at);
                (troop.at, troop.state) = (at, state);
            }
        }
        if !changes.is_empty() {
            self.minutes.remarks.push(Dispatch::new(Tone::Own, "Where the troops stand", "").with(changes));
        }
        self.known.command_ids().for_each(|command| self.observe(command, Telling::Silent));
    }
}
