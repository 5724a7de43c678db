//! Reads a TOML file that a person wrote, and says where it is wrong.
//!
//! [`read`] stops at the first fault of syntax or type. If there is none it runs the caller's check of
//! meaning, and reports all that it finds, each with a line and a column.
//!
//! ```
//! use galloper_source::{Path, read};
//!
//! #[derive(Debug, serde::Deserialize)]
//! struct Unit {
//!     arm: String,
//! }
//!
//! let faults = read::<Unit>("\narm = 'cavalary'", |unit, findings| {
//!     findings.expect_among(&Path::from("arm"), "arm", &unit.arm, ["infantry", "cavalry"]);
//! });
//! assert_eq!(
//!     faults.unwrap_err().to_string(),
//!     "line 2, column 7: there is no arm called \"cavalary\". Did you mean \"cavalry\"?"
//! );
//! ```

mod fault;
mod findings;
mod near_miss;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

pub use fault::{Fault, Faults};
pub use findings::{Findings, Path};
pub use near_miss::unknown;

/// The largest pack or scenario that is read, in bytes.
pub const FILE_LIMIT: usize = 5_000_000;

/// Reads `text` as a `T`, then lets `check` look for faults of meaning.
///
/// A key or a choice may be in any letter case, with `-` and `_` alike.
pub fn read<T: DeserializeOwned>(text: &str, check: impl FnOnce(&T, &mut Findings)) -> Result<T, Faults> {
    read_and_respell(text, check).map(|(value, _)| value)
}

/// The text with each key and choice spelt as a `T` spells it.
pub fn respelt<T: DeserializeOwned>(text: &str) -> Result<String, Faults> {
    read_and_respell::<T>(text, |_, _| {}).map(|(_, text)| text)
}

fn read_and_respell<T: DeserializeOwned>(
    text: &str,
    check: impl FnOnce(&T, &mut Findings),
) -> Result<(T, String), Faults> {
    if text.len() > FILE_LIMIT {
        return Err(Faults::one(text, 0, "the file is past the limit of 5 MB".into()));
    }
    let refuse = |error: toml::de::Error| {
        Faults::one(text, error.span().map_or(0, |span| span.start), near_miss::reword(error.message()))
    };
    // Each respelling means reading it all again, so a large file is allowed fewer.
    let (mut respelt, mut chances) = (text.to_owned(), FILE_LIMIT / text.len().max(1));
    loop {
        let document = DeTable::parse(&respelt).map_err(refuse)?;
        match T::deserialize(Deserializer::from(document.clone())) {
            Ok(value) => {
                let mut findings = Findings::default();
                check(&value, &mut findings);
                let faults = findings.locate(text, &DeValue::Table(document.into_inner()));
                return faults.map_or(Ok((value, respelt)), Err);
            }
            Err(error) => match near_miss::respelling(&respelt, &error).filter(|_| chances > 0) {
                Some((span, spelling)) => respelt.replace_range(span, &spelling),
                None => return Err(refuse(error)),
            },
        }
        chances -= 1;
    }
}

/// The text of a file: UTF-8, or whatever its byte order mark says.
pub fn decode(bytes: &[u8]) -> Result<String, Faults> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Faults::one(&text, offset, "this is not UTF-8 text. Save the file again as UTF-8".into()));
    }
    Ok(text.into_owned())
}
