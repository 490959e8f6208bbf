//! The order in which a board is finished: one outer line at a time, down to the 2x2 that holds the blank's home.

use super::extent::{Place, apart, plus};

/// One side of the unfinished rectangle.
#[derive(Clone, Copy)]
pub(super) struct Line {
    first: Place,
    along: Place,
    inward: Place,
    pub(super) length: i32,
}

impl Line {
    pub(super) fn at(self, along: i32, inward: i32) -> Place {
        plus(plus(self.first, self.along, along), self.inward, inward)
    }
}

/// The lines of the rectangle between `corners`, and the first cell of the 2x2 that they leave. The rectangle stays
/// nearly square, and each line begins as near as it can to the end of the one before.
pub(super) fn lines(mut corners: [Place; 2], mut blank: Place, blank_home: Place) -> (Vec<Line>, Place) {
    let mut lines = Vec::new();
    loop {
        let [low, high] = corners;
        let extent = |axis: usize| high[axis] - low[axis] + 1;
        let side = |axis: usize| {
            let other = 1 - axis;
            let end = usize::from(blank_home[axis] - low[axis] < high[axis] - blank_home[axis]);
            let start = usize::from(blank[other] - low[other] > high[other] - blank[other]);
            let mut line = Line { first: low, along: [0; 2], inward: [0; 2], length: extent(other) };
            (line.first[axis], line.inward[axis]) = (corners[end][axis], [1, -1][end]);
            (line.first[other], line.along[other]) = (corners[start][other], [1, -1][start]);
            (line, axis, end)
        };
        let sides = (0..2).filter(|&axis| extent(axis) > 2 && extent(axis) >= extent(1 - axis)).map(side);
        let Some((line, axis, end)) = sides.min_by_key(|(line, ..)| apart(line.first, blank)) else {
            return (lines, low);
        };
        corners[end][axis] += line.inward[axis];
        blank = line.at(line.length - 1, 0);
        lines.push(line);
    }
}
