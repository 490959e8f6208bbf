//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1, and by rebinding its
//! own name to that address could read the answers; the first shows in `Origin`, the second in `Host`.

use hyper::header::{self, HeaderMap, HeaderValue};
use jiugong_api::messages::Cause;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Any port will do, since the user may have forwarded one.
fn is_local(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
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
    headers.get_all(header::ORIGIN).iter().all(is_own).then_some(()).ok_or(Cause::ForeignOrigin)
}

/// Of a response.
pub(super) fn protect(headers: &mut HeaderMap) {
    let fixed = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    headers.extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
}
