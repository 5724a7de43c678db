//! What is added to each page when it is offline, so that the pages themselves needn't know.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;

/// The end of every page's head.
#[derive(Clone)]
pub(crate) struct Fittings(Arc<str>);

impl Fittings {
    /// Both paths are from URLs, so any quotation mark in them is already escaped.
    pub(crate) fn new(root: &str, release: &str) -> Self {
        let tags = [
            format!(r#"<link rel="manifest" href="{root}galloper.webmanifest">"#),
            format!(r#"<link rel="apple-touch-icon" href="{root}icon-maskable.png">"#),
            format!(r#"<link rel="stylesheet" href="{release}page/offline.css">"#),
            format!(r#"<script type="module" src="{release}page/offline.js"></script>"#),
        ];
        Self((tags.concat() + "</head>").into())
    }
}

/// A page that is downloaded, such as a replay, is left as it is.
pub(crate) async fn fit(State(Fittings(tags)): State<Fittings>, response: Response) -> Result<Response, StatusCode> {
    let (mut head, body) = response.into_parts();
    let said = |name| head.headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    let is_html = said(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/html"));
    if !is_html || said(header::CONTENT_DISPOSITION).is_some() {
        return Ok(Response::from_parts(head, body));
    }
    let policy = said(header::CONTENT_SECURITY_POLICY).map(|policy| format!("{policy}; manifest-src 'self'"));
    if let Some(policy) = policy.and_then(|policy| policy.parse().ok()) {
        head.headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    head.headers.remove(header::CONTENT_LENGTH);
    let page = to_bytes(body, usize::MAX).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(Response::from_parts(head, String::from_utf8_lossy(&page).replacen("</head>", &tags, 1).into()))
}
