//! Every route, and what all their responses have in common.

mod backup;
mod map_game;
mod paper;
mod play;
mod reading;
mod start;
mod trial;
mod upload;
mod workshop;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response_with_state;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use galloper_game::Saved;
use maud::Markup;

use crate::site::{Base, Site, Trouble};
use crate::{Store, assets, pages};

/// A form's fields, from the query of a GET or the body of a POST.
pub(crate) type Fields = std::collections::BTreeMap<String, String>;
type Shared<S> = State<Arc<Site<S>>>;
type Reply = Result<Response, Trouble>;

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// The most that the workshop is sent at once: a file, or a form whose every byte had to be escaped.
const WORKSHOP_LIMIT: usize = 3 * galloper_source::FILE_LIMIT;

/// The whole app. Its links begin with `base`, and `seed` is called once for each new game.
pub fn router<S: Store>(store: S, base: &str, seed: fn() -> u64) -> Router {
    let site = Arc::new(Site::new(store, base, seed));
    let workshop = Router::new()
        .route("/workshop", get(workshop::library).post(workshop::start))
        .route("/workshop/open", post(workshop::import))
        .route("/workshop/table", get(reading::blank_table).post(reading::table))
        .route("/workshop/army", get(reading::blank_army).post(reading::army))
        .route("/workshop/template", get(reading::template))
        .route("/workshop/{id}", get(workshop::show).post(workshop::act))
        .route("/workshop/{id}/export", get(workshop::export))
        .route("/workshop/{id}/edit", get(workshop::edit).post(workshop::save))
        .layer(DefaultBodyLimit::max(WORKSHOP_LIMIT));
    Router::new()
        .merge(workshop)
        .route("/", get(home))
        .route("/guided", post(start::guided))
        .route("/own", get(start::own_table))
        .route("/new/{scenario}", get(start::choose).post(start::begin))
        .route("/map/{scenario}", get(map_game::choose).post(map_game::begin))
        .route("/trial/{scenario}", get(trial::trial))
        .route("/games/{id}", get(play::show).post(play::tap))
        .route("/games/{id}/standing", get(play::standing))
        .route("/games/{id}/journal", get(play::journal))
        .route("/games/{id}/roll", get(play::tables))
        .route("/games/{id}/report", get(paper::offer_report).post(paper::report))
        .route("/games/{id}/way", get(map_game::way))
        .route("/games/{id}/replay", get(map_game::replay))
        .route("/games/{id}/export", get(backup::export))
        .route("/games/{id}/remove", get(backup::confirm_removal).post(backup::remove))
        .route("/backup", get(backup::everything))
        .route("/import", post(backup::import).layer(DefaultBodyLimit::max(Saved::FILE_LIMIT + upload::ENVELOPE)))
        .route("/generals/{name}", get(paper::pack))
        .route("/scenarios/{name}", get(paper::scenario))
        .route("/assets/{name}", get(asset))
        .fallback(async || Trouble::not_found("page"))
        .layer(map_response_with_state(site.base.clone(), finish))
        .with_state(site)
}

fn page(markup: Markup) -> Reply {
    Ok(Html(markup.into_string()).into_response())
}

/// A page that shows a form again, with what was wrong.
fn refusal(markup: Markup) -> Reply {
    Ok((StatusCode::UNPROCESSABLE_ENTITY, Html(markup.into_string())).into_response())
}

fn redirect(to: &str) -> Reply {
    Ok(Redirect::to(to).into_response())
}

/// A file to be saved under a name, with an extension and a media type.
fn download(name: &str, (extension, kind): (&str, &str), file: impl IntoResponse) -> Reply {
    let name: String = name.chars().take(80).map(|it| if it.is_ascii_alphanumeric() { it } else { '-' }).collect();
    let name = Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("galloper");
    let attachment = format!("attachment; filename=\"{name}.{extension}\"");
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &attachment)], file).into_response())
}

/// What was sent under a name, if anything was.
pub(crate) fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

async fn home<S: Store>(State(site): Shared<S>) -> Reply {
    page(pages::home::home(&site.base, &site.store.list().await?, &site.shelf().await?))
}

async fn asset(Path(name): Path<String>) -> Reply {
    let (kind, text) = assets::find(&name).ok_or_else(|| Trouble::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

/// The words of a [`Trouble`], on their way to [`finish`], which knows the base path.
#[derive(Clone)]
struct Apology(String);

impl IntoResponse for Trouble {
    fn into_response(self) -> Response {
        (self.0, axum::Extension(Apology(self.1))).into_response()
    }
}

async fn finish(State(base): State<Base>, mut response: Response) -> Response {
    if let Some(Apology(words)) = response.extensions_mut().remove() {
        response = (response.status(), Html(pages::frame::trouble(&base, &words).into_string())).into_response();
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
