//! The workshop's pages, and what they have in common.

mod drawing_board;
pub(crate) mod editor;
mod fields;
pub(crate) mod library;
mod pack;
pub(crate) mod reading;

use galloper_model::capitalised;
use galloper_readers::ArmyList;
use galloper_workshop::{Kind, Part, Refusal};
use maud::{Markup, html};

use super::frame::frame;
use super::roster::units;
use crate::library::{Kept, Shelf, id_of};
use crate::routes::Fields;
use crate::site::Base;

/// A work's own page. `typed` is the form last sent from it, and `why` is why that was refused.
pub(crate) fn overview(
    base: &Base,
    kept: &Kept,
    shelf: &Shelf,
    typed: &Fields,
    why: Option<&Refusal>,
) -> Result<Markup, Refusal> {
    let work = &kept.work;
    let body = match work.kind() {
        Kind::Scenario => drawing_board::drawing_board(base, kept, &work.scenario()?, shelf, typed, why),
        Kind::Army => html! {
            (faults("Nothing was changed", why))
            p { "To fight with it, open a map in the workshop and give it to a side." }
            (army(&work.army()?))
            div.bar {
                (undo(base, kept))
                a.button href=(base.work(kept.id, "/export?csv")) download { "As a spreadsheet" }
                a.button.main href=(editor::link(base, kept.id, &Part::About)) { "Edit" }
            }
        },
        _ => html! { (faults("Nothing was changed", why)) (pack::pack(base, kept, &work.pack()?, typed)) },
    };
    Ok(workshop_frame(base, work.title(), html! { hgroup { h1 { (work.title()) } } (body) (keeping(base, kept)) }))
}

fn workshop_frame(base: &Base, title: &str, body: Markup) -> Markup {
    frame(base, title, html! { a href=(base.to("workshop")) { "Workshop" } }, body)
}

/// On a sheet: the way to edit the pack or scenario with this name, or a copy if it isn't the player's.
pub(super) fn make_it_mine(base: &Base, kind: &str, name: &str) -> Markup {
    html! {
        button.unprinted hidden data-print { "Print" }
        @match id_of(name) {
            Some(id) => a.button.unprinted href=(base.work(id, "")) { "Edit it" },
            None => form.unprinted method="post" action=(base.to("workshop")) {
                button name="from" value={ (kind) ":" (name) } { "Copy it to my workshop" }
            },
        }
    }
}

/// A form that does something to a work.
fn deed(base: &Base, kept: &Kept, what: &str, inside: Markup) -> Markup {
    html! {
        form.deed method="post" action=(base.work(kept.id, "")) {
            input type="hidden" name="revision" value=(kept.revision);
            input type="hidden" name="do" value=(what);
            (inside)
        }
    }
}

fn undo(base: &Base, kept: &Kept) -> Markup {
    html! { @if kept.work.can_be_undone() { (deed(base, kept, "undo", html! { button { "Undo" } })) } }
}

fn keeping(base: &Base, kept: &Kept) -> Markup {
    html! {
        details {
            summary { "Export, copy or remove it" }
            p { "A game keeps its own copy of everything that it began with, so nothing done here changes one." }
            div.row {
                a.button href=(base.work(kept.id, "/export")) download { "Export as one file" }
                (deed(base, kept, "copy", html! { button { "Make a copy" } }))
            }
            details {
                summary { "Remove it" }
                (deed(base, kept, "remove", html! { button.danger { "Remove it for good" } }))
            }
        }
    }
}

fn faults(lead: &str, why: Option<&Refusal>) -> Markup {
    html! {
        @if let Some(why) = why {
            div.notice role="alert" { strong { (lead) "." } @for sentence in why.sentences() { p { (full_stop(sentence)) } } }
        }
    }
}

fn full_stop(words: &str) -> String {
    capitalised(words) + if words.ends_with(['.', '?']) { "" } else { "." }
}

fn army(army: &ArmyList) -> Markup {
    html! {
        div.play-sheet {
            @for command in &army.commands {
                @let said = [command.commander.clone(), command.rating.map(|it| format!("rating {}", it.get())), command.character.map(|it| it.to_string())];
                section {
                    h2 { (command.name) }
                    p.faint { (capitalised(&said.into_iter().flatten().collect::<Vec<_>>().join(", "))) }
                    (units(&command.units))
                }
            }
        }
    }
}
