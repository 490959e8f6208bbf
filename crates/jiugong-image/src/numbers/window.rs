//! The small view of an image that the network is shown, with its colours taken out.

use nalgebra::{Matrix3, Vector3};

/// In pixels. It holds a number of two digits even if it is centred on one of them.
pub const WIDTH: usize = 36;
/// In pixels.
pub const HEIGHT: usize = 24;
/// How high a number stands in it, in pixels.
pub const NUMBER_HEIGHT: f32 = 14.0;
/// The values that each pixel has once it is normalised.
pub const CHANNELS: usize = 2;

/// The pixels that lie within so many of the middle decide which colours are ink and ground.
const MIDDLE: [f32; 2] = [8.0, 8.0];
/// The others have this much of a say.
const OUTER_WEIGHT: f32 = 0.03;
/// A spread of colours below this is noise, and is not stretched to full contrast.
const MIN_SPREAD: f32 = 2.0;
/// A tile's edge may have far more contrast than its number. It counts as no more than this many standard deviations.
const MAX_VALUE: f32 = 3.5;

/// Red, green and blue, from 0 to 255.
pub type Colour = Vector3<f32>;

/// Each pixel's x and y from the window's middle, row by row.
pub fn offsets() -> impl Iterator<Item = [f32; 2]> {
    let from_middle = |index: usize, side: usize| index as f32 + 0.5 - side as f32 / 2.0;
    (0..WIDTH * HEIGHT).map(move |pixel| [from_middle(pixel % WIDTH, WIDTH), from_middle(pixel / WIDTH, HEIGHT)])
}

/// Takes the colours along their two principal axes. The first runs from ground to ink, whatever colours those are.
pub fn normalised(colours: &[Colour]) -> Vec<f32> {
    let weight = |[x, y]: [f32; 2]| if x.abs() < MIDDLE[0] && y.abs() < MIDDLE[1] { 1.0 } else { OUTER_WEIGHT };
    let weights: Vec<f32> = offsets().map(weight).collect();
    let total: f32 = weights.iter().sum();
    let weighted = || colours.iter().zip(&weights);
    let mean = weighted().map(|(colour, &weight)| colour * weight).sum::<Colour>() / total;
    let spread = |(colour, &weight): (&Colour, &f32)| (colour - mean) * (weight * (colour - mean)).transpose();
    let eigen = (weighted().map(spread).sum::<Matrix3<f32>>() / total).symmetric_eigen();
    let mut order = [0, 1, 2];
    order.sort_by(|&one, &other| eigen.eigenvalues[other].total_cmp(&eigen.eigenvalues[one]));
    let scale = 1.0 / (eigen.eigenvalues[order[0]].max(0.0).sqrt() + MIN_SPREAD);
    let axes: [Colour; CHANNELS] = std::array::from_fn(|nth| {
        let axis = eigen.eigenvectors.column(order[nth]).into_owned();
        // There is less ink than ground, so it lies on the side that the values are skewed to.
        let skew: f32 = weighted().map(|(colour, weight)| weight * (colour - mean).dot(&axis).powi(3)).sum();
        axis * scale.copysign(skew)
    });
    let values = |colour: &Colour| axes.map(|axis| (colour - mean).dot(&axis).clamp(-MAX_VALUE, MAX_VALUE));
    colours.iter().flat_map(values).collect()
}
