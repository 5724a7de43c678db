//! What a campaign keeps in its journal. These names are the saved form.

use std::borrow::Cow;

use galloper_scenarios::Collection;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::account::Account;
use super::engagement::Engagement;
use super::terms::Settings;
use super::war::War;
use crate::journal::{Form, Packed};

/// The format that a new campaign is written in.
pub(super) const FORMAT: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct OnCampaign;

impl Form for OnCampaign {
    type Opening = Opening;
    type Entry = Entry;
    type Position = Position;

    fn first_position(opening: &Opening) -> &Value {
        &opening.position
    }

    fn changes(entry: &Entry) -> Cow<'_, RawValue> {
        Cow::Owned(entry.changes.unpack())
    }
}

/// The first record. Its `campaign` tells it from a battle's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Opening {
    pub format: u32,
    /// The text of its file, with a chain's armies in it.
    pub campaign: String,
    /// Whether blue's army and red's were raised by the dice, since the file had none.
    pub raised: [bool; 2],
    pub settings: Settings,
    pub collection: Option<Collection>,
    pub seed: u64,
    pub position: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub kind: Kind,
    pub changes: Packed<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub account: Option<Packed<Account>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Order,
    March,
    Battle,
    /// It takes back the last step that still stood.
    Undo,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Position {
    pub war: War,
    /// The battle that is to be fought now, with the text of its scenario.
    pub battle: Option<(String, Engagement)>,
}
