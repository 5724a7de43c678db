//! Commanders: how able each is, and what sort of man.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Commander {
    pub rating: Rating,
    pub character: Character,
}

/// From 1 to 6: how many orders an army's commander may send, and the roll on which a command receives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "i64")]
pub struct Rating(u8);

impl Rating {
    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for Rating {
    fn default() -> Self {
        Self(3)
    }
}

impl TryFrom<i64> for Rating {
    type Error = &'static str;

    fn try_from(rating: i64) -> Result<Self, Self::Error> {
        if (1..=6).contains(&rating) { Ok(Self(rating as u8)) } else { Err("a rating is from 1 to 6") }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Character {
    Rash,
    Bold,
    #[default]
    Steady,
    Cautious,
    Timid,
}

impl Character {
    pub const ALL: [Self; 5] = [Self::Rash, Self::Bold, Self::Steady, Self::Cautious, Self::Timid];

    /// From 2 for a rash commander to -2 for a timid one.
    pub fn boldness(self) -> i64 {
        2 - self as i64
    }
}
