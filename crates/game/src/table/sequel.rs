//! What a campaign wants to know of a table game that was one of its battles.

use galloper_model::{Happening, Sector, Side, State, UnitId, Verb};

use super::game::Game;
use super::known::Condition;

impl Game {
    /// Whether it was begun with this scenario's text, and this seed.
    pub(crate) fn is_of(&self, scenario: &str, seed: u64) -> bool {
        self.log.opening().seed == seed && self.log.opening().scenario == scenario
    }

    /// What the player's reports have made of a unit. Of most of their own, they have reported nothing.
    pub(crate) fn reported_state(&self, side: Side, unit: UnitId) -> State {
        let known = self.known();
        let stand = known.layout.as_ref().and_then(|layout| Some(layout.stands[layout.find(side, unit)?].state));
        let is_his = side == self.terms.his();
        let is_lost = known.standing().when(Happening::Lost(side, unit)).is_some()
            || (is_his
                && !known.standing().has_left(side, unit)
                && known.lost.iter().any(|it| it.units.contains(&unit)));
        match stand {
            Some(Condition::Gone) => State::Gone,
            Some(Condition::Shaken) => State::Worn,
            Some(_) => State::Fresh,
            None if is_lost => State::Gone,
            None if known.army(side).is_some_and(|army| army.spent.contains(&unit)) => State::Worn,
            None => known.body(unit).filter(|_| is_his).map_or(State::Fresh, |body| body.state),
        }
    }

    /// The one sector in which the player's plan was to attack, if there was just one.
    pub(crate) fn main_effort(&self) -> Option<Sector> {
        let plan = self.known().plan.as_ref()?;
        let mut attacks = Sector::ALL.into_iter().filter(|sector| plan.verbs[sector.index()] == Verb::Attack);
        attacks.next().filter(|_| attacks.next().is_none())
    }
}
