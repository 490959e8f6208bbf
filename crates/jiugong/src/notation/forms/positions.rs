//! Instances as Burns's search code reads them: a size, then `starting positions for each tile:` and `goal positions:`,
//! each followed by the cell of the blank, of tile 1, of tile 2, and so on.

use super::{Board, Fault, Found, Line, Lines, Reading, Role, Size};
use crate::notation::shape::square;
use crate::notation::token::words;

pub(crate) fn read(lines: &mut Lines, size: Option<Size>, sides: Option<[usize; 2]>) -> Reading {
    let size = size.or(sides.and_then(|[width, height]| Size::new(width, height).ok()));
    let (mut found, mut count, mut most) = (Vec::new(), 0, size.map_or(Size::MAX_CELLS, Size::cells));
    for (role, title) in [(Role::Start, "positions for each tile"), (Role::Goal, "goal positions")] {
        let after = |line: &Line| Some((line.number, line.text.to_lowercase().split_once(title)?.1.replace(':', "")));
        let Some((number, mut text)) = lines.peek(count)?.filter(|line| line.text.contains(['p', 'P'])).and_then(after)
        else {
            break;
        };
        let mut cells = Vec::new();
        loop {
            cells.extend(words(&text).map(|word| word.parse().unwrap_or(u32::MAX)));
            count += 1;
            let next = if cells.len() < most { lines.peek(count)? } else { None };
            let is_numbers = |next: &&Line| !next.text.is_empty() && !next.text.contains(char::is_alphabetic);
            let Some(next) = next.filter(is_numbers) else { break };
            text.clone_from(&next.text);
        }
        // The positions are a permutation, whose inverse is the board.
        let inverse = size.or(square(cells.len())).and_then(|size| Board::new(size, &cells[..]).ok());
        let board = inverse.map(|inverse| Board::from_permutation(inverse.size(), inverse.cells_by_tile()).into());
        let looks_whole = cells.len() >= most;
        found.push(Found { looks_whole, ..Found::new(number, role, board.ok_or(Fault::NotPositions)) });
        most = cells.len();
    }
    Ok((count > 0).then_some((found, count)))
}
