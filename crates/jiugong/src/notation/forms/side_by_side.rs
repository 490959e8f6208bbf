//! Two boards on the same lines, with an arrow or a wide gap between them.

use super::fields::one_board;
use super::{Found, Grid, Line, Lines, Reading, Role, Size};
use crate::notation::token::words;

const MAX_ROWS: usize = 32;

/// The text before and after an arrow, or else the gap in the middle, and whether there is an arrow.
fn halves(text: &str) -> Option<([&str; 2], bool)> {
    let text = Some(text.trim()).filter(|text| (5..1000).contains(&text.len()))?;
    let arrow = text.contains(['>', '→', '⇒', '⟶']).then(|| regex!("[-=]+>|[→⇒⟶]").find(text)).flatten();
    let is_middle = |&(at, _): &(usize, &str)| 2 * words(&text[..at]).count() == words(text).count();
    let mut gaps = ["  ", "\t", " | ", ",,"].into_iter().flat_map(|gap| text.match_indices(gap));
    let (at, gap) = arrow.map(|arrow| (arrow.start(), arrow.as_str())).or_else(|| gaps.find(is_middle))?;
    Some(([text[..at].trim(), text[at + gap.len()..].trim()], arrow.is_some()))
}

/// From line `first` on. They are a start and its goal if an arrow or their title says so, and otherwise two starts.
pub(crate) fn read(lines: &mut Lines, first: usize, size: Option<Size>, titled: Option<[Role; 2]>) -> Reading {
    let mut run = 0;
    let goes_on = |run, line: &Line| {
        run < MAX_ROWS
            && !line.is_remark
            && line.parts.iter().all(|part| part.role != Role::Goal)
            && !(run > 0 && line.after_gap)
    };
    while lines.peek(first + run)?.is_some_and(|line| goes_on(run, line) && halves(&line.text).is_some()) {
        run += 1;
    }
    let rows: Vec<_> = (first..first + run).filter_map(|index| halves(&lines.get(index).text)).collect();
    let width = rows.first().map_or(0, |(halves, _)| words(halves[0]).count());
    let read = |height: usize| {
        let (rows, number) = (rows.get(..height).filter(|_| height > 0)?, lines.get(first).number);
        // Where anything may repeat, a wide gap in a row is too weak a sign of two boards.
        let may_repeat = lines.may_repeat && (titled.is_some() || rows.iter().any(|&(_, has_arrow)| has_arrow));
        let half = |side: usize| {
            one_board(&rows.iter().map(|row| row.0[side]).collect::<Vec<_>>().join("\n"), size, may_repeat)
        };
        let roles = titled.or(rows.iter().any(|&(_, has_arrow)| has_arrow).then_some([Role::Start, Role::Goal]));
        let is_enough = |start: &Grid| height > 1 || roles.is_some() || start.size().cells() >= 9;
        let boards = [half(0).ok().filter(is_enough)?, half(1).ok()?];
        let is_plain = boards.iter().all(Grid::is_ordinary);
        (is_plain || roles.is_some()).then_some(())?;
        let looks_whole = height == 1 || height == width;
        let found = |(role, board)| Found { looks_whole, ..Found::new(number, role, Ok(board)) };
        Some((roles.unwrap_or_default().into_iter().zip(boards).map(found).collect(), height))
    };
    Ok([run, width, 1].into_iter().find_map(read))
}
