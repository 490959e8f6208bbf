//! The map of a plane as a camera sees it.

use nalgebra::{Matrix3, Point2, SMatrix, SVector, Vector2};

use crate::sighting::Corners;

pub(crate) type Point = Point2<f32>;

/// The corners of the unit square, in the order of [`Corners`].
pub(crate) const UNIT_SQUARE: Corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

#[derive(Clone, Copy)]
pub(crate) struct Homography(Matrix3<f32>);

impl Homography {
    /// The least-squares map from the first of each pair to the second. `stiffness` holds the perspective back, which a
    /// few points would otherwise make wild. `None` if the points are in a line.
    pub(crate) fn fit(pairs: &[(Point, Point)], stiffness: f64) -> Option<Self> {
        // The equations are well conditioned only if the targets lie about the origin, at a distance near 1.
        let count = pairs.len() as f64;
        let centre = pairs.iter().map(|(_, to)| to.coords.cast::<f64>()).sum::<Vector2<f64>>() / count;
        let spread = pairs.iter().map(|(_, to)| (to.coords.cast() - centre).norm()).sum::<f64>() / count;
        let mut normal = SMatrix::<f64, 8, 8>::zeros();
        let mut targets = SVector::<f64, 8>::zeros();
        for (from, to) in pairs {
            let [x, y] = from.cast::<f64>().into();
            let to = (to.coords.cast() - centre) / spread;
            let across = SVector::from([x, y, 1.0, 0.0, 0.0, 0.0, -x * to.x, -y * to.x]);
            let down = SVector::from([0.0, 0.0, 0.0, x, y, 1.0, -x * to.y, -y * to.y]);
            normal += across * across.transpose() + down * down.transpose();
            targets += across * to.x + down * to.y;
        }
        normal[(6, 6)] += stiffness;
        normal[(7, 7)] += stiffness;
        let entries = normal.cholesky()?.solve(&targets).push(1.0);
        let restore = Matrix3::new(spread, 0.0, centre.x, 0.0, spread, centre.y, 0.0, 0.0, 1.0);
        let matrix = (restore * Matrix3::from_row_slice(entries.as_slice())).cast::<f32>();
        matrix.iter().all(|entry| entry.is_finite()).then_some(Self(matrix))
    }

    /// From the unit square. `None` unless the corners go clockwise round a convex shape.
    pub(crate) fn onto(corners: Corners) -> Option<Self> {
        let points = corners.map(Point::from);
        let side = |nth: usize| points[(nth + 1) % 4] - points[nth % 4];
        if !(0..4).all(|nth| side(nth).perp(&side(nth + 1)) > 0.0) {
            return None;
        }
        Self::fit(&std::array::from_fn::<_, 4, _>(|nth| (UNIT_SQUARE[nth].into(), points[nth])), 0.0)
    }

    pub(crate) fn apply(&self, point: Point) -> Point {
        self.0.transform_point(&point)
    }

    /// What one step across and one step down become, at this point.
    pub(crate) fn axes(&self, point: Point) -> [Vector2<f32>; 2] {
        [Vector2::x(), Vector2::y()]
            .map(|step: Vector2<f32>| self.apply(point + step / 2.0) - self.apply(point - step / 2.0))
    }
}
