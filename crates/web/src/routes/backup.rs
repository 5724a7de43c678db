//! Games as files, and removing a game.

use axum::extract::multipart::MultipartError;
use axum::extract::{Multipart, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use galloper_game::{Damage, Saved};

use super::{Reply, Shared, page};
use crate::pages::frame::At;
use crate::site::Trouble;
use crate::{Store, pages};

pub(super) async fn export<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    let (name, file) = (site.find(id).await?.name, Saved::export(site.store.records(id).await?));
    Ok(download(&name, ("galloper.json", "application/json"), file))
}

/// A file to be saved under a game's name, with an extension and a media type.
pub(super) fn download(name: &str, (extension, kind): (&str, &str), file: String) -> Response {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let attachment = format!("attachment; filename=\"{name}.{extension}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &attachment)], file).into_response()
}

pub(super) async fn import<S: Store>(State(site): Shared<S>, headers: HeaderMap, mut form: Multipart) -> Reply {
    let refuse =
        |damage: Damage| Trouble(StatusCode::UNPROCESSABLE_ENTITY, format!("That file can't be opened: {damage}."));
    let length = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if length.is_some_and(|length| length > Saved::FILE_LIMIT + super::ENVELOPE) {
        return Err(refuse(Damage::TooLarge));
    }
    let unread = |error: MultipartError| {
        Trouble(error.status(), format!("That file didn't arrive whole: {}.", error.body_text()))
    };
    let file = form.next_field().await.map_err(unread)?.ok_or_else(|| refuse(Damage::NotAGame))?;
    let stem =
        file.file_name().and_then(|name| name.split('.').next()).filter(|stem| !stem.is_empty()).map(String::from);
    let game = Saved::import(&file.bytes().await.map_err(unread)?).map_err(refuse)?;
    let id = site.keep(stem.as_deref().unwrap_or("imported"), &game).await?;
    Ok(Redirect::to(&site.base.game(id, "/standing")).into_response())
}

pub(super) async fn confirm_removal<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    page(pages::home::removal(At { base: &site.base, id }, &site.find(id).await?))
}

pub(super) async fn remove<S: Store>(State(site): Shared<S>, Path(id): Path<i64>) -> Reply {
    site.store.remove(id).await?;
    Ok(Redirect::to(&site.base.to("")).into_response())
}
