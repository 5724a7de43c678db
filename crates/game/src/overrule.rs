//! The player's own hand in the game: overruling the general, offering him an option, and writing a note.

use galloper_generals::Question;
use galloper_model::{CommandId, Directive, Guidance, Order, Pace, Sector, Target, UnitId, Verb};
use galloper_tables::Facts;

use crate::prompt::word;
use crate::sighting::Telling;
use crate::umpire::{Outcome, Umpire};
use crate::words::{capitalised, letter};
use crate::{Dispatch, Prompt, Tone};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Overruled {
    /// The body with this unit in it.
    Body(UnitId),
    Blinds,
    /// Anything else that the player was told.
    Other,
}

const PACES: [(Pace, &str); 2] = [(Pace::Full, "Full speed"), (Pace::Half, "Half speed")];

impl Umpire<'_> {
    pub(crate) fn overrule(&mut self, what: Overruled) -> Outcome {
        let words = match what {
            Overruled::Body(unit) => self.overrule_body(unit)?,
            Overruled::Blinds => self.overrule_blinds()?,
            Overruled::Other => self.written(Prompt::new("Overrule him", "Record it"), "What did you do instead?")?,
        };
        self.minutes.overrules = true;
        self.minutes.remarks.push(Dispatch::new(Tone::Own, "You overruled him", words));
        Ok(())
    }

    fn overrule_body(&mut self, unit: UnitId) -> Outcome<String> {
        let Some(body) = self.known.body(unit).cloned() else { return Ok(String::new()) };
        let advice = "They keep this order until he gives them another.";
        let prompt = Prompt::new(&format!("Overrule {}", self.known.who(&body)), "Give the order").advising(advice);
        let directive = self.dictate(prompt, |_| body.command, body.units.clone())?;
        self.obey_out_of_hand(&directive);
        self.observe(body.command, Telling::News);
        // The player's own order is no news to them, though that of another part of the command may be.
        self.minutes.reveals = self.minutes.told.len() > 1;
        Ok(self.in_plain_words(&directive))
    }

    fn overrule_blinds(&mut self) -> Outcome<String> {
        let paces = PACES.map(|(pace, label)| (pace.to_string(), label));
        let question = Question::choice(
            "pace",
            "From now on his lead blinds",
            [("halt".into(), "Stay put")].into_iter().chain(paces),
        );
        let answers = Prompt::new("Overrule his blinds", "Give the order").asking([question]).answers(self.input)?;
        self.known.march = word(&answers, "pace").parse().ok();
        let deed = self.known.march.map_or("stay put".into(), |pace| format!("advance {}", self.terms.pace(pace)));
        Ok(format!("From now on his lead blinds {deed}."))
    }

    /// Adds an option to those that the die chooses among for a command.
    pub(crate) fn offer(&mut self) -> Outcome {
        let commands: Vec<CommandId> = self.known.command_ids().collect();
        let advice = "From turn 2 it is among that command's options at each order check, until the die chooses it.";
        let names =
            commands.iter().map(|it| (letter(*it), format!("{}: {}", letter(*it), capitalised(self.known.name(*it)))));
        let which = Question::choice("command", "Which of his commands?", names);
        let prompt = Prompt::new("Offer him an option", "Offer it").advising(advice).asking([which]);
        let chosen = |answers: &Facts| commands.iter().copied().find(|it| letter(*it) == word(answers, "command"));
        let option = self.dictate(prompt, |answers| chosen(answers).unwrap_or(CommandId(0)), Vec::new())?;
        let target = self.targets().into_iter().find(|(.., target)| *target == option.order.target);
        let (who, whither) = (capitalised(self.known.name(option.command)), target.map(|(_, words, _)| words));
        let text = format!("{who} may now choose to {}: {}.", option.order.verb, whither.unwrap_or_default());
        self.minutes.remarks.push(Dispatch::new(Tone::Own, "You offered him an option", text));
        self.sealed.mind.offer(option);
        Ok(())
    }

    pub(crate) fn note(&mut self) -> Outcome {
        let text = self.written(Prompt::new("A note for the journal", "Keep it"), "Your note")?;
        self.minutes.remarks.push(Dispatch::new(Tone::Own, "Your note", text));
        Ok(())
    }

    fn written(&self, prompt: Prompt, label: &str) -> Outcome<String> {
        let prompt = prompt.asking([Question::text("text", label)]);
        let text = word(&prompt.clone().answers(self.input)?, "text");
        if text.is_empty() { Err(prompt.refusing("Write something first.")) } else { Ok(text) }
    }

    /// Asks the player for an order to some of his troops.
    fn dictate(&self, prompt: Prompt, command: impl Fn(&Facts) -> CommandId, units: Vec<UnitId>) -> Outcome<Directive> {
        let targets = self.targets();
        let verbs = Verb::ALL.map(|verb| (verb, capitalised(&verb.to_string())));
        let questions = [
            Question::choice("verb", "They are to", verbs).usually(Verb::Hold),
            Question::choice("target", "Where?", targets.iter().map(|(key, label, _)| (key, capitalised(label)))),
            Question::choice("pace", "How fast?", PACES),
            Question::text("text", "What they do on meeting you, if not the usual"),
        ];
        let answers = prompt.asking(questions).answers(self.input)?;
        let command = command(&answers);
        let target = targets.iter().find(|(key, ..)| *key == word(&answers, "target")).map(|(.., target)| *target);
        let target = target.filter(|target| *target != Target::Command(command)).unwrap_or(Target::Here);
        let order = Order::new(word(&answers, "verb").parse().unwrap_or(Verb::Hold), target);
        let mut directive =
            Directive::new(command, units, order.at_pace(word(&answers, "pace").parse().unwrap_or(Pace::Full)));
        let mut guidance = Guidance::default();
        guidance.meeting = word(&answers, "text");
        directive.guidance = Some(guidance).filter(|guidance| !guidance.meeting.is_empty());
        directive.sector =
            self.terms.situation(self.known.turn, &self.sealed.force, &self.known.reports).sector_of_target(target);
        Ok(directive)
    }

    /// Everywhere that the player may send his troops: a key, its words, and the target.
    fn targets(&self) -> Vec<(String, String, Target)> {
        let fixed = |key: &str, label: &str, target| (key.to_owned(), label.to_owned(), target);
        let places = self.terms.scenario.landmarks().map(|(id, place)| {
            (
                format!("place:{}", if place.id.is_empty() { &place.name } else { &place.id }),
                place.name.clone(),
                Target::Place(id),
            )
        });
        let ahead = Sector::ALL
            .map(|yours| (format!("your-{yours}"), format!("your {yours}"), Target::Opposite(yours.facing())));
        let lines = Sector::ALL.map(|yours| {
            (format!("line-{yours}"), format!("his line opposite your {yours}"), Target::Line(yours.facing()))
        });
        let friends = self
            .known
            .in_view()
            .map(|it| (format!("with:{}", letter(it)), format!("with {}", self.known.name(it)), Target::Command(it)));
        let ends = [fixed("here", "where they stand", Target::Here), fixed("edge", "his table edge", Target::Baseline)];
        ends.into_iter().chain(places).chain(ahead).chain(lines).chain(friends).collect()
    }
}
