//! A shortcut for the two forms that large batches come in: `7134.6258` and `7 1 3/4 0 6/2 5 8`.
//! It takes only valid boards, and leaves everything else, errors too, to the full rules.

use crate::notation::marks::Marks;
use crate::puzzle::{Board, Size};

/// Room for a 5x5 board, so that the list of tiles seldom grows.
const USUAL_CELLS: usize = 25;

pub(crate) fn board(line: &[u8], size: Option<Size>, marks: &Marks) -> Option<Board> {
    if !marks.is_empty() {
        return None;
    }
    let is_compact = line.len() == 9 && line.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'x' | b'X'));
    // Nine digits are a 3x3 board only if no oblong size has been named.
    if is_compact && size.is_none_or(|size| size.width() == size.height()) { compact(line) } else { slashed(line) }
}

fn compact(line: &[u8]) -> Option<Board> {
    let tiles: Vec<u32> = line.iter().map(|&byte| char::from(byte).to_digit(10).unwrap_or(0)).collect();
    Board::new(Size::new(3, 3).ok()?, tiles).ok()
}

fn slashed(line: &[u8]) -> Option<Board> {
    let mut tiles = Vec::with_capacity(line.len().min(USUAL_CELLS));
    let mut number = None;
    let mut width = 0;
    let mut rows = 0;
    for &byte in line.iter().chain(b"/") {
        match byte {
            b'0'..=b'9' => number = Some(number.unwrap_or(0_u32).checked_mul(10)?.checked_add((byte - b'0').into())?),
            b' ' | b'/' if tiles.len() < Size::MAX_CELLS => tiles.push(number.take()?),
            _ => return None,
        }
        if byte == b'/' {
            if rows == 0 {
                width = tiles.len();
            }
            rows += 1;
            if tiles.len() != width * rows {
                return None;
            }
        }
    }
    // A single row may belong to a grid.
    if width < 2 || rows < 2 {
        return None;
    }
    Board::new(Size::new(width, rows).ok()?, tiles).ok()
}
