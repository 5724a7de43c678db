//! A backup of everything: one zip file of the same files that each game and each work exports by itself.

use std::io;

use galloper_game::{Damage, Saved, Stored};
use galloper_workshop::Work;

use super::archive::{self, Packing, Unpacking};
use super::site::Site;
use super::store::{Listing, Store};
use crate::shell::trouble::Trouble;

const GAMES: &str = "games/";
const WORKS: &str = "workshop/";
const NOTICE: &str = "This is a backup of everything in Galloper. Its games hold all the generals' secrets.\n\
                      To restore it, choose \"Open a backup\" on Galloper's home page.\n";
/// The first file of every backup.
const README: &str = "README.txt";
/// The file that says what was damaged when the backup was made, a line to each.
const DAMAGE: &str = "DAMAGED.txt";
/// Where all that could be read of a damaged game is kept, for a rescue by hand.
const REMAINS: &str = "damaged/";
const NONE_OF_IT: &str = "None of it can be restored.";
/// A large backup may unpack to so many times its own size.
const SWELLING: usize = 100;

/// Whether something had to be restored, or why it could not be.
type IsNew = Result<bool, Box<dyn std::error::Error + Send + Sync>>;

/// What came of opening one.
#[derive(Default)]
pub(crate) struct Restored {
    pub added: usize,
    pub here_already: usize,
    /// Each names its file.
    pub faults: Vec<String>,
}

pub(crate) struct Backup {
    pub file: Vec<u8>,
    /// The name of each game or work that couldn't be read whole.
    pub damaged: Vec<String>,
}

/// How large a file that starts with these bytes may be. Galloper's own backup of everything may be any size.
pub(crate) fn size_limit(start: &[u8]) -> usize {
    if archive::begins_with(start, README) { usize::MAX } else { Saved::FILE_LIMIT }
}

/// Whether a file is a backup of everything or of one game, sound or not.
pub(crate) fn is_one(file: &[u8]) -> bool {
    let holds = |mark: &str, within: usize| file.windows(mark.len()).take(within).any(|it| it == mark.as_bytes());
    match archive::is_one(file) {
        true => holds(GAMES, usize::MAX) || holds(WORKS, usize::MAX),
        false => holds("\"galloper\"", 100),
    }
}

impl<S: Store> Site<S> {
    /// The files are numbered, oldest first, so that they come back in the same order. Whatever is damaged is named, and
    /// doesn't stop the rest.
    pub(crate) async fn back_up(&self) -> Result<Backup, Trouble> {
        let mut archive = Packing::new();
        let mut add = |name: &str, text: &str| archive.add(name, text).map_err(Trouble::refused);
        let mut damaged = Vec::new();
        add(README, NOTICE)?;
        for (nth, game) in self.store.list().await?.into_iter().rev().enumerate() {
            let name: String = form_urlencoded::byte_serialize(game.name.as_bytes()).collect();
            let name = format!("{nth:05}={name}.json");
            let records = self.store.records(game.id).await.unwrap_or_default();
            let (good, fate) = sound_part(&game, &records);
            if let Some(file) = good {
                add(&format!("{GAMES}{name}"), &file)?;
            }
            if let Some(fate) = fate {
                add(&format!("{REMAINS}{name}"), &Stored::export(&records, None))?;
                damaged.push((game.name, fate));
            }
        }
        let library = self.store.library().await.unwrap_or_else(|_| {
            damaged.push(("Workshop".into(), NONE_OF_IT.into()));
            Vec::new()
        });
        for (nth, shelved) in library.into_iter().rev().enumerate() {
            match self.store.work(shelved.id).await {
                Ok(Some((_, record))) => match Work::open(&record) {
                    Ok(work) => add(&format!("{WORKS}{nth:05}-{}.toml", work.kind()), work.text())?,
                    // One that can't be opened is kept as it is, for a later Galloper or a rescue.
                    Err(_) => add(&format!("{WORKS}{nth:05}.json"), &record)?,
                },
                Ok(None) => {}
                Err(_) => damaged.push((shelved.title, NONE_OF_IT.into())),
            }
        }
        if !damaged.is_empty() {
            let told =
                damaged.iter().map(|(name, fate)| format!("“{name}” was damaged when this backup was made. {fate}\n"));
            add(DAMAGE, &told.collect::<String>())?;
        }
        let file = archive.finish().map_err(Trouble::refused)?;
        Ok(Backup { file, damaged: damaged.into_iter().map(|(name, _)| name).collect() })
    }

    /// Adds whatever isn't here already, and replaces nothing.
    pub(crate) async fn restore(&self, backup: &[u8]) -> Result<Restored, Trouble> {
        let refuse = |why: &dyn std::fmt::Display| Trouble::refused(format!("That backup can't be opened: {why}."));
        let limit = backup.len().saturating_mul(SWELLING).max(Saved::FILE_LIMIT);
        let mut files = Unpacking::new(backup, limit).map_err(|it| refuse(&it))?;
        let mut restored = Restored::default();
        let mut works: Vec<_> = self.works().await?.iter().filter_map(|record| Work::open(record).ok()).collect();
        for path in files.names() {
            // A backup that has been unpacked and zipped again has a folder round it, and perhaps hidden files.
            let name = |folder| {
                path.rsplit_once(folder).map(|(_, name)| name).filter(|name| name.starts_with(char::is_numeric))
            };
            let mut file = || files.read(&path, Saved::FILE_LIMIT);
            let is_new = match (name(GAMES), name(WORKS)) {
                (Some(name), _) => self.restore_game(name, file()).await,
                (_, Some(name)) => self.restore_work(name, file(), &mut works).await,
                _ if path.ends_with(DAMAGE) => {
                    restored
                        .faults
                        .extend(String::from_utf8_lossy(&file().unwrap_or_default()).lines().map(String::from));
                    continue;
                }
                _ => continue,
            };
            match is_new {
                Ok(true) => restored.added += 1,
                Ok(false) => restored.here_already += 1,
                Err(why) => restored.faults.push(format!("{path} was not restored: {why}.")),
            }
        }
        let is_empty = restored.added + restored.here_already + restored.faults.len() == 0;
        if is_empty { Err(refuse(&"it holds no games, and nothing from a workshop")) } else { Ok(restored) }
    }

    async fn restore_game(&self, file_name: &str, file: io::Result<Vec<u8>>) -> IsNew {
        let name = form_urlencoded::parse(file_name.strip_suffix(".json").unwrap_or(file_name).as_bytes()).next();
        let name = name.map(|(_, name)| name).filter(|name| !name.is_empty()).unwrap_or("restored".into());
        let game = Stored::import(&file?)?.stored;
        let records = game.records();
        for other in self.store.list().await?.into_iter().filter(|other| other.revision >= records.len()) {
            if other.name.starts_with(&*name)
                && self.store.open_any(&other).await.is_ok_and(|it| it.records().starts_with(&records))
            {
                return Ok(false);
            }
        }
        self.keep(&name, &game).await?;
        Ok(true)
    }

    /// Each work that is `here` stands for one in the backup, so that twins come back as twins.
    async fn restore_work(&self, file_name: &str, file: io::Result<Vec<u8>>, here: &mut Vec<Work>) -> IsNew {
        let work =
            if file_name.ends_with(".json") { Work::open(&String::from_utf8(file?)?) } else { Work::import(&file?) }?;
        if let Some(twin) = here.iter().position(|other| other.text() == work.text()) {
            here.swap_remove(twin);
            return Ok(false);
        }
        self.store.shelve(None, &work.kind().to_string(), work.title(), &work.record()).await?;
        Ok(true)
    }

    /// The record of each, oldest first.
    async fn works(&self) -> Result<Vec<String>, Trouble> {
        let mut records = Vec::new();
        for shelved in self.store.library().await?.iter().rev() {
            records.extend(self.store.work(shelved.id).await?.map(|(_, record)| record));
        }
        Ok(records)
    }
}

/// The file of as much of a game as can be restored and, unless that is all of it, what to say of the loss.
fn sound_part(game: &Listing, records: &[String]) -> (Option<String>, Option<String>) {
    match game.open(records) {
        Ok(whole) => (Some(Stored::export(&whole.records(), None)), None),
        Err(Damage::Newer(_)) => (Some(Stored::export(records, None)), None),
        Err(_) => match Stored::salvage(records) {
            Some(part) => {
                let fate = format!("It was kept as far as step {} of {}.", part.revision(), game.revision);
                (Some(Stored::export(&part.records(), None)), Some(fate))
            }
            None => (None, Some(NONE_OF_IT.into())),
        },
    }
}
