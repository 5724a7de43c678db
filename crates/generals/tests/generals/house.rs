use galloper_generals::Moment;
use galloper_model::{Side, State, Target, Verb};

use crate::{Army, gives_orders, told};

/// His main effort makes for Hill 84 on his left, and the remainder holds.
fn attacker() -> Army {
    let mut army = Army::new("battlegroup", "crossroads", Side::Red);
    army.at(Moment::Orders, &[60, 1, 3, 1]);
    army
}

fn take_the_hill(army: &mut Army) {
    let hill = army.scenario.objectives.iter().position(|objective| objective.place == "hill-84").unwrap();
    army.reports.holders[hill] = Some(Side::Red);
    army.in_turn(6).at(Moment::Review, &[]);
}

#[test]
fn a_command_that_takes_its_objective_goes_on_if_fresh_and_holds_it_if_not() {
    let (mut fresh, mut worn) = (attacker(), attacker());
    worn.suffer(0, State::Worn);
    [&mut fresh, &mut worn].into_iter().for_each(take_the_hill);
    assert_eq!((fresh.order(0).verb, fresh.order(0).target), (Verb::Attack, fresh.place("quatre-vents")));
    assert_eq!((worn.order(0).verb, worn.order(0).target), (Verb::Hold, worn.place("hill-84")));
}

#[test]
fn an_uncommitted_remainder_exploits_a_success() {
    let mut army = attacker();
    take_the_hill(&mut army);
    assert_eq!((army.order(1).verb, army.order(1).target), (Verb::Attack, army.place("quatre-vents")));
}

#[test]
fn a_reserve_retakes_a_lost_objective() {
    let mut army = Army::new("ridge", "ridge-line", Side::Red);
    army.at(Moment::Orders, &[1, 2, 5]);
    army.reports.holders[0] = Some(Side::Blue);
    army.in_turn(6).at(Moment::Review, &[]);
    assert_eq!(
        (army.order(3).verb, army.order(3).target),
        (Verb::Attack, army.place(&army.scenario.objectives[0].place))
    );
}

#[test]
fn an_attack_two_turns_in_contact_is_called_off_shifted_or_renewed() {
    let outcomes = [1, 2, 4].map(|die| {
        let mut army = attacker();
        army.engage(0);
        (3..5).for_each(|turn| assert!(!gives_orders(&army.in_turn(turn).at(Moment::Review, &[]))));
        army.in_turn(5).at(Moment::Review, &[die]);
        (army.order(0).verb, army.order(0).target == army.place("hill-84"))
    });
    assert_eq!(outcomes, [(Verb::Retire, false), (Verb::Attack, false), (Verb::Attack, true)]);
}

#[test]
fn a_broken_command_retires_and_at_half_the_army_he_withdraws() {
    let mut army = attacker();
    army.suffer(1, State::Broken);
    assert!(told(&army.in_turn(4).at(Moment::Review, &[])).is_empty());
    assert_eq!([0, 1].map(|command| army.order(command).verb), [Verb::Attack, Verb::Retire]);
    army.suffer(0, State::Broken);
    assert!(told(&army.in_turn(5).at(Moment::Review, &[]))[0].contains("withdrawing"));
    assert!(army.force.troops.iter().all(|troop| troop.order.target == Target::Baseline));
}

#[test]
fn as_published_he_does_none_of_this() {
    let mut army = attacker();
    army.rules.as_published = true;
    army.suffer(0, State::Broken);
    army.reports.holders[0] = Some(Side::Red);
    assert_eq!(army.in_turn(5).at(Moment::Review, &[]), []);
}

#[test]
fn a_command_that_goes_on_leaves_a_garrison() {
    let mut army = attacker();
    let hill = army.scenario.place(army.scenario.place_called("hill-84").unwrap()).at;
    army.force.troops.iter_mut().filter(|troop| troop.command.0 == 0).for_each(|troop| troop.at = hill);
    take_the_hill(&mut army);
    assert_eq!(army.force.of(galloper_model::CommandId(0)).filter(|troop| troop.order.verb == Verb::Hold).count(), 1);
}

#[test]
fn only_the_troops_in_contact_can_stall() {
    let mut army = attacker();
    army.force.troops.iter_mut().find(|troop| troop.command.0 == 0).into_iter().for_each(|picket| {
        (picket.order.verb, picket.contact) = (Verb::Hold, galloper_model::Contact::InContact);
    });
    (3..9).for_each(|turn| assert_eq!(army.in_turn(turn).at(Moment::Review, &[]), []));
}
