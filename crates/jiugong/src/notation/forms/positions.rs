//! Instances as Burns's search code reads them: a size, then `starting positions for each tile:` and `goal positions:`,
//! each followed by the cell of the blank, of tile 1, of tile 2, and so on.

use super::found::{Found, Reading, Taken};
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::shape::square;
use crate::notation::token::words;
use crate::notation::window::Lines;
use crate::puzzle::{Board, Grid, Size};
use crate::report::Fault;

pub(crate) fn read(lines: &mut Lines, size: Option<Size>, sides: Option<[usize; 2]>) -> Reading {
    let size = size.or(sides.and_then(|[width, height]| Size::new(width, height).ok()));
    let mut boards = Vec::new();
    let mut count = 0;
    let mut most = size.map_or(Size::MAX_CELLS, Size::cells);
    for (role, title) in [(Role::Start, "positions for each tile"), (Role::Goal, "goal positions")] {
        let Some(line) = lines.peek(count)? else { break };
        let Some(rest) = after_title(line, title) else { break };
        let number = line.number;
        let mut positions: Vec<u32> = numbers(&rest).collect();
        count += 1;
        while positions.len() < most
            && let Some(next) = lines.peek(count)?
            && !next.text.is_empty()
            && !next.text.contains(char::is_alphabetic)
        {
            positions.extend(numbers(&next.text));
            count += 1;
        }
        let looks_whole = positions.len() >= most;
        boards.push(Found { looks_whole, ..Found::new(number, role, board(&positions, size)) });
        most = positions.len();
    }
    Ok((count > 0).then_some(Taken { boards, lines: count }))
}

fn after_title(line: &Line, title: &str) -> Option<String> {
    // Every line is asked, and most can be spared the change of case.
    if !line.text.contains(['p', 'P']) {
        return None;
    }
    line.text.to_lowercase().split_once(title).map(|(_, rest)| rest.replace(':', ""))
}

/// A word that is no number becomes a position that no board has.
fn numbers(text: &str) -> impl Iterator<Item = u32> {
    words(text).map(|word| word.parse().unwrap_or(u32::MAX))
}

/// The positions are a permutation, whose inverse is the board.
fn board(positions: &[u32], size: Option<Size>) -> Result<Grid, Fault> {
    let size = size.or(square(positions.len())).ok_or(Fault::NotPositions)?;
    let inverse = Board::new(size, positions).map_err(|_| Fault::NotPositions)?;
    Ok(Board::from_permutation(size, inverse.cells_by_tile()).into())
}
