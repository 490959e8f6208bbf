//! What a caller may know of a board in an image, and what is found.

use nalgebra::Point2;

use crate::homography::Homography;

/// A board's top left, top right, bottom right and bottom left corners. Each is its x and y, as shares of the image's
/// width and height.
pub type Corners = [[f32; 2]; 4];

/// A board's size, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
}

/// The most cells along a board's side.
pub(crate) const MAX_SIDE: usize = 8;

impl Shape {
    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }
}

/// What the caller knows already.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// Only boards of this shape are looked for.
    pub shape: Option<Shape>,
    /// The board is here, so it is read however many of its cells are in doubt.
    pub corners: Option<Corners>,
}

impl Hints {
    /// The shape that is given, or else all whose sides have `min_side` cells or more.
    pub(crate) fn shapes(self, min_side: usize) -> Vec<Shape> {
        if let Some(shape) = self.shape {
            let fits = |side| (2..=MAX_SIDE).contains(&side);
            return if fits(shape.width) && fits(shape.height) { vec![shape] } else { Vec::new() };
        }
        let sides = min_side..=MAX_SIDE;
        sides.clone().flat_map(|width| sides.clone().map(move |height| Shape { width, height })).collect()
    }
}

/// A board as it was seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    /// Its size.
    pub shape: Shape,
    /// Row by row: each number from 1 once, and 0 for the blank.
    pub tiles: Vec<u32>,
    /// The blank's cell in the finished board. The tiles count up round it. It is the last, unless a picture puzzle
    /// lacks another piece.
    pub blank_home: usize,
    /// The cells that a person should check, counted from 0.
    pub doubtful: Vec<usize>,
    /// Where it is.
    pub corners: Corners,
}

impl Sighting {
    /// The same, where the image that it was seen in is a view of another. `to_whole` takes shares of the one to shares
    /// of the other.
    pub(crate) fn in_whole(self, to_whole: &Homography) -> Self {
        Self { corners: self.corners.map(|corner| to_whole.apply(Point2::from(corner)).into()), ..self }
    }
}
