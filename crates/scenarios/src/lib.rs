//! Galloper's catalogue of scenarios: those that are [`shipped`], those that are generated from a number, and those
//! that a [`Request`] makes from one of the library's [`situations`]. A [`campaign`] is a file too, and is shipped or
//! generated in the same way.
//!
//! ```
//! assert_eq!(galloper_scenarios::shipped()[0].name, "six-sectors");
//!
//! let entry = galloper_scenarios::named("random:7")?;
//! assert_eq!(entry.scenario, galloper_scenarios::meeting(7));
//! assert!(entry.text.starts_with("title = \"Generated field 7\""));
//! # Ok::<(), galloper_scenarios::Unlisted>(())
//! ```

pub mod campaign;
mod catalogue;
mod collection;
mod library;
mod meeting;
mod text;

pub use catalogue::{Entry, Unlisted, named, names, shipped};
pub use collection::{Armies, Collection, Terrain};
// It is for Galloper's own campaigns, and changes with them.
#[doc(hidden)]
pub use library::staging;
pub use library::{Lack, Request, Situation, situations};
pub use meeting::meeting;
pub use text::of as text_of;
