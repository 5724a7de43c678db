//! A table [`Game`] and a [`MapGame`], with their turns, secrets and journals; and a [`Contest`] or [`Trial`], in which
//! Galloper fights by itself. A [`campaign`] ties battles of any kind together.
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

pub mod campaign;
mod couriers;
mod film;
mod journal;
mod map;
mod one_turn;
mod packs;
mod prompt;
mod saved;
mod stored;
mod table;
mod trial;
mod wording;

pub use film::{Arrow, Deed, Ending, Film, Flag, Formation, Frame, News, Phase, Pose, Standing, Trace, Verdict};
pub use journal::{Caption, Damage};
pub use map::{Action, Advice, Brief, Card, Lead, MapGame, MapSetup, MapStage, MapStep, MapView, Survey};
pub use one_turn::{Misposition, OneTurn, UnitMove};
pub use packs::Unfit;
pub use prompt::{Input, Prompt, Stop, WantedDie};
pub use saved::{Journal, Saved};
pub use stored::{Imported, Stored};
pub use table::{
    Button, Controls, Debrief, Game, Glance, Line, Manoeuvre, Marked, Miniature, Panel, Picture, Row, Score, Setup,
    Sheet, Stage, Step, Troops, Undone, UnitBoard, View,
};
pub use trial::{
    BattleTrace, Contest, Evening, Findings, Fortunes, Ground, Results, SQUARES, TracedOrder, TracedTurn, TracedUnit,
    Trial,
};
pub use wording::{Briefing, Detail, Dispatch, Tone};
