//! The sequence of play: muster, plans, deployment, and then turn after turn until the player ends the game.

use galloper_field::Chit;
use galloper_generals::Moment;

use crate::plan::Plan;
use crate::umpire::{Outcome, Umpire};
use crate::words::counted;
use crate::{Dispatch, Prompt, Stage, Tone};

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
        self.muster_commanders()?;
        self.consult(&Moment::Muster)?;
        let (title, text) = match (self.terms.settings.umpire_only, self.known.armies.is_empty()) {
            (true, _) => ("Deploy both armies", "Then write each command's opening order, which it receives at once."),
            (_, false) => ("You deploy first", "Set out your army and its commander, then write the opening orders."),
            _ => ("You deploy first", "Set out your own army, then commit your plan."),
        };
        if self.known.commands.is_empty() {
            self.tell(Dispatch::new(Tone::Place, title, text));
        } else {
            self.set_out();
        }
        Ok(())
    }

    fn give_opening_orders(&mut self) -> Outcome {
        let posts = self.known.armies.iter().flat_map(|army| army.staff.commands().map(|it| army.staff.post(it)));
        let idle = posts.filter(|post| post.obeying().is_none()).count();
        let prompt = match self.known.armies.is_empty() {
            true => Prompt::new("Your plan", "Commit my plan")
                .advising("He can't see your plan. It is here to hold you to your word once you have seen his troops."),
            false => Prompt::new("When they are written", "Commit the orders").advising(&match idle {
                0 => "Every command has its order.".into(),
                _ => format!(
                    "Still without orders: {}. Each stays where it is until a courier reaches it.",
                    counted(idle, "command")
                ),
            }),
        };
        self.replan(&Moment::Orders, prompt)?;
        self.known.armies.iter_mut().for_each(|army| army.staff.begin_turn());
        let deployed = self.terms.settings.umpire_only || !self.known.commands.is_empty();
        self.known.stage = Stage::Deployed;
        self.consult(&Moment::Orders)?;
        self.remember_the_opening();
        self.settle(false);
        if deployed {
            self.tell(Dispatch::new(Tone::News, "The orders are written", "Both armies are ready."));
        } else {
            self.set_out();
        }
        Ok(())
    }

    /// Asks for the player's plan along with the general's questions, unless their order sheet is their plan.
    fn replan(&mut self, moment: &Moment, prompt: Prompt) -> Outcome {
        if !self.known.armies.is_empty() {
            return self.inquire(moment, prompt).map(drop);
        }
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

    fn play(&mut self, called: Option<Chit>) -> Outcome {
        let beginning = self.known.cup.is_empty();
        self.known.drawn.clear();
        self.known.armies.iter_mut().for_each(|army| army.staff.close_the_desk());
        self.brief_his_staff();
        if beginning {
            self.begin_turn()?;
        }
        self.consult(&Moment::Review)?;
        self.settle(beginning);
        if beginning {
            self.move_blinds();
        }
        self.draw_chits(called)?;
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
            let advice = match self.known.armies.is_empty() {
                true => "You may rewrite your own orders first. Then he looks at the field afresh.",
                false => "He looks at the field afresh.",
            };
            self.replan(&Moment::Turn, Prompt::new("Fresh orders", &format!("Begin turn {turn}")).advising(advice))?;
        } else {
            self.inquire(&Moment::Turn, Prompt::new("He needs to know", &format!("Begin turn {turn}")))?;
        }
        if turn == terms.scenario.turns {
            self.tell(Dispatch::new(Tone::News, "Night is falling", "This is the scenario's last turn."));
        }
        self.known.armies.iter_mut().for_each(|army| army.staff.begin_turn());
        self.begin_his_turn();
        self.act_unbidden()?;
        self.known.cup = terms.full_cup(&self.known);
        self.consult(&Moment::Turn).map(drop)
    }

    pub(crate) fn end(&mut self) -> Outcome {
        let advice = "The debrief shows his whole plan, and can't be undone. The game is scored by its objectives, \
                      so first check on the turn board who holds them.";
        Prompt::new("End the game?", "Open the debrief").advising(advice).confirm(self.input)?;
        self.known.stage = Stage::Over;
        Ok(())
    }
}
