//! Running a request on a thread of its own: within the bounds, with progress, and only while its client waits.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use http_body_util::{BodyExt, LengthLimitError, Limited, StreamBody};
use hyper::body::{Bytes, Frame, Incoming};
use hyper::{Request, header};
use jiugong::Cancel;
use jiugong_api::messages::{Cause, Lang};
use jiugong_api::routes::{self, Route, json_line};
use jiugong_api::{Context, Error};
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{Instant, timeout, timeout_at};

use super::reply::{self, JSON, Response};
use crate::arguments::Resources;
use crate::setup;

const MAX_BODY_BYTES: usize = 1 << 20;
/// It holds two large photos in base64.
const MAX_IMAGE_BODY_BYTES: usize = 32 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
/// Requests that are being read or answered, searches included.
const MAX_OPEN_REQUESTS: usize = 64;
/// A search that has just been cancelled gives up its permit within this time.
const MAX_WAIT_FOR_PERMIT: Duration = Duration::from_millis(400);
/// Work that its own time limit has not ended is cancelled this long after the longest limit.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// A longer time limit is cut to this, since a deadline must fit the clock.
const MAX_TIME_LIMIT: Duration = Duration::from_secs(365 * 24 * 3600);
/// A client that falls further behind misses some reports of progress.
const MAX_WAITING_MESSAGES: usize = 16;
const JSON_LINES: &str = "application/x-ndjson";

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

/// Work that is under way. When its client goes, this is dropped with the response, which cancels the work.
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

    /// Waits for the first message, so that a faulty request gets its own status code.
    async fn into_response(mut self) -> Result<Response, Cause> {
        let first = match self.next().await.ok_or(Cause::SearchFailed)? {
            Message::Done(Ok(line)) => return Ok(reply::whole(JSON, line)),
            Message::Done(Err((error, lang))) => return Ok(reply::refusal(&error, lang)),
            Message::Progress(line) => line,
        };
        let later = stream::unfold(self, async |mut pending| match pending.next().await? {
            Message::Progress(line) | Message::Done(Ok(line)) => Some((line, pending)),
            Message::Done(Err((error, lang))) => Some((routes::refusal(&error, lang), pending)),
        });
        let lines = stream::iter([first]).chain(later).map(|line| Ok(Frame::data(line.into())));
        Ok(reply::with_type(JSON_LINES, StreamBody::new(lines).boxed_unsync()))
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
            max_time: max_time.min(MAX_TIME_LIMIT),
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
        reply::whole(JSON, json_line(&limits))
    }

    /// A route that is no search asks for none, so it never waits.
    async fn permit(&self, route: Route) -> Result<OwnedSemaphorePermit, Cause> {
        let acquire = Arc::clone(&self.searches).acquire_many_owned(u32::from(route.is_search));
        match timeout(MAX_WAIT_FOR_PERMIT, acquire).await {
            Ok(Ok(permit)) => Ok(permit),
            _ => Err(Cause::TooManySearches { most: self.max_searches }),
        }
    }

    pub(super) async fn answer(&self, route: Route, request: Request<Incoming>) -> Result<Response, Cause> {
        let request_permit = Arc::clone(&self.requests).try_acquire_owned().map_err(|_| Cause::TooManyRequests)?;
        let accepted = request.headers().get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
        let wants_progress = accepted.is_some_and(|accept| accept.contains(JSON_LINES));
        // Images wait for their permit first, or many of them together could fill the memory.
        let (search_permit, body) = if route.takes_images {
            (self.permit(route).await?, read_body(request, MAX_IMAGE_BODY_BYTES).await?)
        } else {
            let body = read_body(request, MAX_BODY_BYTES).await?;
            (self.permit(route).await?, body)
        };

        let (sender, messages) = mpsc::channel(MAX_WAITING_MESSAGES);
        let progress_sender = sender.clone();
        let send_progress = move |progress| {
            if wants_progress {
                _ = progress_sender.try_send(Message::Progress(json_line(&json!({ "progress": progress }))));
            }
        };
        let mut context = self.context.clone().watch(send_progress, |_| ());
        context.cancel = Cancel::new();
        let max_time = self.max_time;
        let deadline = Instant::now() + max_time + GRACE_PERIOD;
        let pending = Pending { messages, cancel: context.cancel.clone(), deadline };
        tokio::task::spawn_blocking(move || {
            let result = route.answer(&context, &body, max_time);
            // These go first, so that a client that has its answer can search again at once.
            drop(search_permit);
            drop(context);
            _ = sender.blocking_send(Message::Done(result));
            drop(request_permit);
        });
        pending.into_response().await
    }
}

async fn read_body(request: Request<Incoming>, most: usize) -> Result<Bytes, Cause> {
    let body = Limited::new(request.into_body(), most);
    match timeout(BODY_TIMEOUT, body.collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Cause::BodyTooLong { most }),
        Ok(Err(_)) => Err(Cause::BodyBroken),
        Err(_) => Err(Cause::BodyTooLate),
    }
}
