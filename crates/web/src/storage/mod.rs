//! What the player has saved: games, the workshop's library, and backups of both.

pub(crate) mod archive;
pub(crate) mod backup;
pub(crate) mod campaign_store;
pub(crate) mod campaigns;
pub(crate) mod library;
pub(crate) mod site;
pub(crate) mod store;
