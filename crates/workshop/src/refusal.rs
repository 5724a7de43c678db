//! Why a change was not made, for a player who never sees the file.

use std::ops::Range;

use galloper_source::Faults;
use toml::de::{DeTable, DeValue};

/// So many faults are put into words. More are seldom other than the same one again.
const MOST: usize = 12;

/// Lists whose items have no names, and what one item is called.
const NUMBERED: [(&str, &str); 13] = [
    ("roads", "road"),
    ("aims", "aim"),
    ("missions", "mission"),
    ("tasks", "task"),
    ("rows", "row"),
    ("modifiers", "modifier"),
    ("effects", "effect"),
    ("triggers", "moment"),
    ("places", "place"),
    ("objectives", "objective"),
    ("commands", "command"),
    ("units", "unit"),
    ("options", "option"),
];

/// One sentence for each fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Refusal(pub(crate) Vec<String>);

impl Refusal {
    pub fn sentences(&self) -> &[String] {
        &self.0
    }

    /// With "“Weather”, row 3" in place of each line and column.
    pub(crate) fn in_words(text: &str, faults: &Faults) -> Self {
        let document = DeTable::parse(text).ok().map(|document| DeValue::Table(document.into_inner()));
        let sentences = faults.iter().take(MOST).map(|fault| {
            let start: usize = text.split_inclusive('\n').take(fault.line - 1).map(str::len).sum();
            let line = start..start + text[start..].find('\n').unwrap_or(0);
            match document.as_ref().and_then(|document| way_to(&line, document, "")).unwrap_or_default() {
                way if way.is_empty() => fault.message.clone(),
                way => format!("{}: {}", way.join(", "), fault.message),
            }
        });
        Self(sentences.collect())
    }
}

/// What the things are called that lead from `value`, which is under `key`, to whatever starts on a line.
fn way_to(line: &Range<usize>, value: &DeValue<'_>, key: &str) -> Option<Vec<String>> {
    let noun = NUMBERED.iter().find(|(list, _)| *list == key).map(|(_, noun)| noun);
    let inside: Vec<_> = match value {
        DeValue::Table(table) => table.iter().map(|(key, value)| (key.get_ref().as_ref(), None, value)).collect(),
        DeValue::Array(items) => {
            items.iter().zip(1..).map(|(item, nth)| ("", noun.map(|noun| format!("{noun} {nth}")), item)).collect()
        }
        _ => Vec::new(),
    };
    inside.into_iter().find_map(|(key, number, item)| {
        let rest = way_to(line, item.get_ref(), key).or(line.contains(&item.span().start).then(Vec::new))?;

        let word = |key: &str| item.get_ref().get(key)?.get_ref().as_str().filter(|word| !word.is_empty());
        let name = word("title").or(word("label")).or(word("name").filter(|_| word("moment").is_none()));
        Some(name.map(|name| format!("“{name}”")).or(number).into_iter().chain(rest).collect())
    })
}

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Self {
        Self(faults.iter().take(MOST).map(ToString::to_string).collect())
    }
}

impl From<String> for Refusal {
    fn from(sentence: String) -> Self {
        Self(vec![sentence])
    }
}

impl From<&str> for Refusal {
    fn from(sentence: &str) -> Self {
        sentence.to_owned().into()
    }
}
