//! An army that the player leads by courier: sending its orders, and the card of each chit that is drawn.

use galloper_field::{Chit, Message, Refusal, Staff};
use galloper_model::{Character, CommandId, Order, Side, Target, UnitId, Verb};
use serde::{Deserialize, Serialize};

use super::ride;
use super::sheet::{EDGE, HERE, SUPPORT, order_form};
use crate::prompt::word;
use crate::terms::Terms;
use crate::umpire::{Outcome, Umpire};
use crate::words::{capitalised, counted, listed};
use crate::{Detail, Dispatch, Tone};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnArmy {
    pub side: Side,
    pub staff: Staff<Order>,
    /// That of each command's commander.
    pub characters: Vec<Character>,
    pub spent: Vec<UnitId>,
    /// The markers at which baggage is unpacked.
    pub baggage: Vec<u16>,
}

impl OwnArmy {
    pub(super) fn new(side: Side, staff: Staff<Order>, characters: Vec<Character>) -> Self {
        Self { side, staff, characters, spent: Vec::new(), baggage: Vec::new() }
    }

    pub(crate) fn fits(&self, terms: &Terms) -> bool {
        let commands = terms.scenario.army(self.side).commands.len();
        [self.staff.commands().count(), self.characters.len()] == [commands; 2]
            && self.staff.fits(|order| order.target.fits(commands, terms.scenario.places.len()))
    }

    /// Whether an order to a command could be sent now.
    pub(super) fn can_write_to(&self, terms: &Terms, command: CommandId) -> bool {
        !terms.has_couriers(self.side) || self.staff.allowance() > 0 || self.staff.hears_at_once(command)
    }

    /// Its chits for a turn.
    pub(crate) fn chits(&self, terms: &Terms) -> impl Iterator<Item = Chit> {
        let leader = self.staff.leader().filter(|_| terms.has_couriers(self.side)).map(|_| Chit::Leader(self.side));
        let commands = self.staff.commands().filter(|command| self.staff.has_a_chit(*command));
        leader.into_iter().chain(commands.map(|command| Chit::Command(self.side, command)))
    }

    /// "Attack Smoliani (marker 17)".
    pub(super) fn order_in_words(&self, terms: &Terms, order: &Order) -> String {
        let link = match order.verb {
            Verb::Advance => " on",
            Verb::Retire => " to",
            _ => "",
        };
        match order.target {
            Target::Here => format!("{} where it stands", order.verb),
            Target::Command(other) => format!("support {}", terms.own_command(self.side, other)),
            target => format!("{}{link} {}", order.verb, self.objective(terms, target)),
        }
    }

    fn objective(&self, terms: &Terms, target: Target) -> String {
        terms.marker_for(self.side, target).map_or("its own table edge".into(), |marker| marker.in_words())
    }

    /// In one line, what a command's units may do.
    fn permission(&self, terms: &Terms, command: CommandId) -> String {
        match self.staff.order(command).map(|order| order.target) {
            None => {
                "No orders: its units stay where they are, but may turn, bombard, or fall back out of a fight.".into()
            }
            Some(Target::Here) if self.staff.head(command) != command => {
                let head = terms.own_command(self.side, self.staff.head(command));
                format!("Any unit that moves must end closer to {head}, or within {} of it.", terms.command_range())
            }
            Some(Target::Here) => {
                format!("Its units may move only within {} of where it stands.", terms.command_range())
            }
            Some(target) => format!(
                "Any unit that moves must end closer to {}, or within {} of it.",
                self.objective(terms, target),
                terms.command_range()
            ),
        }
    }

    /// What spent units may do, as the end of a sentence.
    pub(super) fn rallying(&self, terms: &Terms) -> String {
        let unpacked = terms.objective_markers().into_iter().filter(|marker| self.baggage.contains(&marker.number));
        match unpacked.map(|marker| marker.in_words()).collect::<Vec<_>>().as_slice() {
            [] => "can't make for the baggage until some is unpacked".into(),
            [only] => format!("may make for the baggage at {only} instead"),
            several => format!("may make for the nearest baggage instead, of {}", listed(several)),
        }
    }

    fn card(&self, terms: &Terms, command: CommandId) -> Dispatch {
        let name = |other| terms.own_command(self.side, other);
        let order = self.staff.order(command).map(|order| capitalised(&self.order_in_words(terms, order)));
        let head = self.staff.post(command).obeying().and_then(Message::supports);
        let partners: Vec<String> = self.staff.partners(command).map(name).collect();
        let army = terms.scenario.army(self.side);
        let units =
            army.units_by_command().swap_remove(command.index()).into_iter().zip(&army.commands[command.index()].units);
        let spent: Vec<&str> =
            units.filter(|(id, _)| self.spent.contains(id)).map(|(_, unit)| unit.name.as_str()).collect();
        let details = [
            order.as_ref().map(|order| Detail::new("Order", order)),
            head.map(|head| Detail::new("In support of", name(head))),
            order.as_ref().map(|_| {
                Detail::new(
                    "May attack with",
                    if partners.is_empty() { "No other command".into() } else { listed(partners) },
                )
            }),
            (!spent.is_empty()).then(|| Detail::new("Spent", format!("{} {}.", listed(spent), self.rallying(terms)))),
        ];
        self.dispatch(terms, command, self.permission(terms, command)).with(details.into_iter().flatten())
    }

    pub(super) fn dispatch(&self, terms: &Terms, command: CommandId, text: String) -> Dispatch {
        let name = &terms.scenario.army(self.side).commands[command.index()].name;
        Dispatch::new(Tone::Yours, name, text).marked(&terms.mark(self.side, command))
    }

    fn refusal(&self, terms: &Terms, refusal: Refusal) -> String {
        let (name, leader) =
            (|command| capitalised(&terms.own_command(self.side, command)), capitalised(&terms.leader(self.side)));
        match (refusal, self.staff.leader()) {
            (Refusal::SupportsItself, _) => "A command can't support itself.".into(),
            (Refusal::Destroyed(command), _) => format!("{} is destroyed.", name(command)),
            (Refusal::Absent(command), _) => {
                format!("{} is not yet on the table, and can't be supported.", name(command))
            }
            (Refusal::ClosesALoop, _) => "Those commands would be supporting each other.".into(),
            (_, Some(rating)) => format!(
                "That is over the limit. {leader} may send {} when his chit is drawn, and none at any other time.",
                counted(rating.get().into(), "order")
            ),
            (_, None) => format!("{leader} is lost, so no more orders can be sent."),
        }
    }
}

impl Umpire<'_> {
    pub(crate) fn send_order(&mut self) -> Outcome {
        let (terms, prompt) = (self.terms, order_form(self.terms, &self.known, false));
        let answers = prompt.clone().answers(self.input)?;
        let find = |mark: &str| {
            let mut commands =
                self.known.armies.iter().flat_map(|army| army.staff.commands().map(|command| (army.side, command)));
            commands.find(|(side, command)| terms.mark(*side, *command) == mark)
        };
        let Some((side, to)) = find(&word(&answers, "command")) else {
            return Err(prompt.refusing("Choose a command."));
        };
        let (whither, verb) = (word(&answers, "to"), word(&answers, "verb").parse().ok());
        let marker = terms.objective_markers().into_iter().find(|marker| marker.number.to_string() == whither);
        let order = match (marker, whither.strip_prefix(SUPPORT).and_then(find)) {
            (Some(marker), _) => {
                let mut prizes = terms.scenario.prizes().zip(&self.known.reports.holders);
                let holder = prizes
                    .find(|((place, _), _)| Target::Place(*place) == marker.target(side))
                    .map(|(_, holder)| *holder);
                let usual =
                    holder.map_or(Verb::Advance, |holder| if holder == Some(side) { Verb::Hold } else { Verb::Attack });
                Order::new(verb.unwrap_or(usual), marker.target(side))
            }
            (_, Some((whose, _))) if whose != side => {
                return Err(prompt.refusing("A command can't support the other side."));
            }
            (_, Some((_, other))) => Order::new(Verb::Support, Target::Command(other)),
            _ if whither == EDGE => Order::new(Verb::Retire, Target::Baseline),
            _ if whither == HERE => Order::new(Verb::Hold, Target::Here),
            _ => return Err(prompt.refusing("Say where it is to go.")),
        };
        let Some(army) = self.known.armies.iter_mut().find(|army| army.side == side) else { return Ok(()) };
        let at_once = !terms.has_couriers(side) || army.staff.hears_at_once(to);
        let sent = if at_once { army.staff.give(to, order) } else { army.staff.send(to, order) };
        sent.map_err(|refusal| prompt.refusing(&army.refusal(terms, refusal)))?;
        let deaf = !at_once
            && terms.couriers.arrival(army.staff.post(to).rating(), army.staff.range(to), false)?[0].approximately()
                == 0.0;
        let text = format!(
            "{}: {}. {}{}",
            capitalised(&terms.own_command(side, to)),
            army.order_in_words(terms, &order),
            if at_once { "It is received at once." } else { "A courier is on the way." },
            if deaf { " At this range it can never get through, so bring the army's commander closer." } else { "" },
        );
        self.tell(Dispatch::new(Tone::Own, "Order written", text));
        Ok(())
    }

    pub(crate) fn draw_own_leader(&mut self, side: Side) {
        let Some(army) = self.known.armies.iter_mut().find(|army| army.side == side) else { return };
        army.staff.draw_leader();
        let text = format!(
            "He may move, and send up to {}. If he moves, check each command's range on the turn board.",
            counted(army.staff.allowance().into(), "order")
        );
        self.tell(Dispatch::new(Tone::Yours, &self.terms.leader(side), text));
    }

    pub(crate) fn draw_own_command(&mut self, side: Side, command: CommandId) -> Outcome {
        let terms = self.terms;
        let Some(army) = self.known.armies.iter_mut().find(|army| army.side == side) else { return Ok(()) };
        let (name, before) = (|command| terms.own_command(side, command), army.clone());
        let mut clerk = terms.couriers.clerk(&mut self.hand, true, &mut self.minutes.working);
        let mut rolled = false;
        let mut activation = army.staff.draw(command, |ride| {
            rolled = true;
            let astray =
                || ride::bystanders(&before.staff, ride.to, ride.order).first().map(|wrong| (*wrong, *ride.order));
            terms.ride(side, (&name(ride.to), &before.order_in_words(terms, ride.order)), &ride, &mut clerk, astray)
        })?;
        activation.receipts.sort_by_key(|(_, sent, _)| sent.number);
        let receipts = |whose: CommandId| -> Vec<Detail> {
            let own = activation.receipts.iter().filter(|(to, ..)| *to == whose);
            let words = own.map(|(_, sent, fate)| {
                format!("The order to {} {}.", army.order_in_words(terms, &sent.order), ride::in_words(*fate, name))
            });
            words.map(|words| Detail::new("Courier", words)).collect()
        };
        if activation.acting.is_empty() {
            let text = match before.staff.post(command).has_acted() {
                true => "It has already acted this turn.".into(),
                false => format!("It waits, and acts with {}.", name(army.staff.head(command))),
            };
            self.minutes.told.push(army.dispatch(terms, command, text).with(receipts(command)));
        }
        for actor in &activation.acting {
            let mut card = army.card(terms, *actor);
            card.details.splice(..0, receipts(*actor));
            self.minutes.told.push(card);
            self.minutes.put_back.push(format!("Put back any units of {} that you moved.", name(*actor)));
            self.known.drawn.push(Chit::Command(side, *actor));
            self.known.cup.take(Chit::Command(side, *actor));
        }
        // Seeing whether an order has got through is worth as much as seeing one of his.
        self.minutes.reveals |= rolled;
        Ok(())
    }
}
