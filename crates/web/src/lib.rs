//! Galloper's routes and pages. They see only a game's view, and keep games through a [`Store`].
//!
//! Every form works without scripts, no cookie is set, and every link is made from a base path, so the same routes
//! can be served by the binary or from inside a browser.
//!
//! ```
//! use galloper_web::{Store, router};
//!
//! fn app(store: impl Store) -> axum::Router {
//!     router(store, "", || 7)
//! }
//! ```

mod archive;
mod assets;
mod everything;
mod keepsakes;
mod library;
mod map;
mod pages;
mod report;
mod routes;
mod site;
mod store;

pub use keepsakes::Keepsake;
pub use routes::router;
pub use store::{Listing, Shelved, Store, StoreError};
