//! What the routes share: the store, the game that was last open, and the way to make a link.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use galloper_game::{Game, Step};

use crate::{Listing, Store, StoreError};

/// Why a page can't be shown.
pub(crate) struct Trouble(pub StatusCode, pub String);

/// The path that every link begins with.
#[derive(Clone, Debug)]
pub(crate) struct Base(pub String);

pub(crate) struct Site<S> {
    pub store: S,
    pub base: Base,
    /// Gives a new game its seed.
    pub seed: fn() -> u64,
    /// Spares a long game from being read again at every tap.
    last_open: Mutex<Option<(i64, Arc<Game>)>>,
}

impl Base {
    pub(crate) fn to(&self, path: impl Display) -> String {
        format!("{}/{path}", self.0)
    }

    /// `page` is empty, or begins with a slash.
    pub(crate) fn game(&self, id: i64, page: &str) -> String {
        self.to(format_args!("games/{id}{page}"))
    }
}

impl Trouble {
    pub(crate) fn not_found(what: &str) -> Self {
        Self(StatusCode::NOT_FOUND, format!("There is no such {what}."))
    }
}

impl From<StoreError> for Trouble {
    fn from(error: StoreError) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("Nothing was changed: {error}."))
    }
}

impl<S: Store> Site<S> {
    pub(crate) fn new(store: S, base: &str, seed: fn() -> u64) -> Self {
        Self { store, base: Base(base.trim_end_matches('/').into()), seed, last_open: Mutex::default() }
    }

    pub(crate) async fn find(&self, id: i64) -> Result<Listing, Trouble> {
        self.store.list().await?.into_iter().find(|listing| listing.id == id).ok_or_else(|| Trouble::not_found("game"))
    }

    pub(crate) async fn open(&self, id: i64) -> Result<Arc<Game>, Trouble> {
        let listing = self.find(id).await?;
        let game = match self.remember(None).filter(|(last, game)| (*last, game.revision()) == (id, listing.revision)) {
            Some((_, game)) => game,
            None => Arc::new(self.store.open(&listing).await?),
        };
        self.remember(Some((id, game.clone())));
        Ok(game)
    }

    pub(crate) async fn take(&self, id: i64, game: Arc<Game>, step: Step) -> Result<Arc<Game>, StoreError> {
        self.remember(None);
        let game = Arc::new(self.store.take(id, Arc::unwrap_or_clone(game), step).await?);
        self.remember(Some((id, game.clone())));
        Ok(game)
    }

    /// Keeps a game under the first free name that begins with `stem`.
    pub(crate) async fn keep(&self, stem: &str, game: &Game) -> Result<i64, StoreError> {
        let taken: Vec<String> = self.store.list().await?.into_iter().map(|listing| listing.name).collect();
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|nth| format!("{stem}-{nth}")));
        self.store.keep(&names.find(|name| !taken.contains(name)).unwrap_or_default(), game).await
    }

    fn remember(&self, game: Option<(i64, Arc<Game>)>) -> Option<(i64, Arc<Game>)> {
        std::mem::replace(&mut self.last_open.lock().unwrap_or_else(PoisonError::into_inner), game)
    }
}
