//! What each route is handed, and how it answers.

use std::time::Duration;

use jiugong::Skipped;
use serde::Serialize;

use super::bounds;
use crate::case::Case;
use crate::context::Context;
use crate::error::Error;
use crate::messages::{Lang, Notice, Worded};
use crate::puzzle::CaseFields;

/// What the solver gives a board that is not always solved shortest.
pub(super) const USUAL_TIME: Duration = Duration::from_secs(2);

/// One line of JSON.
pub(super) type Answer = Result<String, Error>;

pub(super) struct Call<'a> {
    pub(super) context: &'a Context,
    pub(super) max_time: Duration,
    pub(super) lang: Lang,
}

/// A record, and what the command would have said beside it.
#[derive(Serialize)]
struct Noted<'a, T> {
    #[serde(flatten)]
    record: &'a T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

impl Call<'_> {
    /// The record's line, with a notice for each of the lines that the reader skipped.
    pub(super) fn noted(&self, skipped: &[Skipped], record: &impl Serialize) -> String {
        let notices = skipped.iter().map(|skipped| Notice::from(skipped).in_words(self.lang)).collect();
        json_line(&Noted { record, notices })
    }

    /// Without a limit, the solver's own rule holds, as far as the server allows that.
    pub(super) fn search_time(&self, given: Option<Duration>, is_open_ended: bool) -> Result<Option<Duration>, Error> {
        if given.is_none() && (is_open_ended || self.max_time < USUAL_TIME) {
            return Ok(Some(self.max_time));
        }
        bounds::time(given, self.max_time)
    }
}

pub(super) fn case_within(boards: &CaseFields, most_cells: usize) -> Result<Case, Error> {
    let case = boards.case()?;
    bounds::cells(case.size(), most_cells)?;
    Ok(case)
}

/// One JSON object on a line.
///
/// # Panics
/// If `record` has keys that are not text, which none of ours has.
pub fn json_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have only text for keys") + "\n"
}
