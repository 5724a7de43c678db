//! Each limit, at its edge and just past it.

use galloper_readers::{ArmyList, Misread, Pasted, text_of};

use crate::workbooks::{ods, rows, xlsx, zipped};

fn assert_names<T>(read: Result<T, Misread>, limit: &str) {
    let refusal = read.err().expect("it should be refused").to_string();
    assert!(refusal.contains(&format!("past the limit of {limit}")), "{refusal}");
}

fn numbered(heading: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    (1..=count).fold(heading.into(), |text, number| text + "\n" + &row(number))
}

#[test]
fn a_file_is_at_most_5_mb() {
    let padded = |text: &str, size: usize| text.to_owned() + &" ".repeat(size - text.len());
    let (table, army) = ("1-3 Wait\n4-6 Go\n", "Unit,Arm\n92nd,foot\n");
    assert_eq!(text_of(padded(table, 5_000_000).as_bytes(), None).map(|text| text.len()), Ok(5_000_000));
    assert!(Pasted::read(&padded(table, 5_000_000), None).is_ok());
    assert!(ArmyList::read(&padded(army, 5_000_000)).is_ok());
    assert_names(text_of(padded(table, 5_000_001).as_bytes(), None), "5 MB");
    assert_names(Pasted::read(&padded(table, 5_000_001), None), "5 MB");
    assert_names(ArmyList::read(&padded(army, 5_000_001)), "5 MB");
}

#[test]
fn a_workbook_unpacks_to_at_most_50_mb() {
    let book = |size: usize| {
        let mut parts = xlsx(&[("Sheet1", &rows("Wait"))]);
        let used: usize = parts.iter().map(|(_, text)| text.len()).sum();
        parts.push(("xl/media/picture".into(), " ".repeat(size - used)));
        zipped(&parts)
    };
    assert_eq!(text_of(&book(50_000_000), None).as_deref(), Ok("Wait"));
    assert_names(text_of(&book(50_000_001), None), "50 MB");
}

#[test]
fn repeated_cells_count_towards_a_workbook_s_size() {
    let cell = r#"<table:table-cell table:number-columns-repeated="16000"><text:p>Wait</text:p></table:table-cell>"#;
    let row = format!(r#"<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>"#);
    assert_names(text_of(&ods(&row), None), "50 MB");
}

#[test]
fn a_table_has_at_most_10_000_rows() {
    for (heading, form) in [("Names", "#. Smith"), ("Roll,Name", "#,Smith"), ("Names", "- Smith")] {
        let row = |number: usize| form.replace('#', &number.to_string());
        let table = Pasted::read(&numbered(heading, 10_000, row), None).unwrap().table("");
        assert_eq!(table["rows"].as_array().map(Vec::len), Some(10_000));
        assert_names(Pasted::read(&numbered(heading, 10_001, row), None), "10,000 rows");
    }
}

#[test]
fn each_cell_of_a_matrix_counts_as_a_row() {
    let matrix = |rows| Pasted::read(&numbered("Roll,Day,Night", rows, |row| format!("{row},Seen,Missed")), None);
    assert_eq!(matrix(5000).unwrap().columns, ["Day", "Night"]);
    assert_names(matrix(5001), "10,000 rows");
}

#[test]
fn an_army_has_at_most_64_commands() {
    let army =
        |commands| ArmyList::read(&numbered("Command,Unit,Arm", commands, |it| format!("Brigade {it},Line,foot")));
    assert_eq!(army(64).unwrap().commands.len(), 64);
    assert_names(army(65), "64 commands");
}

#[test]
fn an_army_has_at_most_1_000_units() {
    let army = |units| ArmyList::read(&numbered("Unit,Arm", units, |it| format!("Line {it},foot")));
    assert_eq!(army(1000).unwrap().commands[0].units.len(), 1000);
    assert_names(army(1001), "1,000 units");
    assert_names(ArmyList::read("Unit,Arm,Quantity,Men\nLine,foot,4000000000,600"), "1,000 units");
}
