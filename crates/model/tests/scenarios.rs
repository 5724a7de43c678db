//! The shipped scenarios are fit to fight over, and match the rules that they were written for.

use std::collections::BTreeSet;

use galloper_model::{Arm, Army, Ground, PlaceKind, Point, PoolRole, Scenario, Sector, Side, Stance};

fn shipped(name: &str) -> Scenario {
    Scenario::read(Scenario::shipped(name).unwrap()).unwrap_or_else(|faults| panic!("{name}: {faults:?}"))
}

fn all() -> impl Iterator<Item = Scenario> {
    Scenario::shipped_names().map(shipped)
}

fn count(army: &Army, wanted: impl Fn(Arm) -> bool) -> usize {
    army.commands.iter().flat_map(|command| &command.units).filter(|unit| wanted(unit.arm)).count()
}

fn paths(scenario: &Scenario, kind: PlaceKind) -> impl Iterator<Item = &[Point]> {
    scenario.places.iter().filter(move |place| place.kind == kind).map(|place| place.path.as_slice())
}

fn in_a_lake(scenario: &Scenario, point: Point) -> bool {
    scenario.places.iter().filter(|place| place.kind == PlaceKind::Lake).any(|lake| {
        let [width, depth] = lake.size.expect("shipped lakes are oval");
        (point.x - lake.at.x).abs() <= width / 2 && (point.y - lake.at.y).abs() <= depth / 2
    })
}

/// Each leg has its ends on opposite sides of the other.
fn legs_cross(first: &[Point], second: &[Point]) -> bool {
    let side = |leg: &[Point], point: Point| {
        ((leg[1].x - leg[0].x) * (point.y - leg[0].y) - (leg[1].y - leg[0].y) * (point.x - leg[0].x)).signum()
    };
    side(first, second[0]) * side(first, second[1]) < 0 && side(second, first[0]) * side(second, first[1]) < 0
}

#[test]
fn every_sector_has_a_landmark_and_a_defender_has_room_behind_his_line() {
    for scenario in all() {
        for side in Side::BOTH {
            for sector in Sector::ALL {
                let whose = format!("{}: {side} {sector}", scenario.title);
                assert!(scenario.key_place(side, sector).is_some(), "{whose}");
                if scenario.army(side).stance == Stance::Defensive {
                    assert!((200..=260).contains(&scenario.depth_of(side, scenario.post(side, sector))), "{whose}");
                }
            }
        }
    }
}

#[test]
fn commands_start_apart_on_dry_ground_in_their_own_half() {
    for scenario in all() {
        for side in Side::BOTH {
            let commands = &scenario.army(side).commands;
            for (index, command) in commands.iter().enumerate() {
                let clear = commands[..index].iter().all(|other| other.at.distance(command.at) > scenario.foot_move);
                assert!(clear && !in_a_lake(&scenario, command.at), "{}: {}", scenario.title, command.name);
                assert_eq!(scenario.half_of(command.at), side, "{}: {}", scenario.title, command.name);
            }
        }
    }
}

#[test]
fn every_army_has_distinct_units_and_a_company_in_its_pool() {
    for scenario in all() {
        for army in Side::BOTH.map(|side| scenario.army(side)) {
            let names: BTreeSet<_> = army.roster().into_iter().map(|unit| &unit.name).collect();
            assert_eq!(names.len(), army.roster().len(), "{}", army.name);
            let roles: Vec<_> = army.pool.iter().map(|unit| unit.role).collect();
            assert_eq!(roles, [None, None, None, Some(PoolRole::Headquarters), Some(PoolRole::Support)]);
        }
    }
}

#[test]
fn rivers_end_at_an_edge_or_a_lake_and_roads_meet_them_only_at_crossings() {
    for scenario in all() {
        let [width, depth] = scenario.size;
        let is_crossing = |point| scenario.places.iter().any(|place| place.kind.is_crossing() && place.at == point);
        for river in paths(&scenario, PlaceKind::River) {
            for end in [river[0], river[river.len() - 1]] {
                assert!(end.x % width == 0 || end.y % depth == 0 || in_a_lake(&scenario, end), "{}", scenario.title);
            }
            for road in paths(&scenario, PlaceKind::Road) {
                assert!(road.iter().filter(|point| river.contains(point)).all(|point| is_crossing(*point)));
                assert!(!road.windows(2).any(|leg| river.windows(2).any(|reach| legs_cross(leg, reach))));
            }
        }
    }
}

#[test]
fn six_sectors_is_the_field_of_the_published_example() {
    let scenario = shipped("six-sectors");
    let facing = |sector: Sector| (scenario.ground(Side::Red, sector), scenario.ground(Side::Blue, sector.facing()));
    assert_eq!(facing(Sector::Right), (Ground::Hilly, Ground::Hilly));
    assert_eq!(facing(Sector::Centre), (Ground::Wooded, Ground::Open));
    assert_eq!(facing(Sector::Left), (Ground::Fortified, Ground::Wooded));
}

#[test]
fn a_tenth_of_each_army_at_the_ridge_are_skirmishers() {
    let scenario = shipped("ridge-line");
    let muster = |army| (count(army, |_| true), count(army, |arm| arm == Arm::Skirmishers));
    assert_eq!(muster(&scenario.red), (20, 2));
    assert_eq!(muster(&scenario.blue), (28, 3));
}

#[test]
fn the_russians_have_eighteen_openings_at_smoliani() {
    let scenario = shipped("smoliani");
    let commands = scenario.red.commands.iter();
    let openings = commands.map(|command| command.options.iter().filter(|option| option.when.is_empty()).count());
    assert_eq!(openings.product::<usize>(), 18);
}

#[test]
fn keys_and_choices_may_be_in_any_letter_case() {
    let clean = Scenario::shipped("smoliani").unwrap();
    let typed =
        clean.replace("\"cavalry\"", "\"Cavalry\"").replace("foot_move", "Foot-Move").replace("stance", "STANCE");
    assert_eq!(Scenario::read(&typed), Scenario::read(clean));
}
