//! One window to learn from, with its right answer.

use jiugong_image::training::window::{self, NUMBER_HEIGHT};
use nalgebra::{Matrix2, Rotation2, Vector2};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Random;
use super::fonts::Font;
use super::paint::Canvas;
use super::text::Layout;

pub(super) struct Example {
    pub(super) window: Vec<f32>,
    pub(super) number: Option<usize>,
    /// As the network's outputs have it.
    pub(super) pose: [f32; 3],
}

/// Up to `most` either way, and more often small.
fn about(random: &mut Random, most: f32) -> f32 {
    most * (random.random::<f32>() - random.random::<f32>())
}

impl Example {
    pub(super) fn draw(families: &[Vec<Font>], random: &mut Random) -> Self {
        // The large families are those in common use.
        let family = families.choose_weighted(random, |family| 3 + family.len().min(12)).expect("there are fonts");
        let font = family.choose(random).expect("a family has fonts");
        let layout = Layout::new(font, random);
        let mut number = layout.number;

        // A blob may be either digit of a number.
        let to_digit = if random.random_bool(0.4) { (layout.extent[0] / 2.0 - 0.3).clamp(0.0, 0.5) } else { 0.0 };
        let side = if random.random_bool(0.5) { 1.0 } else { -1.0 };
        let mut pose = [side * to_digit + about(random, 0.25), about(random, 0.22), about(random, 0.35)];
        // It may also be a digit's hole, a whole tile, or something between two rows.
        if random.random_bool(0.1) {
            number = None;
            match random.random_range(0..3) {
                0 => pose = [about(random, 0.8), about(random, 0.9), random.random_range(0.7..1.3)],
                1 => pose[2] = -random.random_range(0.75..1.3),
                _ => pose[1] = side * layout.pitch[1] / 2.0 * random.random_range(0.9..1.1),
            }
        }

        let is_photo = random.random_bool(0.35);
        let [turn, shear, stretch] =
            if is_photo { [0.45, 0.35, 0.55] } else { [0.04, 0.08, 0.3] }.map(|it| about(random, it));
        let height = if layout.number.is_some() { layout.extent[1] } else { layout.extent[1].max(0.6) };
        let slant = Rotation2::new(turn) * Matrix2::new(stretch.exp(), shear, 0.0, 1.0);
        let to_layout = (slant * pose[2].exp() / height).try_inverse().expect("it is not flat");
        let point = |[x, y]: [f32; 2]| {
            (to_layout * Vector2::new(x / NUMBER_HEIGHT - pose[0], y / NUMBER_HEIGHT - pose[1])).into()
        };
        let points: Vec<[f32; 2]> = window::offsets().map(point).collect();
        Self { window: window::normalised(&Canvas::painted(&layout, font, &points, random)), number, pose }
    }
}
