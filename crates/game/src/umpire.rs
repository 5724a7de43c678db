//! The umpire at work during one step. He puts each moment to the general, and settles what the player is told.

use galloper_generals::{Decision, Moment, Question};
use galloper_model::{CommandId, Directive, Force, Target, Troop, UnitId};
use galloper_tables::{Facts, Seeded, Tally};

use crate::controls::Action;
use crate::hand::Hand;
use crate::journal::Minutes;
use crate::state::{Known, KnownCommand, Position, Posting, Sealed, Whereabouts};
use crate::terms::Terms;
use crate::words::{capitalised, counted, letter};
use crate::{Detail, Dispatch, Input, Prompt, Stop, Tone};

pub(crate) type Outcome<T = ()> = Result<T, Stop>;

/// Works on a copy of the position, so a step that stops has changed nothing.
pub(crate) struct Umpire<'a> {
    pub terms: &'a Terms,
    pub input: &'a Input,
    pub known: Known,
    pub sealed: Sealed,
    pub hand: Hand,
    pub minutes: Minutes,
    seed: u64,
}

impl<'a> Umpire<'a> {
    pub(crate) fn new(terms: &'a Terms, seed: u64, position: Position, input: &'a Input) -> Self {
        let Position { known, mut sealed } = position;
        let seeded = Seeded::resume(seed, known.turn.into(), std::mem::take(&mut sealed.tally));
        let hand = Hand::new(seeded, &terms.settings, input);
        Self { terms, input, known, sealed, hand, minutes: Minutes::default(), seed }
    }

    pub(crate) fn act(mut self, action: &Action) -> Outcome<(Position, Minutes)> {
        let in_mid_turn = !self.known.cup.is_empty();
        match action {
            Action::Next(chit) => self.go_on(*chit)?,
            Action::Report(report) => self.hear(report)?,
            Action::Ask(ask) => self.ask(ask)?,
            Action::Overrule(what) => self.overrule(*what)?,
            Action::Muster(report) => self.hear_of_the_staff(*report)?,
            Action::Order => self.send_order()?,
            Action::Appoint => self.choose_commanders()?,
            Action::Advise => self.advise()?,
            Action::Offer => self.offer()?,
            Action::Roll(name, pack, table) => self.roll_by_hand(name, pack, table)?,
            Action::Note => self.note()?,
            Action::End => self.end()?,
        }
        if in_mid_turn {
            self.mind_own_chits();
        }
        if self.hand.unused() > 0 {
            return Err(Stop::Refused(format!("this step needs {} fewer", counted(self.hand.unused(), "real roll"))));
        }
        self.sealed.tally = self.hand.seeded.into_tally();
        Ok((Position { known: self.known, sealed: self.sealed }, self.minutes))
    }

    /// Each turn has dice of its own, so nothing done in one turn can change those of the next.
    pub(crate) fn next_turn(&mut self) {
        self.known.turn += 1;
        self.known.signalled.clear();
        self.hand.seeded = Seeded::resume(self.seed, self.known.turn.into(), Tally::default());
    }

    pub(crate) fn tell(&mut self, dispatch: Dispatch) {
        self.minutes.told.push(dispatch);
    }

    /// Tells something that was sealed until now.
    pub(crate) fn reveal(&mut self, dispatch: Dispatch) {
        self.minutes.reveals = true;
        self.tell(dispatch);
    }

    /// What to do on the table if this step is undone.
    pub(crate) fn on_undo(&mut self, words: String) {
        self.minutes.put_back.push(words);
    }

    /// Asks the player a prompt's own questions and all that the general could need at a moment, and keeps his answers.
    pub(crate) fn inquire(&mut self, moment: &Moment, prompt: Prompt) -> Outcome<Facts> {
        let Known { turn, reports, .. } = &self.known;
        let his: Vec<Question> = self.terms.in_public(*turn, reports, |general, it| general.questions(moment, it));
        let looks = self.terms.in_public(*turn, reports, |general, it| general.needs_to_look(moment, it));
        let occasion = match moment {
            Moment::Report(_) | Moment::Ask(..) => prompt.title.clone(),
            _ => "You told Galloper".into(),
        };
        let prompt = prompt.asking(his.iter().cloned());
        let answers = if looks { self.sketching(prompt) } else { prompt }.answers(self.input)?;
        if looks {
            self.take_sketch(&answers);
            self.known.reports.note_a_look(self.known.turn);
        }
        for group in his.chunk_by(|one, next| one.heading == next.heading) {
            let title = if group[0].heading.is_empty() { &occasion } else { &group[0].heading };
            let mut remark = Dispatch::new(Tone::Own, title, "");
            for (question, value) in group.iter().filter_map(|it| Some((it, answers.get(&it.key)?))) {
                self.known.reports.facts.set(&question.key, value.clone());
                remark.details.push(Detail::new(&question.label, question.in_words(value)));
            }
            self.minutes.remarks.push(remark);
        }
        Ok(answers)
    }

    /// Has the general decide, and gives effect to his decisions. Says whether he opens fire.
    pub(crate) fn consult(&mut self, moment: &Moment) -> Outcome<bool> {
        if self.terms.settings.umpire_only {
            return Ok(false);
        }
        // He reasons from the orders that he has given, but his troops answer from those that they have.
        let post = self.sealed.post.as_ref().filter(|_| self.known.turn > 0 && !matches!(moment, Moment::Ask(..)));
        let intended = post.map(|post| post.intended(&self.sealed.force, !matches!(moment, Moment::Activation(_))));
        let mut situation =
            self.terms.situation(self.known.turn, intended.as_ref().unwrap_or(&self.sealed.force), &self.known.reports);
        let staff = post.filter(|_| self.terms.has_couriers(self.terms.his())).map(|post| &post.staff);
        let hearing: Vec<u8> = staff.iter().flat_map(|staff| staff.commands().map(|it| staff.hearing(it))).collect();
        situation.hearing = &hearing;
        let decisions = self.terms.general.decide(moment, situation, &mut self.sealed.mind, &mut self.hand)?;
        let fires = decisions.contains(&Decision::OpenFire);
        // What the player is told of there and then is the troops' own doing, and waits for no courier.
        let on_the_spot =
            *moment != Moment::Turn && decisions.iter().any(|it| matches!(it, Decision::Tell(_) | Decision::Answer(_)));
        let mut reflexes = Vec::new();
        for decision in decisions {
            match decision {
                Decision::Order(directive) if directive.order.reach.is_some() => reflexes.push(directive),
                Decision::Withdraw => self.lift_the_blinds(),
                Decision::Deploy(force) => self.deploy(force),
                Decision::Dig(diggings) => self.sealed.diggings = Some(diggings),
                Decision::March(pace) => self.known.march = Some(pace),
                Decision::Order(directive) if on_the_spot && self.known.turn > 0 => self.obey_out_of_hand(&directive),
                Decision::Order(directive) => self.issue(directive),
                Decision::CommandPoints(command) => self.give_command_points(command),
                Decision::Tell(text) => {
                    self.on_undo(format!("Take back whatever you did about this: “{text}”"));
                    self.reveal(Dispatch::new(Tone::News, "From the field", text));
                }
                Decision::Answer(text) => self.answer(moment, text),
                Decision::Seal(text) => self.minutes.secrets.push(text),
                Decision::Worked(working) => self.minutes.working.push(working),
                _ => {}
            }
        }
        self.obey_at_once(&reflexes);
        Ok(fires)
    }

    fn deploy(&mut self, force: Force) {
        self.known.commands =
            force.commands.iter().map(|name| KnownCommand { name: name.clone(), gone: false }).collect();
        self.sealed.force = force;
        self.conceal();
    }

    pub(crate) fn obey(&mut self, directive: &Directive) {
        self.minutes.secrets.push(self.in_plain_words(directive));
        self.sealed.force.obey(directive);
        for (_, posting) in self.postings().filter(|(troop, _)| directive.units.contains(&troop.unit)) {
            (posting.disclosed, posting.stage, posting.joins) = (!directive.sealed, None, directive.joins);
        }
    }

    /// A reflex goes to each command alike, and is told once if any of its troops are in view.
    fn obey_at_once(&mut self, reflexes: &[Directive]) {
        for same in reflexes.chunk_by(|one, next| one.order == next.order) {
            let seen = self.units_where(|troop, whereabouts| {
                whereabouts == Whereabouts::Seen && same.iter().any(|reflex| reflex.units.contains(&troop.unit))
            });
            if !seen.is_empty() {
                self.reveal(self.terms.reflex(&same[0], &seen));
                self.on_undo("Put back any of his units that reacted.".into());
            }
        }
    }

    fn answer(&mut self, asked: &Moment, text: String) {
        let body = if let Moment::Ask(_, Some(unit)) = asked { self.known.body(*unit) } else { None };
        let (title, mark) = body.map_or(("The general", ""), |body| (self.known.name(body.command), &body.mark));
        self.tell(Dispatch::new(Tone::News, title, text).marked(mark));
    }

    fn give_command_points(&mut self, command: CommandId) {
        let seen = self.known.in_view().any(|seen| seen == command);
        let whom = if seen {
            format!("{} ({})", self.known.name(command), letter(command))
        } else {
            "troops that you can't see".into()
        };
        self.reveal(Dispatch::new(Tone::News, "His commander", format!("He gives his command points to {whom}.")));
    }

    /// An order as the debrief gives it.
    pub(crate) fn in_plain_words(&self, directive: &Directive) -> String {
        let (force, order) = (&self.sealed.force, directive.order);
        let troop = directive.units.first().and_then(|unit| force.troop(*unit));
        let whither = match (order.target, troop) {
            (Target::Here, _) | (_, None) => "where they stand".into(),
            (Target::Command(other), _) => format!("going with {}", force.commands[other.index()]),
            (target, Some(troop)) => {
                let at = force.destination(&self.terms.scenario, self.terms.his(), &troop.under(order));
                format!("making for {} {}", self.terms.target(target, at), self.terms.pace(order.pace))
            }
        };
        let name = directive.guidance.as_ref().map(|it| it.name.to_lowercase()).filter(|name| !name.is_empty());
        let (who, count) = (capitalised(self.known.name(directive.command)), counted(directive.units.len(), "unit"));
        format!("{who}, {count}: {}, {whither}.", name.unwrap_or_else(|| order.verb.to_string()))
    }

    pub(crate) fn postings(&mut self) -> impl Iterator<Item = (&mut Troop, &mut Posting)> {
        self.sealed.force.troops.iter_mut().zip(&mut self.sealed.postings)
    }

    pub(crate) fn units_where(&self, wanted: impl Fn(&Troop, Whereabouts) -> bool) -> Vec<UnitId> {
        let troops = self.sealed.force.troops.iter().zip(&self.sealed.postings);
        troops.filter(|(troop, posting)| wanted(troop, posting.whereabouts)).map(|(troop, _)| troop.unit).collect()
    }
}
