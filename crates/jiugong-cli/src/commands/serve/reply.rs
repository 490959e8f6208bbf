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

pub(super) fn with_type(content_type: &'static str, body: UnsyncBoxBody<Bytes, Infallible>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub(super) fn whole(content_type: &'static str, body: impl Into<Bytes>) -> Response {
    with_type(content_type, Full::new(body.into()).boxed_unsync())
}

pub(super) fn refusal(error: &Error, lang: Lang) -> Response {
    let mut response = whole(JSON, routes::refusal(error, lang));
    *response.status_mut() = status(error);
    let headers = response.headers_mut();
    match *error.cause {
        Cause::TakesGet => {
            headers.insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
        }
        Cause::TakesPost => {
            headers.insert(header::ALLOW, HeaderValue::from_static("POST"));
        }
        Cause::TooManyRequests | Cause::TooManySearches { .. } => {
            headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        _ => {}
    }
    response
}

fn status(error: &Error) -> StatusCode {
    match *error.cause {
        Cause::ForeignHost | Cause::ForeignOrigin => StatusCode::FORBIDDEN,
        Cause::NoSuchRoute => StatusCode::NOT_FOUND,
        Cause::TakesGet | Cause::TakesPost => StatusCode::METHOD_NOT_ALLOWED,
        Cause::BodyTooLate => StatusCode::REQUEST_TIMEOUT,
        Cause::BodyTooLong { .. } => StatusCode::PAYLOAD_TOO_LARGE,
        Cause::SearchFailed => StatusCode::INTERNAL_SERVER_ERROR,
        Cause::TooManyRequests | Cause::TooManySearches { .. } => StatusCode::SERVICE_UNAVAILABLE,
        _ if error.kind() == Kind::BadInput => StatusCode::BAD_REQUEST,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}
