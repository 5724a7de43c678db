//! House rule: now and then one commander acts without orders, as his character takes him.

use galloper_field::Presence;
use galloper_model::{Character, CommandId, Directive, Order, Point, Side, Target, Verb};
use galloper_tables::{Dice, Die, Purpose};

use crate::umpire::{Outcome, Umpire};
use crate::{Dispatch, Tone};

/// A commander who might.
struct Candidate {
    command: CommandId,
    name: String,
    character: Character,
    at: Point,
}

impl Umpire<'_> {
    pub(crate) fn act_unbidden(&mut self) -> Outcome {
        let terms = self.terms;
        if !terms.settings.unbidden || self.known.turn < 2 {
            return Ok(());
        }
        for nth in 0..self.known.armies.len() {
            let (army, side) = (&self.known.armies[nth], self.known.armies[nth].side);
            let present =
                army.staff.commands().filter(|command| army.staff.post(*command).presence() == Presence::Present);
            let candidates = present.map(|command| {
                let objective = army.staff.order(command).and_then(|order| terms.marker_for(side, order.target));
                let at = objective.map_or(terms.scenario.army(side).commands[command.index()].at, |marker| marker.at);
                Candidate {
                    command,
                    name: terms.own_command(side, command),
                    character: army.characters[command.index()],
                    at,
                }
            });
            if let Some((command, order)) = self.initiative(side, candidates.collect())? {
                let army = &mut self.known.armies[nth];
                _ = army.staff.give(command, order);
                let text = format!(
                    "Its commander acts without orders. He will {}, until an order reaches him.",
                    army.order_in_words(terms, &order)
                );
                let dispatch = Dispatch { tone: Tone::News, ..army.dispatch(terms, command, text) };
                self.reveal(dispatch);
            }
        }
        let (force, mind) = (&self.sealed.force, &self.sealed.mind);
        let bodies = force.command_ids().filter_map(|command| force.main_body(command)).filter(|it| it.is_ready());
        let candidate = |troop: &galloper_model::Troop| {
            let (command, at) = (troop.command, troop.at);
            Candidate {
                command,
                name: force.commands[command.index()].clone(),
                character: mind.character(Some(command)),
                at,
            }
        };
        if let Some((command, order)) = self.initiative(terms.his(), bodies.map(candidate).collect())? {
            let units = self.units_where(|troop, _| troop.command == command && troop.is_ready());
            let mut directive = Directive::new(command, units, order);
            directive.sector = terms
                .situation(self.known.turn, &self.sealed.force, &self.known.reports)
                .sector_of_target(order.target);
            directive.sealed = true;
            self.minutes.secrets.push(format!("The commander of {} acts unbidden.", self.known.name(command)));
            self.obey_out_of_hand(&directive);
        }
        Ok(())
    }

    /// Who acts unbidden in an army, if anyone does, and the order that he gives himself.
    fn initiative(&mut self, side: Side, mut candidates: Vec<Candidate>) -> Outcome<Option<(CommandId, Order)>> {
        let (terms, scenario) = (self.terms, &self.terms.scenario);
        let (army, open) = (&scenario.army(side).name, terms.player_leads(side));
        if candidates.is_empty()
            || !terms.couriers.clerk(&mut self.hand, open, &mut self.minutes.working).anyone_acts_unbidden(army)?
        {
            return Ok(None);
        }
        let purpose = Purpose { who: army, what: "who acts unbidden", ..Purpose::default() };
        let face = self.hand.seeded.roll(Die::Plain(candidates.len() as u32), &purpose)?;
        let Candidate { command, name, character, at } = candidates.swap_remove(face as usize - 1);
        let wanted = scenario.prizes().zip(&self.known.reports.holders).filter(|(_, holder)| **holder != Some(side));
        let nearest = wanted.map(|((place, _), _)| place).min_by_key(|place| scenario.place(*place).at.distance(at));
        let order = match (
            terms.couriers.clerk(&mut self.hand, open, &mut self.minutes.working).initiative(&name, character)?,
            nearest,
        ) {
            (Verb::Attack, Some(place)) => Order::new(Verb::Attack, Target::Place(place)),
            (Verb::Retire, _) if open => Order::new(Verb::Retire, Target::Baseline),
            (Verb::Retire, _) => Order::new(Verb::Retire, Target::Behind(scenario.sector_of(side, at))),
            _ => Order::new(Verb::Hold, Target::Here),
        };
        Ok(Some((command, order)))
    }
}
