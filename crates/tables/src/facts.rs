//! Facts: the named, typed inputs to tables.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use galloper_source::unknown;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::formula::within_limit;
use crate::written::Written;
use crate::{Error, When};

/// The value of a fact. A flag is the word "yes" or "no".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    Number(i64),
    Word(String),
    /// The first number as a percentage of the second, kept exact.
    Share(i64, i64),
}

/// What is known when a table is rolled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts(BTreeMap<String, Value>);

impl Facts {
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// These facts, with `others` laid over them.
    pub fn under(mut self, others: &Self) -> Self {
        self.0.extend(others.0.clone());
        self
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether the fact has this word for its value.
    pub fn is(&self, name: &str, word: &str) -> bool {
        matches!(self.get(name), Some(Value::Word(value)) if value == word)
    }

    pub(crate) fn value(&self, name: &str) -> Result<&Value, Error> {
        self.get(name).ok_or_else(|| Error::Unknown(unknown("fact", name, self.0.keys().map(String::as_str))))
    }

    /// A flag counts 1 or 0, and a share is rounded down.
    pub fn number(&self, name: &str) -> Result<i64, Error> {
        match self.value(name)? {
            Value::Number(number) => Ok(*number),
            Value::Word(word) if word == "yes" || word == "no" => Ok((word == "yes").into()),
            Value::Word(_) => Err(Error::NotANumber(name.into())),
            Value::Share(_, 0) => Err(Error::DividesByZero),
            Value::Share(part, whole) => Ok(num_integer::div_floor(part.saturating_mul(100), *whole)),
        }
    }
}

/// A fact as its pack declares it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fact {
    #[serde(rename = "type")]
    pub kind: Kind,
    /// What the player is asked or shown.
    #[serde(default)]
    pub label: String,
    #[serde(default)]
    pub from: Origin,
    /// It is put to the player only when this holds.
    #[serde(default)]
    pub when: When,
    /// The words that a choice may be.
    #[serde(default)]
    pub values: Vec<String>,
    /// How each of them is put to the player, in the same order.
    #[serde(default)]
    pub labels: Vec<String>,
    /// The least and the most that a number may be.
    pub range: Option<[i64; 2]>,
    /// For a share, the two facts that it compares: the part, then the whole.
    pub of: Option<[String; 2]>,
    /// The usual answer, and the value wherever nobody can be asked.
    #[serde(default, deserialize_with = "as_written")]
    #[schemars(with = "Option<DefaultSchema>")]
    pub default: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum DefaultSchema {
    Flag(bool),
    Number(i64),
    Word(String),
}

fn as_written<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Written::deserialize(deserializer).map(|written| Some(written.0))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    Flag,
    Number,
    Choice,
    Text,
    /// One number fact as a percentage of another.
    Share,
}

/// Where a fact's value comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    /// The method supplies it, or a row sets it.
    #[default]
    Rules,
    /// Chosen before the game.
    Setting,
    /// Asked when a table is about to need it.
    Question,
    /// A flag on the turn board, which keeps its value.
    Board,
    /// A button on the turn board, for something that has just happened.
    Event,
}

impl Fact {
    /// A fact that the rules supply.
    pub fn new(kind: Kind, values: &[&str]) -> Self {
        Self {
            kind,
            label: String::new(),
            from: Origin::Rules,
            when: When::default(),
            values: values.iter().map(|value| (*value).into()).collect(),
            labels: Vec::new(),
            range: None,
            of: None,
            default: None,
        }
    }

    /// Reads a value as a person would type it, in any letter case.
    pub fn read(&self, name: &str, text: &str) -> Result<Value, Error> {
        let typed = text.trim().to_lowercase();
        match self.kind {
            Kind::Text => Ok(text.trim().into()),
            Kind::Flag if ["yes", "y", "true", "on", "1"].contains(&typed.as_str()) => Ok(true.into()),
            Kind::Flag if ["no", "n", "false", "off", "0"].contains(&typed.as_str()) => Ok(false.into()),
            Kind::Flag => Err(Error::Unknown(format!("{name} is yes or no, not \"{text}\""))),
            Kind::Choice => match self.values.iter().find(|value| value.to_lowercase() == typed) {
                Some(value) => Ok(value.as_str().into()),
                None => Err(Error::Unknown(unknown(name, text, self.values.iter().map(String::as_str)))),
            },
            Kind::Number | Kind::Share => match (typed.parse(), self.range) {
                (Ok(number), None) => within_limit(number).map(Value::Number),
                (Ok(number), Some([least, most])) if (least..=most).contains(&number) => Ok(Value::Number(number)),
                (_, None) => Err(Error::Unknown(format!("{name} is a whole number, not \"{text}\""))),
                (_, Some([least, most])) => {
                    Err(Error::Unknown(format!("{name} is a whole number from {least} to {most}, not \"{text}\"")))
                }
            },
        }
    }

    /// Its default or, with none given, the plainest value that it can have.
    pub fn usual(&self) -> Value {
        self.default.as_ref().and_then(|text| self.read("", text).ok()).unwrap_or_else(|| match self.kind {
            Kind::Flag => false.into(),
            Kind::Number | Kind::Share => Value::Number(self.range.map_or(0, |[least, most]| least.max(0).min(most))),
            Kind::Choice | Kind::Text => Value::Word(self.values.first().cloned().unwrap_or_default()),
        })
    }

    /// Every value of a flag or choice, and the edges of a number.
    pub(crate) fn samples(&self) -> Vec<Value> {
        match self.kind {
            Kind::Flag => vec![false.into(), true.into()],
            Kind::Choice => self.values.iter().map(|value| value.as_str().into()).collect(),
            _ => self.range.into_iter().flatten().map(Value::Number).chain([self.usual()]).collect(),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count.try_into().unwrap_or(i64::MAX))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        if flag { "yes" } else { "no" }.into()
    }
}

impl From<&str> for Value {
    fn from(word: &str) -> Self {
        Self::Word(word.into())
    }
}

impl From<String> for Value {
    fn from(word: String) -> Self {
        Self::Word(word)
    }
}

/// A number if it reads as one, and otherwise a word.
impl FromStr for Value {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.trim().parse().map_or_else(|_| text.trim().into(), Self::Number))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Share(part, whole) => write!(f, "{part} to {whole}"),
        }
    }
}
