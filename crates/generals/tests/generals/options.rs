use std::collections::BTreeMap;

use galloper_generals::{Decision, Moment};
use galloper_model::{CommandId, Directive, Order, Share, Side, Verb};

use crate::{Army, gives_orders};

const SAZANOV: u8 = 3;
const LUKOV: u8 = 6;

/// Jachwill's infantry, Sazanov and Bibikov are the three with a choice.
fn smoliani(dice: [i64; 3]) -> Army {
    let mut army = Army::new("options", "smoliani", Side::Red);
    army.at(Moment::Orders, &dice);
    army
}

fn check(command: u8) -> Moment {
    Moment::Activation(CommandId(command))
}

#[test]
fn smoliani_has_18_equally_likely_openings() {
    let mut openings = BTreeMap::<String, u32>::new();
    for throw in 0..216 {
        let army = smoliani([throw / 36 + 1, throw / 6 % 6 + 1, throw % 6 + 1]);
        *openings.entry(format!("{:?}", army.force.troops)).or_default() += 1;
    }
    assert_eq!(openings.into_values().collect::<Vec<_>>(), [12; 18]);
}

#[test]
fn partial_means_half_the_units() {
    let army = smoliani([1, 3, 1]);
    let going = army.force.of(CommandId(SAZANOV)).filter(|troop| troop.order.target == army.place("smoliani"));
    assert_eq!(going.count(), 2);
}

#[test]
fn a_true_condition_offers_an_option_from_turn_2_and_does_not_force_it() {
    let mut army = smoliani([1, 1, 1]);
    army.in_turn(2).at(check(LUKOV), &[]);
    army.reports.holders[0] = Some(Side::Blue);
    army.in_turn(1).at(check(LUKOV), &[]);
    assert!(!gives_orders(&army.in_turn(2).at(check(LUKOV), &[3])));
    army.in_turn(3).at(check(LUKOV), &[4]);
    assert_eq!((army.order(LUKOV).verb, army.order(LUKOV).share), (Verb::Attack, Share(25, 50)));
}

#[test]
fn after_one_change_no_more_are_checked_that_turn() {
    let mut army = smoliani([1, 1, 1]);
    army.reports.holders[0] = Some(Side::Blue);
    army.in_turn(2).at(check(2), &[6]);
    assert_eq!(army.at(check(LUKOV), &[]), []);
    assert!(gives_orders(&army.in_turn(3).at(check(LUKOV), &[6])));
}

#[test]
fn when_both_of_sazanovs_conditions_hold_both_are_offered() {
    let orders = [2, 3, 5].map(|die| {
        let mut army = smoliani([1, 1, 1]);
        army.reports.conditions.extend(["smoliani-attacked".into(), "ridge-attacked".into()]);
        army.in_turn(2).at(check(SAZANOV), &[die]);
        (army.order(SAZANOV).verb, army.order(SAZANOV).target.places().count())
    });
    assert_eq!(orders, [(Verb::Reserve, 0), (Verb::Attack, 1), (Verb::Attack, 2)]);
}

#[test]
fn the_player_may_offer_an_option_and_equal_ones_count_once() {
    let mut army = smoliani([1, 1, 1]);
    let order = Order::new(Verb::Advance, army.place("heights"));
    (0..2).for_each(|_| army.mind.offer(Directive::new(CommandId(LUKOV), Vec::new(), order)));
    army.in_turn(2).at(check(LUKOV), &[4]);
    assert_eq!(army.order(LUKOV), order);
}

#[test]
fn command_points_go_to_one_of_those_most_in_need() {
    let mut army = smoliani([1, 1, 1]);
    army.engage(LUKOV);
    army.suffer(LUKOV, galloper_model::State::Worn);
    assert!(army.in_turn(2).at(Moment::Leader, &[1]).contains(&Decision::CommandPoints(CommandId(LUKOV))));
}

#[test]
fn with_no_list_an_attacker_is_offered_the_objectives() {
    let mut army = Army::new("options", "ridge-line", Side::Blue);
    army.seeded(Moment::Orders, 1);
    assert!((0..3).all(|command| army.order(command).verb == Verb::Attack));
}

#[test]
fn an_attack_on_two_places_is_not_offered_again_as_a_change() {
    let mut army = smoliani([1, 1, 1]);
    army.reports.holders[0] = Some(Side::Blue);
    army.in_turn(2).at(check(LUKOV), &[6]);
    assert_eq!(army.in_turn(3).at(check(LUKOV), &[]), []);
}
