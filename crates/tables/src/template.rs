//! Text with facts and dice inside it: "{2d6} turns of fire on {place}". `{{` stands for a brace.

use std::str::FromStr;

use crate::written::read_as_written;
use crate::{Dice, Error, Facts, Formula, Purpose};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    /// Each stretch of words, with the formula that follows it.
    parts: Vec<(String, Formula)>,
    ending: String,
}

impl Template {
    /// Rolls any dice in it, adding their working to `working`.
    pub fn fill(
        &self,
        facts: &Facts,
        dice: &mut dyn Dice,
        purpose: &Purpose<'_>,
        working: &mut Vec<String>,
    ) -> Result<String, Error> {
        self.join(|formula| {
            if let Some(name) = formula.bare_fact() {
                return Ok(facts.value(name)?.to_string());
            }
            let rolled = formula.roll(facts, dice, purpose)?;
            working.extend(formula.has_dice().then_some(rolled.working));
            Ok(rolled.value.to_string())
        })
    }

    /// The text before any roll: whatever is not yet known stands as it was written.
    pub fn preview(&self, facts: &Facts) -> String {
        let known = |formula: &Formula| match formula.bare_fact() {
            Some(name) => facts.get(name).map(ToString::to_string).filter(|value| !value.is_empty()),
            None => formula.fixed(facts).ok().map(|value| value.to_string()),
        };
        self.join(|formula| Ok(known(formula).unwrap_or_else(|| formula.to_string().replace('_', " "))))
            .unwrap_or_default()
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.parts.iter().map(|(_, formula)| formula)
    }

    fn join(&self, mut fill: impl FnMut(&Formula) -> Result<String, Error>) -> Result<String, Error> {
        let mut text = String::new();
        for (words, formula) in &self.parts {
            text += words;
            text += &fill(formula)?;
        }
        Ok(text + &self.ending)
    }
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut parts, mut words, mut rest) = (Vec::new(), String::new(), text);
        while let Some((before, opened)) = rest.split_once('{') {
            words += before;
            if let Some(after) = opened.strip_prefix('{') {
                words.push('{');
                rest = after;
                continue;
            }
            let (formula, after) = opened.split_once('}').ok_or_else(|| Error::Unreadable {
                text: text.into(),
                at: text.chars().count() + 1,
                expected: "a closing }".into(),
            })?;
            parts.push((std::mem::take(&mut words), formula.parse()?));
            rest = after;
        }
        Ok(Self { parts, ending: words + rest })
    }
}

read_as_written!(Template, "Text, with any facts or dice in braces: \"{2d6} turns of fire on {place}\"");
