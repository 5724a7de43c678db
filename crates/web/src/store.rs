//! Where games are kept. A store holds each game's records in order, and never looks inside one.

/// What is known of a game without opening it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Never used again, even once the game is removed.
    pub id: i64,
    /// What the command line calls it.
    pub name: String,
    /// How many records it has.
    pub revision: usize,
    pub title: String,
    pub progress: String,
    /// The day that it was last played, as `2026-12-25`.
    pub played: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("there is already a game called \"{0}\"")]
    Taken(String),
    /// The game is no longer at the revision that a step was made against.
    #[error("the game has moved on since that step was begun, so nothing was changed")]
    Stale,
    #[error("{0}")]
    Failed(String),
}

/// A caption is a game's title and its progress.
pub trait Store: Send + Sync + 'static {
    /// The game last played comes first.
    fn list(&self) -> impl Future<Output = Result<Vec<Listing>, StoreError>> + Send;

    fn records(&self, id: i64) -> impl Future<Output = Result<Vec<String>, StoreError>> + Send;

    /// Keeps a new game, whole or not at all, and gives its id.
    fn create(
        &self,
        name: &str,
        caption: &(String, String),
        records: &[String],
    ) -> impl Future<Output = Result<i64, StoreError>> + Send;

    /// Adds a record for good, in one transaction, if the game is still at `revision`.
    fn append(
        &self,
        id: i64,
        revision: usize,
        caption: &(String, String),
        record: &str,
    ) -> impl Future<Output = Result<(), StoreError>> + Send;

    fn remove(&self, id: i64) -> impl Future<Output = Result<(), StoreError>> + Send;
}
