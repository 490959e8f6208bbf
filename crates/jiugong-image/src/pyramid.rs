//! An image with its halvings, so that a view of it can be sampled at any scale without skipping pixels.

use image::imageops::thumbnail;
use image::{Rgb, RgbImage};
use nalgebra::{Vector2, Vector3};

use crate::homography::{Homography, Point};

/// The smallest level has at least so many pixels each way.
const MIN_SIDE: u32 = 16;
/// A level serves samples that are up to this many of its pixels apart.
const MAX_STEP: f32 = 1.4;

pub(crate) struct Pyramid(Vec<RgbImage>);

impl Pyramid {
    pub(crate) fn new(image: RgbImage) -> Self {
        let mut levels = vec![image];
        while let Some(last) = levels.last().filter(|last| last.width().min(last.height()) >= 2 * MIN_SIDE) {
            levels.push(thumbnail(last, last.width() / 2, last.height() / 2));
        }
        Self(levels)
    }

    pub(crate) fn base(&self) -> &RgbImage {
        &self.0[0]
    }

    pub(crate) fn sides(&self) -> Vector2<f32> {
        sides(self.base())
    }

    /// Gives the colour at any point, for samples that are `step` pixels apart. A pixel's middle is at a half, and the
    /// edges go on for ever. The `image` crate's own sampling rounds each value, which takes longer than the network does.
    pub(crate) fn sampler(&self, step: f32) -> impl Fn(Point) -> Vector3<f32> {
        let level = &self.0[((step / MAX_STEP).log2().ceil().max(0.0) as usize).min(self.0.len() - 1)];
        let scale = sides(level).component_div(&self.sides());
        let last = sides(level).add_scalar(-1.0);
        move |point| {
            let at = point.coords.component_mul(&scale).add_scalar(-0.5);
            let x = at.x.clamp(0.0, last.x);
            let y = at.y.clamp(0.0, last.y);
            let pixel = |column: u32, row: u32| {
                Vector3::from(level[(column.min(level.width() - 1), row.min(level.height() - 1))].0.map(f32::from))
            };
            let along = |row: u32| pixel(x as u32, row).lerp(&pixel(x as u32 + 1, row), x - (x as u32) as f32);
            along(y as u32).lerp(&along(y as u32 + 1), y - (y as u32) as f32)
        }
    }

    /// What `view` shows, face on, with at most `max_side` pixels each way. It takes the unit square to shares of this image.
    pub(crate) fn face_on(&self, view: &Homography, max_side: f32) -> RgbImage {
        let whole = self.sides();
        let [across, down] = view.axes(Point::new(0.5, 0.5)).map(|axis| axis.component_mul(&whole).norm());
        let step = across.max(down) / max_side;
        let [width, height] = [across, down].map(|side| (side / step).round().max(1.0));
        let colour = self.sampler(step);
        RgbImage::from_fn(width as u32, height as u32, |x, y| {
            let share = view.apply(Point::new((x as f32 + 0.5) / width, (y as f32 + 0.5) / height));
            Rgb(colour(share.coords.component_mul(&whole).into()).map(|value| value as u8).into())
        })
    }
}

fn sides(image: &RgbImage) -> Vector2<f32> {
    Vector2::new(image.width() as f32, image.height() as f32)
}
