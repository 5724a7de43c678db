//! The facts that a map game measures on the field, and that a table game asks about sector by sector.

use galloper_model::Sector;
use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Measure {
    /// How many enemy units face the sector.
    OpposingStrength,
    /// His troops there have taken ground since they were last assessed.
    TookGround,
    InsecureFlanks,
    InsecureRear,
    /// An attack has reached his line.
    Crest,
    Repulsed,
    FlankOpen,
    /// There is a gap in the enemy's line.
    Gap,
    CounterAttack,
}

impl Measure {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Where its value for one of *his* sectors is kept. The player sees these keys, so they name the player's sector.
    pub(crate) fn key(self, his: Sector) -> String {
        format!("{}.{}", self.name(), his.facing())
    }
}

/// A sector of his, in the player's words.
pub(crate) fn seen_from_across(his: Sector) -> String {
    format!("opposite your {}", his.facing())
}
