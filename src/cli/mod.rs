//! The command line. Its forms are fixed, because scripts outside the project use them.

mod army;
mod campaigns;
mod check;
mod dice;
mod fight;
mod games;
mod generate;
mod map_games;
mod moves;
mod output;
mod telling;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use directories::ProjectDirs;
use galloper_readers::{Misread, text_of};
use galloper_source::FILE_LIMIT;

use crate::{Database, files, server};
use games::{Answers, Games, NewGame};
use output::Output;

/// The opposing general and umpire for people who play wargames alone.
///
/// With no command, it serves the app and opens it in your browser.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Keep games in this folder, and not in your own data folder
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print JSON, for a program to read
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the app on this machine or, with --lan, to a tablet too
    Serve(server::Serving),
    /// Give the exact odds of a dice formula, a general's table or a table of your own
    Odds(dice::Subject),
    /// Roll a dice formula, a general's table or a table of your own, and show the working
    Roll(dice::Throw),
    /// Read an army list, and show how it was understood
    Army(army::Listing),
    /// Check a pack, scenario, campaign, period or ruleset file
    Check { file: PathBuf },
    /// Print a shipped pack, scenario, campaign, period or style of rules, random:N or the field's numbers, to copy and edit
    Source { name: String },
    /// Print the JSON Schema of a kind of file
    Schema { kind: check::Kind },
    /// Make a battle from the library of situations, and print its scenario file
    Generate(generate::Generating),
    /// Have two generals fight a battle
    Battle(fight::OneBattle),
    /// Have them fight it many times, and give the win rates
    Trial(fight::ManyBattles),
    /// List the campaigns, or have two generals fight one many times
    #[command(subcommand)]
    Campaign(campaigns::Asked),
    /// Give one side's turn, unit by unit, by your own combat rules
    Moves(moves::Asked),
    /// Start a table game or, with --map, a map game
    New(NewGame),
    /// Go on to whatever the general does next
    Next {
        game: String,
        #[command(flatten)]
        answers: Answers,
    },
    /// Report, ask, overrule or write a note, by one of the actions that `board` lists
    Do {
        game: String,
        action: String,
        #[command(flatten)]
        answers: Answers,
    },
    /// List all that you can do now
    Board { game: String },
    /// Take back the last step
    Undo { game: String },
    /// Show the last step again, and where things stand
    Show { game: String },
    /// Print every step so far
    Journal { game: String },
    /// End a game for good, and print its debrief
    End { game: String },
    /// List the saved games
    Games,
    /// Write a backup of a game to standard output. It holds all the secrets
    Export { game: String },
    /// Open a backup as a new game
    Import {
        file: PathBuf,
        /// What to call it
        #[arg(long = "as", value_name = "GAME")]
        name: String,
    },
    /// Make a new game of a damaged one, as far as its last good step
    Rescue {
        game: String,
        /// What to call it
        #[arg(long = "as", value_name = "GAME")]
        name: String,
    },
    /// Print the script that completes Galloper's commands in a shell
    Completions { shell: Shell },
}

/// Does what the process's arguments say.
pub fn run() -> Result<()> {
    let Arguments { command, data, json } = Arguments::parse();
    let output = Output { json };
    let database = || {
        let usual = || ProjectDirs::from("", "", "Galloper").map(|folders| folders.data_dir().to_owned());
        Database::new(&data.clone().or_else(usual).context("you have no data folder, so name one with --data")?)
    };
    let games = || database().map(|database| Games { database, output });
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        match command.unwrap_or(Command::Serve(server::Serving::default())) {
            Command::Serve(serving) => server::serve(database()?, serving).await,
            Command::Odds(subject) => dice::odds(&subject, output),
            Command::Roll(throw) => dice::roll(&throw, output),
            Command::Army(listing) => army::army(&listing, output),
            Command::Check { file } => check::check(&file, output),
            Command::Source { name } => check::source(&name),
            Command::Schema { kind } => check::schema(kind),
            Command::Generate(asked) => generate::generate(&asked, output),
            Command::Battle(battle) => fight::battle(&battle, output),
            Command::Trial(trial) => fight::trial(&trial, output),
            Command::Campaign(asked) => campaigns::answer(&asked, output),
            Command::Moves(asked) => moves::moves(&asked, output),
            Command::New(new) => games()?.begin(&new).await,
            Command::Next { game, answers } => games()?.act(&game, "next", &answers).await,
            Command::Do { game, action, answers } => games()?.act(&game, &action, &answers).await,
            Command::Undo { game } => games()?.act(&game, galloper_game::Game::UNDO, &Answers::default()).await,
            Command::End { game } => games()?.act(&game, "end", &Answers::default()).await,
            Command::Board { game } => games()?.board(&game).await,
            Command::Show { game } => games()?.show(&game).await,
            Command::Journal { game } => games()?.journal(&game).await,
            Command::Games => games()?.list().await,
            Command::Export { game } => games()?.export(&game).await,
            Command::Import { file, name } => games()?.import(&file, &name).await,
            Command::Rescue { game, name } => games()?.rescue(&game, &name).await,
            Command::Completions { shell } => completions(shell),
        }
    })
}

fn completions(shell: Shell) -> Result<()> {
    // It is made whole first, as the generator panics if its reader goes away.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "galloper", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// What `read` makes of a player's text file, or of a sheet of their workbook.
fn understood<T>(file: &Path, sheet: Option<&str>, read: impl FnOnce(&str) -> Result<T, Misread>) -> Result<T> {
    let text = text_of(&files::read(file, FILE_LIMIT)?, sheet);
    text.and_then(|text| read(&text)).map_err(|misread| anyhow!("{}: {misread}", file.display()))
}

/// Reads `NAME=VALUE`.
fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}
