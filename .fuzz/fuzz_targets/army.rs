//! Any file is refused, or makes an army within the limits whose CSV reads back with the same troops.

#![no_main]

use galloper_readers::{ArmyList, text_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(army) = text_of(bytes, None).and_then(|text| ArmyList::read(&text)) else { return };
    let troops = |army: &ArmyList| -> Vec<_> {
        army.commands.iter().flat_map(|command| &command.units).map(|unit| (unit.arm, unit.strength)).collect()
    };
    assert!(army.commands.len() <= 64 && (1..=1000).contains(&troops(&army).len()));
    let again = ArmyList::read(&army.to_csv()).expect("whatever is exported can be imported");
    assert_eq!(troops(&again), troops(&army));
});
