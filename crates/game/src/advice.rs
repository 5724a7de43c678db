//! Advice for the player's own side.

use galloper_field::Field;
use galloper_generals::{Appreciation, Effort, Thinker};
use galloper_model::{CommandId, Force, Order, Point, Role, State, Target, Troop, Verb};

use crate::state::Whereabouts;
use crate::umpire::{Outcome, Umpire};
use crate::{Detail, Dispatch, Prompt, Tone};

impl Umpire<'_> {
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
