//! The commands that play and keep games.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use galloper_game::{Damage, Game, Input, Journal, Prompt, Saved, Setup, Stop, Stored};
use galloper_generals::{Leader, Pack};
use galloper_model::Side;
use galloper_source::unknown;
use galloper_web::{CampaignStore, Listing, Store, StoreError};
use serde_json::json;

use super::output::{Output, columns, write};
use super::{assignment, campaigns, dice, map_games, telling};
use crate::{Database, files, server};

#[derive(Args)]
pub(super) struct NewGame {
    /// What to call it
    game: String,
    #[arg(help = files::scenario_help())]
    #[arg(long)]
    scenario: String,
    /// sectors, ridge, battlegroup, options, thinker (or thinker:novice, :easy, :quick, :deep), a pack file, or none to lead both sides [default: the scenario's own]
    #[arg(long)]
    general: Option<String>,
    /// Your own copy of the couriers pack
    #[arg(long, value_name = "FILE")]
    couriers: Option<String>,
    #[arg(long, value_name = "FILE", help = files::rules_help(), conflicts_with = "map")]
    rules: Option<String>,
    /// The same seed gives the same dice
    #[arg(long)]
    seed: Option<u64>,
    /// Fight it on the map, in the browser, and not at your table
    #[arg(long, conflicts_with_all = ["set", "settings"])]
    map: bool,
    /// On the map, a general to lead your side while you watch
    #[arg(long, value_name = "GENERAL", requires = "map")]
    deputy: Option<String>,
    /// Your side: blue or red
    #[arg(long, default_value = "blue")]
    side: Side,
    /// Change a setting, such as blinds=no or open_book=yes
    #[arg(long, value_name = "SETTING=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// List the settings, and start nothing
    #[arg(long)]
    settings: bool,
}

#[derive(Args, Default)]
pub(super) struct Answers {
    /// Take the usual answer to anything that is asked and not answered
    #[arg(long)]
    defaults: bool,
    /// Answer a question
    #[arg(long, short, value_name = "KEY=VALUE", value_parser = assignment)]
    answer: Vec<(String, String)>,
    /// The real dice that you rolled, in order
    #[arg(long, value_delimiter = ',', value_name = "3,5", value_parser = dice::face)]
    dice: Vec<i64>,
}

pub(super) struct Games {
    pub database: Database,
    pub output: Output,
}

impl Games {
    pub(super) async fn begin(&self, new: &NewGame) -> Result<()> {
        let rules = new.rules.as_deref().map(files::rules).transpose()?;
        let (scenario_text, scenario) = match &rules {
            Some((_, book)) => {
                let text = files::scenario_text(&new.scenario)?;
                book.scenario(&text)
                    .map(|scenario| (text, scenario))
                    .map_err(|it| files::faults_in(&new.scenario, &it))?
            }
            None => files::scenario(&new.scenario).map(|(text, field)| (text, field.scenario().clone()))?,
        };
        let own = files::own_general(&scenario);
        let general =
            new.general.as_deref().or(own).context("this scenario names no general, so choose one with --general")?;
        let couriers = new.couriers.as_ref().map(|it| files::pack(it, [Pack::COURIERS].into_iter())).transpose()?;
        let (couriers, seed) = (couriers.map(|(text, _)| text), new.seed.unwrap_or_else(server::fresh_seed));
        if new.map {
            let game = map_games::setup(
                &scenario_text,
                new.side,
                [new.deputy.as_deref().unwrap_or(Pack::NONE), general],
                couriers.as_deref(),
            )?
            .begin(seed)?;
            return self.keep(&new.game, &game.into()).await;
        }
        let effort = Leader::built_in(general).and(general.split_once(':'));
        let general = effort.map_or(general, |(thinker, _)| thinker);
        let pack = || files::pack(general, Pack::opponents()).map(|(text, _)| text);
        let mut setup = match &rules {
            _ if general.eq_ignore_ascii_case(Pack::NONE) => Setup::umpire_only(&scenario_text)?,
            Some((rules, _)) => Setup::by_rules(&scenario_text, &pack()?, rules)?,
            None => Setup::new(&scenario_text, &pack()?)?,
        };
        if let Some(couriers) = &couriers {
            setup = setup.with_couriers(couriers)?;
        }
        if new.settings {
            let settings = setup.questions(new.side);
            return self.output.print(&json!({ "settings": settings }), || telling::questions(&settings));
        }
        let input = new.set.iter().fold(
            effort.iter().fold(Input::usual(), |input, (_, it)| input.with("effort", it)),
            |input, (name, value)| input.with(name, value),
        );
        self.keep(&new.game, &setup.begin(new.side, &input, seed)?.into()).await
    }

    pub(super) async fn act(&self, name: &str, code: &str, answers: &Answers) -> Result<()> {
        let (id, game) = match self.open(name).await? {
            (id, Stored::Battle(Saved::Table(game))) => (id, game),
            (id, Stored::Battle(Saved::Map(game))) => {
                return self.take(id, game.step(map_games::action(code)?)?, game).await;
            }
            (id, Stored::Campaign(game)) => {
                let step = game.step(campaigns::action(code)?)?;
                let taken = self.database.take_in_campaign(id, Arc::unwrap_or_clone(game), step).await;
                return self.tell(&taken.context("that step was not saved")?, false);
            }
        };
        let mut input = answers.answer.iter().fold(Input::usual(), |input, (key, answer)| input.with(key, answer));
        (input.usual, input.roll_for_me) = (answers.defaults, answers.defaults);
        input.dice.clone_from(&answers.dice);
        let step = match game.step(code, &input) {
            Err(Stop::Asks(prompt)) if prompt.faults.is_empty() => return self.tell_of(&game, Some(&prompt), false),
            step => step?,
        };
        self.take(id, step, game).await
    }

    async fn take<J: Journal>(&self, id: i64, step: J::Step, game: Arc<J>) -> Result<()> {
        self.tell(
            &self.database.take(id, Arc::unwrap_or_clone(game), step).await.context("that step was not saved")?.into(),
            false,
        )
    }

    pub(super) async fn show(&self, name: &str) -> Result<()> {
        self.tell(&self.open(name).await?.1, true)
    }

    pub(super) async fn board(&self, name: &str) -> Result<()> {
        let game = match self.open(name).await?.1 {
            Stored::Battle(Saved::Table(game)) => game,
            Stored::Battle(Saved::Map(_)) => anyhow::bail!(map_games::NOT_HERE),
            Stored::Campaign(_) => anyhow::bail!(campaigns::NOT_HERE),
        };
        let controls = game.view().controls;
        self.output
            .print(&json!({ "revision": game.revision(), "actions": controls.all().collect::<Vec<_>>() }), || {
                telling::board(&controls)
            })
    }

    pub(super) async fn journal(&self, name: &str) -> Result<()> {
        let game = match self.open(name).await?.1 {
            Stored::Battle(Saved::Table(game)) => game,
            Stored::Battle(Saved::Map(game)) => return map_games::tell(&game, true, self.output),
            Stored::Campaign(game) => return campaigns::tell(&game, true, self.output),
        };
        let lines: Vec<_> = game.journal().collect();
        self.output.print(&json!({ "revision": game.revision(), "journal": lines }), || telling::journal(&lines))
    }

    pub(super) async fn list(&self) -> Result<()> {
        let games = self.database.list().await?;
        let json = games.iter().map(|game| {
            json!({ "name": game.name, "revision": game.revision, "title": game.caption.title, "progress": game.caption.progress, "played": game.played })
        });
        self.output.print(&json!({ "games": json.collect::<Vec<_>>() }), || match games.is_empty() {
            true => "There are no saved games.".into(),
            false => columns(
                games
                    .iter()
                    .map(|it| [&it.name, &it.caption.title, &it.caption.progress, &it.played].map(String::clone)),
            ),
        })
    }

    pub(super) async fn export(&self, name: &str) -> Result<()> {
        write(&self.database.export(self.find(name).await?.id).await?)
    }

    pub(super) async fn import(&self, file: &Path, name: &str) -> Result<()> {
        let imported = Stored::import(&files::read(file, Saved::FILE_LIMIT)?);
        let imported = imported.with_context(|| format!("can't import {}", file.display()))?;
        self.database.import(name, &imported).await?;
        self.tell(&imported.stored, false)
    }

    pub(super) async fn rescue(&self, damaged: &str, name: &str) -> Result<()> {
        let records = self.database.records(self.find(damaged).await?.id).await?;
        self.keep(name, &Stored::salvage(&records).context("not even its first step can be read")?).await
    }

    async fn keep(&self, name: &str, game: &Stored) -> Result<()> {
        self.database.keep_any(name, game).await?;
        self.tell(game, false)
    }

    async fn find(&self, name: &str) -> Result<Listing> {
        let games = self.database.list().await?;
        let found = games.iter().find(|game| game.name == name).cloned();
        found.ok_or_else(|| anyhow!(unknown("game", name, games.iter().map(|game| game.name.as_str()))))
    }

    async fn open(&self, name: &str) -> Result<(i64, Stored)> {
        let listing = self.find(name).await?;
        match self.database.open_any(&listing).await {
            Err(error @ StoreError::Damaged(Damage::Broken(_))) => {
                Err(anyhow!("{error}. `galloper rescue` goes back to its last good step"))
            }
            game => Ok((listing.id, game?)),
        }
    }

    /// Prints what the player is now told and, `in_full`, where things stand.
    fn tell(&self, game: &Stored, in_full: bool) -> Result<()> {
        match game {
            Stored::Battle(Saved::Table(game)) => self.tell_of(game, None, in_full),
            Stored::Battle(Saved::Map(game)) => map_games::tell(game, false, self.output),
            Stored::Campaign(game) => campaigns::tell(game, false, self.output),
        }
    }

    fn tell_of(&self, game: &Game, asked: Option<&Prompt>, in_full: bool) -> Result<()> {
        let (view, debrief) = (game.view(), game.debrief());
        let step = telling::Step::of(&view, asked);
        let json = json!({ "revision": view.revision, "step": step, "undone": view.undone, "troops": view.troops, "sheets": view.sheets, "debrief": debrief });
        self.output.print(&json, || match &debrief {
            Some(debrief) => telling::debrief(&view, debrief),
            None if in_full => telling::standing(&view) + &step.in_words(&view),
            None => step.in_words(&view),
        })
    }
}
