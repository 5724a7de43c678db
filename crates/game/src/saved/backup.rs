//! A whole game as one JSON file. It is a backup, and says that it holds the secrets.

use galloper_generals::Pack;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Saved;
use crate::journal::{self, Damage, FORMAT};
use crate::map::MapGame;

/// What a battle's backup says that it is.
pub(crate) const GAME: &str = "game";
const NOTICE: &str =
    "This is a backup of a whole game. It holds all the general's secrets, so don't read it until the game is over.";

#[derive(Serialize, Deserialize)]
struct Heading {
    galloper: String,
    format: u32,
    #[serde(default)]
    notice: String,
}

#[derive(Deserialize)]
struct Records<'a> {
    #[serde(borrow)]
    records: Vec<&'a RawValue>,
    /// Those of the battle that a campaign is in the middle of.
    #[serde(borrow, default)]
    battle: Vec<&'a RawValue>,
}

impl Saved {
    /// The largest game file that is read, in bytes. The first release, which compressed nothing, could write
    /// one of nearly this size.
    pub const FILE_LIMIT: usize = 1_000_000_000;

    /// A backup of a game's stored records, one to a line. They needn't open, so a damaged game can still be rescued.
    pub fn export<R: AsRef<str>>(records: impl IntoIterator<Item = R>) -> String {
        let records: Vec<R> = records.into_iter().collect();
        // An older map game is far smaller in today's format.
        let is_a_map_game = records.first().is_some_and(|opening| MapGame::begins_with(opening.as_ref()));
        match (is_a_map_game && format_of(&records) < FORMAT).then(|| Self::open(&records)) {
            Some(Ok(game)) => file_of(GAME, &game.records(), &[]),
            _ => file_of(GAME, &records, &[]),
        }
    }

    /// Reads the bytes of a file that [`export`](Self::export) wrote.
    pub fn import(file: &[u8]) -> Result<Self, Damage> {
        read_file(
            file,
            |kind, records, _| if kind == GAME { Self::from_a_stranger(records) } else { Err(Damage::NotAGame) },
        )
    }

    /// A stranger's file is held to all that a pack file is.
    pub(crate) fn from_a_stranger(records: &[&str]) -> Result<Self, Damage> {
        let game = Self::open(records)?;
        let packs: Vec<&str> = match &game {
            Self::Table(game) => game.packs(),
            Self::Map(game) => game.setup().packs().collect(),
        };
        for pack in packs {
            Pack::read(pack).map_err(|faults| Damage::Broken(format!("one of its packs has faults ({faults})")))?;
        }
        Ok(game)
    }
}

/// Gives `open` what a backup says that it is, its records, and those of any battle that goes with them.
pub(crate) fn read_file<T>(
    file: &[u8],
    open: impl FnOnce(&str, &[&str], &[&str]) -> Result<T, Damage>,
) -> Result<T, Damage> {
    if file.len() > Saved::FILE_LIMIT {
        return Err(Damage::TooLarge);
    }
    let text = galloper_source::decode(file).map_err(|_| Damage::NotAGame)?;
    let broken = |error: serde_json::Error| match error.is_eof() {
        true => Damage::Broken("it is cut short".into()),
        false => Damage::Broken(format!("line {} can't be read", error.line())),
    };
    let heading: Heading = serde_json::from_str(&text).map_err(|error| {
        let begins_as_one = text.get(..100).unwrap_or(&text).contains("\"galloper\"");
        if begins_as_one { broken(error) } else { Damage::NotAGame }
    })?;
    if heading.format > FORMAT {
        return Err(Damage::Newer(heading.format));
    }
    let Records { records, battle } = serde_json::from_str(&text).map_err(broken)?;
    let [records, battle] = [records, battle].map(|records| records.into_iter().map(RawValue::get).collect::<Vec<_>>());
    open(&heading.galloper, &records, &battle)
}

fn format_of(records: &[impl AsRef<str>]) -> u32 {
    records.first().and_then(|opening| journal::format_of(opening.as_ref()).ok()).unwrap_or(FORMAT)
}

pub(crate) fn file_of(kind: &str, records: &[impl AsRef<str>], battle: &[String]) -> String {
    let heading = journal::write(&Heading { galloper: kind.into(), format: format_of(records), notice: NOTICE.into() });
    let mut file = String::from(heading.trim_end_matches('}'));
    add_list(&mut file, "records", records);
    if !battle.is_empty() {
        add_list(&mut file, "battle", battle);
    }
    file + "}\n"
}

fn add_list(file: &mut String, key: &str, records: &[impl AsRef<str>]) {
    file.extend([",\n\"", key, "\":["]);
    for (nth, record) in records.iter().enumerate() {
        file.extend([if nth == 0 { "\n" } else { ",\n" }, record.as_ref()]);
    }
    file.push_str("\n]");
}
