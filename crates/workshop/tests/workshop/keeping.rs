use galloper_workshop::{Kind, Part, Work};

use crate::{edit, start};

#[test]
fn whatever_is_exported_is_imported_as_the_same_kind() {
    for (from, kind) in [
        ("general", Kind::General),
        ("pack:thinker", Kind::General),
        ("pack:rain", Kind::Tables),
        ("pack:couriers", Kind::Couriers),
        ("army", Kind::Army),
        ("field", Kind::Scenario),
        ("generated", Kind::Scenario),
    ] {
        let work = start(from);
        assert_eq!((work.kind(), Work::import(work.text().as_bytes())), (kind, Ok(work)));
    }
}

#[test]
fn a_file_in_other_letter_case_from_notepad_can_be_edited() {
    let file = "\u{feff}Title = 'Mine'\r\n[Tables.t]\r\nTitle = 'T'\r\nRoll = 'D6'\r\n";
    let work = Work::import(file.as_bytes()).unwrap();
    assert_eq!(work.form(&Part::Table("t".into()), None).unwrap().fields["roll"], "D6");
}

#[test]
fn the_last_fifty_changes_can_be_undone() {
    let renamed = |work: Work, nth: i32| edit(&work, &Part::About, &[], &[("title", &nth.to_string())]).unwrap();
    let work = Work::open(&(1..=60).fold(start("tables"), renamed).record()).unwrap();
    assert_eq!(std::iter::successors(Some(work), Work::undone).last().unwrap().title(), "10");
}

#[test]
fn a_newer_or_damaged_record_is_refused_by_name() {
    let record = start("army").record();
    assert!(Work::open(&record.replace("\"format\":1", "\"format\":2")).unwrap_err().to_string().contains("newer"));
    assert!(Work::open(&record[..40]).unwrap_err().to_string().contains("damaged"));
}

/// They must open in every later release. Add to them, and never regenerate them.
#[test]
fn every_work_ever_kept_or_exported_opens_and_can_be_edited() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved")).unwrap().collect();
    assert!(files.len() > 10);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let work = if path.extension().unwrap() == "json" { Work::open(&text) } else { Work::import(text.as_bytes()) };
        let work = edit(&work.unwrap(), &Part::About, &[], &[("title", "Mine"), ("name", "Mine")]).unwrap();
        assert!(work.title() == "Mine" && work.undone().is_some(), "{path:?}");
        assert!(work.kind() != Kind::Scenario || work.lacks().is_empty(), "{path:?}");
    }
}
