//! A scenario as a map and a roster, to read or to print.

use galloper_model::{Arm, Command, ListedOption, Marker, Piece, Scenario, Side, State, Tabletop, Unit};
use maud::{Markup, html};

use super::dispatch::mark;
use super::frame::{frame, sentence};
use super::workshop::make_it_mine;
use crate::map::{self, Overlay};
use crate::site::Base;

pub(crate) fn scenario_sheet(base: &Base, name: &str, scenario: &Scenario) -> Markup {
    let body = html! {
        hgroup { h1 { (scenario.title) } p { (scenario.briefing) } }
        div.row { (make_it_mine(base, "scenario", name)) }
        figure.chart.to-print { (deployed(scenario)) figcaption { (terms(scenario)) } }
        p {
            strong { "Objectives. " }
            @for (place, objective) in scenario.prizes() {
                (sentence(&scenario.place(place).name)) " (" (objective.worth)
                @if let Some(side) = objective.held_by { ", held by " (scenario.army(side).name) } "). "
            }
        }
        div.play-sheet {
            @for side in Side::BOTH {
                @let army = scenario.army(side);
                div {
                    h2.(side) { (sentence(&army.name)) }
                    p { "In " (side) ", on the " (army.stance) ". " (army.briefing) }
                    @for (nth, command) in army.commands.iter().enumerate() {
                        section {
                            h3 { (mark(&sign(side, nth))) (sentence(&command.name)) }
                            p.faint { "Rating " (command.commander.rating.get()) ", " (command.commander.character) @if command.reserve { ", in reserve" } "." }
                            (units(&command.units))
                            @if !command.options.is_empty() { ul { @for each in &command.options { li { (option(scenario, side, each)) } } } }
                        }
                    }
                    @if !army.pool.is_empty() { section { h3 { "Spare units" } (units(&army.pool)) } }
                }
            }
        }
    };
    frame(base, &scenario.title, html! {}, body)
}

/// "A table 6 by 4 feet…".
pub(super) fn terms(scenario: &Scenario) -> String {
    let table = Tabletop::of(scenario);
    let foot_move = table.length(scenario, scenario.foot_move);
    format!(
        "A table {table}, with a foot move of {foot_move} {}. Night falls after turn {}.",
        table.measure, scenario.turns
    )
}

/// The map, with each command where it starts.
pub(super) fn deployed(scenario: &Scenario) -> Markup {
    let marker = |side, (nth, command): (usize, &Command)| {
        let count = |arm: &Arm| command.units.iter().filter(|unit| unit.arm == *arm).count();
        let arm = Arm::ALL.into_iter().rev().max_by_key(count).unwrap_or(Arm::Infantry);
        Marker {
            side,
            piece: Piece::Troops { letter: sign(side, nth), arm, state: State::Fresh },
            at: command.at,
            heading: None,
        }
    };
    let of = |side| scenario.army(side).commands.iter().enumerate().map(move |command| marker(side, command));
    let markers: Vec<_> = Side::BOTH.into_iter().flat_map(of).collect();
    map::draw(scenario, Side::Blue, &Overlay { markers: &markers, ..Overlay::default() })
}

/// What a command is marked with here: "B1".
pub(super) fn sign(side: Side, nth: usize) -> String {
    format!("{}{}", if side == Side::Blue { 'B' } else { 'R' }, nth + 1)
}

pub(super) fn units(units: &[Unit]) -> Markup {
    html! {
        table.roster {
            tr.faint { th scope="col" { "Unit" } th scope="col" { "Arm" } th scope="col" { "Strength" } }
            @for unit in units {
                tr {
                    th { (unit.name) }
                    td { (unit.arm) @if unit.quality > 0 { ", veteran" } @else if unit.quality < 0 { ", raw" } }
                    td { (unit.strength) }
                }
            }
        }
    }
}

fn option(scenario: &Scenario, side: Side, option: &ListedOption) -> Markup {
    let place = |id: &String| scenario.place_called(id).map(|place| scenario.place(place).name.as_str());
    let command = |id: &String| scenario.army(side).commands.iter().find(|it| it.id == *id).map(|it| it.name.as_str());
    let targets: Vec<_> = option.to.iter().filter_map(|id| place(id).or(command(id))).collect();
    html! {
        (sentence(&option.verb.to_string())) @if !targets.is_empty() { ": " (targets.join(" and ")) } "."
        @for condition in option.when.iter().filter_map(|name| scenario.conditions.get(name)) { " " em { "Once “" (condition.text) "”." } }
    }
}
