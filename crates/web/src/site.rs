//! What the routes share: the store, the game that was last open, and the way to make a link.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use galloper_game::{Game, Journal, MapGame, Saved};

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
    last_open: Mutex<Option<(i64, Saved)>>,
}

impl Base {
    pub(crate) fn to(&self, path: impl Display) -> String {
        format!("{}/{path}", self.0)
    }

    /// `page` is empty, or begins with a slash.
    pub(crate) fn work(&self, id: i64, page: &str) -> String {
        self.to(format_args!("workshop/{id}{page}"))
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

    pub(crate) fn refused(words: impl Display) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, words.to_string())
    }

    pub(crate) fn cannot_begin(why: impl Display) -> Self {
        Self::refused(format_args!("The game can't begin: {why}."))
    }

    pub(crate) fn not_saved(error: &StoreError) -> Self {
        let words = format!("That step was not saved, and the game is as it was before it: {error}.");
        Self(StatusCode::INTERNAL_SERVER_ERROR, words)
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

    pub(crate) async fn open(&self, id: i64) -> Result<Saved, Trouble> {
        let listing = self.find(id).await?;
        let game = match self.remember(None).filter(|(last, game)| (*last, game.revision()) == (id, listing.revision)) {
            Some((_, game)) => game,
            None => self.store.open(&listing).await?,
        };
        self.remember(Some((id, game.clone())));
        Ok(game)
    }

    pub(crate) async fn open_table(&self, id: i64) -> Result<Arc<Game>, Trouble> {
        if let Saved::Table(game) = self.open(id).await? { Ok(game) } else { Err(Trouble::not_found("table game")) }
    }

    pub(crate) async fn open_map(&self, id: i64) -> Result<Arc<MapGame>, Trouble> {
        if let Saved::Map(game) = self.open(id).await? { Ok(game) } else { Err(Trouble::not_found("map game")) }
    }

    pub(crate) async fn take<J: Journal>(&self, id: i64, game: Arc<J>, step: J::Step) -> Result<Saved, StoreError> {
        self.remember(None);
        let game = self.store.take(id, Arc::unwrap_or_clone(game), step).await?;
        self.remember(Some((id, game.clone())));
        Ok(game)
    }

    /// Keeps a game that has just been begun. A double tap on "Start" makes one game, not two.
    pub(crate) async fn begin(&self, stem: &str, game: Saved) -> Result<i64, StoreError> {
        if let Some(last) = self.store.list().await?.first().filter(|last| last.revision == game.revision())
            && self.open(last.id).await.is_ok_and(|other| other.is_an_unplayed_twin_of(&game))
        {
            return Ok(last.id);
        }
        self.keep(stem, &game).await
    }

    /// Keeps a game under the first free name that begins with `stem`.
    pub(crate) async fn keep(&self, stem: &str, game: &Saved) -> Result<i64, StoreError> {
        let taken: Vec<String> = self.store.list().await?.into_iter().map(|listing| listing.name).collect();
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|nth| format!("{stem}-{nth}")));
        self.store.keep(&names.find(|name| !taken.contains(name)).unwrap_or_default(), game).await
    }

    fn remember(&self, game: Option<(i64, Saved)>) -> Option<(i64, Saved)> {
        std::mem::replace(&mut self.last_open.lock().unwrap_or_else(PoisonError::into_inner), game)
    }
}
