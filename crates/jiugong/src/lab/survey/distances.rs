//! The true distance of every board of a small size.

use super::audit::Audit;
use super::layers::{SurveyError, for_each_layer};
use crate::limits::Cancel;
use crate::puzzle::{Board, Metric, Size, pack, rank_packed};

/// An audit takes nine bytes for each arrangement: 33 MB on ten cells, but 4 GB on twelve.
const MAX_CELLS: usize = 10;
/// The distance of a board that cannot reach the goal.
const UNREACHABLE: u8 = u8::MAX;

/// The true distance to one goal from every board of its size.
///
/// ```
/// use jiugong::Goal;
/// use jiugong::lab::{Distances, Estimate};
///
/// let goal = Goal::Standard.board("3x2".parse()?);
/// let manhattan = Estimate::Manhattan.for_goal(&goal);
/// let audit = Distances::new(&goal)?.audit(|board| Some(manhattan.value(board.tiles())));
/// assert_eq!((audit.boards, audit.overestimates, audit.inconsistencies), (360, 0, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    size: Size,
    by_rank: Vec<u8>,
}

fn rank(board: &Board) -> usize {
    rank_packed(pack(board.tiles()), board.tiles().len())
}

impl Distances {
    /// Searches every board.
    ///
    /// # Errors
    /// Past 10 cells.
    pub fn new(goal: &Board) -> Result<Self, SurveyError> {
        let size = goal.size();
        if size.cells() > MAX_CELLS {
            return Err(SurveyError::TooLarge { most_cells: MAX_CELLS });
        }
        let mut by_rank = vec![UNREACHABLE; (1..=size.cells()).product()];
        let mut distance = 0;
        for_each_layer(goal, Metric::SingleTile, &Cancel::new(), |layer, _| {
            for board in layer.boards() {
                by_rank[rank(&board)] = distance;
            }
            distance += 1;
        })?;
        Ok(Self { size, by_rank })
    }

    /// Every board that can reach the goal, in the order of their ranks, with its distance.
    pub fn boards(&self) -> impl Iterator<Item = (Board, usize)> {
        let reachable = (0..).zip(&self.by_rank).filter(|&(_, &distance)| distance != UNREACHABLE);
        reachable.filter_map(|(rank, &distance)| Some((Board::unrank(self.size, rank)?, distance.into())))
    }

    /// Asks `value` once for each of those boards. It may leave some out.
    pub fn audit(&self, mut value: impl FnMut(&Board) -> Option<f64>) -> Audit {
        let mut values = vec![f64::NAN; self.by_rank.len()];
        let mut audit = Audit::default();
        for (board, distance) in self.boards() {
            let Some(value) = value(&board) else {
                audit.missing += 1;
                continue;
            };
            if value.is_nan() {
                continue;
            }
            values[rank(&board)] = value;
            audit.add_board(|| (&board).into(), value, distance);
            audit.compare_with_neighbours(&board, |board| values[rank(board)]);
        }
        audit.with_means()
    }
}

impl std::fmt::Debug for Distances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("size", &self.size).finish_non_exhaustive()
    }
}
