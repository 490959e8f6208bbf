//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1, and by rebinding its
//! own name to that address could read the answers; the first shows in `Origin`, the second in `Host`.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Refusal;

const POLICY: &str =
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Any port will do, since the user may have forwarded one.
fn is_local(host: &str) -> bool {
    let name = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let hosts: Vec<&str> = headers.get_all(header::HOST).iter().map(|host| host.to_str().unwrap_or_default()).collect();
    let host = match hosts[..] {
        [host] if is_local(host) => host,
        _ => return Err("the Host must be 127.0.0.1 or localhost"),
    };
    let own = format!("http://{host}");
    let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    headers.get_all(header::ORIGIN).iter().all(is_own).then_some(()).ok_or("requests from another Origin are refused")
}

pub(super) async fn admit(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => Refusal::new(StatusCode::FORBIDDEN, cause).into_response(),
    };
    let fixed = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(fixed.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
