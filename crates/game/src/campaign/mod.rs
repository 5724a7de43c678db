//! A campaign: secret marches on a map, or a chain of situations. Its job is to produce battles.
//!
//! A battle is a game of its own. The campaign holds only its scenario, and [knows](CampaignGame::is_its_battle) the
//! game by that and by its seed. So nothing is stored twice, and a result is taken in by a single step.
//!
//! ```
//! use galloper_game::campaign::{Action, CampaignGame, Settings};
//! use galloper_scenarios::campaign::Campaign;
//!
//! let mut game = CampaignGame::begin(Campaign::named("the-valley").unwrap(), Settings::default(), None, 7)?;
//! game.take(game.step(Action::March)?);
//! assert_eq!(game.view().turn, 2);
//! # Ok::<(), galloper_game::Stop>(())
//! ```
//!
//! Each module here uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `view`, `chronicle`, `trial` | What the player may know, the story so far, and campaigns with no player |
//! | `game`, `record`, `account` | Its journal, and what it keeps of each battle |
//! | `turn` | The sequence of play |
//! | `strategy` | The generals. Each is handed his own army and what both sides know |
//! | `engagement`, `preamble`, `scale`, `returns`, `aftermath` | Making a battle, and what comes of it |
//! | `scouting`, `supply` | Reports; and wear, rest and recruits |
//! | `war`, `army`, `officer`, `diary`, `reputation` | How things stand. Their field names are the saved form |
//! | `board`, `encounter` | Marching and meeting, whether in earnest or in a general's head |
//! | `terms`, `network` | What is fixed for the whole campaign |

mod account;
mod aftermath;
mod army;
mod board;
mod chronicle;
mod diary;
mod encounter;
mod engagement;
mod game;
mod network;
mod officer;
mod preamble;
mod record;
mod reputation;
mod returns;
mod scale;
mod scouting;
mod strategy;
mod supply;
mod terms;
mod trial;
mod turn;
mod view;
mod war;

pub use account::Account;
pub use board::MarchOrder;
pub use chronicle::{Chapter, Chronicle};
pub use diary::{Chart, Counter};
pub use game::{Action, CampaignGame, CampaignStep};
pub use network::TownId;
pub use returns::{Fate, Returns};
pub use terms::Settings;
pub use trial::{Tally, trial};
pub use view::{BattleView, CampaignView, ColumnView};
