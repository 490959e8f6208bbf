//! Boards drawn as apps, figures and toys show them.

use std::io::Cursor;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

pub const WHITE: Rgb<u8> = Rgb([255; 3]);
pub const BLACK: Rgb<u8> = Rgb([0; 3]);

pub fn shuffled(cells: u32, seed: u64) -> Vec<u32> {
    let mut tiles: Vec<u32> = (0..cells).collect();
    tiles.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
    tiles
}

pub fn fill(image: &mut RgbImage, [left, top]: [u32; 2], [width, height]: [u32; 2], colour: Rgb<u8>) {
    imageops::replace(image, &RgbImage::from_pixel(width, height, colour), left.into(), top.into());
}

pub fn write(image: &mut RgbImage, text: &str, [x, y]: [u32; 2], size: f32, colour: Rgb<u8>) {
    let font = FontRef::try_from_slice(dejavu::sans::regular()).unwrap();
    let advance = |character| font.as_scaled(size).h_advance(font.glyph_id(character));
    let mut pen = x as f32 - text.chars().map(advance).sum::<f32>() / 2.0;
    for character in text.chars() {
        let glyph = font.glyph_id(character).with_scale_and_position(size, point(pen, y as f32 + 0.31 * size));
        pen += advance(character);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, ink| {
            let pixel = image.get_pixel_mut(corner.x as u32 + x, corner.y as u32 + y);
            let mixed = |nth: usize| (f32::from(pixel[nth]) * (1.0 - ink) + f32::from(colour[nth]) * ink) as u8;
            *pixel = Rgb([0, 1, 2].map(mixed));
        });
    }
}

/// Tiles of 60 pixels. `colours` are those of a tile and its number, taken in turn.
pub fn board(tiles: &[u32], width: u32, colours: &[[Rgb<u8>; 2]]) -> RgbImage {
    let mut image = RgbImage::from_pixel(60 * width, 60 * (tiles.len() as u32 / width), Rgb([90, 80, 70]));
    for (cell, &tile) in (0..).zip(tiles).filter(|&(_, &tile)| tile != 0) {
        let [x, y] = [cell % width, cell / width].map(|line| 60 * line);
        let [ground, ink] = colours[tile as usize % colours.len()];
        fill(&mut image, [x + 2, y + 2], [56, 56], ground);
        write(&mut image, &tile.to_string(), [x + 30, y + 30], 34.0, ink);
    }
    image
}

pub fn plain_board(tiles: &[u32], width: u32) -> RgbImage {
    board(tiles, width, &[[WHITE, BLACK]])
}

/// With a timer above and buttons below. The board's top left is at 40, 130.
pub fn in_app(board: &RgbImage) -> RgbImage {
    let width = board.width().max(300) + 80;
    let mut image = RgbImage::from_pixel(width, board.height() + 260, Rgb([30, 30, 40]));
    fill(&mut image, [0, 0], [width, 50], Rgb([60, 80, 180]));
    write(&mut image, "Moves: 12", [110, 25], 30.0, WHITE);
    write(&mut image, "03:47", [width / 2, 90], 34.0, WHITE);
    imageops::replace(&mut image, board, 40, 130);
    for (x, label) in [(40, "New"), (150, "4x4"), (260, "Undo")] {
        fill(&mut image, [x, board.height() + 170], [90, 44], Rgb([60, 160, 90]));
        write(&mut image, label, [x + 45, board.height() + 192], 26.0, WHITE);
    }
    image
}

/// Overlapping discs on a gradient, so that no two pieces are alike.
pub fn picture(seed: u64) -> RgbImage {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut image = RgbImage::from_fn(360, 360, |x, y| Rgb([(x / 2) as u8, (y / 2) as u8, 150]));
    for _ in 0..50 {
        let [left, top, radius] = [360_u32, 360, 45].map(|most| random.random_range(0..most));
        let colour = Rgb(random.random());
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if x.abs_diff(left).pow(2) + y.abs_diff(top).pow(2) < radius.pow(2) {
                *pixel = colour;
            }
        }
    }
    image
}

/// Piece 1 is the picture's top left one, and 0 is left out.
pub fn pieces(picture: &RgbImage, pieces: &[u32], width: u32) -> RgbImage {
    let [across, down] = [picture.width() / width, picture.height() / (pieces.len() as u32 / width)];
    let mut image = RgbImage::from_pixel(picture.width(), picture.height(), WHITE);
    for (cell, &piece) in (0..).zip(pieces).filter(|&(_, &piece)| piece != 0) {
        let inside = |cell: u32| [cell % width * across + 1, cell / width * down + 1];
        let [x, y] = inside(piece - 1);
        let cut = imageops::crop_imm(picture, x, y, across - 2, down - 2).to_image();
        imageops::replace(&mut image, &cut, inside(cell)[0].into(), inside(cell)[1].into());
    }
    image
}

pub fn file(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
