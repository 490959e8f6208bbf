//! Painting tiles pixel by pixel, for a GIF.

use std::collections::HashMap;

use jiugong::{Cell, Grid};

use super::digits::{self, Point};
use super::look::{Look, TRAY};

/// The palette has two ramps of this many shades for each look: from the tray to the face, and from the face
/// to the number. So colour 0 is the tray.
const SHADES: u8 = 16;

// A tile's proportions, as shares of its cell's side.
const HALF_FACE: f32 = 0.47;
const CORNER_RADIUS: f32 = 0.12;
const MAX_DIGIT_HEIGHT: f32 = 0.38;
/// The digits' height times their count, which keeps a long number on its tile.
const ROOM_FOR_DIGITS: f32 = 0.78;

/// A letter is a glyph of GNU Unifont, which is this many dots tall, and takes this share of its cell's side.
const GLYPH_HEIGHT: f32 = 16.0;
const GLYPH_SHARE: f32 = 2.0 / 3.0;

// A number's proportions, as shares of its height.
const DIGIT_GAP: f32 = 0.28;
const PEN_RADIUS: f32 = 0.085;

/// Red, green and blue for each colour in turn.
pub(super) fn palette() -> Vec<u8> {
    let mut palette = Vec::new();
    for look in Look::ALL {
        let colours = look.colours();
        for (from, to) in [(TRAY, colours.face), (colours.face, colours.number)] {
            for shade in 0..SHADES {
                let share = f32::from(shade) / f32::from(SHADES - 1);
                for (from, to) in from.into_iter().zip(to) {
                    palette.push((f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8);
                }
            }
        }
    }
    palette
}

/// A rectangle of pixels, each an index into the palette.
pub(super) struct Patch {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Patch {
    /// One that shows only the tray.
    pub(super) fn empty(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height] }
    }
}

/// How much of one pixel a tile's face and its number cover, in shades.
struct Coverage {
    face: u8,
    number: u8,
}

pub(super) struct Painter<'a> {
    /// It has the tiles' names.
    board: &'a Grid,
    /// In pixels.
    cell_side: usize,
    /// Those of the highest tile.
    most_digits: usize,
    /// Each tile's pixels, which are worked out once.
    masks: HashMap<Cell, Vec<Coverage>>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(cell_side: usize, most_digits: usize, board: &'a Grid) -> Self {
        Self { board, cell_side, most_digits, masks: HashMap::new() }
    }

    /// Paints a cell with its corner at `x` and `y`.
    pub(super) fn paint(&mut self, patch: &mut Patch, [x, y]: [usize; 2], tile: Cell, look: Look) {
        let mask = self
            .masks
            .entry(tile)
            .or_insert_with(|| mask(self.cell_side, self.most_digits, tile, self.board.name(tile)));
        let face_ramp = 2 * SHADES * look as u8;
        let number_ramp = face_ramp + SHADES;
        for (row, mask_row) in mask.chunks(self.cell_side).enumerate() {
            let row_start = (y + row) * patch.width + x;
            for (pixel, coverage) in patch.pixels[row_start..].iter_mut().zip(mask_row) {
                *pixel = if coverage.number > 0 { number_ramp + coverage.number } else { face_ramp + coverage.face };
            }
        }
    }
}

fn mask(cell_side: usize, most_digits: usize, tile: Cell, name: Option<char>) -> Vec<Coverage> {
    let side = cell_side as f32;
    let glyph = name.and_then(unifont::get_glyph);
    let strokes: Vec<Vec<Point>> = match tile.number() {
        Some(number) => number.to_string().bytes().map(|digit| digits::stroke(digit - b'0')).collect(),
        None => Vec::new(),
    };
    let digit_height = side * (ROOM_FOR_DIGITS / most_digits as f32).min(MAX_DIGIT_HEIGHT);
    let mut mask = Vec::new();
    for row in 0..cell_side {
        for column in 0..cell_side {
            // From the middle of the cell to the middle of the pixel.
            let x = column as f32 + 0.5 - side / 2.0;
            let y = row as f32 + 0.5 - side / 2.0;
            let from_number = distance_to_number([x / digit_height, y / digit_height], &strokes);
            mask.push(Coverage {
                face: shade(depth_in_face([x, y], side)),
                number: match glyph {
                    Some(glyph) => glyph_shade(glyph, [x, y], side),
                    None => shade((PEN_RADIUS - from_number) * digit_height),
                },
            });
        }
    }
    mask
}

/// How much of the pixel whose middle is at this point a letter covers. The letter is centred on the origin.
fn glyph_shade(glyph: &unifont::Glyph, [x, y]: Point, side: f32) -> u8 {
    let dot = (GLYPH_SHARE * side / GLYPH_HEIGHT).max(1.0);
    let width = glyph.get_width() as f32;
    let is_inked = |[across, down]: &Point| {
        let column = (x + across) / dot + width / 2.0;
        let row = (y + down) / dot + GLYPH_HEIGHT / 2.0;
        (0.0..width).contains(&column)
            && (0.0..GLYPH_HEIGHT).contains(&row)
            && glyph.get_pixel(column as usize, row as usize)
    };
    let samples = [[-0.25, -0.25], [-0.25, 0.25], [0.25, -0.25], [0.25, 0.25]];
    (samples.iter().filter(|sample| is_inked(sample)).count() * usize::from(SHADES - 1) / samples.len()) as u8
}

/// How many pixels a point lies inside the rounded square of a tile's face. Outside, it is negative.
fn depth_in_face([x, y]: Point, side: f32) -> f32 {
    let radius = CORNER_RADIUS * side;
    let half = HALF_FACE * side;
    let past_x = (x.abs() - half + radius).max(0.0);
    let past_y = (y.abs() - half + radius).max(0.0);
    radius - past_x.hypot(past_y)
}

/// How far a point is from the nearest stroke of a number that is 1 tall and centred on the origin.
fn distance_to_number([x, y]: Point, strokes: &[Vec<Point>]) -> f32 {
    let advance = digits::WIDTH + DIGIT_GAP;
    let width = advance * strokes.len().saturating_sub(1) as f32 + digits::WIDTH;
    let mut least = f32::MAX;
    for (index, stroke) in strokes.iter().enumerate() {
        least = least.min(digits::distance([x + width / 2.0 - advance * index as f32, y + 0.5], stroke));
    }
    least
}

/// For a pixel whose middle lies this deep inside a shape. One on the edge is half covered.
fn shade(depth: f32) -> u8 {
    ((depth + 0.5).clamp(0.0, 1.0) * f32::from(SHADES - 1)).round() as u8
}
