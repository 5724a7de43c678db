//! The player's own packs, armies, periods, rulesets, scenarios and campaigns, and every way of changing them that needs
//! no TOML.
//!
//! A [`Work`] is the text of a file that has passed its checks. It is never changed in place: each edit gives a new
//! one or says what is wrong, so a faulty work is never kept. Most edits are a [`Form`] for one [`Part`] of it.
//!
//! ```
//! use galloper_workshop::{Part, Work};
//!
//! let work = Work::start("pack:ridge", 0).unwrap();
//! let mut form = work.form(&Part::About, None).unwrap();
//! form.fields.insert("title".into(), "Old Blücher".into());
//!
//! let work = work.filled(&Part::About, &form.fields)?;
//! assert_eq!(work.title(), "Old Blücher");
//! assert_eq!(work.undone().unwrap().title(), "Ridge (my copy)");
//! # Ok::<(), galloper_workshop::Refusal>(())
//! ```

mod add_on;
mod army;
mod book;
mod campaign;
mod comments;
mod document;
mod drawing;
mod form;
mod names;
mod pack;
mod part;
mod period;
mod refusal;
mod renaming;
mod ruleset;
mod scenario;
mod start;
mod work;

pub use add_on::with_add_ons;
pub use book::{BookScenario, Border, Group, Lattice};
pub use campaign::Pen;
pub use drawing::{Stroke, Tool};
pub use form::{Choices, Fields, Form, Grid, Shape, Spec};
pub use pack::TableShape;
pub use part::Part;
pub use refusal::Refusal;
pub use start::{EXAMPLES, built_in_pack, built_in_scenario};
pub use work::{Kind, Work};
