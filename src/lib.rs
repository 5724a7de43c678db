//! The part of Galloper that touches the operating system: the command line, the server and SQLite.
//!
//! This is a library only so that tests and benchmarks can reach the [`Database`].

mod access;
mod cli;
mod database;
mod files;
mod server;

pub use cli::run;
pub use database::Database;
