//! `odds` and `roll`.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::Args;
use galloper_generals::Pack;
use galloper_tables::{Dice, Facts, Formula, Given, Outcome, Purpose, Seeded, Value};
use serde::Serialize;
use serde_json::json;

use super::assignment;
use super::output::{Output, columns};
use crate::{files, server};

#[derive(Args)]
#[group(skip)]
pub(super) struct Subject {
    /// Such as 2d6+1, 4d6kh3 or "5d6>=4"
    #[arg(required_unless_present = "table", conflicts_with = "table", allow_hyphen_values = true)]
    formula: Option<String>,
    /// Such as ridge:defence-orders. PACK may be a file
    #[arg(long, value_name = "PACK:TABLE")]
    table: Option<String>,
    /// Give a fact a value
    #[arg(long, value_name = "FACT=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

#[derive(Args)]
pub(super) struct Throw {
    #[command(flatten)]
    subject: Subject,
    /// The same seed gives the same dice
    #[arg(long)]
    seed: Option<u64>,
    /// Use these real dice, in order
    #[arg(long, value_delimiter = ',', value_name = "3,5", value_parser = face)]
    dice: Option<Vec<i64>>,
}

pub(super) fn face(text: &str) -> Result<i64, String> {
    text.trim().parse().map_err(|_| "a die's face is a whole number".into())
}

enum Rollable {
    Formula(Formula),
    Table(Box<Pack>, String),
}

#[derive(Serialize)]
struct Landed {
    id: String,
    text: String,
}

impl Subject {
    fn read(&self) -> Result<(Rollable, Facts)> {
        let mut facts = Facts::default();
        let Some(table) = &self.table else {
            for (name, value) in &self.set {
                facts.set(&name.to_lowercase(), value.parse::<Value>()?);
            }
            return Ok((Rollable::Formula(self.formula.as_deref().unwrap_or_default().parse()?), facts));
        };
        let (pack, table) =
            table.rsplit_once(':').context("name a table as PACK:TABLE, such as ridge:defence-orders")?;
        let (_, pack) = files::pack(pack.trim(), Pack::shipped_names())?;
        for (name, value) in &self.set {
            let name = as_spelt(name, pack.facts.keys());
            facts.set(name, pack.book().read(name, value)?);
        }
        let table = as_spelt(table.trim(), pack.tables.keys()).to_owned();
        Ok((Rollable::Table(Box::new(pack), table), facts))
    }
}

/// A name as its pack spells it, whatever its letter case and whether its words are joined by `-` or `_`.
fn as_spelt<'a>(typed: &'a str, known: impl Iterator<Item = &'a String> + Clone) -> &'a str {
    let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
    let exact = known.clone().find(|name| *name == typed);
    exact.or_else(|| known.clone().find(|name| plain(name) == plain(typed))).map_or(typed, String::as_str)
}

pub(super) fn odds(subject: &Subject, output: Output) -> Result<()> {
    let (rollable, facts) = subject.read()?;
    let began = Instant::now();
    let outcomes = match &rollable {
        Rollable::Formula(formula) => formula.odds(&facts)?,
        Rollable::Table(pack, table) => pack.book().odds(table, &facts)?,
    };
    let seconds = began.elapsed().as_secs_f64();
    let row = |outcome: &Outcome| {
        let text = if outcome.text == outcome.id { "" } else { &outcome.text };
        [
            outcome.id.clone(),
            format!("{:6.2}%", 100.0 * outcome.chance.approximately()),
            outcome.chance.to_string(),
            text.into(),
        ]
    };
    output.print(&json!({ "outcomes": outcomes, "seconds": seconds }), || columns(outcomes.iter().map(row)))
}

pub(super) fn roll(throw: &Throw, output: Output) -> Result<()> {
    let (rollable, facts) = throw.subject.read()?;
    let mut given = throw.dice.clone().map(Given::new);
    let mut seeded = Seeded::new(throw.seed.unwrap_or_else(server::fresh_seed));
    let dice: &mut dyn Dice = given.as_mut().map_or(&mut seeded, |given| given);
    let (results, working) = match &rollable {
        Rollable::Formula(formula) => {
            let rolled = formula.roll(&facts, dice, &Purpose::default())?;
            (vec![Landed { id: rolled.value.to_string(), text: rolled.value.to_string() }], vec![rolled.working])
        }
        Rollable::Table(pack, table) => {
            let roll = pack.book().roll(table, &facts, dice, "")?;
            (roll.results.into_iter().map(|drawn| Landed { id: drawn.id, text: drawn.text }).collect(), roll.working)
        }
    };
    if let Some(unused) = given.map(|given| given.unused()).filter(|unused| *unused > 0) {
        bail!("too many dice were given: {unused} would be left over");
    }
    let joined = |part: fn(&Landed) -> &str, by| results.iter().map(part).collect::<Vec<_>>().join(by);
    let (id, text) = (joined(|it| &it.id, ","), joined(|it| &it.text, " "));
    let json = json!({ "id": id, "text": text, "working": working, "results": results });
    output.print(&json, || format!("{text}\n  {}", working.join("\n  ")))
}
