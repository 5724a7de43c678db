//! The sequence of play: muster, plans, deployment, and then turn after turn until the player ends the game.

use galloper_field::{Chit, Cup};
use galloper_generals::Moment;
use galloper_model::CommandId;
use galloper_tables::{Dice, Die, Purpose};

use crate::plan::Plan;
use crate::setup::Terms;
use crate::sighting::Telling;
use crate::state::Known;
use crate::umpire::{Outcome, Umpire};
use crate::words::letter;
use crate::{Dispatch, Prompt, Stage, Tone};

impl Terms {
    /// Every chit of a turn. It is the same whatever is sealed.
    pub(crate) fn full_cup(&self, known: &Known) -> Cup {
        let leader = self.settings.command_points.then_some(Chit::Leader(self.his()));
        Cup::new(known.command_ids().map(|command| Chit::Command(self.his(), command)).chain(leader))
    }
}

impl Umpire<'_> {
    /// The one button that goes on. The player may have said whose chit has come up.
    pub(crate) fn go_on(&mut self, chit: Option<Chit>) -> Outcome {
        match self.known.stage {
            Stage::Briefing => self.muster(),
            Stage::Plan => self.give_opening_orders(),
            _ => self.play(chit),
        }
    }

    fn muster(&mut self) -> Outcome {
        self.known.stage = Stage::Plan;
        self.consult(&Moment::Muster)?;
        if self.known.commands.is_empty() {
            self.tell(Dispatch::new(Tone::Place, "You deploy first", "Set out your own army, then commit your plan."));
        } else {
            self.set_out();
        }
        Ok(())
    }

    fn give_opening_orders(&mut self) -> Outcome {
        let advice = "He can't see your plan. It is here to hold you to your word once you have seen his troops.";
        self.replan(&Moment::Orders, Prompt::new("Your plan", "Commit my plan").advising(advice))?;
        let deployed = !self.known.commands.is_empty();
        self.known.stage = Stage::Deployed;
        self.consult(&Moment::Orders)?;
        self.remember_the_opening();
        self.settle(false);
        if deployed {
            self.tell(Dispatch::new(Tone::News, "His orders are written", "Both armies are ready."));
        } else {
            self.set_out();
        }
        Ok(())
    }

    fn replan(&mut self, moment: &Moment, prompt: Prompt) -> Outcome {
        let stance = self.terms.scenario.army(self.terms.settings.side).stance;
        let before = self.known.plan.clone();
        let questions = before.clone().unwrap_or_else(|| Plan::usual(stance)).questions();
        let plan = Plan::read(&self.inquire(moment, prompt.asking(questions))?);
        if before.as_ref() != Some(&plan) {
            self.minutes.remarks.push(Dispatch::new(Tone::Own, "Your plan", "").with(plan.details()));
        }
        self.known.plan = Some(plan);
        Ok(())
    }

    fn play(&mut self, mut called: Option<Chit>) -> Outcome {
        let beginning = self.known.cup.is_empty();
        if beginning {
            self.begin_turn()?;
        }
        self.consult(&Moment::Review)?;
        self.settle(beginning);
        if beginning {
            self.move_blinds();
        }
        // A tap takes one command that has something to show, and whatever else costs the player no work.
        let (mut drawn, mut enough) = (Vec::new(), false);
        while !enough || self.known.cup.chits().iter().all(|chit| !self.takes_a_tap(*chit)) {
            let Some(chit) = self.draw(called.take())? else { break };
            enough |= self.takes_a_tap(chit);
            match chit {
                Chit::Leader(_) => self.consult(&Moment::Leader).map(drop)?,
                Chit::Command(_, command) => {
                    self.consult(&Moment::Activation(command))?;
                    drawn.push(command);
                }
            }
        }
        self.settle(false);
        drawn.sort();
        drawn.into_iter().for_each(|command| self.activate(command));
        if self.minutes.told.is_empty() {
            self.tell(Dispatch::new(Tone::Routine, "All quiet", "You see no movement."));
        }
        Ok(())
    }

    fn begin_turn(&mut self) -> Outcome {
        self.known.stage = Stage::Battle;
        self.next_turn();
        let (terms, turn) = (self.terms, self.known.turn);
        if terms.in_public(turn, &self.known.reports, |general, it| general.invites_a_new_plan(it)) {
            let advice = "You may rewrite your own orders first. Then he looks at the field afresh.";
            self.replan(&Moment::Turn, Prompt::new("Fresh orders", &format!("Begin turn {turn}")).advising(advice))?;
        } else {
            self.inquire(&Moment::Turn, Prompt::new("He needs to know", &format!("Begin turn {turn}")))?;
        }
        if turn == terms.scenario.turns {
            self.tell(Dispatch::new(Tone::News, "Night is falling", "This is the scenario's last turn."));
        }
        self.known.cup = terms.full_cup(&self.known);
        self.consult(&Moment::Turn).map(drop)
    }

    fn takes_a_tap(&self, chit: Chit) -> bool {
        let fights_on = |command: CommandId| !self.known.commands[command.index()].gone;
        self.terms.settings.chits && matches!(chit, Chit::Command(_, command) if fights_on(command))
    }

    fn draw(&mut self, called: Option<Chit>) -> Outcome<Option<Chit>> {
        let chits = self.known.cup.chits();
        let chit = match called {
            Some(chit) => chit,
            None if chits.is_empty() => return Ok(None),
            None => {
                let purpose = Purpose { what: "cup", ..Purpose::default() };
                chits[self.hand.seeded.roll(Die::Plain(chits.len() as u32), &purpose)? as usize - 1]
            }
        };
        self.known.cup.take(chit);
        Ok(Some(chit))
    }

    fn activate(&mut self, command: CommandId) {
        self.observe(command, Telling::Move);
        let unseen = self.known.in_view().all(|seen| seen != command);
        if unseen && self.takes_a_tap(Chit::Command(self.terms.his(), command)) {
            let title = self.known.name(command).to_owned();
            self.tell(Dispatch::new(Tone::Routine, &title, "Nothing is seen.").marked(&letter(command)));
        }
    }

    pub(crate) fn end(&mut self) -> Outcome {
        let advice = "The debrief shows his whole plan, and can't be undone. The game is scored by its objectives, \
                      so first check on the turn board who holds them.";
        Prompt::new("End the game?", "Open the debrief").advising(advice).confirm(self.input)?;
        self.known.stage = Stage::Over;
        Ok(())
    }
}
