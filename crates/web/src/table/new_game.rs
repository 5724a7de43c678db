//! Choosing a general, a side and the settings. Every one of them has a usable default.

use galloper_game::Setup;
use galloper_generals::{Pack, Question};
use galloper_model::{Side, Stance};
use galloper_workshop::Kind;
use maud::{Markup, html};

use super::questions::questions;
use crate::drawing::{self, Overlay};
use crate::shell::form::{Fields, field};
use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::parts::notice;
use crate::shell::words::sentence;
use crate::storage::library::{ADD, Shelf, examples, shipped_pack, styles};

/// What stands for the player's own table, among the names of scenarios.
pub(super) const OWN: &str = "own";

pub(super) struct NewGame<'a> {
    pub name: &'a str,
    pub setup: Setup,
    pub general: String,
    /// The name of a ruleset, or none for the period's own numbers.
    pub rules: String,
    pub side: Side,
    pub fields: &'a Fields,
    pub shelf: Shelf,
}

impl NewGame<'_> {
    /// The fields that describe this choice, with one of them changed.
    fn with(&self, name: &str, value: &str) -> Fields {
        let mut fields: Fields = self.fields.clone().into_iter().filter(|(name, _)| !name.starts_with("a.")).collect();
        fields.insert(name.into(), value.into());
        fields
    }

    fn link(&self, path: &str, name: &str, value: &str) -> String {
        format!(
            "{path}?{}",
            form_urlencoded::Serializer::new(String::new()).extend_pairs(self.with(name, value)).finish()
        )
    }
}

pub(super) fn new_game(base: &Base, new: &NewGame<'_>, settings: &[Question], faults: &[String]) -> Markup {
    let scenario = new.setup.scenario();
    let here = base.to(format_args!("new/{}", new.name));
    let (by_unit, settings): (Vec<_>, Vec<_>) =
        settings.iter().cloned().partition(|it| it.heading == Setup::UNIT_BY_UNIT);
    let (how_hard, settings): (Vec<_>, Vec<_>) = settings.into_iter().partition(|it| it.key == "effort");
    let body = html! {
        hgroup { h1 { (scenario.title) } p { (scenario.briefing) } }
        @for fault in faults { (notice(Some(fault))) }
        form method="post" action=(here) data-unsent="settings" {
            @for (name, value) in new.with("general", &new.general) { input type="hidden" name=(name) value=(value); }
            div.spread {
                div {
                    figure.chart { (drawing::draw(scenario, new.side, &Overlay { sectors: true, ..Overlay::default() })) }
                    @if new.name == OWN {
                        p { a.button href=(new.link(&base.to("own"), "general", &new.general)) { "Change the table" } }
                    } @else {
                        div.row {
                            a.button href=(base.to(format_args!("trial/{}", new.name))) { "Is it fair? Run a trial" }
                            a.button href=(base.to(format_args!("scenarios/{}", new.name))) { "Map and roster" }
                        }
                        @if scenario.campaign.is_none() { (sides(new, &here)) }
                    }
                }
                div {
                    h2 { "The opposing general" }
                    div.options {
                        @for (name, pack) in Pack::opponents().filter_map(|name| Some((name, shipped_pack(name)?))) {
                            a.option href=(new.link(&here, "general", name)) aria-current=[(name == new.general).then_some("true")] {
                                strong { (pack.title) @if scenario.general.as_deref() == Some(name) { span.faint { " · written for this battle" } } }
                                (pack.suits)
                            }
                        }
                        @for (name, title) in new.shelf.choices(Kind::General) {
                            a.option href=(new.link(&here, "general", &name)) aria-current=[(name == new.general).then_some("true")] { strong { (title) } "From your workshop." }
                        }
                        a.option href=(new.link(&here, "general", Pack::NONE)) aria-current=[(new.general == Pack::NONE).then_some("true")] {
                            strong { "Nobody" }
                            "Both sides are yours. Galloper draws the chits and carries the orders."
                        }
                    }
                }
            }
            (questions(&how_hard, how_hard.first().map_or("", |it| &it.heading)))
            @if new.general != Pack::NONE { (rules(base, new, &here)) (questions(&by_unit, Setup::UNIT_BY_UNIT)) }
            (from_the_workshop(new, &here))
            details open[!faults.is_empty()] {
                summary { "Settings: the general, couriers, commanders, blinds, real dice and more" }
                (questions(&settings, ""))
            }
            div.bar { button.main { "Start the battle" } }
        }
    };
    frame(base, &scenario.title, html! {}, body)
}

fn sides(new: &NewGame<'_>, here: &str) -> Markup {
    let scenario = new.setup.scenario();
    html! {
        h2 { "Your side" }
        div.options.sides {
            @for side in Side::BOTH {
                a.option href=(new.link(here, "side", &side.to_string())) aria-current=[(side == new.side).then_some("true")] {
                    strong { (sentence(&scenario.army(side).name)) }
                    @if scenario.army(side).stance == Stance::Offensive { "You attack." } @else { "You defend." }
                }
            }
        }
    }
}

/// The combat rules that he plays by. Each is a link, as it brings its own foot move and measure.
fn rules(base: &Base, new: &NewGame<'_>, here: &str) -> Markup {
    let choice = |name: &str, title: &str| {
        html! { a.option href={ (new.link(here, "rules", name)) "#rules" } aria-current=[(name == new.rules).then_some("true")] { (title) } }
    };
    html! {
        h2 #rules { "The combat rules that he plays by" }
        div.row {
            @for (name, title) in new.shelf.choices(Kind::Ruleset) { (choice(&name, &title)) }
            (choice("", "The period's own numbers"))
            a.button href=(base.to("workshop#rules")) { "Tell him your rules" }
        }
        details open[styles().iter().any(|(name, _)| *name == new.rules)] {
            summary { "Or one of Galloper's styles" }
            div.row { @for (name, book) in styles() { (choice(name, &book.rules().title)) } }
        }
    }
}

/// Tables to add to the general, and other numbers for the couriers. Each is a link, as it may bring settings of its own.
fn from_the_workshop(new: &NewGame<'_>, here: &str) -> Markup {
    let toggle = |key: &str, value: &str, title: &str| {
        let is_on = field(new.fields, key) == value;
        html! {
            a.option.ticking href={ (new.link(here, key, if is_on { "" } else { value })) "#added" } aria-current=[is_on.then_some("true")] { (title) }
        }
    };
    let tables = new.shelf.choices(Kind::Tables);
    let couriers = new.shelf.choices(Kind::Couriers);
    let is_in_use = new.fields.keys().any(|name| name.starts_with(ADD));
    html! {
        @if new.general != Pack::NONE {
            details #added open[is_in_use || !tables.is_empty()] {
                summary { "Add tables to the general" }
                div.row {
                    @for (name, title) in tables { (toggle(&format!("{ADD}{name}"), "on", &title)) }
                    @for (name, pack) in examples() { (toggle(&format!("{ADD}{name}"), "on", &pack.title)) }
                }
            }
        }
        @if !couriers.is_empty() { p { "Your own numbers for the couriers:" } div.row { @for (name, title) in couriers { (toggle("couriers", &name, &title)) } } }
    }
}
