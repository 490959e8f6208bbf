//! What an example shows, and where: a number among its neighbours on a board, or something that is none.
//!
//! Lengths are in heights of a digit. The numbers here are only ranges to draw from, wide enough for real boards.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Random;
use super::fonts::{Font, Glyph, OTHERS};

/// Glyphs, each with where its baseline begins.
#[derive(Default)]
pub(super) struct Text<'a> {
    glyphs: Vec<(&'a Glyph, [f32; 2])>,
}

impl<'a> Text<'a> {
    /// Adds a word with the middle of its ink at `centre`, and returns its width and height.
    pub(super) fn add(&mut self, font: &'a Font, word: &str, spacing: f32, centre: [f32; 2]) -> [f32; 2] {
        let mut placed = Vec::new();
        let mut pen = 0.0;
        let mut min = [f32::INFINITY; 2];
        let mut max = [f32::NEG_INFINITY; 2];
        for character in word.chars() {
            let glyph = &font[&character];
            min = [min[0].min(pen + glyph.min[0]), min[1].min(glyph.min[1])];
            max = [max[0].max(pen + glyph.max[0]), max[1].max(glyph.max[1])];
            placed.push((glyph, pen));
            pen += glyph.advance + spacing;
        }
        let [x, y] = [0, 1].map(|axis| centre[axis] - min[axis].midpoint(max[axis]));
        self.glyphs.extend(placed.into_iter().map(|(glyph, pen)| (glyph, [x + pen, y])));
        [max[0] - min[0], max[1] - min[1]]
    }

    /// From 0 to 1.
    pub(super) fn ink(&self, [x, y]: [f32; 2]) -> f32 {
        self.glyphs.iter().map(|(glyph, [left, base])| glyph.ink(x - left, y - base)).fold(0.0, f32::max)
    }
}

/// A tile's number. Small ones are commoner, as small boards are.
pub(super) fn number(random: &mut Random) -> usize {
    let highest = *[9, 9, 15, 15, 15, 24, 63, 99].choose(random).expect("there are some");
    random.random_range(0..=highest)
}

pub(super) fn word(random: &mut Random, most_letters: usize) -> String {
    let length = random.random_range(1..=most_letters);
    (0..length).map(|_| char::from(*OTHERS.as_bytes().choose(random).expect("there are some"))).collect()
}

pub(super) struct Layout<'a> {
    pub(super) text: Text<'a>,
    /// The number at the origin, if there is one that could be a tile's.
    pub(super) number: Option<usize>,
    /// The width and height of what is there.
    pub(super) extent: [f32; 2],
    /// From one tile to the next, across and down.
    pub(super) pitch: [f32; 2],
}

impl<'a> Layout<'a> {
    pub(super) fn new(font: &'a Font, random: &mut Random) -> Self {
        let mut text = Text::default();
        let spacing = if random.random_bool(0.6) { 0.0 } else { random.random_range(-0.13..0.14) };
        let tile = number(random);
        let (number, middle) = match random.random_range(0..100) {
            0..3 => (Some(tile), format!("{tile:02}")),
            3..76 => (Some(tile), tile.to_string()),
            76..87 => (None, String::new()),
            87..97 => (None, word(random, 5)),
            97..99 => (None, random.random_range(100..3000).to_string()),
            _ => (None, format!("{}:{tile:02}", random.random_range(0..9))),
        };
        let extent = if middle.is_empty() { [0.7, 1.0] } else { text.add(font, &middle, spacing, [0.0, 0.0]) };

        // A board of two-digit numbers leaves room for two digits, even round one.
        let is_narrow = extent[0] < 1.0 && random.random_bool(0.3);
        let widest = if is_narrow { 1.0 } else { 2.0 } * (font[&'8'].advance + spacing.max(0.0));
        let room = |random: &mut Random| 0.22 + 2.5 * random.random::<f32>().powi(2);
        let across = widest.max(extent[0]) + room(random) + if is_narrow { 0.3 } else { 0.0 };
        let pitch = [across, if random.random_bool(0.7) { across.max(1.3) } else { 1.1 + room(random) }];
        for [column, row] in [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]] {
            let neighbour = if is_narrow { random.random_range(1..9) } else { self::number(random) };
            if random.random_bool(0.85) {
                text.add(font, &neighbour.to_string(), spacing, [column * pitch[0], row * pitch[1]]);
            }
        }
        Self { text, number, extent, pitch }
    }
}
