//! Backups of one game or of everything, and removing a game.

use axum::extract::{Path, Request, State};
use galloper_game::{Damage, Saved};

use super::upload::{ENVELOPE, Upload};
use super::{Reply, Shared, download, page, redirect};
use crate::pages::frame::At;
use crate::site::Trouble;
use crate::{Store, archive, pages};

pub(super) async fn export<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let (name, file) = (site.find(id).await?.name, Saved::export(site.store.records(id).await?));
    download(&name, ("galloper.json", "application/json"), file)
}

pub(super) async fn everything<S: Store>(State(site): Shared<S>) -> Reply {
    download("galloper-backup", ("zip", "application/zip"), site.back_up().await?)
}

pub(super) async fn import<S: Store>(State(site): Shared<S>, request: Request) -> Reply {
    let refuse = |damage: Damage| Trouble::refused(format!("That file can't be opened: {damage}."));
    let upload = Upload::read(request, Saved::FILE_LIMIT, Saved::FILE_LIMIT + ENVELOPE).await?;
    let (stem, file) = upload.file.ok_or_else(|| refuse(Damage::NotAGame))?;
    if archive::is_one(&file) {
        return page(pages::home::restored(&site.base, &site.restore(&file).await?));
    }
    let id =
        site.keep(if stem.is_empty() { "imported" } else { &stem }, &Saved::import(&file).map_err(refuse)?).await?;
    redirect(&site.base.game(id, "/standing"))
}

pub(super) async fn confirm_removal<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(pages::home::removal(At { base: &site.base, id }, &site.find(id).await?))
}

pub(super) async fn remove<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    site.store.remove(id).await?;
    redirect(&site.base.to(""))
}
