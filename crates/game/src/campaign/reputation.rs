//! What a side is known for, from the battles that it has fought. Both sides know it, and the thinker allows for it.

use galloper_model::{Sector, Side};
use serde::{Deserialize, Serialize};

/// For each upset, its troops are reckoned to be so much better, in per cent.
const AN_UPSET: i32 = 4;
const MOST_UPSETS: i8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reputation {
    attacks: u8,
    defences: u8,
    /// The battles that it has won without the numbers, less those that it has lost with them.
    upsets: i8,
    /// Where its main effort was, in each battle in which it had one.
    efforts: Vec<Sector>,
}

impl Reputation {
    /// `favourite` is the side that had the numbers, if either had.
    pub(super) fn note(&mut self, side: Side, attacker: Side, favourite: Option<Side>, winner: Option<Side>) {
        let battles = if side == attacker { &mut self.attacks } else { &mut self.defences };
        *battles = battles.saturating_add(1);
        if let Some(winner) = winner.filter(|winner| Some(*winner) != favourite) {
            let upset = if winner == side { 1 } else { -i8::from(favourite == Some(side)) };
            self.upsets = self.upsets.saturating_add(upset).clamp(-MOST_UPSETS, MOST_UPSETS);
        }
    }

    pub(super) fn note_the_effort(&mut self, sector: Sector) {
        self.efforts.push(sector);
    }

    /// Where it has most often struck. The latest settles a tie.
    pub(super) fn favours(&self) -> Option<Sector> {
        self.efforts.iter().copied().max_by_key(|sector| self.efforts.iter().filter(|it| *it == sector).count())
    }

    /// What its troops are reckoned to be worth, in per cent.
    pub(super) fn prowess(&self) -> i32 {
        100 + AN_UPSET * i32::from(self.upsets.clamp(-MOST_UPSETS, MOST_UPSETS))
    }

    /// How likely it is to come on, in per cent. It is never thought certain either way.
    pub(super) fn aggression(&self) -> usize {
        100 * (usize::from(self.attacks) + 3) / (usize::from(self.attacks) + usize::from(self.defences) + 4)
    }

    /// As the enemy would put it, of the player.
    pub(super) fn in_words(&self) -> Vec<String> {
        let manner = match i16::from(self.attacks) - i16::from(self.defences) {
            2.. => Some("You mostly attack, so he expects you to come on."),
            ..=-2 => Some("You mostly wait to be attacked, so he expects you to stay put."),
            _ => None,
        };
        let prowess = match self.upsets {
            1.. => Some("You have won without the numbers, so he wants better odds before he fights you."),
            ..0 => Some("You have lost with the numbers, so he will fight you at worse odds."),
            0 => None,
        };
        let effort =
            self.favours().map(|it| format!("Your main effort has been with your {it}, so he will look for it there."));
        manner.into_iter().chain(prowess).map(String::from).chain(effort).collect()
    }
}
