//! What happens on the ground, whoever gave the orders: the [`Cup`] that says who acts next, the [`Staff`] that
//! carries orders by courier, and the ways from place to place. This crate knows nothing of packs.
//!
//! ```
//! use galloper_field::{Chit, Cup};
//! use galloper_model::{CommandId, Side};
//!
//! let mut cup = Cup::new([Chit::Leader(Side::Red), Chit::Command(Side::Red, CommandId(0))]);
//! assert!(cup.take(Chit::Leader(Side::Red)));
//! assert_eq!(cup.chits(), [Chit::Command(Side::Red, CommandId(0))]);
//! ```

mod courier;
mod cup;
mod route;
mod staff;

pub use courier::{Delivery, Fate, Message, Range, Ride, Sent, may_move};
pub use cup::{Chit, Cup};
pub use route::{crossing, next_landmark};
pub use staff::{Activation, Post, Presence, Refusal, Staff};
