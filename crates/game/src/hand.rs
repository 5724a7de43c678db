//! Whose hand throws each die: the player's, for those that they may see and want to roll, and otherwise Galloper's.

use galloper_tables::{Dice, Die, Error, Given, Purpose, Seeded};

use crate::Input;
use crate::settings::Settings;

pub(crate) struct Hand {
    pub seeded: Seeded,
    real: Given,
    /// The player is asked for any die that they may see and haven't given.
    asks: bool,
    open_book: bool,
}

impl Hand {
    pub(crate) fn new(seeded: Seeded, settings: &Settings, input: &Input) -> Self {
        let asks = settings.real_dice && !input.roll_for_me;
        Self { seeded, real: Given::new(input.dice.iter().copied()), asks, open_book: settings.open_book }
    }

    pub(crate) fn unused(&self) -> usize {
        self.real.unused()
    }
}

impl Dice for Hand {
    fn roll(&mut self, die: Die, purpose: &Purpose<'_>) -> Result<i64, Error> {
        let players = (purpose.open || self.open_book) && (self.asks || self.real.unused() > 0);
        if players { self.real.roll(die, purpose) } else { self.seeded.roll(die, purpose) }
    }
}
