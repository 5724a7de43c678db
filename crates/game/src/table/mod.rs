//! The table game. Each module here uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `setup`, `view`, `debrief`, `chronicle`, `sequel` | Beginning a game, and all that is shown of one |
//! | `by_hand`, `game`, `record` | Its journal, and taking or undoing a step |
//! | `step`, `turn` | What each button does, and the sequence of play |
//! | `secrets` | What is sealed, and the umpire, who alone can make any of it known |
//! | `player` | All that can be done with no secret |
//! | `controls` | The buttons that the player may tap |
//! | `known` | What the player knows |
//! | `terms` | What is fixed for the whole game |

mod by_hand;
mod chronicle;
mod controls;
mod debrief;
mod game;
mod known;
mod player;
mod record;
mod secrets;
mod sequel;
mod setup;
mod step;
mod terms;
mod turn;
mod view;

pub use chronicle::Glance;
pub use controls::{Button, Controls, Marked, Panel, Row, UnitBoard};
pub use debrief::{Debrief, Score};
pub use game::{Game, Step};
pub use known::Stage;
pub use setup::Setup;
pub(crate) use terms::half_moves;
pub use view::{Line, Manoeuvre, Miniature, Picture, Sheet, Troops, Undone, View};
