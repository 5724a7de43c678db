//! Finding and reading the files that the command line names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use galloper_field::Field;
use galloper_game::Lead;
use galloper_generals::{Leader, Pack};
use galloper_model::Scenario;
use galloper_scenarios::Unlisted;
use galloper_scenarios::campaign::Campaign;
use galloper_source::{FILE_LIMIT, Faults, decode, unknown};
use galloper_tabletop::Rulebook;

/// The bytes of a file, if there are no more than `limit`.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable = || format!("can't read {}", path.display());
    let (file, mut bytes) = (File::open(path).with_context(unreadable)?, Vec::new());
    // A pipe has no length, so it is cut off just past the limit.
    if file.metadata().with_context(unreadable)?.len() > limit as u64
        || file.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(unreadable)? > limit
    {
        bail!("{} is past the limit of {} MB", path.display(), limit / 1_000_000);
    }
    Ok(bytes)
}

/// Each fault on a line of its own, after the name of its file.
pub(crate) fn faults_in(name: &str, faults: &Faults) -> anyhow::Error {
    anyhow!(faults.iter().map(|fault| format!("{name}: {fault}")).collect::<Vec<_>>().join("\n"))
}

/// The text of a shipped pack or a pack file, and the pack that it is.
pub(crate) fn pack(name: &str, known: impl Iterator<Item = &'static str> + Clone) -> Result<(String, Pack)> {
    let shipped = known.clone().find(|known| known.eq_ignore_ascii_case(name)).and_then(Pack::shipped);
    let text = text("general", name, shipped, known)?;
    Pack::read(&text).map_err(|faults| faults_in(name, &faults)).map(|pack| (text, pack))
}

/// A general for a battle on the map: one that comes with Galloper, or a pack file.
pub(crate) fn lead(name: &str) -> Result<Lead> {
    match Leader::built_in(name).and(Lead::named(name)) {
        Some(lead) => Ok(lead),
        None => Ok(Lead::Pack(pack(name, Pack::generals().chain(Leader::built_in_names()))?.0)),
    }
}

/// The text of a shipped or generated scenario or of a scenario file, and its ground.
pub(crate) fn scenario(name: &str) -> Result<(String, Field)> {
    let text = scenario_text(name)?;
    Field::read(&text).map_err(|faults| faults_in(name, &faults)).map(|field| (text, field))
}

/// The text alone, which has not been checked.
pub(crate) fn scenario_text(name: &str) -> Result<String> {
    match galloper_scenarios::named(name) {
        Ok(entry) => Ok(entry.text.clone()),
        Err(Unlisted::NoSuchName) => text("scenario", name, None, galloper_scenarios::names()),
        Err(unlisted) => bail!(unlisted),
    }
}

/// A shipped or generated campaign, or a campaign's file.
pub(crate) fn campaign(name: &str) -> Result<Campaign> {
    if let Some(campaign) = Campaign::named(name) {
        return Ok(campaign);
    }
    let known = Campaign::shipped().iter().map(|(name, _)| *name).chain(["chain:N", "map:PERIOD:N"]);
    Campaign::read(&text("campaign", name, None, known)?).map_err(|faults| faults_in(name, &faults))
}

/// The text of a shipped style or a ruleset's file, and its rules.
pub(crate) fn rules(name: &str) -> Result<(String, Rulebook)> {
    let text = text("style of rules", name, Rulebook::style(name), Rulebook::styles())?;
    Rulebook::read(&text).map_err(|faults| faults_in(name, &faults)).map(|book| (text, book))
}

pub(crate) fn rules_help() -> String {
    format!("A ruleset's file, or one of the styles: {}", Rulebook::styles().collect::<Vec<_>>().join(", "))
}

/// What may be given for a scenario, in words for a command's help.
pub(crate) fn scenario_help() -> String {
    format!("{}, or a file", galloper_scenarios::names().collect::<Vec<_>>().join(", "))
}

/// The general that a scenario was written for. A stranger's scenario may name a shipped one, but never a file.
pub(crate) fn own_general(scenario: &Scenario) -> Option<&'static str> {
    Pack::opponents().find(|name| scenario.general.as_deref() == Some(name))
}

fn text(what: &str, name: &str, shipped: Option<&str>, known: impl Iterator<Item = &'static str>) -> Result<String> {
    match shipped {
        Some(text) => Ok(text.into()),
        None if name.contains(['.', '/', '\\']) || Path::new(name).is_file() => {
            decode(&read(Path::new(name), FILE_LIMIT)?).map_err(|faults| faults_in(name, &faults))
        }
        None => bail!(unknown(what, name, known)),
    }
}
