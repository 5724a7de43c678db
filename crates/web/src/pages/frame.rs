//! What surrounds every page.

use galloper_game::{Button, Prompt, Stage, View};
use galloper_model::{Piece, capitalised};
use maud::{DOCTYPE, Markup, html};

use crate::map::{self, Overlay, Taps};
use crate::site::Base;

/// The id of the form that every button of a game's page submits.
const TAPS: &str = "taps";

/// Which game a page is of.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub base: &'a Base,
    pub id: i64,
}

impl At<'_> {
    pub(crate) fn to(self, page: &str) -> String {
        self.base.game(self.id, page)
    }
}

pub(super) fn frame(base: &Base, title: &str, links: Markup, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Galloper" }
                link rel="icon" href=(base.to("assets/icon.svg"));
                link rel="stylesheet" href=(base.to("assets/galloper.css"));
                script type="module" src=(base.to("assets/galloper.js")) {}
            }
            body {
                header.masthead {
                    a.brand href=(base.to("")) { img src=(base.to("assets/icon.svg")) alt=""; "Galloper" }
                    nav { (links) }
                }
                main { (body) }
            }
        }
    }
}

/// A page of one game, with the form that its buttons submit.
pub(super) fn game_frame(at: At<'_>, view: &View<'_>, heading: &str, body: Markup) -> Markup {
    let links = html! {
        a href=(at.to("")) { @if view.stage == Stage::Over { "Debrief" } @else { "Play" } }
        @if view.stage == Stage::Battle { a href=(at.to("/standing")) { "Position" } }
        a href=(at.to("/journal")) { "Journal" }
    };
    let body = html! {
        form id=(TAPS) method="post" action=(at.to("")) { input type="hidden" name="revision" value=(view.revision); }
        hgroup {
            h1 { (heading) }
            p { (view.scenario.title) ", " (view.opposition) }
        }
        (body)
    };
    frame(at.base, &format!("{heading} · {}", view.scenario.title), links, body)
}

pub(super) fn tap(button: &Button) -> Markup {
    html! {
        button form=(TAPS) name="code" value=(button.code) aria-pressed=[button.pressed.map(|it| it.to_string())] title=(button.meaning) {
            (button.label)
        }
    }
}

pub(super) fn tap_as(class: &str, code: &str, label: &str) -> Markup {
    html! { button class=(class) form=(TAPS) name="code" value=(code) { (label) } }
}

/// The map as the player now knows it. If a form has questions that are answered on it, its markers can be tapped or dragged.
pub(super) fn situation_map(view: &View<'_>, asked_by: Option<(&str, &Prompt)>) -> Markup {
    let field = asked_by.and_then(|(form, prompt)| Some((form, super::form::field(prompt.on_the_map.as_ref()?))));
    let taps = field.as_ref().map(|(form, field)| Taps { form, field });
    let movable = asked_by.map_or(&[][..], |(_, prompt)| &prompt.markers);
    let fixed = view.markers.iter().filter(|it| movable.is_empty() || !matches!(it.piece, Piece::Troops { .. }));
    let markers: Vec<_> = fixed.chain(movable).cloned().collect();
    let overlay = Overlay { markers: &markers, holders: view.holders, sectors: true, taps, ..Overlay::default() };
    html! {
        figure.chart {
            (map::draw(view.scenario, view.side, &overlay))
            figcaption {
                "Seen from your chair. Stars are objectives. "
                @if !movable.is_empty() {}
                @else if view.turn == 0 { "Your own commands are where the scenario suggests." }
                @else if view.pack.is_some() { "His positions are only reckoned: trust your table." }
            }
        }
    }
}

pub(super) fn notice(words: Option<&str>) -> Markup {
    html! { @if let Some(words) = words { p.notice role="alert" { (words) } } }
}

pub(crate) fn trouble(base: &Base, words: &str) -> Markup {
    let body = html! {
        section.narrow {
            h1 { "That didn't work" }
            (notice(Some(words)))
            p { a.button.main href=(base.to("")) { "Back to your games" } }
        }
    };
    frame(base, "That didn't work", html! {}, body)
}

pub(super) fn sentence(words: &str) -> Markup {
    html! { (capitalised(words)) }
}
