//! Running a request on a thread of its own: within the bounds, with progress, and only while its client waits.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use jiugong::{Cancel, Event, Solver};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, timeout, timeout_at};

use super::refusal::{self, Refusal, line};
use super::{request, routes};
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
    solver: Solver,
    memory_a_search: u64,
    max_time: Duration,
    max_searches: usize,
    searches: Arc<Semaphore>,
    requests: Arc<Semaphore>,
}

/// What a route has to work with.
pub(super) struct Worker {
    pub(super) solver: Solver,
    pub(super) cancel: Cancel,
    pub(super) memory: u64,
    pub(super) max_time: Duration,
    progress: Progress,
}

enum Message {
    Progress(String),
    Done(Result<String, Refusal>),
}

/// `None` unless the client has asked for progress.
#[derive(Clone)]
struct Progress(Option<mpsc::Sender<Message>>);

/// The server drops a response when its client has gone, and with it this, which ends the search.
struct Pending {
    messages: mpsc::Receiver<Message>,
    cancel: Cancel,
    deadline: Instant,
}

impl Server {
    pub(super) fn new(resources: &Resources, max_time: Duration, max_searches: u16) -> Self {
        let (memory_a_search, max_searches) = (setup::memory(resources) / u64::from(max_searches), max_searches.into());
        Self {
            solver: setup::quiet_solver(resources).memory(memory_a_search),
            memory_a_search,
            // A deadline must fit the clock.
            max_time: max_time.min(Duration::from_secs(365 * 24 * 3600)),
            max_searches,
            searches: Arc::new(Semaphore::new(max_searches)),
            requests: Arc::new(Semaphore::new(MAX_OPEN_REQUESTS + max_searches)),
        }
    }
}

impl Progress {
    /// A client that reads too slowly misses some.
    fn send(&self, progress: &Value) {
        if let Some(sender) = &self.0 {
            _ = sender.try_send(Message::Progress(line(&json!({ "progress": progress }))));
        }
    }

    fn of_solver(&self, event: &Event) {
        self.send(&match *event {
            Event::Building { .. } => json!({ "stage": "tables", "done": 0.0 }),
            Event::BuildProgress { done, .. } => json!({ "stage": "tables", "done": done }),
            Event::Searching { bound, expanded, .. } => {
                json!({ "stage": "proving", "lower_bound": bound, "expanded": expanded })
            }
            Event::Shortening { length, bound, .. } => {
                json!({ "stage": "shortening", "lower_bound": bound, "length": length })
            }
            _ => return,
        });
    }
}

impl Worker {
    pub(super) fn report(&self, progress: &Value) {
        self.progress.send(progress);
    }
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

pub(super) async fn limits(State(server): State<Arc<Server>>) -> Response {
    refusal::json(line(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "body_bytes": MAX_BODY_BYTES,
        "cells": request::MAX_CELLS,
        "textbook_cells": routes::MAX_TEXTBOOK_CELLS,
        "trace_steps": routes::MAX_TRACE_STEPS,
        "time_limit": server.max_time.as_secs_f64(),
        "search_bytes": server.memory_a_search,
        "searches": server.max_searches,
        "searches_running": server.max_searches - server.searches.available_permits(),
    })))
}

pub(super) async fn answer(
    State(server): State<Arc<Server>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let busy = |what: String| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, format!("{what}; try again in a moment"));
    let (route, is_search) = routes::named(&name).ok_or_else(Refusal::not_found)?;
    let open =
        Arc::clone(&server.requests).try_acquire_owned().map_err(|_| busy("too many requests are open".to_owned()))?;
    let body = timeout(BODY_TIME, to_bytes(body, MAX_BODY_BYTES))
        .await
        .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's body did not arrive in time"))?
        .map_err(|_| {
            Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("a request's body may have {MAX_BODY_BYTES} bytes at most"),
            )
        })?;
    let place =
        if is_search {
            let place = timeout(PATIENCE, Arc::clone(&server.searches).acquire_owned()).await;
            Some(place.map_err(|_| {
                busy(format!("the server is running as many searches as it may ({})", server.max_searches))
            })?)
        } else {
            None
        };

    let (sender, messages) = mpsc::channel(16);
    let wants_progress = headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains(LINES));
    let (cancel, progress) = (Cancel::new(), Progress(wants_progress.then(|| sender.clone())));
    let mut pending = Pending { messages, cancel: cancel.clone(), deadline: Instant::now() + server.max_time + GRACE };
    let listener = progress.clone();
    let solver = server.solver.clone().cancel_with(cancel.clone()).on_event(move |event| listener.of_solver(event));
    let worker = Worker { solver, cancel, memory: server.memory_a_search, max_time: server.max_time, progress };
    tokio::task::spawn_blocking(move || {
        let result = route(&worker, &body);
        drop((place, worker));
        _ = sender.blocking_send(Message::Done(result));
        drop(open);
    });

    // The status waits for the first news, so that a faulty request gets its own.
    let first = match pending.next().await {
        Some(Message::Done(result)) => return result.map(refusal::json),
        Some(Message::Progress(line)) => line,
        None => return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the search failed")),
    };
    let later = stream::unfold(pending, async |mut pending| match pending.next().await? {
        Message::Progress(line) | Message::Done(Ok(line)) => Some((line, pending)),
        Message::Done(Err(refusal)) => Some((refusal.line(), pending)),
    });
    let lines = stream::iter([first]).chain(later).map(Ok::<_, Infallible>);
    Ok(([(header::CONTENT_TYPE, LINES)], Body::from_stream(lines)).into_response())
}
