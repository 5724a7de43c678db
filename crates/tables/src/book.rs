//! A book: tables that may call one another, and the facts that they read.

use std::collections::{BTreeMap, BTreeSet};

use galloper_source::unknown;

use crate::{Error, Fact, Facts, Table, Value};

#[derive(Debug)]
pub struct Book<'a, E> {
    pub facts: &'a BTreeMap<String, Fact>,
    pub tables: &'a BTreeMap<String, Table<E>>,
}

impl<'a, E> Book<'a, E> {
    pub fn table(&self, name: &str) -> Result<&'a Table<E>, Error> {
        let names = self.tables.keys().map(String::as_str);
        self.tables.get(name).ok_or_else(|| Error::Unknown(unknown("table", name, names)))
    }

    /// Reads the value of one of its facts as a person would type it.
    pub fn read(&self, name: &str, text: &str) -> Result<Value, Error> {
        let names = self.facts.keys().map(String::as_str);
        self.facts.get(name).ok_or_else(|| Error::Unknown(unknown("fact", name, names)))?.read(name, text)
    }

    /// A value for every fact: the given one, or else the usual one. Shares are worked out from their parts.
    pub fn complete(&self, given: &Facts) -> Facts {
        let mut facts = given.clone();
        for (name, fact) in self.facts.iter().filter(|(name, _)| given.get(name).is_none()) {
            facts.set(name, fact.usual());
        }
        for (name, fact) in self.facts.iter().filter(|(name, _)| given.get(name).is_none()) {
            if let Some([Ok(part), Ok(whole)]) = fact.of.as_ref().map(|of| of.each_ref().map(|it| facts.number(it))) {
                facts.set(name, Value::Share(part, whole));
            }
        }
        facts
    }

    /// The named table and all that it can lead to. `calls` gives the table, if any, that an effect rolls.
    pub fn reachable(&self, name: &'a str, calls: fn(&E) -> Option<&str>) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![name]);
        while let Some(name) = waiting.pop() {
            if let Some(table) = self.tables.get(name).filter(|_| found.insert(name)) {
                waiting.extend(table.rows.iter().flat_map(|row| row.callees(calls)));
            }
        }
        found
    }
}

impl<E> crate::Row<E> {
    pub(crate) fn callees(&self, calls: fn(&E) -> Option<&str>) -> impl Iterator<Item = &str> {
        self.then.as_deref().into_iter().chain(self.effects.iter().filter_map(calls))
    }
}
