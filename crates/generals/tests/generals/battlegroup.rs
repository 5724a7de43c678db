use galloper_generals::{Decision, Moment};
use galloper_model::{Pace, Role, Side, Verb};

use crate::{Army, told};

fn attack(dice: &[i64]) -> (Army, Vec<Decision>) {
    let mut army = Army::new("battlegroup", "crossroads", Side::Red);
    let decisions = army.at(Moment::Orders, dice);
    (army, decisions)
}

#[test]
fn a_main_effort_under_60_is_half_unless_the_reprint_is_followed() {
    assert_eq!(attack(&[59, 1, 3, 1]).0.count(Role::Line), [6, 0, 0]);
    let mut reprint = Army::new("battlegroup", "crossroads", Side::Red).set("main_effort_floor", 50_i64);
    reprint.at(Moment::Orders, &[59, 1, 3, 1]);
    assert_eq!(reprint.count(Role::Line), [7, 0, 0]);
}

#[test]
fn with_no_remainder_none_is_diced_for() {
    let (army, decisions) = attack(&[100, 4, 5]);
    assert_eq!(army.count(Role::Line), [0, 12, 0]);
    assert!(decisions.contains(&Decision::March(Pace::Leapfrog)));
}

#[test]
fn a_feint_goes_in_another_sector_at_the_pace_of_the_main_effort() {
    let (army, _) = attack(&[75, 6, 1, 4, 1]);
    assert_eq!([army.count(Role::Remainder), army.count(Role::Line)], [[3, 0, 0], [0, 0, 9]]);
    assert_eq!(
        [0, 2].map(|it| (army.order(it).verb, army.order(it).pace)),
        [(Verb::Skirmish, Pace::Cautious), (Verb::Attack, Pace::Cautious)]
    );
}

#[test]
fn a_reserve_off_the_table_enters_at_its_own_sector_when_its_time_comes() {
    let (mut army, _) = attack(&[75, 6, 5, 2, 3, 2]);
    army.in_turn(4).at(Moment::Turn, &[]);
    assert_eq!(army.count(Role::OffTable), [0, 3, 0]);
    army.in_turn(5).at(Moment::Turn, &[]);
    assert_eq!(army.count(Role::Line), [0, 3, 9]);
}

#[test]
fn planned_fire_is_announced_as_it_falls_and_ends_in_smoke() {
    // One luxury: artillery, with one turn of smoke among three.
    let (mut army, _) = attack(&[100, 3, 6, 1, 1, 2, 2, 1, 2]);
    let fire: Vec<String> = (1..=5).map(|turn| told(&army.in_turn(turn).at(Moment::Turn, &[])).concat()).collect();
    let first_words: Vec<_> = fire.iter().map(|told| told.split(' ').next().unwrap()).collect();
    assert_eq!(first_words, ["", "Shells", "Shells", "Smoke", ""]);
    assert!(fire[1].contains("Quatre-Vents"));
}

#[test]
fn a_defender_digs_for_the_longest_time_drawn_and_not_the_sum() {
    let mut army = Army::new("battlegroup", "crossroads", Side::Blue);
    let decisions = army.at(Moment::Orders, &[5, 2, 2, 1, 2]);
    assert_eq!(told(&decisions), ["They have had four hours to dig, and are in foxholes."]);
    let [left, centre, right] = army.count(Role::Line);
    assert!(left < centre && centre < right);
}

#[test]
fn three_platoons_of_reinforcements_bring_a_headquarters_and_a_support_platoon() {
    for (platoons, units) in [(2, 2), (3, 5)] {
        let mut army = Army::new("battlegroup", "crossroads", Side::Blue);
        army.at(Moment::Orders, &[6, 1, 1, 4, platoons, 1]);
        army.in_turn(4).at(Moment::Turn, &[]);
        assert_eq!(army.with_role(Role::Reinforcement).count(), units);
        army.in_turn(5).at(Moment::Turn, &[]);
        assert_eq!(army.with_role(Role::Reserve).count(), units);
    }
}
