//! Any file is refused, or makes a table that a pack can hold and that can be rolled in every column.

#![no_main]

use std::collections::BTreeMap;

use galloper_readers::{Pasted, text_of};
use galloper_tables::{Book, Error, Fact, Facts, Kind, Seeded, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pasted) = text_of(bytes, None).and_then(|text| Pasted::read(&text, None)) else { return };
    let table: Table<()> = pasted.table("case").try_into().expect("it is in the format of a pack");
    let columns: Vec<&str> = pasted.columns.iter().map(String::as_str).collect();
    let facts = BTreeMap::from([("case".into(), Fact::new(Kind::Choice, &columns))]);
    let book = Book { facts: &facts, tables: &BTreeMap::from([("it".into(), table)]) };
    for column in columns.iter().copied().chain(columns.is_empty().then_some("")) {
        let given = Facts::default().with("case", column);
        assert!(matches!(book.odds("it", &given), Ok(_) | Err(Error::PastLimit(_))));
        assert!(matches!(book.roll("it", &given, &mut Seeded::new(1), ""), Ok(_) | Err(Error::PastLimit(_))));
    }
});
