//! Where games and the workshop's library are kept. A store holds records, and never looks inside one.

use galloper_game::{Caption, Damage, Journal, Saved, Stored};

/// The longest name of a game, in characters.
const NAME_LIMIT: usize = 200;

/// What is known of a game without opening it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Never used again, even once the game is removed.
    pub id: i64,
    /// What the command line calls it.
    pub name: String,
    /// How many records it has.
    pub revision: usize,
    pub caption: Caption,
    /// The day that it was last played, as `2026-12-25`.
    pub played: String,
}

impl Listing {
    /// Opens the game from whatever records of it could be read.
    pub(crate) fn open(&self, records: &[String]) -> Result<Stored, Damage> {
        if records.len() < self.revision {
            return Err(Damage::Broken("some of its steps are missing".into()));
        }
        Stored::open(records)
    }
}

/// What is known of a pack, army or scenario of the player's own without opening it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelved {
    /// Never used again, even once it is removed.
    pub id: i64,
    /// 1 when it is new, and one more for each change.
    pub revision: usize,
    pub kind: String,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("there is already a game called \"{0}\"")]
    Taken(String),
    /// The game is no longer at the revision that a step was made against.
    #[error("the game has moved on since that step was begun, so nothing was changed")]
    Stale,
    #[error("a game needs a name, within the limit of {NAME_LIMIT} characters")]
    BadName,
    #[error("the game can't be opened, and has been left as it is: {0}")]
    Damaged(Damage),
    #[error("{0}")]
    Failed(String),
}

/// The first name that begins with `stem`, and that none of these games has.
pub(crate) fn free_name(games: &[Listing], stem: &str) -> String {
    // A number must still fit after the longest of names.
    let short: String = stem.chars().take(NAME_LIMIT - 10).collect();
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|nth| format!("{short}-{nth}")));
    names.find(|name| games.iter().all(|game| game.name != *name)).unwrap_or_default()
}

pub trait Store: Send + Sync + 'static {
    /// The game last played comes first.
    fn list(&self) -> impl Future<Output = Result<Vec<Listing>, StoreError>> + Send;

    /// In order. If one is lost to damage, those before it.
    fn records(&self, id: i64) -> impl Future<Output = Result<Vec<String>, StoreError>> + Send;

    /// Keeps a new game, whole or not at all, and gives its id.
    fn create(
        &self,
        name: &str,
        caption: &Caption,
        records: &[String],
    ) -> impl Future<Output = Result<i64, StoreError>> + Send;

    /// Adds a record for good, in one transaction, if the game is still at `revision`.
    fn append(
        &self,
        id: i64,
        revision: usize,
        caption: &Caption,
        record: &str,
    ) -> impl Future<Output = Result<(), StoreError>> + Send;

    fn remove(&self, id: i64) -> impl Future<Output = Result<(), StoreError>> + Send;

    /// The newest comes first.
    fn library(&self) -> impl Future<Output = Result<Vec<Shelved>, StoreError>> + Send;

    /// The revision and the record of something in the library, if it is there.
    fn work(&self, id: i64) -> impl Future<Output = Result<Option<(usize, String)>, StoreError>> + Send;

    /// Keeps a record in the library, and gives its id. With an id and a revision it replaces that one, in one
    /// transaction, unless it has since been changed or removed.
    fn shelve(
        &self,
        replacing: Option<(i64, usize)>,
        kind: &str,
        title: &str,
        record: &str,
    ) -> impl Future<Output = Result<i64, StoreError>> + Send;

    fn discard(&self, id: i64) -> impl Future<Output = Result<(), StoreError>> + Send;

    /// Opens a battle of either kind.
    fn open(&self, listing: &Listing) -> impl Future<Output = Result<Saved, StoreError>> + Send {
        async {
            match self.open_any(listing).await? {
                Stored::Battle(game) => Ok(game),
                _ => Err(StoreError::Failed("that is a campaign, and not a battle".into())),
            }
        }
    }

    /// Opens a battle or a campaign.
    fn open_any(&self, listing: &Listing) -> impl Future<Output = Result<Stored, StoreError>> + Send {
        async { listing.open(&self.records(listing.id).await?).map_err(StoreError::Damaged) }
    }

    fn keep(&self, name: &str, game: &Saved) -> impl Future<Output = Result<i64, StoreError>> + Send {
        async { self.keep_any(name, &game.clone().into()).await }
    }

    fn keep_any(&self, name: &str, game: &Stored) -> impl Future<Output = Result<i64, StoreError>> + Send {
        async {
            if name.trim().is_empty() || name.chars().count() > NAME_LIMIT {
                return Err(StoreError::BadName);
            }
            self.create(name, &game.caption(), &game.records()).await
        }
    }

    /// Takes a step and stores it. The game comes back only if it was stored, so a step that wasn't is never shown.
    fn take<J: Journal>(
        &self,
        id: i64,
        game: J,
        step: J::Step,
    ) -> impl Future<Output = Result<Saved, StoreError>> + Send {
        async move {
            let (game, record) = game.advance(step);
            self.append(id, game.revision() - 1, &game.caption(), &record).await.map(|()| game)
        }
    }
}
