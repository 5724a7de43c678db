//! Rolling on a table of the player's own in mid-game. The journal keeps the result, so the pack needn't last.

use galloper_generals::{Decision, Pack};

use crate::controls::Action;
use crate::umpire::{Outcome, Umpire};
use crate::{Button, Dispatch, Game, Input, Prompt, Step, Stop, Tone};

impl Game {
    /// Works out what follows from rolling on one of a pack's tables by hand, and changes nothing.
    ///
    /// The pack's answers, and the cards that are out of its decks, are remembered under `name`.
    pub fn roll(&self, name: &str, pack: &Pack, table: &str, input: &Input) -> Result<Step, Stop> {
        if self.is_over() {
            return Err(Stop::Refused("the game is over: only a note can be added to it".into()));
        }
        let meaning = format!("You rolled on “{}”", pack.book().table(table)?.title);
        self.tap(
            &Button::new("roll", "Roll", &meaning, Action::Roll(name.into(), Box::new(pack.clone()), table.into())),
            input,
        )
    }
}

impl Umpire<'_> {
    pub(crate) fn roll_by_hand(&mut self, name: &str, pack: &Pack, table: &str) -> Outcome {
        let title = &pack.book().table(table)?.title;
        let memory = self.known.by_hand.remove(name).unwrap_or_default();
        let answers = Prompt::new(title, "Roll").asking(pack.questions_by_hand(table, &memory)).answers(self.input)?;
        let mut memory = memory.under(&answers);
        let decisions = self.terms.in_public(self.known.turn, &self.known.reports, |_, situation| {
            pack.clone().roll_by_hand(table, situation, &mut memory, &mut self.hand)
        })?;
        self.known.by_hand.insert(name.into(), memory);
        for decision in decisions {
            match decision {
                Decision::Answer(text) | Decision::Tell(text) => self.tell(Dispatch::new(Tone::News, title, text)),
                Decision::Seal(text) => self.minutes.secrets.push(text),
                Decision::Worked(working) => self.minutes.working.push(working),
                _ => {}
            }
        }
        Ok(())
    }
}
