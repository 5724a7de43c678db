//! What the workshop's pages have in common.

use std::hash::{DefaultHasher, Hash, Hasher};

use galloper_model::Side;
use galloper_workshop::{Kind, Refusal};
use maud::{Markup, html};

use crate::shell::form::{Fields, field};
use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::words::{ended, sentence};
use crate::storage::campaigns::campaign_of;
use crate::storage::library::{Kept, Shelf, id_of};

pub(super) fn workshop_frame(base: &Base, title: &str, body: Markup) -> Markup {
    frame(base, title, html! { a href=(base.to("workshop")) { "Workshop" } }, body)
}

/// On a sheet: the way to edit the pack or scenario with this name, or a copy if it isn't the player's.
pub(super) fn make_it_mine(base: &Base, kind: &str, name: &str) -> Markup {
    html! {
        button.unprinted hidden data-print { "Print" }
        @match id_of(name) {
            Some(id) => a.button.unprinted href=(base.work(id, "")) { "Edit it" },
            None if campaign_of(name).is_some() => {},
            None => form.unprinted method="post" action=(base.to("workshop")) {
                button name="from" value={ (kind) ":" (name) } { "Copy it to my workshop" }
            },
        }
    }
}

/// A form that does something to a work.
pub(super) fn change_form(base: &Base, kept: &Kept, what: &str, inside: Markup) -> Markup {
    html! {
        form.deed method="post" action=(base.work(kept.id, "")) {
            input type="hidden" name="revision" value=(kept.revision);
            input type="hidden" name="do" value=(what);
            (inside)
        }
    }
}

/// The way to give a scenario or a campaign one of the player's own periods, if they have any.
pub(super) fn my_periods(base: &Base, kept: &Kept, shelf: &Shelf) -> Markup {
    let choice = html! {
        select name="period" aria-label="A period of mine" {
            @for (name, title) in shelf.choices(Kind::Period) { option value=(name) { (title) } }
        }
        button { "Fight it in this period" }
    };
    html! { @if shelf.of(Kind::Period).next().is_some() { div.row { (change_form(base, kept, "period", choice)) } } }
}

/// The way to give a side one of their own armies.
pub(super) fn my_armies(base: &Base, kept: &Kept, side: Side, shelf: &Shelf) -> Markup {
    let choice = html! {
        input type="hidden" name="side" value=(side);
        select name="army" aria-label={ "An army for " (side) } {
            @for it in shelf.of(Kind::Army) { option value=(it.id) { (it.title) } }
        }
        button { "Use it for " (side) }
    };
    match shelf.of(Kind::Army).next() {
        Some(_) => change_form(base, kept, "enlist", choice),
        None => html! { a.button href=(base.to("workshop/army")) { "Import one of mine" } },
    }
}

pub(super) fn undo(base: &Base, kept: &Kept) -> Markup {
    html! { @if kept.work.can_be_undone() { (change_form(base, kept, "undo", html! { button { "Undo" } })) } }
}

pub(super) fn faults(lead: &str, why: Option<&Refusal>) -> Markup {
    html! {
        @if let Some(why) = why {
            div.notice role="alert" { strong { (lead) "." } @for words in why.sentences() { p { (sentence(&ended(words, '.'))) } } }
        }
    }
}

/// What saving would take away. It goes inside a form, which then shows that the player has seen it.
pub(super) fn warning(lead: &str, sentences: &[String]) -> Markup {
    html! {
        @if !sentences.is_empty() {
            div.notice role="alert" { strong { (lead) "." } @for words in sentences { p { (sentence(&ended(words, '.'))) } } }
            input type="hidden" name="warned" value=(digest(sentences));
        }
    }
}

/// Whether a form was sent with this [`warning`] showing, or there is nothing to warn of.
pub(super) fn is_heeded(typed: &Fields, sentences: &[String]) -> bool {
    sentences.is_empty() || field(typed, "warned") == digest(sentences)
}

pub(super) fn digest(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish().to_string()
}
