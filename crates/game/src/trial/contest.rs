//! A battle that Galloper fights by itself, between two leaders.

use galloper_field::{Battle, Event, Field, Luck, Outcome, Witness};
use galloper_generals::{Leader, Leading};
use galloper_model::Side;
use galloper_tables::Error;

/// A witness of any kind, as one type. The field's rules are compiled again for each type, and the offline app must be
/// small.
pub(crate) type Onlooker<'a> = &'a mut dyn FnMut(Event<'_>);

/// A battle and its two leaders.
pub struct Contest<'a> {
    battle: Battle<'a>,
    leaders: [Box<dyn Leading + 'a>; 2],
    /// The names of each side's commands.
    pub(crate) commands: [Vec<String>; 2],
}

/// The seed of one side's leader, in a battle with this one.
pub(crate) fn seed_of(side: Side, seed: u64) -> u64 {
    Luck::new(seed).of(side as u64).seed()
}

impl<'a> Contest<'a> {
    /// Blue's leader and red's deploy, and give their opening orders. The same seed gives the same battle.
    pub fn new(field: &'a Field, leaders: [&'a Leader; 2], seed: u64) -> Result<Self, Error> {
        let take_command = |side: Side| leaders[side as usize].take_command(field, side, seed_of(side, seed));
        let (blue, blues) = take_command(Side::Blue)?;
        let (red, reds) = take_command(Side::Red)?;
        let battle = Battle::new(field, [&blue, &red], seed);
        let mut contest = Self { battle, leaders: [blues, reds], commands: [blue.commands, red.commands] };
        contest.give_orders()?;
        Ok(contest)
    }

    pub fn battle(&self) -> &Battle<'a> {
        &self.battle
    }

    pub fn play_turn(&mut self, witness: &mut impl Witness) -> Result<(), Error> {
        self.battle.begin_turn();
        self.give_orders()?;
        self.battle.play_turn(witness);
        Ok(())
    }

    /// The same, for an [`Onlooker`].
    pub(crate) fn play_turn_before(&mut self, mut onlooker: Onlooker<'_>) -> Result<(), Error> {
        self.play_turn(&mut onlooker)
    }

    /// Plays every turn that is left, unwatched.
    pub fn finish(mut self) -> Result<Outcome, Error> {
        self.play_out().map(|()| self.battle.score())
    }

    pub(crate) fn play_out(&mut self) -> Result<(), Error> {
        while self.battle.outcome().is_none() {
            self.battle.begin_turn();
            self.give_orders()?;
            self.battle.play_unwatched();
        }
        Ok(())
    }

    fn give_orders(&mut self) -> Result<(), Error> {
        Side::BOTH
            .into_iter()
            .zip(&mut self.leaders)
            .try_for_each(|(side, leader)| leader.lead(&mut self.battle.headquarters(side)))
    }
}
