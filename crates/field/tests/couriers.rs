//! The traces of the courier rules, each die for die, and what must hold however the chits and dice fall.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;

use galloper_field::{Activation, Delivery, Fate, Message, Presence, Range, Refusal, Ride, Staff, may_move};
use galloper_model::{CommandId, Rating};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use Order::{Support, To};

const A: CommandId = CommandId(0);
const B: CommandId = CommandId(1);
const C: CommandId = CommandId(2);
const D: CommandId = CommandId(3);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    To(u8),
    Support(CommandId),
}

impl Message for Order {
    fn supports(&self) -> Option<CommandId> {
        if let Support(other) = self { Some(*other) } else { None }
    }
}

fn rating(rating: i64) -> Rating {
    rating.try_into().unwrap()
}

/// An army in its first turn, with each command's rating and order.
fn army<const N: usize>(commands: [(i64, Option<Order>); N]) -> Army {
    let mut staff = Staff::new(rating(6), commands.map(|(of, _)| rating(of)));
    for (command, (_, order)) in staff.commands().zip(commands) {
        order.into_iter().for_each(|order| staff.send(command, order).unwrap());
    }
    staff.begin_turn();
    Army(staff)
}

struct Army(Staff<Order>);

impl Army {
    fn send(&mut self, orders: &[(CommandId, Order)]) -> &mut Self {
        self.0.draw_leader();
        orders.iter().for_each(|(to, order)| self.0.send(*to, *order).unwrap());
        self
    }

    fn next_turn(&mut self) -> &mut Self {
        self.0.begin_turn();
        self
    }

    /// Who acts, and on what objective. Each listed die is used, and no other.
    fn draw(&mut self, command: CommandId, dice: &[u8]) -> Vec<(CommandId, Option<u8>)> {
        let mut dice = VecDeque::from(dice.to_vec());
        let ride = |ride: Ride<'_, Order>| {
            let through = dice.pop_front().unwrap() + u8::from(ride.range == Range::Far) <= ride.rating.get();
            Ok::<_, Infallible>(if through { Delivery::Through } else { Delivery::Delayed })
        };
        let acting = self.0.draw(command, ride).unwrap().acting;
        assert!(dice.is_empty(), "dice were left over");
        let objective =
            |actor| self.0.order(actor).map(|order| if let To(marker) = order { *marker } else { panic!() });
        acting.into_iter().map(|actor| (actor, objective(actor))).collect()
    }

    fn queued(&self) -> Vec<Order> {
        self.0.post(A).queue().iter().map(|sent| sent.order).collect()
    }

    fn chits(&self) -> Vec<CommandId> {
        self.0.commands().filter(|command| self.0.has_a_chit(*command)).collect()
    }
}

#[test]
fn an_order_waits_for_a_roll_at_or_under_the_rating() {
    let mut army = army([(3, Some(To(1)))]);
    assert_eq!(army.draw(A, &[]), [(A, Some(1))]);
    assert_eq!(army.send(&[(A, To(2))]).next_turn().draw(A, &[4]), [(A, Some(1))]);
    assert_eq!(army.next_turn().draw(A, &[3]), [(A, Some(2))]);
}

#[test]
fn the_newest_to_get_through_is_obeyed_and_newer_ones_stay_queued() {
    let mut army = army([(3, Some(To(1)))]);
    assert_eq!(army.send(&[(A, To(2)), (A, To(3)), (A, To(4))]).draw(A, &[1, 2, 6]), [(A, Some(3))]);
    assert_eq!(army.queued(), [To(4)]);
    assert_eq!(army.next_turn().draw(A, &[5]), [(A, Some(3))]);
    assert_eq!(army.queued(), [To(4)]);
    assert_eq!(army.next_turn().draw(A, &[2]), [(A, Some(4))]);
}

#[test]
fn an_order_that_is_overtaken_is_void() {
    let mut army = army([(3, Some(To(1)))]);
    assert_eq!(army.send(&[(A, To(2))]).draw(A, &[5]), [(A, Some(1))]);
    assert_eq!(army.next_turn().send(&[(A, To(3))]).draw(A, &[6, 1]), [(A, Some(3))]);
    assert_eq!(army.next_turn().draw(A, &[]), [(A, Some(3))]);
}

#[test]
fn a_countermanded_order_that_arrives_first_is_obeyed() {
    let mut army = army([(3, Some(To(1)))]);
    assert_eq!(army.send(&[(A, To(2))]).draw(A, &[4]), [(A, Some(1))]);
    assert_eq!(army.next_turn().send(&[(A, To(1))]).draw(A, &[2, 5]), [(A, Some(2))]);
    assert_eq!(army.queued(), [To(1)]);
    assert_eq!(army.next_turn().draw(A, &[3]), [(A, Some(1))]);
}

#[test]
fn range_is_judged_at_the_roll() {
    let mut army = army([(3, Some(To(1)))]);
    army.0.set_range(A, Range::Far);
    assert_eq!(army.send(&[(A, To(2))]).draw(A, &[3]), [(A, Some(1))]);
    army.0.set_range(A, Range::Near);
    assert_eq!(army.next_turn().draw(A, &[3]), [(A, Some(2))]);
}

#[test]
fn rating_1_never_hears_at_long_range_and_needs_no_roll_when_adjacent() {
    let mut army = army([(1, None)]);
    army.0.set_range(A, Range::Far);
    assert_eq!(army.send(&[(A, To(2)), (A, To(3))]).draw(A, &[1, 1]), [(A, None)]);
    army.0.set_range(A, Range::Adjacent);
    assert_eq!(army.next_turn().draw(A, &[]), [(A, Some(3))]);
}

#[test]
fn a_supporter_waits_for_a_command_that_is_yet_to_be_drawn() {
    let mut army = army([(3, Some(To(1))), (4, Some(To(2)))]);
    assert_eq!(army.send(&[(A, Support(B)), (B, To(5))]).draw(A, &[2]), []);
    assert_eq!(army.draw(B, &[4]), [(B, Some(5)), (A, Some(5))]);
    assert_eq!(army.next_turn().chits(), [B]);
    assert_eq!(army.draw(B, &[]), [(B, Some(5)), (A, Some(5))]);
}

#[test]
fn a_supporter_that_joins_late_acts_at_once_and_a_loop_is_struck_out_unrolled() {
    let mut army = army([(3, Some(To(1))), (4, Some(To(2)))]);
    assert_eq!(army.send(&[(A, Support(B))]).draw(B, &[]), [(B, Some(2))]);
    assert_eq!(army.draw(A, &[3]), [(A, Some(2))]);
    assert_eq!(army.next_turn().send(&[(B, Support(A))]).draw(B, &[]), [(B, Some(2)), (A, Some(2))]);
    assert_eq!(army.0.post(B).queue(), []);
}

#[test]
fn a_released_supporter_stands_for_the_rest_of_the_turn() {
    let mut army = army([(2, Some(Support(B))), (4, Some(To(2)))]);
    assert_eq!(army.send(&[(A, To(6))]).draw(B, &[3]), [(B, Some(2)), (A, Some(2))]);
    assert_eq!(army.next_turn().draw(B, &[2]), [(B, Some(2)), (A, None)]);
    assert_eq!(army.next_turn().draw(A, &[]), [(A, Some(6))]);
}

#[test]
fn chains_follow_their_head() {
    let mut army = army([(3, Some(Support(B))), (3, Some(To(2))), (3, Some(To(4))), (3, Some(Support(A)))]);
    assert_eq!(army.send(&[(A, Support(C))]).draw(B, &[1]), [(B, Some(2)), (A, None), (D, None)]);
    assert_eq!(army.draw(C, &[]), [(C, Some(4))]);
    assert_eq!(army.next_turn().draw(A, &[]), []);
    assert_eq!(army.draw(C, &[]), [(C, Some(4)), (A, Some(4)), (D, Some(4))]);
    assert_eq!(army.draw(B, &[]), [(B, Some(2))]);
}

#[test]
fn a_unit_ends_strictly_closer_or_within_command_range() {
    assert_eq!([(10, 9), (1, 4), (10, 10), (3, 5)].map(|(from, to)| may_move(from, to, 4)), [true, true, false, false]);
}

#[test]
fn only_a_received_support_order_lets_commands_attack_together() {
    let mut army = army([(3, Some(To(1))), (3, Some(To(1)))]);
    army.send(&[(A, Support(B))]).draw(A, &[6]);
    assert_eq!(army.0.partners(B).count(), 0);
    army.next_turn().draw(A, &[1]);
    assert_eq!(army.0.partners(B).collect::<Vec<_>>(), [A]);
}

#[test]
fn a_supporter_of_a_destroyed_command_has_no_orders_and_gets_its_chit_back() {
    let mut army = army([(3, Some(Support(B))), (3, Some(To(2)))]);
    assert_eq!(army.0.set_presence(B, Presence::Destroyed), [A]);
    assert_eq!(army.draw(A, &[]), [(A, None)]);
}

#[test]
fn with_the_army_commander_lost_none_are_sent_and_the_rest_roll_as_at_long_range() {
    let mut army = army([(3, Some(To(1)))]);
    army.0.set_range(A, Range::Adjacent);
    army.send(&[(A, To(2))]).0.lose_leader(true);
    assert_eq!(army.draw(A, &[3]), [(A, Some(1))]);
    army.0.draw_leader();
    assert_eq!(army.0.send(A, To(3)), Err(Refusal::LeaderIsLost));
}

#[test]
fn a_reinforcement_hears_at_once_and_outside_the_limit() {
    let mut army = army([(1, None)]);
    army.0.set_presence(A, Presence::Absent);
    assert_eq!(army.next_turn().chits(), []);
    army.0.set_presence(A, Presence::Arriving);
    assert!(army.0.is_due(A));
    army.0.send(A, To(7)).unwrap();
    assert_eq!(army.draw(A, &[]), [(A, Some(7))]);
    assert_eq!(army.0.send(A, To(8)), Err(Refusal::OverTheLimit));
}

#[test]
fn impossible_orders_are_refused_and_use_none_of_the_limit() {
    let mut army = army([(3, None), (3, None)]);
    army.0.set_presence(B, Presence::Destroyed);
    army.send(&[(A, To(1)); 5]);
    assert_eq!(army.0.send(A, Support(A)), Err(Refusal::SupportsItself));
    assert_eq!(army.0.send(A, Support(B)), Err(Refusal::Destroyed(B)));
    assert_eq!(army.0.send(B, To(1)), Err(Refusal::Destroyed(B)));
    assert_eq!(army.0.send(A, To(1)), Ok(()));
    assert_eq!(army.0.send(A, To(1)), Err(Refusal::OverTheLimit));
}

/// A battle in which every choice is taken from a list of numbers, and every order is followed to its end.
struct Chaos {
    staff: Staff<Order>,
    choices: std::iter::Cycle<std::vec::IntoIter<usize>>,
    /// The orders that are on the road or awaited, and whose they are.
    open: BTreeMap<u32, CommandId>,
    newest_received: BTreeMap<CommandId, u32>,
}

impl Chaos {
    fn below(&mut self, count: usize) -> usize {
        self.choices.next().unwrap() % count
    }

    fn anyone(&mut self) -> CommandId {
        CommandId(self.below(5) as u8)
    }

    fn turn(&mut self) {
        self.staff.begin_turn();
        let mut cup: Vec<Option<CommandId>> =
            self.staff.commands().filter(|it| self.staff.has_a_chit(*it)).map(Some).collect();
        cup.push(None);
        let mut acted = BTreeMap::<CommandId, u32>::new();
        while !cup.is_empty() {
            let drawn = self.below(cup.len());
            match cup.swap_remove(drawn) {
                None => self.write_orders(),
                Some(command) => {
                    self.draw(command).acting.into_iter().for_each(|actor| *acted.entry(actor).or_default() += 1)
                }
            }
            let (command, range) =
                (self.anyone(), [Range::Adjacent, Range::Near, Range::Near, Range::Far][self.below(4)]);
            self.staff.set_range(command, range);
            if self.below(60) == 0 {
                cup.retain(|chit| *chit != Some(command));
                self.staff.set_presence(command, Presence::Destroyed);
                let returning: Vec<_> =
                    self.staff.commands().filter(|it| self.staff.is_due(*it) && !cup.contains(&Some(*it))).collect();
                cup.extend(returning.into_iter().map(Some));
                self.open.retain(|_, whose| *whose != command);
            }
            assert!(self.staff.fits(|_| true), "support has looped");
        }
        for command in self.staff.commands() {
            let (times, alive) =
                (acted.get(&command).copied().unwrap_or(0), self.staff.post(command).presence() != Presence::Destroyed);
            assert!(times == 1 || (times == 0 && !alive), "{command:?} acted {times} times");
        }
    }

    fn write_orders(&mut self) {
        self.staff.draw_leader();
        for _ in 0..4 {
            let (to, order) =
                (self.anyone(), if self.below(2) == 0 { Support(self.anyone()) } else { To(self.below(9) as u8) });
            _ = self.staff.send(to, order);
        }
        self.note_the_queues();
    }

    fn note_the_queues(&mut self) {
        for command in self.staff.commands() {
            self.open.extend(self.staff.post(command).queue().iter().map(|sent| (sent.number, command)));
        }
    }

    fn draw(&mut self, command: CommandId) -> Activation<Order> {
        let living: Vec<_> =
            self.staff.commands().filter(|it| self.staff.post(*it).presence() != Presence::Destroyed).collect();
        let choices = &mut self.choices;
        let activation = self.staff.draw(command, |ride| {
            let wrong = living[choices.next().unwrap() % living.len()];
            Ok::<_, Infallible>(match choices.next().unwrap() % 12 {
                0 => Delivery::Lost,
                1 if wrong != ride.to => Delivery::Astray(wrong, *ride.order),
                1..7 => Delivery::Delayed,
                _ => Delivery::Through,
            })
        });
        let activation = activation.unwrap();
        for (to, sent, fate) in &activation.receipts {
            let newest = self.newest_received.entry(*to).or_default();
            if matches!(fate, Fate::Obeyed | Fate::Releases) {
                assert!(sent.number >= *newest, "an older order than one received was obeyed");
                *newest = sent.number;
            }
            if *fate != Fate::Delayed {
                self.open.remove(&sent.number);
            }
        }
        for (to, sent, _) in activation.receipts.iter().filter(|(.., fate)| *fate == Fate::Void) {
            assert!(sent.number < self.newest_received[to], "an order was void with no newer one received");
        }
        self.note_the_queues();
        for (number, whose) in &self.open {
            assert!(
                self.staff.post(*whose).queue().iter().any(|sent| sent.number == *number),
                "order {number} has vanished"
            );
        }
        activation
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each living command acts exactly once a turn, no order older than a received one is obeyed, support never
    /// loops, and no order is lost except by a rule that says so.
    #[test]
    fn the_rules_hold_however_the_chits_and_dice_fall(choices in prop::collection::vec(0..720_usize, 500)) {
        let staff = Staff::new(rating(4), [1, 2, 3, 4, 6].map(rating));
        let mut chaos = Chaos { staff, choices: choices.into_iter().cycle(), open: BTreeMap::new(), newest_received: BTreeMap::new() };
        (0..15).for_each(|_| chaos.turn());
    }
}
