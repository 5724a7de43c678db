//! Home: carry on a game, or start one.

use axum::extract::State;
use galloper_generals::Pack;
use galloper_scenarios::{Collection, Entry};
use galloper_workshop::Kind;
use maud::{Markup, html};

use crate::shell::frame::frame;
use crate::shell::links::Base;
use crate::shell::reply::{Reply, page};
use crate::storage::library::{GENERATED, Shelf, shipped_pack};
use crate::storage::site::Shared;
use crate::storage::store::{Listing, Store};
use crate::{drawing, tonight};

/// So many games are listed, and the older ones are folded away.
const RECENT: usize = 3;

pub(super) async fn show<S: Store>(State(site): Shared<S>) -> Reply {
    page(home(
        &site.base,
        &site.store.list().await?,
        &site.shelf().await?,
        &site.collection().await.unwrap_or_default(),
    ))
}

fn home(base: &Base, games: &[Listing], shelf: &Shelf, collection: &Collection) -> Markup {
    let (recent, older) = games.split_at(games.len().min(RECENT));
    let scenarios = galloper_scenarios::shipped();
    let body = html! {
        hgroup {
            h1 { "An opponent for your table" }
            p { "You move the miniatures and fight by your own rules. Galloper makes the enemy's plan, keeps it from you, and says what his troops do." }
        }
        @if games.is_empty() {
            section.panel.narrow {
                h2 { "New here?" }
                p { "Learn it in five minutes, with no miniatures." }
                form method="post" action=(base.to("guided")) { button.main { "Play a guided battle" } }
            }
        } @else {
            section {
                h2 { "Carry on" }
                (saved(base, recent))
                @if !older.is_empty() { details { summary { "Older games" } (saved(base, older)) } }
            }
        }
        section.panel #tonight {
            h2 { "Tonight's battle" }
            p { "A new situation every time, for your table or the map." }
            (tonight::form(base, collection, shelf, !games.is_empty()))
        }
        section {
            h2 { "A campaign" }
            p { "Battles that matter: a chain of them, or secret marches on a map. Galloper keeps the books." }
            a.button href=(base.to("campaigns")) { "Start a campaign" }
        }
        section {
            h2 { "No table tonight? Fight on the map" }
            p { "Write your orders, then watch the battle." }
            div.row {
                @for Entry { name, scenario, .. } in scenarios { a.button href=(base.to(format_args!("map/{name}"))) { (scenario.title) } }
                a.button href=(base.to(format_args!("map/{GENERATED}"))) { "A new field" }
                @for (name, title) in shelf.choices(Kind::Scenario) { a.button href=(base.to(format_args!("map/{name}"))) { (title) } }
            }
        }
        section #battles {
            h2 { "Start a battle at your table" }
            form.row method="post" action=(base.to("guided")) {
                @for (name, title) in shelf.choices(Kind::Scenario) { a.button href=(base.to(format_args!("new/{name}"))) { (title) } }
                @if !games.is_empty() { button { "The guided battle" } }
            }
            ul.cards {
                @for Entry { name, scenario, .. } in scenarios {
                    li { a.card href=(base.to(format_args!("new/{name}"))) { (drawing::thumbnail(scenario)) h3 { (scenario.title) } p { (scenario.summary) } } }
                }
                li {
                    a.card href=(base.to("own")) {
                        span.blank-table aria-hidden="true" { @for _ in 0..6 { span {} } }
                        h3 { "My own table" }
                        p { "Tap in the ground that you have laid out and the armies that you own." }
                    }
                }
                li {
                    a.card href=(base.to("workshop/book")) {
                        span.blank-table.of-nine aria-hidden="true" { @for _ in 0..9 { span {} } }
                        h3 { "A scenario from a book" }
                        p { "Tap its ground onto nine squares, count out the armies, and pick the missions." }
                    }
                }
            }
        }
        section {
            h2 { "The generals" }
            dl.generals {
                @for (name, pack) in Pack::shipped_names().filter_map(|name| Some((name, shipped_pack(name)?))) {
                    div { dt { a href=(base.to(format_args!("generals/{name}"))) { (pack.title) } } dd { (pack.suits) } }
                }
            }
        }
        section {
            h2 { "Keep it safe" }
            p { "One file holds every game, with all its secrets, and all that is in your workshop. It opens in any Galloper." }
            div.row { a.button href=(base.to("backup")) download { "Back up everything" } }
            details {
                summary { "Open a backup, of one game or of everything" }
                form.row method="post" action=(base.to("import")) enctype="multipart/form-data" {
                    input type="file" name="file" aria-label="A backup" accept=".json,.zip,application/json,application/zip" required;
                    button { "Open it" }
                }
            }
        }
    };
    frame(base, "Home", html! { a href=(base.to("workshop")) { "Workshop" } }, body)
}

fn saved(base: &Base, games: &[Listing]) -> Markup {
    html! {
        ul.saved {
            @for game in games {
                li {
                    a.card href=(base.game(game.id, "/standing")) {
                        h3 { (game.caption.title) }
                        p { (game.caption.progress) }
                        p.faint { "“" (game.name) "”, last played " time { (game.played) } }
                    }
                    a.button href=(base.game(game.id, "/remove")) aria-label={ "Back up or remove " (game.name) } { "More" }
                }
            }
        }
    }
}
