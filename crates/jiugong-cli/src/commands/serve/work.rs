//! Running a request on a thread of its own: within the bounds, with progress, and only while its client waits.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use http_body_util::{BodyExt, LengthLimitError, Limited, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::{Request, header};
use jiugong::Cancel;
use jiugong_api::messages::{Cause, Lang};
use jiugong_api::routes::{self, Route, line};
use jiugong_api::{Context, Error};
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, timeout, timeout_at};

use super::reply::{self, JSON, Response};
use crate::arguments::Resources;
use crate::setup;

const MAX_BODY_BYTES: usize = 1 << 20;
const BODY_TIME: Duration = Duration::from_secs(10);
/// Requests that are being read or answered, searches included.
const MAX_OPEN_REQUESTS: usize = 64;
/// A search that has just been cancelled gives up its place within this time.
const PATIENCE: Duration = Duration::from_millis(400);
/// Work that its own time limit has not ended is cancelled this long after the longest limit.
const GRACE: Duration = Duration::from_secs(2);
const LINES: &str = "application/x-ndjson";

pub(super) struct Server {
    /// Each request has a clone, so all share its tables.
    context: Context,
    max_time: Duration,
    max_searches: usize,
    searches: Arc<Semaphore>,
    requests: Arc<Semaphore>,
}

enum Message {
    Progress(String),
    Done(Result<String, (Error, Lang)>),
}

/// The server drops a response when its client has gone, and with it this, which ends the search.
struct Pending {
    messages: mpsc::Receiver<Message>,
    cancel: Cancel,
    deadline: Instant,
}

impl Pending {
    async fn next(&mut self) -> Option<Message> {
        if let Ok(message) = timeout_at(self.deadline, self.messages.recv()).await {
            return message;
        }
        self.cancel.cancel();
        self.messages.recv().await
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl Server {
    pub(super) fn new(resources: &Resources, max_time: Duration, max_searches: u16) -> Self {
        let mut context = setup::quiet_context(resources);
        context.memory /= u64::from(max_searches);
        Self {
            context,
            // A deadline must fit the clock.
            max_time: max_time.min(Duration::from_secs(365 * 24 * 3600)),
            max_searches: max_searches.into(),
            searches: Arc::new(Semaphore::new(max_searches.into())),
            requests: Arc::new(Semaphore::new(MAX_OPEN_REQUESTS + usize::from(max_searches))),
        }
    }

    pub(super) fn limits(&self) -> Response {
        let mut limits = routes::limits(&self.context, self.max_time);
        limits["body_bytes"] = MAX_BODY_BYTES.into();
        limits["searches"] = self.max_searches.into();
        limits["searches_running"] = (self.max_searches - self.searches.available_permits()).into();
        reply::whole(JSON, line(&limits))
    }

    pub(super) async fn answer(&self, route: Route, request: Request<Incoming>) -> Result<Response, Cause> {
        let open = Arc::clone(&self.requests).try_acquire_owned().map_err(|_| Cause::TooManyRequests)?;
        let accepted = request.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
        let wants_progress = accepted.is_some_and(|accept| accept.contains(LINES));
        let body = match timeout(BODY_TIME, Limited::new(request.into_body(), MAX_BODY_BYTES).collect()).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                return Err(Cause::BodyTooLong { most: MAX_BODY_BYTES });
            }
            Ok(Err(_)) => return Err(Cause::BodyBroken),
            Err(_) => return Err(Cause::BodyTooLate),
        };
        let places = Arc::clone(&self.searches).acquire_many_owned(route.is_search.into());
        let place = timeout(PATIENCE, places).await.map_err(|_| Cause::TooManySearches { most: self.max_searches })?;

        let ((sender, messages), max_time) = (mpsc::channel(16), self.max_time);
        let listener = wants_progress.then(|| sender.clone());
        // A client that reads too slowly misses some.
        let send = move |progress| {
            listener
                .as_ref()
                .map(|listener| listener.try_send(Message::Progress(line(&json!({ "progress": progress })))));
        };
        let mut context = self.context.clone().watch(send, |_| ());
        context.cancel = Cancel::new();
        let mut pending =
            Pending { messages, cancel: context.cancel.clone(), deadline: Instant::now() + max_time + GRACE };
        tokio::task::spawn_blocking(move || {
            let result = route.answer(&context, &body, max_time);
            drop((place, context));
            _ = sender.blocking_send(Message::Done(result));
            drop(open);
        });

        // The status waits for the first news, so that a faulty request gets its own.
        let first = match pending.next().await.ok_or(Cause::SearchFailed)? {
            Message::Done(Ok(line)) => return Ok(reply::whole(JSON, line)),
            Message::Done(Err((error, lang))) => return Ok(reply::refusal(&error, lang)),
            Message::Progress(line) => line,
        };
        let later = stream::unfold(pending, async |mut pending| match pending.next().await? {
            Message::Progress(line) | Message::Done(Ok(line)) => Some((line, pending)),
            Message::Done(Err((error, lang))) => Some((routes::refusal(&error, lang), pending)),
        });
        let lines = stream::iter([first]).chain(later).map(|line| Ok(Frame::data(line.into())));
        Ok(reply::with_type(LINES, StreamBody::new(lines).boxed_unsync()))
    }
}
