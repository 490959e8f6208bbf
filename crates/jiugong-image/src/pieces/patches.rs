//! An image cut into cells, each reduced to a few mean colours.

use image::RgbImage;
use nalgebra::Vector3;

use super::seams::Span;
use crate::sighting::Shape;

/// A larger difference in one colour, as under a printed number, counts no more.
const MAX_DIFFERENCE: f32 = 50.0;

/// Red, green and blue for each square of a cell, row by row.
pub(super) type Patch = Vec<f32>;

/// The mean square of the differences.
pub(super) fn difference(one: &[f32], other: &[f32]) -> f32 {
    // Several sums at once, which the compiler can keep in one vector.
    let mut sums = [0.0; 4];
    for (one, other) in one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        for lane in 0..4 {
            let square = (one[lane] - other[lane]).powi(2);
            sums[lane] += if square < MAX_DIFFERENCE.powi(2) { square } else { MAX_DIFFERENCE.powi(2) };
        }
    }
    sums.iter().sum::<f32>() / one.len() as f32
}

/// How to cut an image.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) shape: Shape,
    /// Across, and down.
    pub(super) spans: [Span; 2],
    /// The share of a cell's side that is looked at.
    pub(super) inner: f32,
    /// That part becomes so many squares each way. It is even.
    pub(super) squares: usize,
}

/// A summed-area table, which gives the mean of any box at once.
pub(super) struct Sums {
    pub(super) sides: [usize; 2],
    /// For each corner of a pixel: the sum of all above and left of it.
    sums: Vec<Vector3<f64>>,
}

impl Sums {
    pub(super) fn new(image: &RgbImage) -> Self {
        let sides = [image.width() as usize, image.height() as usize];
        let stride = sides[0] + 1;
        let mut sums = vec![Vector3::zeros(); stride * (sides[1] + 1)];
        for (x, y, pixel) in image.enumerate_pixels() {
            let at = (y as usize + 1) * stride + x as usize + 1;
            sums[at] = Vector3::from(pixel.0.map(f64::from)) + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
        }
        Self { sides, sums }
    }

    /// It takes fractions of pixels.
    fn up_to(&self, x: f32, y: f32) -> Vector3<f64> {
        let column = (x as usize).min(self.sides[0] - 1);
        let row = (y as usize).min(self.sides[1] - 1);
        let along = |row: usize| {
            let at = row * (self.sides[0] + 1) + column;
            self.sums[at].lerp(&self.sums[at + 1], f64::from(x) - column as f64)
        };
        along(row).lerp(&along(row + 1), f64::from(y) - row as f64)
    }

    /// Row by row.
    pub(super) fn patches(&self, Cut { shape, spans, inner, squares }: Cut) -> Vec<Patch> {
        let lines = |[start, end]: Span, cell: usize, cells: usize| -> Vec<f32> {
            let share = |line: usize| (cell as f32 + 0.5 + inner * (line as f32 / squares as f32 - 0.5)) / cells as f32;
            (0..=squares).map(|line| start + (end - start) * share(line)).collect()
        };
        let patch = |cell: usize| {
            let xs = lines(spans[0], cell % shape.width, shape.width);
            let ys = lines(spans[1], cell / shape.width, shape.height);
            let area = f64::from((xs[1] - xs[0]) * (ys[1] - ys[0]));
            let sums: Vec<_> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| self.up_to(x, y))).collect();
            let mut patch = Vec::with_capacity(3 * squares * squares);
            for row in 0..squares {
                for top in (0..squares).map(|column| row * (squares + 1) + column) {
                    let bottom = top + squares + 1;
                    let sum = sums[bottom + 1] - sums[bottom] - sums[top + 1] + sums[top];
                    patch.extend(sum.iter().map(|colour| (colour / area) as f32));
                }
            }
            patch
        };
        (0..shape.cells()).map(patch).collect()
    }
}
