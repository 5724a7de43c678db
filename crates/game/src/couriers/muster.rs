//! What the player reports of an army's commanders, reinforcements and baggage.

use galloper_field::{Chit, Presence, Range};
use galloper_generals::Question;
use galloper_model::{CommandId, Side, UnitId};

use crate::prompt::word;
use crate::umpire::{Outcome, Umpire};
use crate::words::capitalised;
use crate::{Dispatch, Prompt, Tone};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Muster {
    Range(Side, CommandId, Range),
    Presence(Side, CommandId, Presence),
    LeaderLost(Side, bool),
    Spent(Side, UnitId, bool),
    Unpack(Side),
    Pack(Side, u16),
}

impl Umpire<'_> {
    pub(crate) fn hear_of_the_staff(&mut self, report: Muster) -> Outcome {
        let (Muster::Range(side, ..)
        | Muster::Presence(side, ..)
        | Muster::LeaderLost(side, _)
        | Muster::Spent(side, ..)
        | Muster::Unpack(side)
        | Muster::Pack(side, _)) = report;
        let (terms, told) = (self.terms, &mut self.minutes.told);
        if matches!(report, Muster::LeaderLost(_, true)) {
            self.known.cup.take(Chit::Leader(side));
        }
        let Some(army) = self.known.armies.iter_mut().find(|army| army.side == side) else {
            self.known.glimpse.amend(report);
            return Ok(());
        };
        match report {
            Muster::Range(_, command, range) => army.staff.set_range(command, range),
            Muster::LeaderLost(_, lost) => army.staff.lose_leader(lost),
            Muster::Presence(_, command, presence) => {
                if presence == Presence::Arriving && self.known.turn > 0 {
                    told.push(army.dispatch(
                        terms,
                        command,
                        "It arrives, and its chit goes in the cup. An order written now is received at once.".into(),
                    ));
                }
                for freed in army.staff.set_presence(command, presence) {
                    told.push(army.dispatch(
                        terms,
                        freed,
                        "It has nobody to support, and so no orders. It has its own chit again.".into(),
                    ));
                }
            }
            Muster::Spent(_, unit, false) => army.spent.retain(|spent| *spent != unit),
            Muster::Spent(_, unit, true) => {
                army.spent.push(unit);
                let name = &terms.scenario.army(side).roster()[unit.index()].name;
                told.push(Dispatch::new(Tone::Own, name, format!("It {}.", army.rallying(terms))));
            }
            Muster::Pack(_, marker) => army.baggage.retain(|unpacked| *unpacked != marker),
            Muster::Unpack(_) => {
                let markers = terms
                    .objective_markers()
                    .into_iter()
                    .map(|marker| (marker.number, capitalised(&marker.in_words())));
                let mut prompt = Prompt::new("Unpack baggage", "Unpack it").asking([Question::choice(
                    "at",
                    "Nearest to which marker?",
                    markers,
                )]);
                prompt.on_the_map = Some("at".into());
                army.baggage.extend(word(&prompt.answers(self.input)?, "at").parse::<u16>());
            }
        }
        Ok(())
    }
}
