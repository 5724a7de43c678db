//! What the routes share: the store, the base path, and the game that was last open.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use galloper_game::campaign::{CampaignGame, CampaignStep};
use galloper_game::{Game, Journal, MapGame, Saved, Stored};

use super::campaign_store::CampaignStore;
use super::store::{Listing, Store, StoreError, free_name};
use crate::shell::links::Base;
use crate::shell::trouble::Trouble;

/// How a route asks for the site.
pub(crate) type Shared<S> = State<Arc<Site<S>>>;
/// The routes of one part of the app.
pub(crate) type Routes<S> = Router<Arc<Site<S>>>;

pub(crate) struct Site<S> {
    pub store: S,
    pub base: Base,
    /// Gives a new game its seed.
    pub seed: fn() -> u64,
    /// Spares a long game from being read again at every tap.
    last_open: Mutex<Option<(i64, Stored)>>,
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

    pub(crate) async fn open(&self, id: i64) -> Result<Stored, Trouble> {
        let listing = self.find(id).await?;
        let game = match self.remember(None).filter(|(last, game)| (*last, game.revision()) == (id, listing.revision)) {
            Some((_, game)) => game,
            None => self.store.open_any(&listing).await?,
        };
        self.remember(Some((id, game.clone())));
        Ok(game)
    }

    pub(crate) async fn open_table(&self, id: i64) -> Result<Arc<Game>, Trouble> {
        if let Stored::Battle(Saved::Table(game)) = self.open(id).await? {
            Ok(game)
        } else {
            Err(Trouble::not_found("table game"))
        }
    }

    pub(crate) async fn open_map(&self, id: i64) -> Result<Arc<MapGame>, Trouble> {
        if let Stored::Battle(Saved::Map(game)) = self.open(id).await? {
            Ok(game)
        } else {
            Err(Trouble::not_found("map game"))
        }
    }

    pub(crate) async fn open_campaign(&self, id: i64) -> Result<Arc<CampaignGame>, Trouble> {
        if let Stored::Campaign(game) = self.open(id).await? { Ok(game) } else { Err(Trouble::not_found("campaign")) }
    }

    pub(crate) async fn take<J: Journal>(&self, id: i64, game: Arc<J>, step: J::Step) -> Result<Saved, StoreError> {
        self.remember(None);
        let game = self.store.take(id, Arc::unwrap_or_clone(game), step).await?;
        self.remember(Some((id, game.clone().into())));
        Ok(game)
    }

    pub(crate) async fn take_in_campaign(
        &self,
        id: i64,
        game: Arc<CampaignGame>,
        step: CampaignStep,
    ) -> Result<(), StoreError> {
        self.remember(None);
        let game = self.store.take_in_campaign(id, Arc::unwrap_or_clone(game), step).await?;
        self.remember(Some((id, game)));
        Ok(())
    }

    /// Keeps a game that has just been begun. A double tap on "Start" makes one game, not two.
    pub(crate) async fn begin(&self, stem: &str, game: Stored) -> Result<i64, StoreError> {
        if let Some(last) = self.store.list().await?.first().filter(|last| last.revision == game.revision())
            && self.open(last.id).await.is_ok_and(|other| other.is_an_unplayed_twin_of(&game))
        {
            return Ok(last.id);
        }
        self.keep(stem, &game).await
    }

    /// Keeps a game under the first free name that begins with `stem`.
    pub(crate) async fn keep(&self, stem: &str, game: &Stored) -> Result<i64, StoreError> {
        self.store.keep_any(&free_name(&self.store.list().await?, stem), game).await
    }

    fn remember(&self, game: Option<(i64, Stored)>) -> Option<(i64, Stored)> {
        std::mem::replace(&mut self.last_open.lock().unwrap_or_else(PoisonError::into_inner), game)
    }
}
