//! Showing Galloper where the troops stand, for a general who thinks ahead or for advice to the player.

use galloper_field::Field;
use galloper_generals::{Appreciation, Effort, Question, Thinker};
use galloper_model::{CommandId, Force, Order, Point, Role, State, Target, Troop, Verb};
use galloper_tables::Facts;

use crate::prompt::word;
use crate::sighting::Telling;
use crate::state::Whereabouts;
use crate::umpire::{Outcome, Umpire};
use crate::words::capitalised;
use crate::{Detail, Dispatch, Prompt, Tone};

const HOW: &str =
    "Drag each marker to about where its troops stand, and tap any whose state has changed. Leave the rest.";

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
        let advice = format!("{} {HOW}", prompt.advice);
        prompt.advising(advice.trim())
    }

    /// Takes in the answers to those questions.
    pub(crate) fn take_sketch(&mut self, answers: &Facts) {
        let (terms, side) = (self.terms, self.terms.settings.side);
        let answer = |mark: &str, (at, state): (Point, State)| {
            let states = State::ALL.into_iter().find(|it| answers.is(&format!("state.{mark}"), &it.to_string()));
            (word(answers, &format!("at.{mark}")).parse().unwrap_or(at), states.unwrap_or(state))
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
        self.known.command_ids().for_each(|command| self.observe(command, Telling::Silent));
    }

    /// The thinker plans for the player's side. He is shown only what the player knows, and his dice aren't the game's.
    pub(crate) fn advise(&mut self) -> Outcome {
        let answers = self.sketching(Prompt::new("Advice for your own side", "Advise me")).answers(self.input)?;
        self.take_sketch(&answers);
        let (scenario, side, reports) = (&self.terms.scenario, self.terms.settings.side, &self.known.reports);
        let (field, own) = (Field::new(scenario.clone()), reports.sketch.force(scenario, side));
        let appreciation = Appreciation::at_the_table(&field, side, self.known.turn, &reports.holders, &own);
        let counsel = Thinker::new(Effort::Usual).think(&appreciation.shown(&self.his_troops_as_known()).afresh(), 0);
        let advice = counsel
            .reasons
            .iter()
            .map(|(command, it)| Detail::new(&self.terms.own_command(side, *command), &it.result));
        let text = "Your chief of staff has tried these out by Galloper's own combat rules, which may not be yours.";
        self.tell(Dispatch::new(Tone::News, "Advice", text).with(advice.collect::<Vec<_>>()));
        Ok(())
    }

    /// Those in view, and those that were in view until they were gone.
    fn his_troops_as_known(&self) -> Force {
        let (mut force, scenario, his) = (Force::default(), &self.terms.scenario, self.terms.his());
        force.commands = self.known.commands.iter().map(|command| command.name.clone()).collect();
        for unit in self.units_where(|_, whereabouts| whereabouts == Whereabouts::Seen) {
            let body = self.known.body(unit);
            let (command, at, state) =
                body.map_or((CommandId(0), Point::new(0, 0), State::Gone), |it| (it.command, it.at, it.state));
            let mut troop = Troop::new(
                unit,
                command,
                Role::Line,
                scenario.sector_of(his, at),
                at,
                Order::new(Verb::Hold, Target::Here),
            );
            troop.state = state;
            force.troops.push(troop);
        }
        force
    }
}
