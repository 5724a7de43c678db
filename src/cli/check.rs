//! `check`, `source` and `schema`: for people who write packs and scenarios.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use galloper_field::Field;
use galloper_generals::Pack;
use galloper_model::{Period, Scenario, Warfare};
use galloper_scenarios::campaign::Campaign;
use galloper_source::{FILE_LIMIT, Faults, decode, unknown};
use galloper_tabletop::{Rulebook, Ruleset};
use serde::de::IgnoredAny;
use serde_json::json;

use super::output::{Output, write};
use crate::files;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Kind {
    Pack,
    Scenario,
    Period,
    Ruleset,
    Campaign,
}

/// Keys that only a scenario has.
const OF_A_SCENARIO: [&str; 6] = ["blue", "red", "places", "objectives", "size", "turns"];

pub(super) fn check(file: &Path, output: Output) -> Result<()> {
    match read(&files::read(file, FILE_LIMIT)?) {
        Ok((kind, title)) => output.print(&json!({ "kind": kind, "title": title, "faults": [] }), || {
            format!("The {kind} \"{title}\" has no faults.")
        }),
        Err(faults) => {
            if output.json {
                output.print(&json!({ "faults": faults }), String::new)?;
            }
            Err(files::faults_in(&file.display().to_string(), &faults))
        }
    }
}

/// Which kind of file it is, and its title.
fn read(bytes: &[u8]) -> Result<(&'static str, String), Faults> {
    let text = decode(bytes)?;
    let keys: BTreeMap<String, IgnoredAny> = galloper_source::read(&text, |_, _| {})?;
    if Campaign::is_one(keys.keys()) {
        Ok(("campaign", Campaign::read(&text)?.title))
    } else if OF_A_SCENARIO.iter().any(|key| keys.contains_key(*key)) {
        Ok(("scenario", Field::read(&text)?.scenario().title.clone()))
    } else if keys.contains_key("collection") || keys.contains_key("terrain") {
        Ok(("collection", galloper_scenarios::Collection::read(&text)?.title))
    } else if Ruleset::is_one(keys.keys()) {
        Ok(("ruleset", Rulebook::read(&text)?.rules().title.clone()))
    } else if keys.contains_key("troops") {
        Ok(("period", Warfare::read(&text)?.title))
    } else {
        Ok(("pack", Pack::read(&text)?.title))
    }
}

pub(super) fn source(name: &str) -> Result<()> {
    if name.eq_ignore_ascii_case("field") {
        return write(&galloper_field::NUMBERS.replace("\n[", "\n[field."));
    } else if let Some(campaign) = Campaign::named(name) {
        return write(&campaign.text());
    } else if name.contains(':') {
        return write(&files::scenario(name)?.0);
    }
    let periods: Vec<String> = Period::all().map(|period| period.to_string()).collect();
    let others = periods.iter().map(String::as_str).chain(["field"]).chain(Rulebook::styles().map(|it| -> &str { it }));
    let known = Pack::shipped_names()
        .map(|it| -> &str { it })
        .chain(Scenario::shipped_names().map(|it| -> &str { it }))
        .chain(Campaign::shipped().iter().map(|(name, _)| -> &str { name }))
        .chain(others);
    let period = name.to_lowercase().parse().ok().map(Period::text);
    let text = Pack::shipped(name).or(Scenario::shipped(name)).or(period).or(Rulebook::style(name));
    write(text.ok_or_else(|| anyhow!(unknown("pack or scenario", name, known)))?)
}

pub(super) fn schema(kind: Kind) -> Result<()> {
    let schema = match kind {
        Kind::Campaign => schemars::schema_for!(Campaign),
        Kind::Pack => schemars::schema_for!(Pack),
        Kind::Period => schemars::schema_for!(Warfare),
        Kind::Ruleset => schemars::schema_for!(Ruleset),
        Kind::Scenario => schemars::schema_for!(Scenario),
    };
    write(&serde_json::to_string_pretty(&schema)?)
}
