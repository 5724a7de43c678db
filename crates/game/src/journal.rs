//! The saved form of a game: an opening, and an entry for every step since. Nothing in it is ever rewritten.
//!
//! An entry holds results and not just inputs: what was told, the working, and how the position changed, as a JSON
//! Patch (RFC 6902). So opening a game runs no rules, and a later release can't change a turn already played.

use galloper_generals::Working;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Dispatch;
use crate::settings::Settings;

/// The version of the saved form that this release writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;

/// Why a saved game can't be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    #[error(
        "it was saved by a newer Galloper, in format {0}. This one reads format {FORMAT}: update it to open the game"
    )]
    Newer(u32),
    #[error("it is not a saved game of Galloper's")]
    NotAGame,
    #[error("it is past the limit of 200 MB")]
    TooLarge,
    #[error("it is damaged: {0}")]
    Broken(String),
}

/// The first record. It holds the scenario and the packs whole, so that editing them later changes nothing here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub format: u32,
    pub scenario: String,
    pub pack: String,
    pub house: String,
    pub couriers: String,
    pub seed: u64,
    pub settings: Settings,
    pub position: Value,
}

/// Every record after the first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The turn, once the step was taken.
    pub turn: u16,
    /// The code of the button that was tapped.
    pub code: String,
    pub meaning: String,
    pub kind: Kind,
    pub minutes: Minutes,
    pub changes: Box<RawValue>,
    /// The patch that undoes `changes`.
    pub reverts: Box<RawValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// The game went on.
    Advance,
    /// The player reported, asked or wrote something in between.
    Aside,
    /// The last step that still stood was taken back.
    Undo,
}

/// What passed during one step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Minutes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub told: Vec<Dispatch>,
    /// The player's own plans, notes and overrules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Dispatch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub working: Vec<Working>,
    /// His orders, and whatever else waits for the debrief.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub put_back: Vec<String>,
    /// The player learnt something that had been sealed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reveals: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub overrules: bool,
}

impl Damage {
    pub(crate) fn misfit() -> Self {
        Self::Broken("its troops and places don't match its scenario".into())
    }
}

/// Looks at the format before all else, since a newer one may differ in any other way.
pub(crate) fn read_opening<T: DeserializeOwned>(record: &str) -> Result<T, Damage> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    match read::<Versioned>(record, 1)?.format {
        format if format > FORMAT => Err(Damage::Newer(format)),
        _ => read(record, 1),
    }
}

pub(crate) fn read<T: DeserializeOwned>(record: &str, revision: usize) -> Result<T, Damage> {
    serde_json::from_str(record).map_err(|_| Damage::Broken(format!("step {revision} can't be read")))
}

pub(crate) fn write(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record has only strings for keys")
}

pub(crate) fn to_tree(record: &impl Serialize) -> Value {
    serde_json::to_value(record).expect("a record has only strings for keys")
}

/// The patch that turns one position into another.
pub(crate) fn difference(from: &Value, to: &Value) -> Box<RawValue> {
    serde_json::value::to_raw_value(&json_patch::diff(from, to)).expect("a patch is JSON")
}

/// Only the operations that [`difference`] writes are allowed: copying could make a small file fill the memory.
pub(crate) fn patch(tree: &mut Value, changes: &RawValue, revision: usize) -> Result<(), Damage> {
    use json_patch::PatchOperation::{Add, Remove, Replace};
    let changes: json_patch::Patch = read(changes.get(), revision)?;
    let plain = changes.iter().all(|change| matches!(change, Add(_) | Remove(_) | Replace(_)));
    let shallow = changes.iter().all(|change| change.path().count() < 32);
    if plain && shallow && json_patch::patch_unsafe(tree, &changes).is_ok() {
        return Ok(());
    }
    Err(Damage::Broken(format!("step {revision} doesn't follow from those before it")))
}
