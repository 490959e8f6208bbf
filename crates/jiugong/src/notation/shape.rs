//! Rows of cells to a board: its shape, its blank, and its leading index.

use super::row::Row;
use crate::puzzle::{Board, Size};

/// A board written without row breaks. `size` is the caller's, or that of a size line.
pub(super) fn flat(row: &Row, size: Option<Size>) -> Result<Board, String> {
    let cells = &row.cells;
    let fitting = |count: usize| size.map_or_else(|| square(count), |size| (size.cells() == count).then_some(size));
    if let Some(size) = fitting(cells.len()) {
        return board(size, cells.clone());
    }
    // An empty field at one end is the blank, if there is no other.
    if let (Some(size), false, [1, 0] | [0, 1]) = (fitting(cells.len() + 1), cells.contains(&0), row.margins) {
        let mut cells = cells.clone();
        cells.insert(row.margins[1] * cells.len(), 0);
        return board(size, cells);
    }
    let whole = Size::new(cells.len(), 1).ok().and_then(|line| board(line, cells.clone()).ok());
    // Only a written blank shows that the first number is an index, not a tile of a board one cell larger.
    let indexed = fitting(cells.len().saturating_sub(1))
        .filter(|size| !row.compact && size.cells() > 4 && (whole.is_none() || cells[1..].contains(&0)));
    match (indexed.map(|size| board(size, cells[1..].to_vec())), size) {
        (Some(Ok(board)), _) => Ok(board),
        (_, Some(size)) => Err(format!("a {size} board has {} cells, but this has {}", size.cells(), cells.len())),
        _ if whole.is_some() => Err(format!(
            "{} cells in a row do not show the board's shape; give --size WxH, or part the rows with /",
            cells.len()
        )),
        (Some(Err(cause)), _) => {
            Err(format!("{} cells make no square, and after a leading index, {cause}", cells.len()))
        }
        _ => Err(format!("{} cell{} no square board", cells.len(), if cells.len() == 1 { " makes" } else { "s make" })),
    }
}

pub(super) fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

/// A board written row by row. An error comes with the row at fault.
pub(super) fn grid(rows: &[&Row]) -> Result<Board, (usize, String)> {
    let width = usual_width(rows);
    let size = Size::new(width, rows.len()).map_err(|error| (0, error.to_string()))?;
    let has_blank = rows.iter().any(|row| row.cells.contains(&0));
    let full = rows.iter().find(|row| row.cells.len() == width);
    let mut cells = Vec::with_capacity(rows.iter().map(|row| row.cells.len() + 1).sum());
    for (index, row) in rows.iter().enumerate() {
        cells.extend(&row.cells);
        if row.cells.len() == width {
            continue;
        }
        let lacks_blank = !has_blank && row.cells.len() + 1 == width;
        let Some(column) = full.filter(|_| lacks_blank).and_then(|full| empty_column(row, full)) else {
            let advice = if lacks_blank { "; write the blank as 0" } else { "" };
            return Err((
                index,
                format!("row {} has {} cells, but others have {width}{advice}", index + 1, row.cells.len()),
            ));
        };
        cells.insert(index * width + column, 0);
    }
    board(size, cells).map_err(|cause| (0, cause))
}

/// The width of most rows; of two, the greater.
fn usual_width(rows: &[&Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Where a row that is one cell short visibly leaves room for it, judging by a full row.
fn empty_column(short: &Row, full: &Row) -> Option<usize> {
    if short.margins[0] > full.margins[0] {
        return Some(0);
    }
    if short.margins[1] > full.margins[1] {
        return Some(short.cells.len());
    }
    let (ours, theirs) = (marks(short.ink), marks(full.ink));
    let column = theirs.iter().position(|mark| mark & short.ink == 0)?;
    let others = theirs.iter().enumerate().filter(|&(index, _)| index != column);
    let aligned = ours.len() == short.cells.len()
        && theirs.len() == full.cells.len()
        && others.zip(&ours).all(|((_, a), b)| a & b != 0);
    (aligned && short.reach > theirs[column].trailing_zeros() as usize).then_some(column)
}

/// Each run of set bits on its own.
fn marks(mut ink: u128) -> Vec<u128> {
    let mut marks = Vec::new();
    while ink != 0 {
        let mark = ink & !ink.wrapping_add(ink & ink.wrapping_neg());
        marks.push(mark);
        ink ^= mark;
    }
    marks
}

/// Where no blank is written, the highest number stands for it.
fn board(size: Size, mut cells: Vec<u32>) -> Result<Board, String> {
    if !cells.contains(&0) {
        let highest = size.cells() as u32;
        cells.iter_mut().filter(|cell| **cell == highest).for_each(|cell| *cell = 0);
    }
    Board::new(size, cells).map_err(|error| error.to_string())
}
