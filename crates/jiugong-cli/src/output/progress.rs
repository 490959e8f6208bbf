//! The solver's events on stderr: notices always, a bar or a status line only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use jiugong::Event;

use super::{notice, readable_bytes};

const BAR_STEPS: u64 = 1000;

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);
static LAST_BUILD: Mutex<String> = Mutex::new(String::new());
static TOLD_NOT_CACHED: AtomicBool = AtomicBool::new(false);

fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    lock(&LINE)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn begin(template: &str) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(template).ok()?.progress_chars("=> ");
    io::stderr().is_terminal().then(|| ProgressBar::new(BAR_STEPS).with_style(style))
}

/// Takes the bar or the status line off the screen.
pub fn clear() {
    if let Some(bar) = line().take() {
        bar.finish_and_clear();
    }
}

/// Lets `print` write above the bar.
pub(super) fn above(print: impl FnOnce()) {
    match &*line() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Shows one line that the next replaces.
pub fn status(text: &str) {
    let mut line = line();
    *line = line.take().or_else(|| begin("{wide_msg}"));
    line.iter().for_each(|bar| bar.set_message(text.to_owned()));
}

pub fn show(event: &Event) {
    match *event {
        Event::Building { size, set, bytes, .. } => {
            clear();
            // A set is built a few tables at a time, as boards call for them.
            let building = format!("building the {set} tables for {size} boards");
            if *lock(&LAST_BUILD) != building {
                notice(format!("{building} (about {})", readable_bytes(bytes)));
                *lock(&LAST_BUILD) = building;
            }
            *line() = begin("tables [{bar:40}] {percent}%");
        }
        Event::BuildProgress { done, .. } => {
            line().iter().for_each(|bar| bar.set_position(bar.position().max((done * BAR_STEPS as f64) as u64)));
        }
        Event::BuildEnded => clear(),
        Event::Damaged { name, damage, .. } => notice(format!("the cached table {name} will be built again: {damage}")),
        Event::NotCached { error, .. } if !TOLD_NOT_CACHED.swap(true, Ordering::Relaxed) => {
            notice(format!(
                "the tables cannot be cached, so they last for this run only: {error}; JIUGONG_CACHE can name another folder"
            ));
        }
        Event::NoTimeToBuild { size, .. } => {
            notice(format!(
                "tables would speed this up, but do not fit in the time limit; run `jiugong tables build --size {size}` once"
            ));
        }
        Event::NotSaved { error, .. } => notice(format!("the checkpoint could not be saved: {error}")),
        Event::Searching { bound, expanded, rate, rest_of_iteration, .. } => {
            let rest = rest_of_iteration.map(|rest| format!(", about {} left at this bound", HumanDuration(rest)));
            status(&format!(
                "bound {bound}: {} nodes, {:.1} M a second{}",
                HumanCount(expanded),
                rate / 1e6,
                rest.unwrap_or_default()
            ));
        }
        Event::Shortening { length, bound, .. } => {
            status(&format!("shortening: {length} moves so far, at least {bound}"));
        }
        _ => {}
    }
}
