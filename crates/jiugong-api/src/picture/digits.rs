//! The ten digits as pen strokes, so that a GIF needs no font.

/// Across and down. A digit is `WIDTH` wide and 1 tall.
pub(super) type Point = [f32; 2];
pub(super) const WIDTH: f32 = 0.6;
/// An arc is drawn as this many straight segments, which is too many to see.
const ARC_SEGMENTS: u8 = 24;

/// Part of an ellipse, in degrees clockwise from the right.
fn arc(centre: Point, radii: Point, from: f32, to: f32) -> Vec<Point> {
    let point = |step: u8| {
        let (sine, cosine) = (from + (to - from) * f32::from(step) / f32::from(ARC_SEGMENTS)).to_radians().sin_cos();
        [centre[0] + radii[0] * cosine, centre[1] + radii[1] * sine]
    };
    (0..=ARC_SEGMENTS).map(point).collect()
}

/// The points that the pen goes through, without being lifted.
pub(super) fn stroke(digit: u8) -> Vec<Point> {
    match digit {
        0 => arc([0.3, 0.5], [0.3, 0.5], 0.0, 360.0),
        1 => vec![[0.1, 0.2], [0.38, 0.0], [0.38, 1.0]],
        2 => [arc([0.3, 0.27], [0.27, 0.27], 190.0, 395.0), vec![[0.02, 1.0], [0.6, 1.0]]].concat(),
        3 => [arc([0.28, 0.24], [0.26, 0.24], 205.0, 450.0), arc([0.28, 0.74], [0.3, 0.26], 270.0, 515.0)].concat(),
        4 => vec![[0.47, 1.0], [0.47, 0.0], [-0.02, 0.72], [0.64, 0.72]],
        5 => [vec![[0.54, 0.0], [0.12, 0.0]], arc([0.28, 0.68], [0.31, 0.32], 228.0, 510.0)].concat(),
        6 => [arc([0.42, 0.66], [0.42, 0.66], 280.0, 180.0), arc([0.3, 0.69], [0.3, 0.31], 180.0, -180.0)].concat(),
        7 => vec![[0.0, 0.0], [0.6, 0.0], [0.2, 1.0]],
        8 => [arc([0.3, 0.23], [0.25, 0.23], 90.0, 450.0), arc([0.3, 0.73], [0.3, 0.27], 270.0, -90.0)].concat(),
        // A nine is a six upside down.
        _ => stroke(6).into_iter().map(|[across, down]| [WIDTH - across, 1.0 - down]).collect(),
    }
}

/// How far `point` is from a stroke.
pub(super) fn distance(point: Point, stroke: &[Point]) -> f32 {
    let mut least = f32::MAX;
    for ends in stroke.windows(2) {
        least = least.min(squared_distance_to_segment(point, ends[0], ends[1]));
    }
    least.sqrt()
}

fn squared_distance_to_segment(point: Point, from: Point, to: Point) -> f32 {
    let along = [to[0] - from[0], to[1] - from[1]];
    let offset = [point[0] - from[0], point[1] - from[1]];
    // Where two arcs join, a segment may have no length.
    let squared_length = (along[0].powi(2) + along[1].powi(2)).max(1e-9);
    // How far along the segment its nearest point lies.
    let share = ((offset[0] * along[0] + offset[1] * along[1]) / squared_length).clamp(0.0, 1.0);
    (offset[0] - share * along[0]).powi(2) + (offset[1] - share * along[1]).powi(2)
}
