//! A column's commander, and what his battles make of him.

use galloper_model::{Character, Commander, Rating};
use galloper_scenarios::campaign::Campaign;
use serde::{Deserialize, Serialize};

/// Who stands in for a wounded man.
const DEPUTY_RATING: i64 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Officer {
    pub name: String,
    /// How often he has been promoted.
    pub rank: u8,
    pub rating: Rating,
    pub character: Character,
    pub traits: Vec<Trait>,
    pub victories: u8,
    pub forced_marches: u8,
    /// The last turn that a wound keeps him from.
    pub wounded_until: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Trait {
    /// He has won an attack.
    Dashing,
    /// He has lost one.
    Wary,
    /// He has won a defence.
    Steadfast,
    /// He has won a rearguard.
    Slippery,
    /// He has made two forced marches.
    HardMarching,
}

impl Trait {
    /// What he is called, and what comes of it.
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Dashing => "dashing, and so a step bolder",
            Self::Wary => "wary, and so a step more cautious",
            Self::Steadfast => "steadfast, so more of his stragglers come back",
            Self::Slippery => "slippery, so he is never caught retreating",
            Self::HardMarching => "a hard marcher, so a forced march costs him less",
        }
    }
}

impl Officer {
    pub(super) fn new(name: String, rating: Rating, character: Character) -> Self {
        Self { name, rank: 0, rating, character, traits: Vec::new(), victories: 0, forced_marches: 0, wounded_until: 0 }
    }

    /// "General Aubert".
    pub(super) fn title(&self, campaign: &Campaign) -> String {
        let ranks = campaign.ranks();
        format!("{} {}", ranks[usize::from(self.rank).min(ranks.len() - 1)], self.name)
    }

    pub(super) fn has(&self, mark: Trait) -> bool {
        self.traits.contains(&mark)
    }

    /// Says whether it is new. A man is never both dashing and wary.
    pub(super) fn earn(&mut self, mark: Trait) -> bool {
        let is_new = !self.has(mark);
        if matches!(mark, Trait::Dashing | Trait::Wary) {
            self.traits.retain(|it| *it == mark || !matches!(it, Trait::Dashing | Trait::Wary));
        }
        self.traits.extend(is_new.then_some(mark));
        is_new
    }

    /// A step in rank, and one in rating. Says whether there was a rank to go to.
    pub(super) fn promote(&mut self, campaign: &Campaign) -> bool {
        let has_room = usize::from(self.rank) + 1 < campaign.ranks().len();
        if has_room {
            self.rank += 1;
            self.rating = (i64::from(self.rating.get()) + 1).try_into().unwrap_or(self.rating);
        }
        has_room
    }

    pub(super) fn is_wounded(&self, turn: u16) -> bool {
        turn <= self.wounded_until
    }

    /// Whoever leads his column in a turn.
    pub(super) fn in_command(&self, turn: u16) -> Commander {
        if self.is_wounded(turn) {
            return Commander { rating: DEPUTY_RATING.try_into().unwrap_or_default(), character: Character::Steady };
        }
        let boldness =
            self.character.boldness() + i64::from(self.has(Trait::Dashing)) - i64::from(self.has(Trait::Wary));
        let character = Character::ALL.into_iter().find(|it| it.boldness() == boldness).unwrap_or(self.character);
        Commander { rating: self.rating, character }
    }
}
