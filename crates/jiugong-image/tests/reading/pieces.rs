use image::{ImageFormat, Rgb, RgbImage, imageops};
use jiugong_image::{Hints, Image, Sighting, read_pieces};

use crate::drawing::*;
use crate::taken;

fn read(image: &RgbImage, picture: &RgbImage) -> Option<Sighting> {
    let saved = Image::decode(&file(image, ImageFormat::Jpeg), u64::MAX).unwrap();
    read_pieces(&saved, &taken(picture), Hints::default())
}

#[test]
fn every_size_is_found_in_an_app_or_cropped() {
    let picture = picture(1);
    for (seed, [width, height]) in (0..).zip([[2, 2], [3, 3], [4, 4], [6, 6], [4, 3]]) {
        let tiles = shuffled(width * height, seed);
        let board = pieces(&picture, &tiles, width);
        let app = in_app(&board);
        let rough = imageops::crop_imm(&app, 31, 100, 400, 400).to_image();
        for image in [board, app, rough] {
            let found = read(&image, &picture).unwrap();
            assert_eq!((found.shape.width, &found.tiles, found.doubtful.len()), (width as usize, &tiles, 0));
        }
    }
}

#[test]
fn a_picture_whose_ends_are_cut_off_matches_a_dimmed_screen() {
    let square = picture(2);
    let mut wide = RgbImage::from_pixel(520, 360, Rgb([10, 200, 10]));
    imageops::replace(&mut wide, &square, 80, 0);
    let tiles = shuffled(16, 1);
    let mut shot = in_app(&pieces(&square, &tiles, 4));
    shot.iter_mut().for_each(|value| *value = *value / 8 * 7);
    assert_eq!(read(&shot, &wide).unwrap().tiles, tiles);
}

#[test]
fn the_tiles_count_round_the_missing_piece() {
    let picture = picture(3);
    let found = read(&pieces(&picture, &[2, 0, 3, 4, 5, 6, 7, 8, 9], 3), &picture).unwrap();
    assert_eq!((found.tiles, found.blank_home), (vec![1, 0, 2, 3, 4, 5, 6, 7, 8], 0));
}

#[test]
fn pieces_that_look_alike_or_like_the_blank_are_in_doubt() {
    let mut picture = picture(4);
    fill(&mut picture, [0, 0], [180, 90], Rgb([40, 90, 200]));
    fill(&mut picture, [270, 0], [90, 90], WHITE);
    let tiles = shuffled(16, 2);
    let alike: Vec<usize> = (0..16).filter(|&cell| [0, 1, 2, 4].contains(&tiles[cell])).collect();
    assert_eq!(read(&in_app(&pieces(&picture, &tiles, 4)), &picture).unwrap().doubtful, alike);
}

#[test]
fn another_pictures_pieces_are_refused() {
    assert_eq!(read(&in_app(&pieces(&picture(5), &shuffled(16, 1), 4)), &picture(6)), None);
    assert_eq!(read(&RgbImage::new(1, 1), &picture(6)), None);
    assert_eq!(read(&picture(6), &RgbImage::new(1, 1)), None);
    assert_eq!(read(&RgbImage::new(300, 300), &RgbImage::new(300, 300)), None);
}

#[test]
fn neither_a_preview_nor_a_finished_part_is_taken_for_the_board() {
    let picture = picture(7);
    for tiles in
        [[5, 2, 3, 8, 1, 6, 7, 12, 9, 10, 11, 0, 13, 14, 15, 4], [5, 2, 3, 8, 1, 6, 7, 12, 9, 10, 11, 15, 13, 14, 0, 4]]
    {
        let mut game = RgbImage::from_pixel(900, 620, Rgb([30, 30, 40]));
        imageops::replace(&mut game, &in_app(&pieces(&picture, &tiles, 4)), 0, 0);
        imageops::replace(&mut game, &picture, 500, 130);
        assert_eq!(read(&game, &picture).unwrap().tiles, tiles);
    }
    assert_eq!(read(&in_app(&picture), &picture), None);
}
