//! Whoever leads an army when Galloper does the fighting: a general with a pack, or one of the two yardsticks.

mod measures;
mod published;
mod random;
mod rush;

use galloper_field::{Field, Headquarters};
use galloper_model::{Force, Side};
use galloper_tables::Error;

use crate::General;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Leader {
    Pack(Box<General>),
    /// Everything attacks the nearest objective that it doesn't hold, and holds what it takes.
    Rush,
    /// Random legal orders.
    Random,
}

/// A leader in one battle. He is given his own side's headquarters, and nothing more.
pub trait Leading {
    /// Gives his orders: once before the battle, and again as each turn begins.
    fn lead(&mut self, headquarters: &mut Headquarters<'_, '_>) -> Result<(), Error>;
}

impl Leader {
    /// The names of those that have no pack.
    pub const YARDSTICKS: [&str; 2] = ["rush", "random"];

    pub fn yardstick(name: &str) -> Option<Self> {
        let mut named = Self::YARDSTICKS.into_iter().zip([Self::Rush, Self::Random]);
        named.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, leader)| leader)
    }

    /// Deploys a side's army, and takes command of it.
    pub fn take_command<'a>(
        &'a self,
        field: &Field,
        side: Side,
        seed: u64,
    ) -> Result<(Force, Box<dyn Leading + 'a>), Error> {
        let listed = || Force::as_listed(field.scenario(), side);
        Ok(match self {
            Self::Pack(general) => {
                let leader = published::Published::deploy(general, field, side, seed)?;
                (leader.force.clone(), Box::new(leader))
            }
            Self::Rush => (listed(), Box::new(rush::Rush::new(field))),
            Self::Random => (listed(), Box::new(random::Random::new(field, side, seed))),
        })
    }
}
