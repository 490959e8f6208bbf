//! Boards whose tiles have numbers.
//!
//! Blobs show where a digit may stand, and a network says which are numbers. Those that stand in rows and columns make a
//! lattice. Every cell of it is then read closely, and the cheapest assignment of tiles to a box of cells is the board.

mod blobs;
mod board;
mod cells;
mod lattice;
pub mod network;
mod reading;
pub mod window;

use image::imageops;

use crate::decode::Image;
use crate::homography::{Homography, Point, UNIT_SQUARE};
use crate::pyramid::Pyramid;
use crate::sighting::{Corners, Hints, Shape, Sighting};
use blobs::Channel;
use board::Board;
use cells::{read_cells, read_closely, sites};
use lattice::{last_site, lattices, point};
use reading::{Pose, Reading, read};

/// Smaller boards are found only if their shape is given. Three numbers in a square are too often chance.
const MIN_SIDE: usize = 3;
/// A blob is a number if one has this probability.
const MIN_PROBABILITY: f32 = 0.5;
/// Two numbers whose centres are within this share of their height are one.
const SAME_PLACE: f32 = 0.4;
/// The likeliest numbers are kept, up to so many. Finding lattices takes their square.
const MAX_NUMBERS: usize = 400;
/// The search ends once so many lattices have given no board.
const MAX_FAILURES: usize = 5;
/// A board whose side is less than this share of the largest's is likely a preview, and is listed after the others.
const MIN_SIDE_SHARE: f32 = 0.7;
/// A board whose corners are given is seen face on at this many pixels.
const FACE_ON_SIDE: f32 = 800.0;
/// Where no lattice is found there, numbers are looked for at these shares of a cell's height.
const NUMBER_SHARES: [f32; 4] = [0.2, 0.3, 0.43, 0.62];

/// The numbered boards in an image, from left to right and from the top down. Much smaller ones come last.
pub fn read_numbers(image: &Image, hints: Hints) -> Vec<Sighting> {
    let shapes = hints.shapes(MIN_SIDE);
    let upright = Pyramid::new(image.pixels.clone());
    if let Some(corners) = hints.corners {
        return between(&upright, corners, &shapes).into_iter().collect();
    }
    let found =
        search(&upright, &shapes, &[Channel::Brightness, Channel::Relief, Channel::RedGreen, Channel::BlueYellow]);
    if !found.is_empty() || !image.may_be_turned {
        return in_reading_order(found);
    }
    drop(upright);
    let mut turned = image.pixels.clone();
    let mut corners = UNIT_SQUARE;
    for _ in 0..3 {
        turned = imageops::rotate90(&turned);
        corners.rotate_right(1);
        let found = in_reading_order(search(&Pyramid::new(turned.clone()), &shapes, &[Channel::Brightness]));
        if !found.is_empty()
            && let Some(to_whole) = Homography::onto(corners)
        {
            return found.into_iter().map(|sighting| sighting.in_whole(&to_whole)).collect();
        }
    }
    Vec::new()
}

/// Takes one channel's blobs after another's, until there are boards without doubt.
fn search(image: &Pyramid, shapes: &[Shape], channels: &[Channel]) -> Vec<Sighting> {
    let mut numbers = Vec::new();
    let mut best: Vec<Sighting> = Vec::new();
    let sure_cells = |all: &[Sighting]| all.iter().map(|it| it.tiles.len() - it.doubtful.len()).sum::<usize>();
    for &channel in channels {
        add_numbers(&mut numbers, image, channel);
        let found = boards(image, &numbers, shapes);
        if best.is_empty() || sure_cells(&found) > sure_cells(&best) {
            best = found;
        }
        if !best.is_empty() && best.iter().all(|sighting| sighting.doubtful.is_empty()) {
            break;
        }
    }
    best
}

fn add_numbers(numbers: &mut Vec<Reading>, image: &Pyramid, channel: Channel) {
    let is_number = |reading: &Reading| reading.best().1 > MIN_PROBABILITY;
    let is_among = |pose: &Pose, all: &[Reading]| {
        let is_same = |other: &Pose| {
            let reach = SAME_PLACE * pose.height().min(other.height());
            (other.centre - pose.centre).norm() < reach && (other.height() - pose.height()).abs() < reach
        };
        all.iter().any(|other| is_same(&other.pose))
    };
    let mut places = blobs::places(image.base(), channel);
    places.retain(|pose| !is_among(pose, numbers));
    // The first look is centred on a digit, and the second on its whole number.
    let centred: Vec<Pose> = read(image, &places).iter().filter(|it| it.nothing() < 0.7).map(|it| it.pose).collect();
    let mut all: Vec<Reading> = read(image, &centred).into_iter().filter(is_number).chain(numbers.drain(..)).collect();
    all.sort_by(|one, other| other.best().1.total_cmp(&one.best().1));
    for reading in all {
        if numbers.len() < MAX_NUMBERS && !is_among(&reading.pose, numbers) {
            numbers.push(reading);
        }
    }
}

fn boards(image: &Pyramid, numbers: &[Reading], shapes: &[Shape]) -> Vec<Sighting> {
    let mut found = Vec::new();
    // Whether each number is on a board that has been found.
    let mut is_taken = vec![false; numbers.len()];
    let mut failures = 0;
    for mut lattice in lattices(numbers) {
        // Two boards side by side may share a lattice.
        while failures < MAX_FAILURES && !lattice.members.values().any(|&member| is_taken[member]) {
            let cells = read_cells(image, &lattice, numbers);
            let is_on = |sighting: &Sighting, number: &Reading| {
                is_within(sighting.corners, number.pose.centre.coords.component_div(&image.sides()).into())
            };
            let credible = Board::best(&cells, shapes).and_then(|board| {
                let sighting = sighting(image, &board, &lattice.map);
                let between = numbers.iter().filter(|number| is_on(&sighting, number) && board.lacks(number));
                board.is_credible(&cells, between.count()).then_some((board, sighting))
            });
            let Some((board, sighting)) = credible else {
                failures += 1;
                break;
            };
            for site in sites(board.first, board.last()) {
                lattice.members.remove(&site);
            }
            for (is_taken, number) in is_taken.iter_mut().zip(numbers) {
                *is_taken |= is_on(&sighting, number);
            }
            let is_new = !found.iter().any(|other: &Sighting| is_within(other.corners, middle(&sighting)));
            found.extend(is_new.then_some(sighting));
            if !is_new || lattice.members.len() < MIN_SIDE * MIN_SIDE / 2 {
                break;
            }
        }
    }
    found
}

fn is_within(corners: Corners, point: Point) -> bool {
    let corners = corners.map(Point::from);
    (0..4).all(|nth| (corners[(nth + 1) % 4] - corners[nth]).perp(&(point - corners[nth])) > 0.0)
}

fn middle(sighting: &Sighting) -> Point {
    nalgebra::center(&sighting.corners[0].into(), &sighting.corners[2].into())
}

/// `map` takes the board's sites to the image's pixels.
fn sighting(image: &Pyramid, board: &Board, map: &Homography) -> Sighting {
    let Shape { width, height } = board.shape;
    let corner = |[x, y]: [f32; 2]| {
        let site = point(board.first) + nalgebra::Vector2::new(x * width as f32 - 0.5, y * height as f32 - 0.5);
        map.apply(site).coords.component_div(&image.sides()).into()
    };
    Sighting {
        shape: board.shape,
        tiles: board.tiles(),
        blank_home: board.shape.cells() - 1,
        doubtful: board.doubtful(),
        corners: UNIT_SQUARE.map(corner),
    }
}

fn in_reading_order(mut all: Vec<Sighting>) -> Vec<Sighting> {
    let height = |sighting: &Sighting| (sighting.corners[3][1] - sighting.corners[0][1]).abs();
    let largest = all.iter().map(height).fold(0.0, f32::max);
    let top = all.iter().map(|sighting| middle(sighting).y).fold(1.0, f32::min);
    all.sort_by_key(|sighting| {
        let line = ((middle(sighting).y - top) / largest).round() as i32;
        (height(sighting) < MIN_SIDE_SHARE * largest, line, (1000.0 * middle(sighting).x) as i32)
    });
    all
}

/// The board that has these corners. If no search finds it, the cells are taken to fill them evenly.
fn between(image: &Pyramid, corners: Corners, shapes: &[Shape]) -> Option<Sighting> {
    let to_whole = Homography::onto(corners)?;
    let face = Pyramid::new(image.face_on(&to_whole, FACE_ON_SIDE));
    let found = in_reading_order(search(&face, shapes, &[Channel::Brightness, Channel::Relief]));
    if let Some(sighting) = found.into_iter().next() {
        return Some(sighting.in_whole(&to_whole));
    }
    let likely = shapes.iter().filter(|shape| shapes.len() == 1 || shape.width == shape.height);
    let evenly = |&shape: &Shape| {
        NUMBER_SHARES.map(|share| {
            let cell = face.sides().component_div(&nalgebra::Vector2::new(shape.width as f32, shape.height as f32));
            let pose =
                |site| Pose::upright(point(site).coords.add_scalar(0.5).component_mul(&cell).into(), share * cell.y);
            let poses: Vec<Pose> = sites([0, 0], last_site([0, 0], shape)).map(pose).collect();
            Board::new([0, 0], shape, read_closely(&face, &poses))
        })
    };
    let board = likely.flat_map(evenly).max_by(|one, other| one.gain().total_cmp(&other.gain()))?;
    // Nothing has shown that this is a board, so all of it is for a person to check.
    let doubtful = (0..board.shape.cells()).collect();
    Some(Sighting { shape: board.shape, tiles: board.tiles(), blank_home: board.shape.cells() - 1, doubtful, corners })
}
