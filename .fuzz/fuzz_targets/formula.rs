//! Any text is a formula or is refused, and a roll of a formula is among its exact odds.

#![no_main]

use galloper_tables::{Facts, Formula, Purpose, Seeded};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(formula) = text.parse::<Formula>() else { return };
    assert_eq!(formula.to_string().parse().as_ref(), Ok(&formula));
    let facts = Facts::default().with("x", 3_i64);
    let rolled = formula.roll(&facts, &mut Seeded::new(1), &Purpose::default());
    if let Ok(outcomes) = formula.odds(&facts) {
        let total = rolled.expect("a formula with odds can be rolled").value.to_string();
        assert!(outcomes.iter().any(|outcome| outcome.id == total));
    }
});
