//! Two boards on the same lines, with an arrow or a wide gap between them.

use std::ops::Range;

use super::fields::one_board;
use super::found::{Found, Reading, Taken};
use crate::notation::label::Role;
use crate::notation::marks::Dialect;
use crate::notation::shape::MIN_FLAT_CELLS;
use crate::notation::token::words;
use crate::notation::window::Lines;
use crate::puzzle::{Grid, Size};

/// Larger boards are not set side by side, and looking further ahead from each line would be slow.
const MAX_ROWS: usize = 32;
/// A shorter line cannot hold two rows, and the search for the middle of a longer one would be slow.
const LINE_BYTES: Range<usize> = 5..1000;

/// The text before the first arrow, and after it.
pub(crate) fn split_at_arrow(text: &str) -> Option<(&str, &str)> {
    // Most lines can be spared the pattern.
    if !text.contains(['>', '→', '⇒', '⟶']) {
        return None;
    }
    let arrow = regex!("[-=]+>|[→⇒⟶]").find(text)?;
    Some((&text[..arrow.start()], &text[arrow.end()..]))
}

/// The text before and after an arrow, or else the gap in the middle.
struct Halves<'a> {
    left: &'a str,
    right: &'a str,
    has_arrow: bool,
}

impl<'a> Halves<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let text = text.trim();
        if !LINE_BYTES.contains(&text.len()) {
            return None;
        }
        if let Some((left, right)) = split_at_arrow(text) {
            return Some(Self { left: left.trim(), right: right.trim(), has_arrow: true });
        }
        let mut gaps = ["  ", "\t", " | ", ",,"].into_iter().flat_map(|gap| text.match_indices(gap));
        let (at, gap) = gaps.find(|&(at, _)| 2 * words(&text[..at]).count() == words(text).count())?;
        Some(Self { left: text[..at].trim(), right: text[at + gap.len()..].trim(), has_arrow: false })
    }
}

/// From line `first` on. They are a start and its goal if an arrow or their title says so, and otherwise two starts.
pub(crate) fn read(lines: &mut Lines, first: usize, size: Option<Size>, titled: Option<[Role; 2]>) -> Reading {
    let mut count = 0;
    while let Some(line) = lines.peek(first + count)?
        && count < MAX_ROWS
        && (count == 0 || !line.after_gap)
        && !line.is_remark
        && line.parts.iter().all(|part| part.role != Role::Goal)
        && Halves::of(&line.text).is_some()
    {
        count += 1;
    }
    let rows: Vec<Halves> = (first..first + count).filter_map(|index| Halves::of(&lines.get(index).text)).collect();
    let Some(top) = rows.first() else { return Ok(None) };
    let width = words(top.left).count();
    // All the rows, or two square boards, or two flat ones.
    for height in [count, width, 1] {
        if !(1..=count).contains(&height) {
            continue;
        }
        let rows = &rows[..height];
        let has_arrow = rows.iter().any(|row| row.has_arrow);
        let roles = if titled.is_none() && has_arrow { Some([Role::Start, Role::Goal]) } else { titled };
        let Some(grids) = two_boards(rows, size, roles.is_some(), &lines.dialect) else { continue };
        let looks_whole = height == 1 || height == width;
        let found = |(role, grid)| Found { looks_whole, ..Found::new(lines.get(first).number, role, Ok(grid)) };
        let boards = roles.unwrap_or_default().into_iter().zip(grids).map(found).collect();
        return Ok(Some(Taken { boards, lines: height }));
    }
    Ok(None)
}

/// Without an arrow or a title to mark them, a wide gap is a weak sign of two boards. It then counts only between
/// ordinary boards that are too large to be halves of one row.
fn two_boards(rows: &[Halves], size: Option<Size>, is_marked: bool, dialect: &Dialect) -> Option<[Grid; 2]> {
    let dialect = Dialect { may_repeat: dialect.may_repeat && is_marked, ..dialect.clone() };
    let board = |rows: Vec<&str>| one_board(&rows.join("\n"), size, &dialect).ok();
    let left = board(rows.iter().map(|row| row.left).collect())?;
    let right = board(rows.iter().map(|row| row.right).collect())?;
    let is_large = rows.len() > 1 || left.size().cells() >= MIN_FLAT_CELLS;
    let are_two = is_marked || is_large && left.is_ordinary() && right.is_ordinary();
    are_two.then_some([left, right])
}
