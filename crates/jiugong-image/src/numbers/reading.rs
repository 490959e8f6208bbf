//! Asking the network what number stands at a place.

use nalgebra::Vector2;

use super::network::{self, NO_NUMBER, POSE, TENS, UNITS, softmax};
use super::window::{self, NUMBER_HEIGHT};
use crate::homography::Point;
use crate::pyramid::Pyramid;

/// So many windows go through the network at a time. More would leave the cache.
const BATCH: usize = 16;

/// Where a number stands.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) centre: Point,
    /// Along its baseline, and from its top to its bottom. Both are as long as it is high, unless it is seen at a slant.
    pub(super) across: Vector2<f32>,
    pub(super) down: Vector2<f32>,
}

impl Pose {
    pub(super) fn upright(centre: Point, height: f32) -> Self {
        Self { centre, across: height * Vector2::x(), down: height * Vector2::y() }
    }

    pub(super) fn height(&self) -> f32 {
        self.down.norm()
    }

    /// At so many heights from its centre.
    fn point(&self, x: f32, y: f32) -> Point {
        self.centre + x * self.across + y * self.down
    }

    pub(super) fn adjusted(&self, [x, y]: [f32; 2], [wider, higher]: [f32; 2]) -> Self {
        Self { centre: self.point(x, y), across: wider * self.across, down: higher * self.down }
    }
}

/// What the network makes of a place.
#[derive(Clone)]
pub(super) struct Reading {
    /// Where it would rather have looked, if there is a number.
    pub(super) pose: Pose,
    /// Probabilities.
    units: Vec<f32>,
    tens: Vec<f32>,
}

impl Reading {
    /// The probability that there is no number.
    pub(super) fn nothing(&self) -> f32 {
        self.units[NO_NUMBER]
    }

    /// That of a number below 100.
    pub(super) fn probability(&self, number: usize) -> f32 {
        self.tens[number / 10] * self.units[number % 10]
    }

    /// The likeliest number, with its probability.
    pub(super) fn best(&self) -> (usize, f32) {
        let likeliest =
            |digits: &[f32]| (0..10).max_by(|&one, &other| digits[one].total_cmp(&digits[other])).unwrap_or(0);
        let number = 10 * likeliest(&self.tens) + likeliest(&self.units);
        (number, self.probability(number))
    }

    /// Of one or more. It has the pose of the first.
    pub(super) fn mean(all: &[Self]) -> Self {
        let mut mean = Self { pose: all[0].pose, units: vec![0.0; UNITS.len()], tens: vec![0.0; TENS.len()] };
        // The first digit means something only where there is a number.
        let say = |reading: &Self| 1.0 - reading.nothing() + f32::EPSILON;
        let total_say: f32 = all.iter().map(say).sum();
        for reading in all {
            for (sum, probability) in mean.units.iter_mut().zip(&reading.units) {
                *sum += probability / all.len() as f32;
            }
            for (sum, probability) in mean.tens.iter_mut().zip(&reading.tens) {
                *sum += probability * say(reading) / total_say;
            }
        }
        mean
    }
}

fn window_at(image: &Pyramid, pose: &Pose) -> Vec<f32> {
    let colour_at = image.sampler(pose.height() / NUMBER_HEIGHT);
    let colour = |[x, y]: [f32; 2]| colour_at(pose.point(x / NUMBER_HEIGHT, y / NUMBER_HEIGHT));
    window::normalised(&window::offsets().map(colour).collect::<Vec<_>>())
}

pub(super) fn read(image: &Pyramid, poses: &[Pose]) -> Vec<Reading> {
    let mut readings = Vec::new();
    for batch in poses.chunks(BATCH) {
        let outputs = network::outputs(batch.iter().flat_map(|pose| window_at(image, pose)).collect());
        for (pose, output) in batch.iter().zip(outputs.as_slice().chunks(POSE.end)) {
            let [x, y, size] = std::array::from_fn(|nth| output[POSE][nth].clamp(-0.5, 0.5));
            let pose = pose.adjusted([x, y], [size.exp(); 2]);
            readings.push(Reading { pose, units: softmax(&output[UNITS]), tens: softmax(&output[TENS]) });
        }
    }
    readings
}
