use image::{Rgb, RgbImage, imageops};
use jiugong_image::{Hints, Shape, Sighting, read_numbers};

use crate::drawing::*;
use crate::taken;

fn read(image: &RgbImage) -> Vec<Sighting> {
    read_numbers(&taken(image), Hints::default())
}

fn sure(sightings: &[Sighting]) -> Vec<(usize, Vec<u32>)> {
    assert!(sightings.iter().all(|sighting| sighting.doubtful.is_empty()), "{sightings:?}");
    sightings.iter().map(|sighting| (sighting.shape.width, sighting.tiles.clone())).collect()
}

#[test]
fn every_size_is_found_in_an_app_whatever_its_colours_and_parity() {
    let colours =
        [[WHITE, BLACK], [Rgb([20, 40, 120]), Rgb([250, 240, 90])], [Rgb([240, 170, 110]), Rgb([120, 20, 20])]];
    for (seed, [width, height]) in (0..).zip([[3, 3], [4, 4], [5, 5], [8, 8], [3, 5], [6, 4]]) {
        let tiles = shuffled(width * height, seed);
        assert_eq!(sure(&read(&in_app(&board(&tiles, width, &colours)))), [(width as usize, tiles)]);
    }
}

#[test]
fn a_nearly_solved_board_is_not_taken_for_a_solved_one() {
    let tiles = vec![1, 2, 3, 4, 5, 9, 7, 8, 6, 10, 11, 12, 13, 14, 15, 0];
    assert_eq!(sure(&read(&plain_board(&tiles, 4))), [(4, tiles)]);
}

#[test]
fn colours_that_are_as_bright_as_each_other_are_told_apart() {
    let tiles = shuffled(9, 7);
    assert_eq!(sure(&read(&board(&tiles, 3, &[[Rgb([230, 40, 60]), Rgb([14, 160, 60])]]))), [(3, tiles)]);
}

#[test]
fn a_photo_at_a_slant_is_read_and_placed() {
    let tiles = shuffled(16, 3);
    let flat = plain_board(&tiles, 4);
    let on_board = |x: f32, y: f32| {
        let nearness = 0.75 + y / 1100.0;
        [(0.95 * x + 0.2 * y - 300.0) / nearness + 120.0, (1.1 * y - 0.2 * x - 190.0) / nearness + 120.0]
    };
    let photo = RgbImage::from_fn(520, 460, |x, y| {
        let [across, down] = on_board(x as f32, y as f32);
        let colour = imageops::interpolate_bilinear(&flat, across, down).unwrap_or(Rgb([150, 120, 90]));
        Rgb(colour.0.map(|value| (f32::from(value) * (0.5 + x as f32 / 1100.0)) as u8))
    });
    let found = read(&imageops::blur(&photo, 1.2));
    assert_eq!(sure(&found), [(4, tiles)]);
    let [x, y] = found[0].corners[2];
    assert!(on_board(520.0 * x, 460.0 * y).iter().all(|place| (place - 240.0).abs() < 12.0), "{found:?}");
}

#[test]
fn a_hidden_number_and_the_blank_are_in_doubt() {
    let tiles = [5, 1, 2, 4, 9, 6, 3, 8, 0, 10, 7, 11, 13, 14, 15, 12];
    let mut image = plain_board(&tiles, 4);
    fill(&mut image, [60, 60], [60, 60], Rgb([220, 170, 150]));
    assert_eq!(read(&image)[0].doubtful, [5, 8]);
}

#[test]
fn a_number_that_is_there_twice_is_in_doubt() {
    let tiles = [5, 1, 2, 4, 9, 6, 3, 8, 0, 10, 7, 11, 13, 14, 9, 12];
    assert_eq!(read(&plain_board(&tiles, 4))[0].doubtful, [4, 14]);
}

#[test]
fn what_is_no_whole_board_is_refused() {
    let month: Vec<u32> = [0, 0].into_iter().chain(1..=31).chain([0, 0]).collect();
    for (tiles, width) in [
        (&[1, 2, 3, 4, 5, 6, 7, 8, 9][..], 3),
        (&[7, 8, 9, 4, 5, 6, 1, 2, 3, 0, 0, 0], 3),
        (&month, 7),
        (&[2, 4, 8, 2, 0, 16, 2, 4, 32, 8, 4, 0, 64, 2, 0, 2], 4),
        (&shuffled(25, 1)[..15], 5),
        (&[0; 9], 3),
        // Its first, third and fifth rows would make a board.
        (&[4, 1, 2, 9, 9, 2, 6, 5, 8, 3, 2, 9, 3, 7, 0], 3),
    ] {
        assert_eq!(read(&in_app(&plain_board(tiles, width))), [], "{tiles:?}");
    }
    assert_eq!(read(&picture(1)), []);
    for [width, height] in [[1, 1], [1, 9000], [3000, 2]] {
        assert_eq!(read(&RgbImage::new(width, height)), []);
    }
}

#[test]
fn two_boards_come_from_left_to_right() {
    let boards = [shuffled(9, 1), shuffled(9, 2)];
    for gap in [60, 95] {
        let mut figure = RgbImage::from_pixel(400 + gap, 220, WHITE);
        imageops::replace(&mut figure, &plain_board(&boards[0], 3), 20, 20);
        imageops::replace(&mut figure, &plain_board(&boards[1], 3), i64::from(200 + gap), 20);
        assert_eq!(sure(&read(&figure)), boards.clone().map(|tiles| (3, tiles)));
    }
}

#[test]
fn corners_turn_a_board_upright_and_always_give_one() {
    let tiles = shuffled(9, 5);
    let upside_down = taken(&imageops::rotate180(&plain_board(&tiles, 3)));
    let corners = Some([[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
    assert_eq!(sure(&read_numbers(&upside_down, Hints { corners, shape: None })), [(3, tiles)]);
    let shape = Some(Shape { width: 4, height: 3 });
    let guessed = read_numbers(&taken(&picture(1)), Hints { corners, shape });
    assert_eq!((guessed[0].tiles.len(), guessed[0].doubtful.len()), (12, 12));
    assert_eq!(read_numbers(&upside_down, Hints { corners: Some([[0.5; 2]; 4]), shape }), []);
}
