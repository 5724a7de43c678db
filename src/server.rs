//! Serving the app on loopback, to this machine's own browser and to nothing else.

use std::io::{self, Write};
use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use crate::Database;

/// Tried first, so that a bookmark keeps working.
const USUAL_PORT: u16 = 1815;

pub(crate) async fn serve(database: Database, port: Option<u16>, open_browser: bool) -> Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match (bind(port.unwrap_or(USUAL_PORT)).await, port) {
        (Err(_), None) => bind(0).await,
        (bound, _) => bound,
    };
    let listener = listener.with_context(|| format!("can't listen on port {}", port.unwrap_or(USUAL_PORT)))?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "Galloper is at {address}\nEvery step is saved as you play. Press Ctrl+C to stop.")?;
    if open_browser && open::that_detached(&address).is_err() {
        writeln!(io::stdout(), "No browser could be started, so open that address yourself.")?;
    }
    let app = galloper_web::router(database, "", fresh_seed).layer(middleware::from_fn(guard));
    Ok(axum::serve(listener, app).await?)
}

pub(crate) fn fresh_seed() -> u64 {
    getrandom::u64().expect("the operating system has random numbers")
}

async fn guard(request: Request, next: Next) -> Response {
    if is_our_own(request.headers()) {
        // A general may think for seconds, and no other request should wait for him.
        let runtime = Handle::current();
        let reply = spawn_blocking(move || runtime.block_on(next.run(request))).await;
        reply.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
    } else {
        (StatusCode::FORBIDDEN, "Galloper answers only its own pages, at a loopback address.").into_response()
    }
}

/// `Host` keeps out a site that has pointed its own name at this machine, and `Origin` one that posts to it.
fn is_our_own(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}
