//! A dice table, read from whatever was pasted.

use crate::Misread;

/// A table as it was understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pasted {
    pub title: Option<String>,
    /// A formula. A table of weights or chances has none.
    pub dice: Option<String>,
    /// How it was read, and what was assumed or passed over.
    pub remarks: Vec<String>,
    /// The headings of a matrix.
    pub columns: Vec<String>,
}

impl Pasted {
    pub fn read(_text: &str, _dice: Option<&str>) -> Result<Self, Misread> {
        Err(Misread::new("no table was found"))
    }

    pub fn table(&self, _column_fact: &str) -> toml::Table {
        toml::Table::new()
    }
}
