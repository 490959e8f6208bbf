//! Compact rows, one on each line, in which a space is the blank.

use super::found::{Found, Reading, Taken};
use super::words::with_space_as_blank;
use crate::notation::shape::grid;
use crate::notation::window::Lines;
use crate::puzzle::Size;

/// Compact boards go up to 5x5.
const MAX_SIDE: usize = 5;

pub(crate) fn read(lines: &mut Lines, size: Option<Size>) -> Reading {
    let length = lines.get(0).text.len();
    if !(2..=MAX_SIDE).contains(&lines.get(0).text.trim().len()) {
        return Ok(None);
    }
    let mut count = 1;
    // One row too many shows that the board does not end there.
    while count <= MAX_SIDE && lines.peek(count)?.is_some_and(|next| next.text.len() == length && !next.after_gap) {
        count += 1;
    }
    let indent = |index: usize| length - lines.get(index).text.trim_start_matches(' ').len();
    let margin = (0..count).map(indent).min().unwrap_or(0);
    let width = length - margin;
    // All the rows, or else the first board of several.
    for height in [count, size.map_or(width, Size::height)] {
        let rows: Vec<&str> = (0..height.min(count)).map(|index| &lines.get(index).text[margin..]).collect();
        if rows.len() == height
            && height > 1
            && let Some(rows) = with_space_as_blank(&rows.join("/"), size, &lines.dialect.marks)
        {
            let first = lines.get(0);
            let role = (0..height).fold(first.role(), |role, index| role.unless(lines.get(index).role_beside));
            let looks_whole = size.is_some() || height == width && height > 2;
            let found = Found { looks_whole, ..Found::new(first.number, role, grid(&rows)) };
            return Ok(Some(Taken { boards: vec![found], lines: height }));
        }
    }
    Ok(None)
}
