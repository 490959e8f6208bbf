//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1, and by rebinding its
//! own name to that address could read the answers; the first shows in `Origin`, the second in `Host`.

use hyper::header::{self, HeaderMap, HeaderValue};
use jiugong_api::messages::Cause;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Any port will do, since the user may have forwarded one.
fn is_local(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    name == "127.0.0.1" || name == "[::1]" || name.eq_ignore_ascii_case("localhost")
}

pub(super) fn check(headers: &HeaderMap) -> Result<(), Cause> {
    let hosts: Vec<&str> = headers.get_all(header::HOST).iter().map(|host| host.to_str().unwrap_or_default()).collect();
    let host = match hosts[..] {
        [host] if is_local(host) => host,
        _ => return Err(Cause::ForeignHost),
    };
    let own = format!("http://{host}");
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    if !headers.get_all(header::ORIGIN).iter().all(is_own) {
        return Err(Cause::ForeignOrigin);
    }
    Ok(())
}

/// Adds the headers that every response has.
pub(super) fn protect(headers: &mut HeaderMap) {
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
}
