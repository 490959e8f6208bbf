//! A shortcut for the two forms that large batches come in: `7134.6258` and `7 1 3/4 0 6/2 5 8`.
//! It takes only valid boards, and leaves everything else, errors too, to the full rules.

use super::{Board, Size};

pub(crate) fn board(line: &[u8], size: Option<Size>) -> Option<Board> {
    let mut tiles = Vec::with_capacity(line.len().min(25));
    // Nine digits are a 3x3 board only if no other size has been named.
    let is_compact = line.len() == 9 && line.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'x' | b'X'));
    if is_compact && size.is_none_or(|size| size.width() == size.height()) {
        tiles.extend(line.iter().map(|&byte| char::from(byte).to_digit(10).unwrap_or(0)));
        return Board::new(Size::new(3, 3).ok()?, tiles).ok();
    }
    let (mut number, mut width, mut rows) = (None, 0, 0);
    for &byte in line.iter().chain(b"/") {
        match byte {
            b'0'..=b'9' => number = Some(number.unwrap_or(0_u32).checked_mul(10)?.checked_add((byte - b'0').into())?),
            b' ' | b'/' if tiles.len() < Size::MAX_CELLS => tiles.push(number.take()?),
            _ => return None,
        }
        if byte == b'/' {
            (width, rows) = (if rows == 0 { tiles.len() } else { width }, rows + 1);
            (tiles.len() == width * rows).then_some(())?;
        }
    }
    // A single row may belong to a grid.
    Board::new(Size::new(width, rows).ok().filter(|_| width > 1 && rows > 1)?, tiles).ok()
}
