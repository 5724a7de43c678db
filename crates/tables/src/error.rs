//! Why a formula or table could not be read, rolled or worked out.

use crate::Die;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("can't read \"{text}\" at character {at}: expected {expected}")]
    Unreadable { text: String, at: usize, expected: String },
    /// The words say which limit.
    #[error("past the limit: {0}")]
    PastLimit(&'static str),
    #[error("a die needs at least one side")]
    NoSides,
    #[error("can't keep {kept} of {rolled} dice")]
    KeepsTooMany { kept: u32, rolled: u32 },
    #[error("the formula can divide by zero")]
    DividesByZero,
    /// A name or value that is not known, with the nearest that is.
    #[error("{0}")]
    Unknown(String),
    #[error("the fact \"{0}\" is not a number")]
    NotANumber(String),
    #[error("{face} is not a face of a {die}, which shows {}", die.range_in_words())]
    NoSuchFace { face: i64, die: Die },
    /// Real dice are in use, and the roll needs one more than it was given.
    #[error("another die is needed: a {die}")]
    DieWanted { die: Die, title: String },
    #[error("no row of \"{table}\" covers a total of {total}")]
    NoRow { table: String, total: i64 },
    #[error("no row of \"{0}\" applies")]
    NothingApplies(String),
    #[error("\"{0}\" would never end: every row that it can reach rolls again")]
    Endless(String),
    #[error("\"{table}\" can call for {draws} different rows, but only {rows} can come up")]
    TooManyDraws { table: String, draws: i64, rows: usize },
}
