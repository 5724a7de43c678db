//! Faults of meaning, noted against the path of the value at fault.
//!
//! Values carry no positions of their own, so a check stays free of them. Each path is looked up in the
//! parsed document afterwards.

use toml::de::DeValue;

use crate::{Faults, unknown};

/// The way to a value in a file, such as `tables.axis.rows[2].on`.
#[derive(Clone, Debug, Default)]
pub struct Path(Vec<Turning>);

#[derive(Clone, Debug)]
enum Turning {
    Key(String),
    Index(usize),
}

impl Path {
    pub fn key(&self, key: &str) -> Self {
        self.then(Turning::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Turning::Index(index))
    }

    fn then(&self, turning: Turning) -> Self {
        Self(self.0.iter().cloned().chain([turning]).collect())
    }

    /// Where the value starts or, if it was left out, where the nearest thing around it does.
    fn offset(&self, document: &DeValue<'_>) -> usize {
        let (mut value, mut offset) = (document, 0);
        for turning in &self.0 {
            let next = match turning {
                Turning::Key(key) => value.get(key.as_str()),
                Turning::Index(index) => value.get(*index),
            };
            let Some(next) = next else { break };
            (value, offset) = (next.get_ref(), next.span().start);
        }
        offset
    }
}

impl From<&str> for Path {
    fn from(key: &str) -> Self {
        Self::default().key(key)
    }
}

/// What a check of meaning has found so far.
#[derive(Debug, Default)]
pub struct Findings(Vec<(Path, String)>);

impl Findings {
    pub fn add(&mut self, at: &Path, message: impl ToString) {
        self.0.push((at.clone(), message.to_string()));
    }

    /// Notes a fault, with the nearest known name, unless `name` is known. Says whether it is.
    pub fn expect_among<'a, Names>(&mut self, at: &Path, what: &str, name: &str, known: Names) -> bool
    where
        Names: IntoIterator<Item = &'a str> + Clone,
    {
        let found = known.clone().into_iter().any(|known| known == name);
        if !found {
            self.add(at, unknown(what, name, known));
        }
        found
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn locate(self, text: &str, document: &DeValue<'_>) -> Option<Faults> {
        let found: Vec<_> = self.0.into_iter().map(|(path, message)| (path.offset(document), message)).collect();
        (!found.is_empty()).then(|| Faults::at_offsets(text, found))
    }
}
