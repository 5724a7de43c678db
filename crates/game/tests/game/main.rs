//! Whole games, played through the same buttons that a page has.

mod battles;
mod blinds;
mod campaigner;
mod campaigns;
mod couriers;
mod dispatches;
mod figures;
mod library;
mod map;
mod missions;
mod overruling;
mod own_table;
mod periods;
mod plans;
mod random_player;
mod saving;
mod sense;
mod slips;
mod strength;
mod thinker;
mod transcripts;
mod undo;
mod units;

use galloper_game::{Dispatch, Game, Input, Saved, Setup};
use galloper_generals::Pack;
use galloper_model::{Scenario, Side};

fn begin(scenario: &str, general: &str, side: Side, settings: &[(&str, &str)], seed: u64) -> Game {
    let setup = Setup::new(Scenario::shipped(scenario).unwrap(), Pack::shipped(general).unwrap()).unwrap();
    let input = settings.iter().fold(Input::usual(), |input, (name, value)| input.with(name, value));
    setup.begin(side, &input, seed).unwrap()
}

/// A game at the start of turn 1, with the general's opening dice as given. The book is open, so that they can be.
fn opened_with(scenario: &str, general: &str, side: Side, settings: &[(&str, &str)], dice: &[i64]) -> Game {
    let mut game = begin(scenario, general, side, &[settings, &[("open_book", "yes")]].concat(), 1);
    game.tap("next");
    game.throw("next", dice);
    game.tap("next");
    game
}

/// With few tries at any effort, as this hunts faults and not good orders.
fn hasty_thinker() -> String {
    let pack = Pack::shipped("thinker").unwrap().lines();
    let hasty = |line: &str| {
        line.split_once("_tries = ").map(|(effort, _)| format!("{effort}_tries = {{ type = 'number', default = 12 }}"))
    };
    pack.map(|line| hasty(line).unwrap_or(line.into())).collect::<Vec<_>>().join("\n")
}

/// A text with the first of one thing in it changed for another. It must have been there.
fn altered(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no {from} to change");
    text.replacen(from, to, 1)
}

fn imported(file: &str) -> Game {
    let Saved::Table(game) = Saved::import(file.as_bytes()).unwrap() else { panic!("it is a map game") };
    Game::clone(&game)
}

trait Play {
    fn answer(&mut self, code: &str, input: &Input) -> Vec<Dispatch>;

    fn tap(&mut self, code: &str) -> Vec<Dispatch> {
        self.answer(code, &Input::usual())
    }

    fn throw(&mut self, code: &str, dice: &[i64]) -> Vec<Dispatch> {
        let mut input = Input::usual();
        input.dice = dice.into();
        self.answer(code, &input)
    }
}

impl Play for Game {
    fn answer(&mut self, code: &str, input: &Input) -> Vec<Dispatch> {
        self.take(self.step(code, input).unwrap());
        self.journal().next_back().map(|line| line.told.to_vec()).unwrap_or_default()
    }
}

/// Each dispatch's mark and first words.
fn gist(told: &[Dispatch]) -> Vec<String> {
    told.iter()
        .map(|told| format!("{}: {}", if told.mark.is_empty() { &told.title } else { &told.mark }, told.text))
        .collect()
}

fn detail<'a>(told: &'a Dispatch, label: &str) -> Option<&'a str> {
    told.details.iter().find(|detail| detail.label == label).map(|detail| detail.text.as_str())
}
