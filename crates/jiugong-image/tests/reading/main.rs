//! Boards are read from images that the tests draw.

mod drawing;
mod files;
mod numbers;
mod pieces;

use image::RgbImage;
use jiugong_image::Image;

fn taken(image: &RgbImage) -> Image {
    Image::from_pixels(image.width(), image.height(), image.to_vec(), u64::MAX).unwrap()
}
