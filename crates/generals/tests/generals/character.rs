//! Character, from exact odds. A row's `rank` says how bold it is.

use std::collections::BTreeMap;

use galloper_generals::{Moment, Pack};
use galloper_model::{Character, Side, Verb};
use galloper_tables::{Facts, Seeded};

use crate::Army;

/// The facts under which the tables are tried, beside boldness.
fn cases() -> Vec<Facts> {
    let grounds =
        ["open", "hilly", "fortified"].into_iter().flat_map(|ground| [1_i64, 6, 13].map(|opposing| (ground, opposing)));
    let sectors = grounds.map(|(ground, opposing)| {
        Facts::default().with("terrain", ground).with("strength", 6_i64).with("opposing_strength", opposing)
    });
    let options = (0..27_i64).map(|ranks| {
        let case = Facts::default().with("options", 2 + ranks % 2).with("reserve_allowed", ranks < 13);
        case.with("first", ranks % 3 - 1).with("second", ranks / 3 % 3 - 1).with("third", ranks / 9 - 1)
    });
    sectors.chain(options).collect()
}

fn odds(pack: &Pack, table: &str, case: &Facts, boldness: i64) -> BTreeMap<String, f64> {
    let outcomes = pack.book().odds(table, &case.clone().with("boldness", boldness)).unwrap();
    outcomes.into_iter().map(|outcome| (outcome.id, outcome.chance.approximately())).collect()
}

/// The chances of a result at least as bold as rank 0, and as rank 1.
fn at_least(pack: &Pack, table: &str, case: &Facts, boldness: i64) -> [f64; 2] {
    let ranks = pack.book().rank_odds(table, &case.clone().with("boldness", boldness)).unwrap();
    [0, 1].map(|least| ranks.range(least..).map(|(_, chance)| chance.approximately()).sum())
}

#[test]
fn under_every_general_a_rash_commander_is_never_less_bold_than_a_timid_one_and_is_bolder_somewhere() {
    for name in Pack::shipped_names().filter(|name| *name != Pack::THINKER) {
        let (pack, mut bolder) = (Pack::read(Pack::shipped(name).unwrap()).unwrap(), false);
        for (table, _) in pack.tables.iter().filter(|(_, table)| table.rows.iter().any(|row| row.rank.is_some())) {
            for case in cases() {
                // Each step from timid to rash, and one more for a key position.
                let scale: Vec<_> = (-2..=3).map(|boldness| at_least(&pack, table, &case, boldness)).collect();
                assert!(
                    scale.windows(2).all(|pair| (0..2).all(|it| pair[1][it] >= pair[0][it] - 1e-12)),
                    "{name}:{table}"
                );
                bolder |= scale[4][1] > scale[0][1] + 0.1;
            }
        }
        assert!(bolder, "{name}");
    }
}

#[test]
fn no_row_of_a_weighted_table_becomes_impossible_or_more_than_triples() {
    for name in Pack::shipped_names() {
        let pack = Pack::read(Pack::shipped(name).unwrap()).unwrap();
        for (table, _) in pack.tables.iter().filter(|(_, table)| table.lean.is_some()) {
            for (case, boldness) in cases().iter().flat_map(|case| (-3..=3).map(move |boldness| (case, boldness))) {
                let weighted = odds(&pack, table, case, boldness);
                for (id, published) in odds(&pack, table, case, 0) {
                    assert!(
                        weighted[&id] > 0.0 && weighted[&id] <= 3.0 * published + 1e-12,
                        "{name}:{table}, row {id}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_dice_of_a_weighted_table_fall_as_its_odds_say() {
    let pack = Pack::read(Pack::shipped("battlegroup").unwrap()).unwrap();
    let (rash, mut dice) = (Facts::default().with("boldness", 2_i64), Seeded::new(1));
    let dashes =
        (0..20_000).filter(|_| pack.book().roll("movement", &rash, &mut dice, "").unwrap().results[0].id == "dash");
    let chance = odds(&pack, "movement", &rash, 2)["dash"];
    assert!((dashes.count() as f64 / 20_000.0 - chance).abs() < 5.0 * (chance * (1.0 - chance) / 20_000.0).sqrt());
}

#[test]
fn a_timid_general_thinks_again_about_a_bold_plan() {
    let mut army = Army::new("battlegroup", "crossroads", Side::Red);
    army.mind.appoint(Character::Timid, Vec::new());
    // He rolls 100% and rejects it on a 3, then takes 50% with no second thought. He keeps an advance on a 4.
    army.at(Moment::Orders, &[100, 3, 20, 1, 3, 2, 4]);
    assert_eq!(army.count(galloper_model::Role::Line), [6, 0, 0]);
}

#[test]
fn each_division_has_its_own_commander_and_a_key_position_makes_it_fight_harder() {
    let orders = |commanders: [Character; 3], key: Option<&str>| {
        let mut army = Army::new("sectors", "six-sectors", Side::Red);
        ["left", "centre", "right"]
            .iter()
            .for_each(|sector| army.report(&format!("opposing_strength.{sector}"), 6_i64));
        army.mind.appoint(Character::Steady, commanders.into());
        army.rules.key_position = key.map(String::from);
        army.at(Moment::Orders, &[1, 5, 4, 1, 5, 1]);
        army.order(1).verb
    };
    let [steady, rash] = [Character::Steady, Character::Rash];
    assert_eq!(orders([rash, steady, rash], None), Verb::Hold);
    assert_eq!(orders([steady, rash, steady], None), Verb::Attack);
    assert_eq!(orders([steady; 3], Some("hanger-wood")), Verb::Skirmish);
    assert_eq!(orders([steady; 3], Some("aldwick")), Verb::Hold);
}
