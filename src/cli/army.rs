//! `army`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use galloper_model::Unit;
use galloper_readers::{ArmyList, ListedCommand};

use super::output::{Output, columns};
use super::understood;

#[derive(Args)]
pub(super) struct Listing {
    /// A list with a row for each unit: text, Markdown, CSV, TSV, xlsx or ods
    file: PathBuf,
    /// The sheet to read, if the file is a workbook with several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

pub(super) fn army(listing: &Listing, output: Output) -> Result<()> {
    let army = understood(&listing.file, listing.sheet.as_deref(), ArmyList::read)?;
    output.print(&army, || {
        let title = (!army.name.is_empty()).then(|| format!("{}\n", army.name));
        title.into_iter().chain(army.commands.iter().map(command)).collect::<Vec<_>>().join("\n")
    })
}

fn command(command: &ListedCommand) -> String {
    let heading = [
        Some(command.name.clone()),
        command.commander.as_ref().map(|name| format!("under {name}")),
        command.rating.map(|rating| format!("rating {}", rating.get())),
        command.character.map(|character| character.to_string()),
    ];
    let row = |unit: &Unit| {
        let quality = if unit.quality == 0 { String::new() } else { format!("quality {:+}", unit.quality) };
        [unit.name.clone(), unit.arm.to_string(), unit.strength.to_string(), quality]
    };
    format!(
        "{}\n{}",
        heading.into_iter().flatten().collect::<Vec<_>>().join(", "),
        columns(command.units.iter().map(row))
    )
}
