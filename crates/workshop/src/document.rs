//! Reaching into the TOML of a work that has passed its checks.

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::Refusal;

/// Anything as a document. This and [`read_as`] go by way of text, since a second writer and reader for every type
/// would swell the offline app's download.
pub(crate) fn document_of(value: &impl Serialize) -> Result<Table, Refusal> {
    parsed(&toml::to_string(value).map_err(|error| error.to_string())?)
}

/// The reverse, if the document has no fault of type.
pub(crate) fn read_as<T: DeserializeOwned>(document: &Table) -> Option<T> {
    galloper_source::read(&toml::to_string(document).ok()?, |_, _| {}).ok()
}

pub(crate) fn parsed(text: &str) -> Result<Table, Refusal> {
    Ok(galloper_source::read(text, |_, _| {})?)
}

/// A table of the document, which is made if it isn't there.
pub(crate) fn section<'a>(document: &'a mut Table, key: &str) -> &'a mut Table {
    let value = document.entry(key).or_insert_with(|| Table::new().into());
    value.as_table_mut().expect("a work's sections have been checked to be tables")
}

/// The tables in a list.
pub(crate) fn items(list: Option<&Value>) -> Vec<Table> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table).cloned().collect()
}

pub(crate) fn word<'a>(table: &'a Table, key: &str) -> &'a str {
    table.get(key).and_then(Value::as_str).unwrap_or_default()
}

/// The tables in the list under a key, to be changed.
pub(crate) fn each_mut<'a>(table: &'a mut Table, key: &str) -> impl Iterator<Item = &'a mut Table> + use<'a> {
    table.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_table_mut)
}

/// The orders that a row gives.
pub(crate) fn orders_mut(row: &mut Table) -> impl Iterator<Item = &mut Table> {
    each_mut(row, "effects").filter_map(|effect| effect.get_mut("order")?.as_table_mut())
}
