//! Printing, for a person or for a program.

use std::io::{self, Write};

use anyhow::Result;
use comfy_table::{Table, presets};
use serde::Serialize;

const WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
}

impl Output {
    pub(super) fn print(self, json: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { write(&serde_json::to_string(json)?) } else { write(&printable(&text())) }
    }
}

pub(super) fn write(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// A name from a stranger's file mustn't be able to work the terminal.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// A paragraph, with its lines indented by so many spaces.
pub(super) fn wrapped(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent(&margin).subsequent_indent(&margin)) + "\n"
}

pub(super) fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.trim_fmt() + "\n"
}
