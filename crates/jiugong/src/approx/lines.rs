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
    /// The row (axis 0) or column (axis 1) of the rectangle that is farther from the blank's home. It begins at the
    /// end that is nearer to the blank.
    fn outer(low: Place, high: Place, axis: usize, blank: Place, blank_home: Place) -> Self {
        let other = 1 - axis;
        let mut line = Self { first: low, along: [0; 2], inward: [0; 2], length: high[other] - low[other] + 1 };
        if blank_home[axis] - low[axis] < high[axis] - blank_home[axis] {
            line.first[axis] = high[axis];
            line.inward[axis] = -1;
        } else {
            line.inward[axis] = 1;
        }
        if blank[other] - low[other] > high[other] - blank[other] {
            line.first[other] = high[other];
            line.along[other] = -1;
        } else {
            line.along[other] = 1;
        }
        line
    }

    /// The place so many steps along it, and so many into the rectangle.
    pub(super) fn at(self, along: i32, inward: i32) -> Place {
        plus(plus(self.first, self.along, along), self.inward, inward)
    }
}

/// The lines of the rectangle from `low` to `high`, and the first cell of the 2x2 that they leave. The rectangle stays
/// nearly square, and each line begins as near as it can to the end of the one before.
pub(super) fn lines(mut low: Place, mut high: Place, mut blank: Place, blank_home: Place) -> (Vec<Line>, Place) {
    let mut lines = Vec::new();
    loop {
        let side = |axis: usize| high[axis] - low[axis] + 1;
        let nearest = (0..2)
            .filter(|&axis| side(axis) > 2 && side(axis) >= side(1 - axis))
            .map(|axis| (axis, Line::outer(low, high, axis, blank, blank_home)))
            .min_by_key(|(_, line)| apart(line.first, blank));
        let Some((axis, line)) = nearest else { return (lines, low) };
        if line.inward[axis] > 0 {
            low[axis] += 1;
        } else {
            high[axis] -= 1;
        }
        blank = line.at(line.length - 1, 0);
        lines.push(line);
    }
}
