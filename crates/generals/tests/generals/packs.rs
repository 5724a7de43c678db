//! What holds of every shipped pack, so that a new one is tested by being added.

use std::collections::BTreeMap;

use galloper_generals::Pack;
use galloper_tables::{Facts, Seeded};

const ROLLS: u32 = 20_000;

#[test]
fn every_row_of_every_table_comes_up_as_often_as_its_exact_odds_say() {
    for name in Pack::shipped_names() {
        let pack = Pack::read(Pack::shipped(name).unwrap()).unwrap();
        let (book, mut dice) = (pack.book(), Seeded::new(1));
        for table in pack.tables.keys() {
            let mut counts = BTreeMap::<String, u32>::new();
            for _ in 0..ROLLS {
                for drawn in book.roll(table, &Facts::default(), &mut dice, "").unwrap().results {
                    *counts.entry(drawn.id).or_default() += 1;
                }
            }
            for outcome in book.odds(table, &Facts::default()).unwrap() {
                let (chance, rolls) = (outcome.chance.approximately(), f64::from(ROLLS));
                let frequency = f64::from(counts.remove(&outcome.id).unwrap_or(0)) / rolls;
                let standard_error = (chance * (1.0 - chance) / rolls).sqrt();
                assert!((frequency - chance).abs() <= 5.0 * standard_error, "{name}:{table}, row {}", outcome.id);
            }
            assert_eq!(counts, BTreeMap::new(), "{name}:{table} gave rows that have no odds");
        }
    }
}

#[test]
fn every_pack_credits_its_author_and_says_what_it_suits() {
    for name in Pack::shipped_names() {
        let pack = Pack::read(Pack::shipped(name).unwrap()).unwrap();
        assert!(!pack.credit.is_empty() && pack.suits.ends_with('.'), "{name}");
    }
}

#[test]
fn all_the_faults_of_meaning_are_given_together_with_near_misses() {
    let pack = r#"title = "Weather"
facts.raining = { type = "flag" }
triggers = [{ moment = "turn", table = "wether" }]

[tables.weather]
title = "Weather"
rows = [{ when = { rainng = true }, text = "Wet." }, { text = "Dry." }]
"#;
    assert_eq!(
        Pack::read(pack).unwrap_err().to_string(),
        "line 3, column 40: there is no table called \"wether\". Did you mean \"weather\"?\n\
         line 7, column 29: there is no fact called \"rainng\". Did you mean \"raining\"?"
    );
}

#[test]
fn a_copy_that_lacks_what_its_method_needs_is_refused() {
    let pack = Pack::shipped("battlegroup").unwrap().replace("tables.remainder", "tables.the-rest");
    assert!(Pack::read(&pack).unwrap_err().to_string().contains("needs a table called \"remainder\""));
}
