//! A table [`Game`] and a [`MapGame`], with their turns, secrets and journals; and a [`Contest`] or [`Trial`], in which
//! Galloper fights by itself.
//!
//! A [`Game`] is its journal. Its [`View`] is all that the player may know, and lists the [`Button`]s that they may
//! tap. A tap makes a [`Step`], or [`Stop`]s to ask something first. A step changes nothing until it is taken,
//! so it can be stored before it is shown.
//!
//! ```
//! use galloper_game::{Game, Input, Setup, Stage};
//! use galloper_generals::Pack;
//! use galloper_model::{Scenario, Side};
//!
//! let setup = Setup::new(Scenario::shipped("ridge-line").unwrap(), Pack::shipped("ridge").unwrap())?;
//! let mut game = setup.begin(Side::Blue, &Input::usual(), 7)?;
//! let mut stored: Vec<String> = game.records().collect();
//! while game.view().stage != Stage::Battle {
//!     let step = game.step("next", &Input::usual())?;
//!     stored.push(step.record());
//!     game.take(step);
//! }
//! assert_eq!(Game::open(&stored)?.view().turn, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod backup;
mod battle;
mod blind;
mod board;
mod body;
mod by_hand;
mod chit;
mod chronicle;
mod controls;
mod couriers;
mod debrief;
mod dispatch;
mod film;
mod findings;
mod game;
mod hand;
mod hide;
mod journal;
mod map;
mod overrule;
mod placing;
mod plan;
mod prompt;
mod report;
mod saved;
mod settings;
mod setup;
mod sighting;
mod sketch;
mod state;
mod terms;
mod trial;
mod turn;
mod umpire;
mod view;
mod words;

pub use battle::Contest;
pub use board::{Panel, Row};
pub use chronicle::Glance;
pub use controls::{Button, Controls, Marked};
pub use couriers::Sheet;
pub use debrief::{Debrief, Score};
pub use dispatch::{Detail, Dispatch, Tone};
pub use film::{Arrow, Deed, Ending, Film, Flag, Formation, Frame, News, Phase, Pose, Standing, Trace, Verdict};
pub use findings::{Findings, Fortunes, SQUARES};
pub use game::{Game, Step};
pub use journal::Damage;
pub use map::{Action, Brief, Lead, MapGame, MapSetup, MapStage, MapStep, MapView, Survey};
pub use prompt::{Input, Prompt, Stop, WantedDie};
pub use saved::{Journal, Saved};
pub use setup::{Setup, Unfit};
pub use state::Stage;
pub use trial::{Ground, Results, Trial};
pub use view::{Caption, Line, Troops, Undone, View};
