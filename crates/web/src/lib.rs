//! Galloper's routes and pages. They see only a game's view, and keep games through a [`Store`].
//!
//! Every form works without scripts, no cookie is set, and every link is made from a base path, so the same routes
//! can be served by the binary or from inside a browser.
//!
//! Each part of the app is a folder. Its `mod.rs` lists its routes, and each route is beside its page. They all build
//! on `storage`, `shell` and `drawing`.
//!
//! ```
//! use galloper_web::{Store, router};
//!
//! fn app(store: impl Store) -> axum::Router {
//!     router(store, "", || 7)
//! }
//! ```

mod campaign;
mod drawing;
mod hindsight;
mod home;
mod map_game;
mod opening;
mod report;
mod router;
mod shell;
mod storage;
mod table;
mod tonight;
mod trial;
mod workshop;

pub use map_game::Keepsake;
pub use router::router;
pub use storage::campaign_store::CampaignStore;
pub use storage::store::{Listing, Shelved, Store, StoreError};
