//! Notices and progress on stderr. A bar or a status line is shown only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use jiugong::{Event, Size};
use jiugong_api::Progress;
use jiugong_api::messages::{Lang, Notice, Voice, Worded};

/// A bar counts in whole steps. These are fine enough for any terminal.
const BAR_STEPS: u64 = 1000;

struct State {
    lang: Lang,
    /// The bar or the status line that is on the screen.
    line: Option<ProgressBar>,
    /// The size and the set of the tables that were last announced.
    last_build: Option<(Size, String)>,
    told_not_cached: bool,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> =
        Mutex::new(State { lang: Lang::En, line: None, last_build: None, told_not_cached: false });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_lang(lang: Lang) {
    state().lang = lang;
}

pub fn voice() -> Voice {
    Voice { lang: state().lang, has_flags: true }
}

/// One line. If stderr is closed, there is nobody to tell.
pub fn notice(message: &impl Worded) {
    let line: String = message.worded(voice()).chars().map(|each| if each.is_control() { '?' } else { each }).collect();
    let print = || _ = writeln!(io::stderr(), "jiugong: {line}");
    match &state().line {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Takes the bar or the status line off the screen.
pub fn clear() {
    if let Some(bar) = state().line.take() {
        bar.finish_and_clear();
    }
}

/// `None` if stderr is no terminal.
fn new_line(template: &str) -> Option<ProgressBar> {
    if !io::stderr().is_terminal() {
        return None;
    }
    let style = ProgressStyle::with_template(template).ok()?.progress_chars("=> ");
    Some(ProgressBar::new(BAR_STEPS).with_style(style))
}

/// Shows one line that the next replaces.
fn status(message: &impl Worded) {
    let text = message.worded(voice());
    let mut state = state();
    if state.line.is_none() {
        state.line = new_line("{wide_msg}");
    }
    if let Some(bar) = &state.line {
        bar.set_message(text);
    }
}

pub fn show_progress(progress: &Progress) {
    match *progress {
        Progress::Tables { done } => {
            if let Some(bar) = &state().line {
                let position = (done * BAR_STEPS as f64) as u64;
                bar.set_position(position.max(bar.position()));
            }
        }
        Progress::Counting { distance, boards } => status(&Notice::Counting { distance, boards }),
        _ => {}
    }
}

pub fn show_event(event: &Event) {
    match *event {
        Event::Building { size, set, .. } => {
            clear();
            // A set is built a few tables at a time, as boards call for them.
            let last = state().last_build.replace((size, set.to_owned()));
            if last != Some((size, set.to_owned())) {
                notice(event);
            }
            state().line = new_line("[{bar:40}] {percent}%");
        }
        Event::BuildEnded => clear(),
        Event::NotCached { .. } => {
            let has_told = std::mem::replace(&mut state().told_not_cached, true);
            if !has_told {
                notice(event);
            }
        }
        Event::Damaged { .. }
        | Event::NoTimeToBuild { .. }
        | Event::MemoryWouldHelp { .. }
        | Event::NotSaved { .. } => notice(event),
        Event::Searching { .. } | Event::Shortening { .. } => status(event),
        Event::BuildProgress { .. } => {}
    }
}
