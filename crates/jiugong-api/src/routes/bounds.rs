//! How much a route may be asked for. A route has a stranger's memory and time to guard, which a command has not.

use std::time::Duration;

use jiugong::Size;
use serde_json::Value;

use crate::error::Error;
use crate::messages::Cause;

pub(super) const MAX_CELLS: usize = 1024;
pub(super) const MAX_TEXTBOOK_CELLS: usize = 36;
pub(super) const MAX_TRACE_STEPS: usize = 500;
/// Of boards that are drawn.
pub(super) const MAX_BOARDS: usize = 1000;
/// Far more than a start and a goal of [`MAX_CELLS`] take, and little enough to read in a few megabytes.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// A comparison runs every combination of its lists' items.
const MAX_ITEMS: usize = 32;
const MAX_ROWS: usize = 1024;

/// The bounds that hold for a field in every route, and can be seen before it is read.
pub(super) fn field(name: &str, value: &Value) -> Result<(), Error> {
    let among = |names: &[&'static str]| names.iter().copied().find(|each| *each == name);
    let items = value.as_array().map(Vec::len).unwrap_or_default();
    if let Some(name) = among(&["start", "goal", "text", "id", "wall", "blank", "cost", "link", "order"]) {
        let bytes = if let Value::String(text) = value { text.len() } else { value.to_string().len() };
        if bytes > MAX_TEXT_BYTES {
            return Err(Error::from(Cause::TooMuchText { most: MAX_TEXT_BYTES }).in_setting(name));
        }
    }
    if let Some(name) = among(&["algorithm", "heuristic", "values", "weight", "distance"])
        && items > MAX_ITEMS
    {
        return Err(Error::from(Cause::ListTooLong { most: MAX_ITEMS }).in_setting(name));
    }
    if name == "rows" && items > MAX_ROWS {
        return Err(Error::from(Cause::ListTooLong { most: MAX_ROWS }).in_setting("rows"));
    }
    if name == "size"
        && let Some(Ok(size)) = value.as_str().map(str::parse)
    {
        cells(size, MAX_CELLS)?;
    }
    Ok(())
}

pub(super) fn cells(size: Size, most: usize) -> Result<(), Error> {
    if size.cells() > most {
        return Err(Cause::TooManyCells { size, most }.into());
    }
    Ok(())
}

pub(super) fn count(name: &'static str, count: Option<usize>, most: usize) -> Result<(), Error> {
    if count.is_some_and(|count| !(1..=most).contains(&count)) {
        return Err(Error::from(Cause::NotACount { most }).in_setting(name));
    }
    Ok(())
}

/// Hands back the limit, unless it is too long.
pub(super) fn time(limit: Option<Duration>, most: Duration) -> Result<Option<Duration>, Error> {
    if limit.is_some_and(|limit| limit > most) {
        return Err(Error::from(Cause::TooMuchTime { most: most.as_secs_f64() }).in_setting("time_limit"));
    }
    Ok(limit)
}
