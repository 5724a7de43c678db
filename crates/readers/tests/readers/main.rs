//! The readers, given what people paste, type and save.

mod armies;
mod limits;
mod properties;
mod tables;
mod workbooks;

use std::collections::BTreeMap;

use galloper_readers::{ArmyList, Misread, Pasted};
use galloper_source::Findings;
use galloper_tables::{Book, Fact, Facts, Kind, Table};

/// Checks a table as a pack's would be, and gives its odds: "Hold 1/3 | Attack 2/3", with " || " between columns.
fn odds(pasted: &Pasted) -> String {
    let columns: Vec<&str> = pasted.columns.iter().map(String::as_str).collect();
    let facts = columns.first().map(|_| ("case".into(), Fact::new(Kind::Choice, &columns))).into_iter().collect();
    let tables = BTreeMap::from([("it".into(), pasted.table("case").try_into::<Table<()>>().unwrap())]);
    let (book, mut findings) = (Book { facts: &facts, tables: &tables }, Findings::default());
    book.check(&mut findings, |()| None);
    assert_eq!(findings.count(), 0, "{pasted:?}");
    let under = |facts: Facts| {
        let outcomes = book.odds("it", &facts).unwrap();
        outcomes.iter().map(|it| format!("{} {}", it.text, it.chance)).collect::<Vec<_>>().join(" | ")
    };
    let column = |name: &&str| format!("{name}: {}", under(Facts::default().with("case", *name)));
    if columns.is_empty() {
        under(Facts::default())
    } else {
        columns.iter().map(column).collect::<Vec<_>>().join(" || ")
    }
}

/// "Left wing, Hill, 4: 1st Foot infantry 600 | Guns artillery 100", with " || " between commands.
fn muster(army: &ArmyList) -> String {
    let commands = army.commands.iter().map(|command| {
        let leader =
            [Some(command.name.clone()), command.commander.clone(), command.rating.map(|it| it.get().to_string())];
        let units = command.units.iter().map(|unit| format!("{} {} {}", unit.name, unit.arm, unit.strength));
        format!(
            "{}: {}",
            leader.into_iter().flatten().collect::<Vec<_>>().join(", "),
            units.collect::<Vec<_>>().join(" | ")
        )
    });
    commands.collect::<Vec<_>>().join(" || ")
}

/// Runs a file of cases. "=> " gives what those below must read as, and "!! " how they must be refused, with "…" for
/// any words. Each case follows a line that begins "== ". "⇥" is a tab.
fn run_cases(file: &str, read: impl Fn(&str) -> Result<String, Misread>) {
    let (mut expected, mut cases) = ("", Vec::<(&str, &str, String)>::new());
    for line in file.lines() {
        match (line.strip_prefix("== "), cases.last_mut()) {
            _ if line.starts_with("=> ") || line.starts_with("!! ") => expected = line,
            (Some(name), _) => cases.push((name, expected, String::new())),
            (None, Some((.., text))) => *text += &(line.replace('⇥', "\t") + "\n"),
            (None, None) => {}
        }
    }
    let failed = cases.iter().filter_map(|(name, expected, text)| {
        let found = read(text).map_or_else(|misread| format!("!! {misread}"), |read| format!("=> {read}"));
        let passes = if expected.starts_with("!!") {
            expected.split('…').all(|it| found.contains(it))
        } else {
            found == *expected
        };
        (!passes).then(|| format!("{name}\n  expected {expected}\n  found    {found}"))
    });
    let failed: Vec<String> = failed.collect();
    assert!(!cases.is_empty() && failed.is_empty(), "\n{}", failed.join("\n"));
}
