//! Modifiers that are put to the player as questions, each with a fact made for it.

use galloper_generals::Pack;
use galloper_model::capitalised;
use galloper_readers::PastedModifier;
use galloper_tables::{Kind, Origin};
use toml::{Table, Value, toml};

use crate::document::{each_mut, read_as, section, word};
use crate::{Work, names};

/// A modifier that counts for each of something counts at most this many.
const MOST: i64 = 20;

/// A pasted modifier, as a pack writes it.
pub(super) fn pasted(modifier: &PastedModifier, pack: &Pack, document: &mut Table) -> Table {
    let add = modifier.add;
    let why = if modifier.is_for_each { format!("each {}", modifier.why) } else { modifier.why.clone() };
    let mut written = toml! { add = add  why = why };
    if modifier.is_for_each {
        ask_how_many(&mut written, pack, document);
    } else {
        ask_whether(&mut written, pack, document);
    }
    written
}

/// For a table's form: marks each modifier whose question was made from its own words, and gives those facts' names.
pub(super) fn mark(table: &mut Table, pack: &Pack) -> Vec<String> {
    let mut marked = Vec::new();
    for row in each_mut(table, "rows") {
        marked.extend(mark(row, pack));
    }
    for modifier in each_mut(table, "modifiers") {
        let why = word(modifier, "why").to_owned();
        let is_yes = |value: &Value| [Value::from(true), "yes".into(), vec!["yes"].into()].contains(value);
        let is_needed = |name: &&str| modifier.get("when").and_then(|when| when.get(name)).is_some_and(is_yes);
        if let Some(name) = question(pack, Kind::Flag, &whether(&why)).filter(is_needed) {
            section(modifier, "when").remove(name);
            modifier.insert("ask".into(), true.into());
            marked.push(name.into());
        }
        if let Some(name) = question(pack, Kind::Number, &how_many(&why)).filter(|name| *name == word(modifier, "per"))
        {
            modifier.insert("counted".into(), name.into());
            marked.push(name.into());
        }
    }
    marked
}

/// The reverse: gives each marked modifier a question in the words that it now has.
pub(super) fn ask_about(table: &mut Table, pack: &Pack, document: &mut Table) {
    for row in each_mut(table, "rows") {
        ask_about(row, pack, document);
    }
    for modifier in each_mut(table, "modifiers") {
        if modifier.remove("ask").is_some() {
            ask_whether(modifier, pack, document);
        }
        if modifier.remove("counted").is_some_and(|counted| modifier.get("per") == Some(&counted)) {
            ask_how_many(modifier, pack, document);
        }
    }
}

/// Takes out those of some questions that the pack can now do without.
pub(super) fn drop_unasked(questions: &[String], table: &str, document: &mut Table) {
    let written = document.get("tables").and_then(|tables| tables.get(table)?.as_table());
    let table = written.and_then(read_as::<galloper_tables::Table<galloper_generals::Effect>>);
    let still_read = table.as_ref().map(|table| table.facts()).unwrap_or_default();
    for name in questions.iter().filter(|name| !still_read.contains(name.as_str())) {
        let mut without = document.clone();
        section(&mut without, "facts").remove(name);
        if Work::of(crate::Kind::Tables, &without).is_ok() {
            *document = without;
        }
    }
}

fn whether(why: &str) -> String {
    capitalised(why.trim_end_matches('?')) + "?"
}

fn how_many(why: &str) -> String {
    format!("For {why}: how many?")
}

fn ask_whether(modifier: &mut Table, pack: &Pack, document: &mut Table) {
    let why = word(modifier, "why");
    let label = whether(why);
    let name = match question(pack, Kind::Flag, &label) {
        Some(name) => name.into(),
        None => declare(why, toml! { type = "flag"  from = "question"  label = label }, pack, document),
    };
    section(modifier, "when").insert(name, true.into());
}

fn ask_how_many(modifier: &mut Table, pack: &Pack, document: &mut Table) {
    let why = word(modifier, "why");
    let label = how_many(why);
    let name = match question(pack, Kind::Number, &label) {
        Some(name) => name.into(),
        None => {
            let fact = toml! { type = "number"  from = "question"  label = label  range = [0, MOST] };
            declare(why, fact, pack, document)
        }
    };
    modifier.insert("per".into(), name.into());
}

/// The fact that the pack already asks about in these words.
fn question<'a>(pack: &'a Pack, kind: Kind, label: &str) -> Option<&'a str> {
    let mut questions = pack.facts.iter().filter(|(_, fact)| fact.from == Origin::Question && fact.kind == kind);
    questions.find(|(_, fact)| fact.label.to_lowercase() == label.to_lowercase()).map(|(name, _)| name.as_str())
}

/// Adds a fact to the document, and gives its name.
fn declare(words: &str, fact: Table, pack: &Pack, document: &mut Table) -> String {
    let (fact, facts) = (Value::from(fact), section(document, "facts"));
    let is_taken = |name: &str| pack.facts.contains_key(name) || facts.get(name).is_some_and(|other| *other != fact);
    let name = names::fresh(words, "asked", is_taken);
    facts.insert(name.clone(), fact);
    name
}
