//! Which box of a lattice's cells is a board, what it holds, and how sure that is.
//!
//! A cost is the negative logarithm of a probability. No reading is favoured for being solved, or solvable.

use std::collections::BTreeSet;

use super::cells::{Cells, sites};
use super::lattice::{Site, are_alike, last_site};
use super::reading::Reading;
use crate::assignment::Assignment;
use crate::sighting::Shape;

/// The network is never trusted further than this.
const MAX_COST: f32 = 8.0;
/// A number outside the board may be a timer's or a label's, so it costs no more than this to leave it out.
const STRAY_COST: f32 = 4.0;
/// Boards that are not square are rare.
const OBLONG_COST: f32 = 3.0;
/// A cell is in doubt if another board that differs there costs less than this much more.
const MIN_MARGIN: f32 = 5.0;
/// A cell that has its tile with this probability agrees with it, and one that has another number with this contradicts it.
const AGREES: f32 = 0.3;
const CONTRADICTS: f32 = 0.85;
/// This share of a board's cells must agree.
const MIN_AGREEING: f32 = 0.7;
/// A number that no board has asked for counts only with this probability.
const CLEAR: f32 = 0.98;
/// At most this share may be in doubt.
const MAX_DOUBTFUL: f32 = 0.4;
/// A box is not tried unless this share of its cells show different tiles.
const MIN_DIFFERENT: f32 = 0.55;
/// One cell may contradict its tile, and one more for each so many.
const CELLS_PER_CONTRADICTION: usize = 16;

/// A phone's and a calculator's, with the 9 taken for a blank.
const KEYPADS: [[usize; 9]; 2] = [[1, 2, 3, 4, 5, 6, 7, 8, 0], [7, 8, 0, 4, 5, 6, 1, 2, 3]];

pub(super) struct Board {
    /// Its top left cell.
    pub(super) first: Site,
    pub(super) shape: Shape,
    readings: Vec<Reading>,
    assignment: Assignment,
}

/// The blank shows nothing, or a 0.
fn probability(reading: &Reading, tile: usize) -> f32 {
    reading.probability(tile) + if tile == 0 { reading.nothing() } else { 0.0 }
}

fn cost(probability: f32) -> f32 {
    (-probability.ln()).clamp(0.0, MAX_COST)
}

impl Board {
    /// The `readings` are those of its cells, row by row.
    pub(super) fn new(first: Site, shape: Shape, readings: Vec<Reading>) -> Self {
        let costs = |reading| (0..shape.cells()).map(|tile| cost(probability(reading, tile))).collect();
        Self { first, shape, assignment: Assignment::cheapest(readings.iter().map(costs).collect()), readings }
    }

    /// The box of one of these shapes that explains the cells best.
    pub(super) fn best(cells: &Cells, shapes: &[Shape]) -> Option<Self> {
        let board = |shape: Shape, first: Site| {
            let readings = sites(first, last_site(first, shape)).map(|site| cells.get(&site));
            let readings: Vec<&Reading> = readings.collect::<Option<_>>()?;
            // This spares most boxes of a large table their assignment.
            let numbers = readings.iter().filter(|reading| reading.nothing() < 0.5).map(|reading| reading.best().0);
            let tiles: BTreeSet<usize> = numbers.filter(|&number| number <= shape.cells()).collect();
            (tiles.len() as f32 >= MIN_DIFFERENT * shape.cells() as f32)
                .then(|| Self::new(first, shape, readings.into_iter().cloned().collect()))
        };
        let boards = shapes.iter().flat_map(|&shape| cells.keys().filter_map(move |&first| board(shape, first)));
        boards.max_by(|one, other| one.gain().total_cmp(&other.gain()))
    }

    pub(super) fn last(&self) -> Site {
        last_site(self.first, self.shape)
    }

    pub(super) fn tiles(&self) -> Vec<u32> {
        self.assignment.tiles.iter().map(|&tile| tile as u32).collect()
    }

    /// How much less its cells cost as a board than as nothing in particular.
    pub(super) fn gain(&self) -> f32 {
        let gain =
            |(cell, reading): (usize, &Reading)| cost(reading.nothing()).min(STRAY_COST) - self.assignment.cost(cell);
        self.readings.iter().enumerate().map(gain).sum::<f32>() - if self.is_oblong() { OBLONG_COST } else { 0.0 }
    }

    fn is_oblong(&self) -> bool {
        self.shape.width != self.shape.height
    }

    /// The number that a cell clearly shows, if that is not its tile.
    fn contradiction(&self, cell: usize) -> Option<usize> {
        let (number, probability) = self.readings[cell].best();
        (probability > CONTRADICTS && number != self.assignment.tiles[cell]).then_some(number)
    }

    pub(super) fn doubtful(&self) -> Vec<usize> {
        let margins = self.assignment.margins();
        let is_doubtful = |&cell: &usize| {
            margins[cell] < MIN_MARGIN || self.contradiction(cell).is_some() || self.assignment.cost(cell) >= MAX_COST
        };
        (0..self.shape.cells()).filter(is_doubtful).collect()
    }

    /// Whether this is clearly a number like its own, and stands apart from all of them.
    pub(super) fn lacks(&self, reading: &Reading) -> bool {
        let (value, probability) = reading.best();
        // Any ring or line in a tile's pattern may pass for a 0 or a 1.
        if value <= 1 || value == 11 || probability < CLEAR {
            return false;
        }
        let number = &reading.pose;
        let own = || self.readings.iter().map(|reading| &reading.pose);
        2 * own().filter(|pose| are_alike(pose, number)).count() > self.readings.len()
            && own().all(|pose| (pose.centre - number.centre).norm() > pose.height())
    }

    /// Whether it is a board at all, and not a keypad, a calendar or a part of something larger. So many numbers stand
    /// `between` its cells, as they do if it is every other row of a sudoku.
    pub(super) fn is_credible(&self, cells: &Cells, between: usize) -> bool {
        let count = self.shape.cells();
        let agreeing = (0..count).filter(|&cell| self.assignment.cost(cell) < cost(AGREES)).count();
        let contradictions: Vec<usize> = (0..count).filter_map(|cell| self.contradiction(cell)).collect();
        let is_inside = |site: &Site| (0..2).all(|axis| (self.first[axis]..=self.last()[axis]).contains(&site[axis]));
        let ring = sites(self.first.map(|it| it - 1), self.last().map(|it| it + 1)).filter(|site| !is_inside(site));
        let numbers_beside = ring.filter(|site| cells.get(site).is_some_and(|it| it.best().1 > CONTRADICTS)).count();
        // A keypad has 1 to 9. Where its 9 is hard to read, its order and its 0 still give it away.
        let is_keypad = contradictions.contains(&count)
            || KEYPADS.iter().any(|keys| self.assignment.tiles == keys) && (numbers_beside > 0 || agreeing < count);
        // A flawless square speaks for itself. But the top rows of a larger board can be a flawless oblong.
        let is_convincing = agreeing == count && !self.is_oblong();
        agreeing as f32 >= MIN_AGREEING * count as f32
            && contradictions.len() <= 1 + count / CELLS_PER_CONTRADICTION
            && !is_keypad
            && if is_convincing { between < 2 } else { between == 0 && numbers_beside < 2 }
            && self.doubtful().len() as f32 <= MAX_DOUBTFUL * count as f32
            && (!self.is_oblong() || agreeing + 1 >= count)
    }
}
