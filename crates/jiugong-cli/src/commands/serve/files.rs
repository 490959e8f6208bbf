//! The page's files, from inside the binary. A path is only ever compared with this list.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use super::Refusal;

macro_rules! page {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = page![
    "index.html",
    "icon.svg",
    "base.css",
    "play.css",
    "learn.css",
    "address.js",
    "api.js",
    "dom.js",
    "game.js",
    "language.js",
    "main.js",
    "player.js",
    "puzzle.js",
    "settings.js",
    "words/en.js",
    "words/zh.js",
    "work.js",
    "play/board.js",
    "play/controls.js",
    "play/hints.js",
    "play/setup.js",
    "play/solution.js",
    "play/unsolvable.js",
    "learn/compare.js",
    "learn/drawing.js",
    "learn/trace.js",
    "learn/tree.js",
];

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let path = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let (name, contents) = FILES.iter().find(|(name, _)| *name == path).ok_or_else(Refusal::not_found)?;
    if ![Method::GET, Method::HEAD].contains(&method) {
        return Err(Refusal::wrong_method());
    }
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *contents).into_response())
}
