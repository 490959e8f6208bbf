//! An arrangement of tiles.

use std::fmt;

use super::{Move, Size};

/// Work on a board of up to this many cells is done on the stack.
const SMALL: usize = 16;
/// By move: how the blank's column changes.
static COLUMN_STEPS: [isize; 4] = [0, -1, 1, 0];

/// An arrangement of the tiles `1..cells` and the blank, `0`. Every `Board` is valid.
///
/// It prints as `1 2 3/4 5 6/7 8 0`, and parses from any form that [`Reader`](crate::Reader) takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: usize,
    tiles: Vec<u32>,
}

/// Why a list of tiles is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// There are too few or too many cells for the size.
    #[error("a {size} board has {} cells, but this has {found}", size.cells())]
    #[non_exhaustive]
    CellCount {
        /// The size asked for.
        size: Size,
        /// The cells given.
        found: usize,
    },
    /// A tile's number is too high for the size.
    #[error("tile {tile} is too high for a {size} board, whose tiles end at {}; {} is missing", size.cells() - 1, name(*missing))]
    #[non_exhaustive]
    TooHigh {
        /// The size asked for.
        size: Size,
        /// The tile that does not belong.
        tile: u32,
        /// The lowest tile that is absent.
        missing: u32,
    },
    /// A tile, or the blank, is there more than once.
    #[error("{}{} appears twice; {} is missing", if *tile == 0 { "" } else { "tile " }, name(*tile), name(*missing))]
    #[non_exhaustive]
    Repeated {
        /// The repeated tile.
        tile: u32,
        /// The lowest tile that is absent.
        missing: u32,
    },
}

fn name(tile: u32) -> String {
    if tile == 0 { "the blank".to_owned() } else { tile.to_string() }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {step} takes the blank off the board")]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move refused.
    pub step: Move,
}

impl Board {
    /// A board from its cells, row by row, with `0` for the blank.
    ///
    /// # Errors
    /// Unless `tiles` holds each of `0..size.cells()` once.
    pub fn new(size: Size, tiles: impl Into<Vec<u32>>) -> Result<Self, BoardError> {
        let tiles = tiles.into();
        if tiles.len() != size.cells() {
            return Err(BoardError::CellCount { size, found: tiles.len() });
        }
        if !is_small_permutation(&tiles) {
            check_permutation(size, &tiles)?;
        }
        Ok(Self::from_permutation(size, tiles))
    }

    #[inline]
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u32>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { size, blank, tiles }
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row, with `0` for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The board with two tiles in each other's places.
    pub(crate) fn with_tiles_swapped(&self, one: u32, other: u32) -> Self {
        let swapped = |&tile: &u32| match tile {
            _ if tile == one => other,
            _ if tile == other => one,
            _ => tile,
        };
        Self::from_permutation(self.size, self.tiles.iter().map(swapped).collect())
    }

    /// The cell that holds the blank.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The tile there takes the blank's place, wherever that is.
    pub(super) fn put_blank_at(&mut self, cell: usize) {
        let blank = self.blank();
        self.tiles.swap(blank, cell);
        self.blank = cell as _;
    }

    /// Moves the blank one step, and returns the tile that slid into its place.
    ///
    /// # Errors
    /// If the blank is at that edge. The board is then unchanged.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Result<u32, IllegalMove> {
        let target = self.size.neighbour(self.blank, step).ok_or(IllegalMove { step })?;
        let tile = std::mem::take(&mut self.tiles[target]);
        self.tiles[self.blank] = tile;
        self.blank = target;
        Ok(tile)
    }

    /// The board that `moves` lead to.
    /// Otherwise the place, from 0, of the first that takes the blank off the board.
    pub(crate) fn after(&self, moves: &[Move]) -> Result<Self, usize> {
        let mut board = self.clone();
        for (place, &step) in moves.iter().enumerate() {
            board.slide(step).map_err(|_| place)?;
        }
        Ok(board)
    }

    /// The tile that each of the `moves` slides. `None` unless they lead to `goal`.
    pub(crate) fn tiles_on_the_way(&self, moves: &[Move], goal: &Self) -> Option<Vec<u32>> {
        let mut small = [0; SMALL];
        let cells = match small.get_mut(..self.tiles.len()) {
            Some(cells) => {
                cells.copy_from_slice(&self.tiles);
                cells
            }
            None => &mut self.tiles.clone(),
        };
        let offsets = Move::ALL.map(|step| self.size.offset(step));
        let mut blank = self.blank;
        // Keeping track of the column spares a division for each move.
        let (_, mut column) = self.size.row_and_column(blank);
        let mut tiles = Vec::with_capacity(moves.len());
        for &step in moves {
            let from = blank.wrapping_add_signed(offsets[step as usize]);
            column = column.wrapping_add_signed(COLUMN_STEPS[step as usize]);
            if from >= cells.len() || column >= self.size.width() {
                return None;
            }
            tiles.push(cells[from]);
            cells[blank] = cells[from];
            blank = from;
        }
        cells[blank] = 0;
        (self.size == goal.size && *cells == *goal.tiles).then_some(tiles)
    }

    /// The board with its rows as columns.
    pub(crate) fn transposed(&self) -> Self {
        let width = self.size.width();
        let size = self.size.transposed();
        Self::from_permutation(
            size,
            (0..width).flat_map(|column| self.tiles[column..].iter().step_by(width).copied()).collect(),
        )
    }

    /// For each cell, where `goal` has the tile that is there. Every search works on these labels,
    /// so that of a goal only the blank's home matters.
    pub(crate) fn homes_in(&self, goal: &Self) -> Vec<u32> {
        let home_of = goal.cells_by_tile();
        self.tiles.iter().map(|&tile| home_of[tile as usize]).collect()
    }

    /// Lends out [`Self::homes_in`], without allocating if the board is small.
    pub(crate) fn with_homes_in<T>(&self, goal: &Self, work: impl FnOnce(&mut [u32]) -> T) -> T {
        if self.tiles.len() > SMALL {
            return work(&mut self.homes_in(goal));
        }
        let mut home_of = [0; SMALL];
        for (cell, &tile) in (0..).zip(&goal.tiles) {
            home_of[tile as usize] = cell;
        }
        let mut homes = [0; SMALL];
        for (home, &tile) in homes.iter_mut().zip(&self.tiles) {
            *home = home_of[tile as usize];
        }
        work(&mut homes[..self.tiles.len()])
    }

    /// For each tile, the cell that it is in.
    pub(crate) fn cells_by_tile(&self) -> Vec<u32> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in (0..).zip(&self.tiles) {
            cells[tile as usize] = cell;
        }
        cells
    }
}

/// Whether `tiles` holds each of `0..size.cells()` once.
pub(super) fn is_permutation(size: Size, tiles: &[u32]) -> bool {
    is_small_permutation(tiles) || check_permutation(size, tiles).is_ok()
}

/// The common case, decided without allocating.
fn is_small_permutation(tiles: &[u32]) -> bool {
    // Tiles that are too high all land on the top bit, which no tile of so small a board has.
    const TOP_BIT: u32 = u64::BITS - 1;
    if tiles.len() >= TOP_BIT as usize {
        return false;
    }
    let mut seen = 0_u64;
    for &tile in tiles {
        seen |= 1 << tile.min(TOP_BIT);
    }
    seen == (1 << tiles.len()) - 1
}

fn check_permutation(size: Size, tiles: &[u32]) -> Result<(), BoardError> {
    let mut seen = vec![false; tiles.len()];
    let mut stray = None;
    for &tile in tiles {
        match seen.get_mut(tile as usize) {
            Some(seen) if !*seen => *seen = true,
            _ => stray = stray.or(Some(tile)),
        }
    }
    let Some(tile) = stray else { return Ok(()) };
    let missing = seen.iter().position(|&seen| !seen).expect("the stray tile has taken another's place") as u32;
    if tile as usize >= tiles.len() {
        Err(BoardError::TooHigh { size, tile, missing })
    } else {
        Err(BoardError::Repeated { tile, missing })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, self.tiles.iter())
    }
}

pub(super) fn write_rows(f: &mut fmt::Formatter, size: Size, cells: impl Iterator<Item: fmt::Display>) -> fmt::Result {
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            f.write_str(if index % size.width() == 0 { "/" } else { " " })?;
        }
        write!(f, "{cell}")?;
    }
    // Without its slash, a single row would read back as a flat list of some other shape.
    if size.height() == 1 { f.write_str("/") } else { Ok(()) }
}
