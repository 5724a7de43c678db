//! A scenario or a campaign written out as a person would write it: a line for each place and unit, and nothing that
//! goes without saying.

use galloper_model::Scenario;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

/// Each key that is left out when it has this value, which is the one that reading gives it.
const USUAL: [(&str, &str); 9] = [
    ("points", "2"),
    ("briefing", r#""""#),
    ("historical", "false"),
    ("period", r#""horse-and-musket""#),
    ("worth", r#""major""#),
    ("aircraft", "false"),
    ("commander", r#"{ rating = 3, character = "steady" }"#),
    ("strength", "1"),
    ("quality", "0"),
];

/// The text of a scenario's file.
pub fn of(scenario: &Scenario) -> String {
    tidied(toml_edit::ser::to_document(scenario).expect("a scenario can be written as TOML"))
}

pub(crate) fn tidied(mut document: DocumentMut) -> String {
    Plain.visit_document_mut(&mut document);
    for list in ["places", "objectives", "towns", "roads", "rivers", "links"] {
        if let Some(mut key) = document.key_mut(list) {
            key.leaf_decor_mut().set_prefix("\n");
        }
    }
    for side in ["blue", "red"] {
        let army = &mut document[side];
        *army = Item::Table(headed(army));
        for list in ["missions", "commands", "columns"] {
            if let Some(list) = army.as_table_mut().and_then(|army| army.get_mut(list)) {
                *list = Item::ArrayOfTables(each_headed(list));
            }
        }
    }
    OneToALine.visit_document_mut(&mut document);
    document.to_string()
}

/// A table under a heading of its own.
fn headed(table: &mut Item) -> Table {
    std::mem::take(table).into_table().expect("an army is a table")
}

/// A list of tables, each under a heading of its own.
fn each_headed(list: &mut Item) -> ArrayOfTables {
    std::mem::take(list).into_array_of_tables().expect("an army's lists are of tables")
}

/// Leaves out whatever is [usual](USUAL).
struct Plain;

impl VisitMut for Plain {
    fn visit_table_like_mut(&mut self, table: &mut dyn TableLike) {
        for (key, usual) in USUAL {
            if table.get(key).is_some_and(|value| value.to_string() == usual) {
                table.remove(key);
            }
        }
        visit_mut::visit_table_like_mut(self, table);
    }
}

/// Gives a line to each table in a list.
struct OneToALine;

impl VisitMut for OneToALine {
    fn visit_array_mut(&mut self, list: &mut Array) {
        if list.iter().any(Value::is_inline_table) {
            list.iter_mut().for_each(|table| table.decor_mut().set_prefix("\n  "));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_scenario_is_read_back_as_it_was_written() {
        for entry in crate::shipped() {
            assert_eq!(Scenario::read(&of(&entry.scenario)).as_ref(), Ok(&entry.scenario), "{}", entry.name);
        }
    }
}
