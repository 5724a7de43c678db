//! The names by which a file's parts refer to each other, which are made from the player's own words.

use galloper_tables::Formula;
use toml::{Table, Value};

use crate::Refusal;
use crate::document::word;

/// The most characters taken from the words.
const LENGTH: usize = 40;

/// A name that suits a table, a place or a fact, and that is not `taken`. Words with no Latin letter give `noun`.
pub(crate) fn fresh(words: &str, noun: &str, taken: impl Fn(&str) -> bool) -> String {
    let plain: String =
        words.chars().take(LENGTH).map(|it| if it.is_ascii_alphanumeric() { it } else { ' ' }).collect();
    let mut stem = plain.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
    // Packs share facts by name, so different words must not come to the same one for want of room or of letters.
    if words.chars().count() > LENGTH || words.contains(|it: char| it.is_alphanumeric() && !it.is_ascii()) {
        let digest = words.bytes().fold(0_u16, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()));
        stem = format!("{stem}_{digest}").trim_start_matches('_').into();
    }
    if !reads_as_a_fact(&stem) {
        stem = format!("{noun}_{stem}").trim_end_matches('_').into();
    }
    let mut names = [stem.clone()].into_iter().chain((2..).map(|nth| format!("{stem}_{nth}")));
    names.find(|name| !taken(name)).unwrap_or(stem)
}

/// In a formula it is no die, number or function, nor the table's own total.
fn reads_as_a_fact(name: &str) -> bool {
    name != "total" && name.parse::<Formula>().is_ok_and(|formula| formula.facts().eq([name]))
}

/// The entries of a section as a list, each with its key as its `name`.
pub(crate) fn listed(section: Option<&Value>) -> Vec<Table> {
    let entries = section.and_then(Value::as_table).into_iter().flatten();
    let named = |(name, entry): (&String, &Value)| {
        Some(entry.as_table()?.clone().into_iter().chain([("name".into(), name.as_str().into())]).collect())
    };
    entries.filter_map(named).collect()
}

/// The reverse. An entry with no name gets one from the `words` under that key, unlike any that is `known`.
pub(crate) fn keyed(list: Vec<Table>, words: &str, known: &[String]) -> Result<Table, Refusal> {
    let mut section = Table::new();
    for mut entry in list {
        let is_known = |name: &str| known.iter().any(|it| it == name);
        let name = match word(&entry, "name") {
            "" => fresh(word(&entry, words), "unnamed", |name| section.contains_key(name) || is_known(name)),
            name if is_known(name) => name.into(),
            name => name.to_lowercase().replace([' ', '-'], "_"),
        };
        entry.remove("name");
        if section.insert(name.clone(), entry.into()).is_some() {
            return Err(format!("the short name “{name}” is used twice").into());
        }
    }
    Ok(section)
}
