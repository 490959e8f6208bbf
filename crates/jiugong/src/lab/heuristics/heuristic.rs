//! What the textbook algorithms ask of a heuristic.

/// A guess at the moves that a board needs to reach one goal.
///
/// ```
/// use jiugong::lab::{Algorithm, Heuristic, Lab};
/// use jiugong::{Board, Goal};
///
/// /// Every tile that is not in its own row needs a move.
/// struct OutOfRow;
///
/// impl Heuristic for OutOfRow {
///     fn estimate(&self, tiles: &[u32]) -> u32 {
///         (0..).zip(tiles).filter(|&(cell, &tile)| tile != 0 && cell / 3 != (tile - 1) / 3).count() as u32
///     }
///
///     fn is_admissible(&self) -> bool {
///         true
///     }
/// }
///
/// let start: Board = "7134.6258".parse()?;
/// let outcome = Lab::new(Algorithm::AStar).solve(&start, &Goal::Standard.board(start.size()), &OutOfRow)?;
/// assert!(outcome.solution().is_some_and(|solution| solution.length() == 14 && solution.is_optimal()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic {
    /// The guess in whole moves for a board's cells, row by row, with 0 for the blank and `u32::MAX` for a wall. Under
    /// costs, it is a guess at the cost.
    fn estimate(&self, tiles: &[u32]) -> u32;

    /// The guess that searches go by. Write this too if yours has fractions, and round it up in
    /// [`estimate`](Self::estimate).
    fn value(&self, tiles: &[u32]) -> f64 {
        self.estimate(tiles).into()
    }

    /// Whether the guess is never too high. Results are called shortest on the strength of this, so
    /// [`audit`](crate::lab::Distances::audit) a heuristic before saying so.
    fn is_admissible(&self) -> bool {
        false
    }

    /// If the guess is a sum over the tiles, what `tile` adds when it is at `cell`. A search then
    /// updates the guess move by move, which is much faster.
    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        let _ = (tile, cell);
        None
    }

    /// The guess for a board whose last move slid a tile between these two cells, from the first to the second. A
    /// search calls this where there is no [`tile_cost`](Self::tile_cost). It keeps the second number of the result
    /// with the node, and hands it back as `memo` for the node's children, so that a guess can be updated. At a root,
    /// `memo` is 0.
    fn estimate_after(&self, tiles: &[u32], slide: [usize; 2], memo: u16) -> (f64, u16) {
        let _ = (slide, memo);
        (self.value(tiles), 0)
    }
}
