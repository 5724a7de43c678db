//! Conditions: plain matches on facts, such as `{ terrain = ["hilly", "wooded"], odds = "150.." }`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::written::{Written, WrittenVisitor, read_as_written};
use crate::{Book, Error, Faces, Facts, Row, Table, Value};

/// Holds when every fact that it names has one of the values given for it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct When(pub(crate) BTreeMap<String, AnyOf>);

#[derive(Clone, Debug)]
pub(crate) struct AnyOf(pub Vec<Pattern>);

/// One value to match. Whether it is a word or a set of numbers depends on the fact.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub word: String,
    pub faces: Result<Faces, Error>,
}

/// The heading of a column: one value of its table's fact or, for a number, some totals.
#[derive(Clone, Debug)]
pub struct Column(pub(crate) Pattern);

impl When {
    pub fn holds(&self, facts: &Facts) -> Result<bool, Error> {
        for (name, AnyOf(patterns)) in &self.0 {
            let value = facts.value(name)?;
            if !patterns.iter().try_fold(false, |found, pattern| Ok(found || pattern.matches(value, facts)?))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The facts that it tests.
    pub fn facts(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl<E> Book<'_, E> {
    /// Facts that put a row in play: its column is the chosen one, and its condition holds.
    pub(crate) fn case_for(&self, table: &Table<E>, row: &Row<E>) -> Facts {
        let column = table.column.as_ref().zip(row.column.as_ref().map(|Column(heading)| heading));
        let conditions = row.when.0.iter().filter_map(|(name, AnyOf(patterns))| Some((name, patterns.first()?)));
        let mut case = Facts::default();
        for (name, pattern) in conditions.chain(column) {
            let numbers = pattern.word.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<i32>().ok());
            let near = numbers.map(i64::from).flat_map(|it| [it, it + 1, it - 1, -it]).map(Value::Number);
            let mut values = self.read(name, &pattern.word).into_iter().chain(near);
            if let Some(value) = values.find(|value| pattern.matches(value, &case) == Ok(true)) {
                case.set(name, value);
            }
        }
        case
    }
}

impl Pattern {
    pub(crate) fn matches(&self, value: &Value, facts: &Facts) -> Result<bool, Error> {
        let (above, below) = match *value {
            Value::Word(ref word) => return Ok(word.eq_ignore_ascii_case(&self.word)),
            Value::Number(number) => (number, 1),
            // Nothing against nothing is an even match.
            Value::Share(0, 0) => (100, 1),
            Value::Share(part, whole) => (part.saturating_mul(100) * if whole < 0 { -1 } else { 1 }, whole.abs()),
        };
        self.faces.as_ref().map_err(Error::clone)?.contains_fraction(above, below, facts)
    }
}

impl From<Written> for Pattern {
    fn from(Written(word): Written) -> Self {
        Self { faces: word.parse(), word: word.trim().into() }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clause = |(name, AnyOf(patterns)): (&String, &AnyOf)| {
            let word = |it: &Pattern| it.faces.as_ref().map_or(it.word.clone(), Faces::to_string);
            format!("{}: {}", name.replace('_', " "), patterns.iter().map(word).collect::<Vec<_>>().join(" or "))
        };
        f.write_str(&self.0.iter().map(clause).collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(Written(text.into()).into()))
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.word)
    }
}

read_as_written!(Column, "A value of the fact that chooses the column, or totals such as 1-2 or 9+");

impl<'de> Deserialize<'de> for AnyOf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrMany)
    }
}

struct OneOrMany;

impl<'de> Visitor<'de> for OneOrMany {
    type Value = AnyOf;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or a list of values")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<AnyOf, E> {
        Ok(AnyOf(vec![WrittenVisitor.visit_bool::<E>(flag)?.into()]))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<AnyOf, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<AnyOf, E> {
        Ok(AnyOf(vec![Written(text.into()).into()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<AnyOf, A::Error> {
        let mut patterns = Vec::new();
        while let Some(written) = list.next_element::<Written>()? {
            patterns.push(written.into());
        }
        Ok(AnyOf(patterns))
    }
}

impl JsonSchema for AnyOf {
    fn schema_name() -> Cow<'static, str> {
        "AnyOf".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["string", "integer", "boolean", "array"],
            "items": { "type": ["string", "integer", "boolean"] },
        })
    }
}
