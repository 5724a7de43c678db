//! What happens on the ground, whoever gave the orders: the [`Cup`] that says who acts next, and the ways from
//! place to place. This crate knows nothing of packs.
//!
//! ```
//! use galloper_field::{Chit, Cup};
//! use galloper_model::{CommandId, Side};
//!
//! let mut cup = Cup::new([Chit::Leader(Side::Red), Chit::Command(Side::Red, CommandId(0))]);
//! assert!(cup.take(Chit::Leader(Side::Red)));
//! assert_eq!(cup.chits(), [Chit::Command(Side::Red, CommandId(0))]);
//! ```

mod cup;
mod route;

pub use cup::{Chit, Cup};
pub use route::{crossing, next_landmark};
