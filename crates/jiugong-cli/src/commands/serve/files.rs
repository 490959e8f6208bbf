//! The page's files, from inside the binary. A path is only ever looked up among them.

use super::reply::{Response, whole};

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub(super) fn named(path: &str) -> Option<Response> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let content_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(whole(content_type, Page::get(name)?.data.into_owned()))
}
