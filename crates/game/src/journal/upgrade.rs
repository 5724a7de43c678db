//! Bringing a game that an earlier release saved up to today's format, as it is read. What is stored is left alone.

use galloper_field::FIRST_NUMBERS;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Damage, FORMAT, record};

/// The first takes an opening from format 1 to format 2, and so on. A new format adds one.
const UPGRADES: [fn(&mut Map<String, Value>); FORMAT as usize - 1] = [give_a_map_game_its_numbers];

/// The format that a game's first record says that it is in.
pub(crate) fn format_of(opening: &str) -> Result<u32, Damage> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    record::read(opening, 1).map(|Versioned { format }| format)
}

/// Looks at the format before all else, since a newer one may differ in any other way.
pub(super) fn read_opening<T: DeserializeOwned>(opening: &str) -> Result<T, Damage> {
    let format = format_of(opening)?;
    if format > FORMAT {
        return Err(Damage::Newer(format));
    }
    let mut opening = record::read(opening, 1)?;
    for upgrade in UPGRADES.iter().skip(format.saturating_sub(1) as usize) {
        upgrade(&mut opening);
    }
    T::deserialize(&Value::Object(opening)).map_err(|_| Damage::in_step(1))
}

/// In format 1 every map game was fought by the first release's numbers, and so didn't hold them. Nor were its turns
/// compressed, but [`Packed`](super::Packed) reads them as they are.
fn give_a_map_game_its_numbers(opening: &mut Map<String, Value>) {
    if opening.contains_key("map") {
        opening.insert("numbers".into(), FIRST_NUMBERS.into());
        opening.insert("format".into(), 2.into());
    }
}
