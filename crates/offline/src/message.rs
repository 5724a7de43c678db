//! Requests and responses as plain JavaScript objects, which can be posted from one worker to another.

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::header;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use wasm_bindgen::{JsError, JsValue};

#[derive(Deserialize)]
struct Asked {
    method: String,
    path: String,
    headers: Vec<(String, String)>,
    body: ByteBuf,
}

#[derive(Serialize)]
struct Reply<'a> {
    status: u16,
    headers: Vec<(&'a str, &'a str)>,
    body: &'a Bytes,
}

pub(crate) fn request(asked: JsValue) -> Result<Request, JsError> {
    let Asked { method, path, headers, body } = serde_wasm_bindgen::from_value(asked)?;
    // A service worker isn't shown the length, and by that an upload is refused as too large.
    let request = Request::builder().method(method.as_str()).uri(path).header(header::CONTENT_LENGTH, body.len());
    let request = headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
    Ok(request.body(Body::from(body.into_vec()))?)
}

pub(crate) async fn reply(response: Response) -> Result<JsValue, JsError> {
    let (head, body) = response.into_parts();
    let headers = head.headers.iter().filter_map(|(name, value)| Some((name.as_str(), value.to_str().ok()?)));
    let body = to_bytes(body, usize::MAX).await?;
    let reply = Reply { status: head.status.as_u16(), headers: headers.collect(), body: Bytes::new(&body) };
    Ok(serde_wasm_bindgen::to_value(&reply)?)
}
