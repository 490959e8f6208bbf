//! Responses. A refusal is an `invalid` record with a fitting status code.

use std::convert::Infallible;

use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{self, HeaderValue};
use jiugong_api::messages::{Cause, Lang};
use jiugong_api::{Error, Kind, routes};

pub(super) type Response = hyper::Response<UnsyncBoxBody<Bytes, Infallible>>;
pub(super) const JSON: &str = "application/json";

pub(super) fn with_type(kind: &'static str, body: UnsyncBoxBody<Bytes, Infallible>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

pub(super) fn whole(kind: &'static str, body: impl Into<Bytes>) -> Response {
    with_type(kind, Full::new(body.into()).boxed_unsync())
}

pub(super) fn refusal(error: &Error, lang: Lang) -> Response {
    let mut response = whole(JSON, routes::refusal(error, lang));
    let mut add =
        |name, value, status| (response.headers_mut().insert(name, HeaderValue::from_static(value)), status).1;
    let status = match *error.cause {
        Cause::ForeignHost | Cause::ForeignOrigin => StatusCode::FORBIDDEN,
        Cause::NoSuchRoute => StatusCode::NOT_FOUND,
        Cause::TakesGet => add(header::ALLOW, "GET, HEAD", StatusCode::METHOD_NOT_ALLOWED),
        Cause::TakesPost => add(header::ALLOW, "POST", StatusCode::METHOD_NOT_ALLOWED),
        Cause::BodyTooLate => StatusCode::REQUEST_TIMEOUT,
        Cause::BodyTooLong { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        Cause::SearchFailed => StatusCode::INTERNAL_SERVER_ERROR,
        Cause::TooManyRequests | Cause::TooManySearches { .. } => {
            add(header::RETRY_AFTER, "1", StatusCode::SERVICE_UNAVAILABLE)
        }
        _ if error.kind() == Kind::BadInput => StatusCode::BAD_REQUEST,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    *response.status_mut() = status;
    response
}
