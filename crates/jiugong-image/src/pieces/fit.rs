//! How a board in an image lies over the finished picture, and which piece each cell then has.

use super::patches::{Cut, Patch, Sums, difference};
use super::seams::Span;
use crate::assignment::Assignment;
use crate::sighting::Shape;

/// The edges of a cell may be a gap, a border or a shadow, so only this share of its side is looked at.
pub(super) const INNER: f32 = 0.76;
/// What it costs, as a share of a chance match, if the missing piece is not the last.
const UNUSUAL_GAP: f32 = 0.05;
/// The blank is most often plain. So it costs this share of the differences within its cell.
const UNEVEN_BLANK: f32 = 0.1;
/// A cell that differs from its own piece by less than this share of a chance match has it.
const AT_HOME: f32 = 0.5;
/// A dimmed screen or a lamp may change a colour by up to this factor, and then by so many levels.
const MAX_GAIN: f32 = 1.6;
const MAX_OFFSET: f32 = 40.0;
/// Each number of a fit is tried at these shares of a cell, or of itself, either way.
const STEPS: [f32; 3] = [0.03, 0.01, 0.003];
/// It goes on for at most so many such steps.
const MAX_STEPS: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) shape: Shape,
    /// Where the board is in the image: across, and down.
    pub(super) board: [Span; 2],
    /// The part of the picture that it shows.
    pub(super) shown: [Span; 2],
    /// Gaps may shrink a piece to this share of its cell.
    pub(super) piece_share: f32,
}

pub(super) struct Images {
    pub(super) image: Sums,
    pub(super) picture: Sums,
}

pub(super) struct Match {
    pub(super) fit: Fit,
    /// Of pieces to cells. One cell is the blank and one piece is missing, so each side has a stand-in last, which takes one of
    /// the other's.
    pub(super) assignment: Assignment,
    /// The mean difference of a cell from its piece.
    pub(super) error: f32,
    /// The same as a share of what chance would give.
    pub(super) misfit: f32,
    /// The mean difference of a cell from a piece.
    pub(super) chance: f32,
    /// Every cell has its own piece and none is blank. It is then no board, but a preview or a part that is finished.
    pub(super) is_finished: bool,
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// For each of red, green and blue: the mean and the standard deviation.
fn tones(patches: &[&Patch]) -> [[f32; 2]; 3] {
    std::array::from_fn(|colour| {
        let values = || patches.iter().flat_map(|patch| patch.iter().skip(colour).step_by(3).copied());
        let middle = mean(values());
        [middle, mean(values().map(|value| (value - middle).powi(2))).sqrt()]
    })
}

/// Gives the cells the brightness, contrast and tint of their pieces.
fn retone(cells: &mut [Patch], pieces: &[Patch], pairs: &[(usize, usize)]) {
    let seen = tones(&pairs.iter().map(|&(cell, _)| &cells[cell]).collect::<Vec<_>>());
    let wanted = tones(&pairs.iter().map(|&(_, piece)| &pieces[piece]).collect::<Vec<_>>());
    for colour in 0..3 {
        let gain = ((wanted[colour][1] + 1.0) / (seen[colour][1] + 1.0)).clamp(1.0 / MAX_GAIN, MAX_GAIN);
        let offset = (wanted[colour][0] - gain * seen[colour][0]).clamp(-MAX_OFFSET, MAX_OFFSET);
        for value in cells.iter_mut().flat_map(|cell| cell.iter_mut().skip(colour).step_by(3)) {
            *value = gain * *value + offset;
        }
    }
}

impl Images {
    pub(super) fn cells(&self, fit: Fit, squares: usize) -> Vec<Patch> {
        self.image.patches(Cut { shape: fit.shape, spans: fit.board, inner: INNER, squares })
    }

    pub(super) fn pieces(&self, fit: Fit, squares: usize) -> Vec<Patch> {
        self.picture.patches(Cut { shape: fit.shape, spans: fit.shown, inner: INNER / fit.piece_share, squares })
    }

    /// With the `pairs` of cell and piece that an earlier match found, the cells' colours are corrected first.
    pub(super) fn matched(&self, fit: Fit, squares: usize, pairs: Option<&[(usize, usize)]>) -> Match {
        let mut cells = self.cells(fit, squares);
        let pieces = self.pieces(fit, squares);
        if let Some(pairs) = pairs {
            retone(&mut cells, &pieces, pairs);
        }
        let mut costs: Vec<Vec<f32>> =
            cells.iter().map(|cell| pieces.iter().map(|piece| difference(cell, piece)).collect()).collect();
        let chance = mean(costs.iter().flatten().copied()) + 1.0;
        let is_finished = costs.iter().enumerate().all(|(cell, row)| row[cell] < AT_HOME * chance);
        for (row, cell) in costs.iter_mut().zip(&cells) {
            row.push(UNEVEN_BLANK * difference(cell, &cell[..3].repeat(cell.len() / 3)));
        }
        let mut missing = vec![UNUSUAL_GAP * chance; cells.len() - 1];
        // The two stand-ins must not take each other.
        missing.extend([0.0, 1e7]);
        costs.push(missing);
        let assignment = Assignment::cheapest(costs);
        let mut found = Match { fit, assignment, error: 0.0, misfit: 0.0, chance, is_finished };
        found.error = mean(found.pairs().into_iter().map(|(cell, _)| found.assignment.cost(cell)));
        found.misfit = found.error / chance;
        found
    }

    /// Adjusts one number of the fit at a time while that lowers the error, and then matches anew.
    pub(super) fn refined(&self, rough: &Match, squares: usize) -> Match {
        let pairs = rough.pairs();
        let error = |fit: Fit| {
            let mut cells = self.cells(fit, squares);
            let pieces = self.pieces(fit, squares);
            retone(&mut cells, &pieces, &pairs);
            mean(pairs.iter().map(|&(cell, piece)| difference(&cells[cell], &pieces[piece])))
        };
        let mut best = rough.fit;
        let mut least = error(best);
        for step in STEPS.into_iter().flat_map(|step| [step, -step]) {
            for knob in Knob::ALL {
                for _ in 0..MAX_STEPS {
                    let Some(fit) = knob.turned(best, step) else { break };
                    let error = error(fit);
                    if error >= least || error.is_nan() {
                        break;
                    }
                    best = fit;
                    least = error;
                }
            }
        }
        self.matched(best, squares, Some(&pairs))
    }
}

impl Match {
    /// The board's, in pixels.
    pub(super) fn area(&self) -> f32 {
        self.fit.board.iter().map(|[start, end]| end - start).product()
    }

    /// Each cell but the blank, with its piece.
    pub(super) fn pairs(&self) -> Vec<(usize, usize)> {
        let cells = self.fit.shape.cells();
        self.assignment.tiles[..cells].iter().copied().enumerate().filter(|&(_, piece)| piece < cells).collect()
    }
}

/// One number of a fit.
#[derive(Clone, Copy)]
enum Knob {
    /// An axis, and its start or its end.
    Side(usize, usize),
    PieceShare,
}

impl Knob {
    const ALL: [Self; 5] = [Self::Side(0, 0), Self::Side(0, 1), Self::Side(1, 0), Self::Side(1, 1), Self::PieceShare];

    /// `None` if a patch would then reach into the next piece.
    fn turned(self, mut fit: Fit, step: f32) -> Option<Fit> {
        match self {
            Self::Side(axis, end) => {
                let span = &mut fit.board[axis];
                span[end] += step * (span[1] - span[0]) / [fit.shape.width, fit.shape.height][axis] as f32;
            }
            Self::PieceShare => fit.piece_share += step,
        }
        (INNER..1.1).contains(&fit.piece_share).then_some(fit)
    }
}
