//! How many boards lie at each distance.

use super::SurveyError;
use super::layers::for_each_layer;
use crate::limits::Cancel;
use crate::puzzle::{Board, Metric};

/// Twelve cells take 240 MB, and fourteen would take 37 GB.
const MAX_CELLS: usize = 12;
/// Some sizes have more boards at the greatest distance than anyone would read.
const MAX_FARTHEST: usize = 1000;

/// The boards that can reach a goal, counted by their distance from it.
///
/// ```
/// use jiugong::lab::Census;
/// use jiugong::{Goal, Metric};
///
/// let census = Census::take(&Goal::Standard.board("2x2".parse()?), Metric::SingleTile, |_| {})?;
/// assert_eq!(census.counts, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// By distance, from 0.
    pub counts: Vec<u64>,
    /// The boards at the greatest distance, up to 1,000 of them.
    pub farthest: Vec<Board>,
}

impl Census {
    /// Visits every board, and tells `progress` the counts so far after each distance. Twelve cells take 240 MB.
    ///
    /// # Errors
    /// Past 12 cells, or if the system has too little memory.
    pub fn take(goal: &Board, metric: Metric, progress: impl FnMut(&[u64])) -> Result<Self, SurveyError> {
        Self::take_unless(goal, metric, &Cancel::new(), progress)
    }

    /// As [`take`](Self::take), which stops within a fraction of a second once `cancel` is set.
    ///
    /// # Errors
    /// As `take`, or if it is cancelled.
    pub fn take_unless(
        goal: &Board,
        metric: Metric,
        cancel: &Cancel,
        mut progress: impl FnMut(&[u64]),
    ) -> Result<Self, SurveyError> {
        if goal.size().cells() > MAX_CELLS {
            return Err(SurveyError::TooLarge { most_cells: MAX_CELLS });
        }
        // Sideways moves are the cheap ones, so a tall board is laid on its side.
        let is_tall = goal.size().height() > goal.size().width();
        let turned = |board: Board| if is_tall { board.transposed() } else { board };
        let mut census = Self { counts: Vec::new(), farthest: Vec::new() };
        for_each_layer(&turned(goal.clone()), metric, cancel, |layer, is_last| {
            census.counts.push(layer.len());
            progress(&census.counts);
            if is_last {
                census.farthest = layer.boards().take(MAX_FARTHEST).map(turned).collect();
            }
        })?;
        Ok(census)
    }

    /// The number of boards.
    pub fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Their mean distance.
    pub fn mean(&self) -> f64 {
        let total: u64 = (0_u64..).zip(&self.counts).map(|(distance, count)| distance * count).sum();
        total as f64 / self.boards() as f64
    }
}
