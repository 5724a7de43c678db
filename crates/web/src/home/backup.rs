//! Backups of one game or of everything, and rescuing or removing a game.

use axum::extract::{Path, State};
use galloper_game::{Damage, Stored};
use maud::{Markup, html};

use crate::shell::frame::frame;
use crate::shell::links::{Base, GameLinks};
use crate::shell::parts::notice;
use crate::shell::reply::{Reply, download, page, redirect};
use crate::shell::trouble::Trouble;
use crate::shell::upload::Upload;
use crate::storage::archive;
use crate::storage::backup::{Backup, Restored};
use crate::storage::campaign_store::CampaignStore;
use crate::storage::site::{Shared, Site};
use crate::storage::store::{Listing, Store, free_name};

const PAST_RESCUE: &str = "Not even its first step can be read. Your other games are not affected.";

pub(super) async fn export<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let name = site.find(id).await?.name;
    let file = site.store.export(id).await?;
    download(&name, ("galloper.json", "application/json"), file)
}

pub(super) async fn everything<S: Store>(State(site): Shared<S>) -> Reply {
    let Backup { file, damaged } = site.back_up().await?;
    let name = if damaged.is_empty() {
        "galloper-backup".into()
    } else {
        format!("galloper-backup-damaged-{}", damaged.join("-"))
    };
    download(&name, ("zip", "application/zip"), file)
}

pub(crate) async fn open_backup<S: Store>(site: &Site<S>, upload: Upload) -> Reply {
    let refuse = |damage: Damage| Trouble::refused(format!("That file can't be opened: {damage}."));
    let (stem, file) = upload.file.ok_or_else(|| refuse(Damage::NotAGame))?;
    if archive::is_one(&file) {
        return page(restored(&site.base, &site.restore(&file).await?));
    }
    let name = free_name(&site.store.list().await?, if stem.is_empty() { "imported" } else { &stem });
    let id = site.store.import(&name, &Stored::import(&file).map_err(refuse)?).await?;
    redirect(&site.base.game(id, "/standing"))
}

pub(super) async fn confirm_removal<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let (at, game) = (GameLinks { base: &site.base, id }, site.find(id).await?);
    let records = site.store.records(id).await.unwrap_or_default();
    let offer = match game.open(&records) {
        Ok(Stored::Campaign(_)) => html! { p { a.button href=(at.to("/report")) { "Read its chronicle" } } },
        Ok(_) | Err(Damage::Newer(_)) => html! { p { a.button href=(at.to("/report")) { "Write a battle report" } } },
        Err(_) => way_back(at, &game, Stored::salvage(&records)),
    };
    page(removal(at, &game, offer))
}

/// Makes a new game of a damaged one's good steps, and leaves that one as it is.
pub(super) async fn rescue<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let name = site.find(id).await?.name;
    let game = Stored::salvage(&site.store.records(id).await?).ok_or_else(|| Trouble::refused(PAST_RESCUE))?;
    redirect(&site.base.game(site.keep(&name, &game).await?, "/standing"))
}

pub(super) async fn remove<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    site.store.remove(id).await?;
    redirect(&site.base.to(""))
}

fn way_back(at: GameLinks<'_>, game: &Listing, good: Option<Stored>) -> Markup {
    html! {
        h2 { "It is damaged" }
        @if let Some(good) = good {
            p {
                "It can be read as far as step " (good.revision()) " of " (game.revision) " (" (good.caption().progress) "). "
                "You can play on from there, in a copy."
            }
            form method="post" action=(at.to("/rescue")) { button { "Go back to the last good step" } }
        } @else {
            p { (PAST_RESCUE) }
        }
    }
}

fn removal(at: GameLinks<'_>, game: &Listing, offer: Markup) -> Markup {
    let body = html! {
        section.narrow {
            hgroup { h1 { (game.caption.title) } p { (game.caption.progress) } }
            (offer)
            h2 { "Back it up" }
            p { "The file holds the whole game, with all his secrets, and opens in any Galloper." }
            p { a.button href=(at.to("/export")) download { "Download a backup" } }
            h2 { "Remove it" }
            p { "This can't be undone." }
            form.row method="post" action=(at.to("/remove")) {
                button.danger { "Remove this game" }
                a.button.main href=(at.base.to("")) { "Keep it" }
            }
        }
    };
    frame(at.base, &game.caption.title, html! {}, body)
}

fn restored(base: &Base, Restored { added, here_already, faults }: &Restored) -> Markup {
    let body = html! {
        section.narrow {
            h1 { "The backup has been opened" }
            p {
                (added) @if *added == 1 { " thing was" } @else { " things were" } " restored, and "
                (here_already) @if *here_already == 1 { " was" } @else { " were" } " here already. Nothing was replaced."
            }
            @for fault in faults { (notice(Some(fault))) }
            p { a.button.main href=(base.to("")) { "To your games" } }
        }
    };
    frame(base, "The backup has been opened", html! {}, body)
}
