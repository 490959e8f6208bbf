//! Notices and progress on stderr. A bar or a status line is shown only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use jiugong::{Event, Size};
use jiugong_api::Progress;
use jiugong_api::messages::{Lang, Notice, Voice, Worded};

const BAR_STEPS: u64 = 1000;

struct State {
    lang: Lang,
    line: Option<ProgressBar>,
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
    state().line.as_ref().map_or_else(print, |bar| bar.suspend(print));
}

/// Takes the bar or the status line off the screen.
pub fn clear() {
    state().line.take().inspect(ProgressBar::finish_and_clear);
}

fn begin(template: &str) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(template).ok()?.progress_chars("=> ");
    io::stderr().is_terminal().then(|| ProgressBar::new(BAR_STEPS).with_style(style))
}

/// Shows one line that the next replaces.
fn status(message: &impl Worded) {
    let (text, line) = (message.worded(voice()), &mut state().line);
    *line = line.take().or_else(|| begin("{wide_msg}"));
    line.as_ref().inspect(|bar| bar.set_message(text));
}

pub fn show_progress(progress: &Progress) {
    match *progress {
        Progress::Tables { done } => {
            state().line.as_ref().inspect(|bar| bar.set_position(bar.position().max((done * BAR_STEPS as f64) as u64)));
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
            state().line = begin("[{bar:40}] {percent}%");
        }
        Event::BuildEnded => clear(),
        Event::NotCached { .. } if !std::mem::replace(&mut state().told_not_cached, true) => notice(event),
        Event::Damaged { .. }
        | Event::NoTimeToBuild { .. }
        | Event::MemoryWouldHelp { .. }
        | Event::NotSaved { .. } => notice(event),
        Event::Searching { .. } | Event::Shortening { .. } => status(event),
        _ => {}
    }
}
