use galloper_generals::{Decision, Moment};
use galloper_model::{CommandId, Role, Share, Side, Target, Verb};

use crate::{Army, gives_orders};

/// The published dice for his right, centre and left.
const RESERVE_DICE: [i64; 3] = [1, 5, 4];

/// The published field, with `opposite_his_right` of the player's units facing the hills.
fn field(opposite_his_right: i64) -> Army {
    let mut army = Army::new("sectors", "six-sectors", Side::Red);
    army.report("opposing_strength.left", opposite_his_right);
    army.report("opposing_strength.centre", 6_i64);
    army.report("opposing_strength.right", 6_i64);
    army
}

fn working(decisions: &[Decision], title: &str) -> Vec<String> {
    let mut workings =
        decisions.iter().filter_map(|it| if let Decision::Worked(working) = it { Some(working) } else { None });
    workings.find(|working| working.title == title).unwrap().lines.clone()
}

#[test]
fn the_published_reserve_scores_3_5_and_7_and_goes_right() {
    let mut army = field(5);
    let decisions = army.at(Moment::Orders, &[RESERVE_DICE, [1, 1, 1]].concat());
    let lines = working(&decisions, "Placing the reserve");
    let totals: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("Total ")).collect();
    assert_eq!(totals, ["3", "5", "7"], "{lines:#?}");
    assert_eq!(army.count(Role::Reserve), [0, 0, 4]);
}

#[test]
fn the_published_division_on_hills_facing_half_its_strength_makes_a_moderate_attack() {
    // Six units and a reserve of four face five.
    let mut army = field(5);
    army.at(Moment::Orders, &[RESERVE_DICE, [1, 1, 3]].concat());
    let order = army.order(2);
    assert_eq!((order.verb, order.share), (Verb::Attack, Share(50, 75)));
    assert_eq!(army.force.guidance(&order).unwrap().name, "Moderate attack");
    assert_eq!(army.order(3), order, "the reserve follows its division");
}

#[test]
fn a_reserve_that_does_not_count_leaves_the_odds_worse() {
    let mut army = field(5).set("reserve_counts", false);
    army.at(Moment::Orders, &[RESERVE_DICE, [1, 1, 3]].concat());
    assert_eq!(army.order(2).verb, Verb::Skirmish);
}

#[test]
fn a_tie_for_the_reserve_may_be_split() {
    let mut army = field(30).set("tie", "split");
    army.at(Moment::Orders, &[[1, 1, 1], [6, 6, 6]].concat());
    assert_eq!(army.count(Role::Reserve), [0, 2, 2]);
}

#[test]
fn a_reserve_held_between_sectors_goes_to_the_first_that_needs_it() {
    let mut army = field(30).set("tie", "hold");
    army.at(Moment::Orders, &[[1, 1, 1], [6, 6, 6]].concat());
    assert_eq!(army.order(3).verb, Verb::Reserve);
    army.engage(2);
    army.in_turn(3).at(Moment::Review, &[]);
    assert_eq!(army.order(3).target, Target::Line(galloper_model::Sector::Right));
}

#[test]
fn as_published_he_assesses_after_turns_5_and_10_and_otherwise_goes_on() {
    for (as_published, expected) in [(true, vec![6, 11]), (false, vec![6, 11, 16, 21])] {
        let mut army = field(5);
        army.rules.as_published = as_published;
        army.seeded(Moment::Orders, 1);
        let assessed: Vec<u16> =
            (1..25).filter(|turn| gives_orders(&army.in_turn(*turn).seeded(Moment::Turn, 1))).collect();
        assert_eq!(assessed, expected);
    }
}

#[test]
fn seven_commands_are_grouped_whole_into_four_parts() {
    let mut army = Army::new("sectors", "smoliani", Side::Red);
    army.seeded(Moment::Orders, 1);
    assert!((0..4).all(|part| army.force.of(CommandId(part)).count() > 0));
    for units in army.scenario.red.units_by_command() {
        let part = |unit| army.force.troops.iter().find(|troop| troop.unit == unit).unwrap().command;
        assert!(units.iter().all(|unit| part(*unit) == part(units[0])));
    }
}
