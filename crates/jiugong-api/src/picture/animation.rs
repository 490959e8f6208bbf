//! A solution as an animated GIF. After the first, a frame holds only the two cells that change.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use jiugong::Metric;
use jiugong::general::{Cell, Slide};

use super::digits::{self, Point};
use super::look::{Colour, Look, TRAY, most_digits};
use super::scene::Scene;
use crate::error::Error;
use crate::messages::Cause;

/// The palette has two ramps of this many shades for each look: from the tray to the face, and from the face
/// to the number. So colour 0 is the tray.
const SHADES: u8 = 16;
/// In hundredths of a second, as are all delays. Browsers slow down anything shorter.
const MIN_DELAY: u16 = 2;
/// In moves a second.
pub const MAX_GIF_SPEED: f64 = 100.0 / MIN_DELAY as f64;
/// Past these, a picture would be too large to open.
const MAX_MOVES: usize = 20_000;
const MAX_SIDE: usize = 64;
const HOLD: u16 = 150;
const MAX_FRAMES_A_MOVE: u16 = 7;

fn palette() -> Vec<u8> {
    let ramp = |[from, to]: [Colour; 2]| {
        (0..SHADES).flat_map(move |shade| {
            let share = f32::from(shade) / f32::from(SHADES - 1);
            [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
        })
    };
    Look::ALL.into_iter().flat_map(|look| [[TRAY, look.colours()[0]], look.colours()]).flat_map(ramp).collect()
}

/// A rectangle of pixels.
struct Patch {
    size: [usize; 2],
    pixels: Vec<u8>,
}

struct Painter {
    /// A cell's side, in pixels.
    cell: usize,
    /// Of the highest tile.
    digits: usize,
    /// For each tile, how much of each pixel its face and its number cover.
    masks: HashMap<Cell, Vec<[u8; 2]>>,
}

impl Painter {
    fn mask(cell: usize, most_digits: usize, tile: Cell) -> Vec<[u8; 2]> {
        let (side, text) = (cell as f32, tile.number().map(|number| number.to_string()).unwrap_or_default());
        let (height, advance) = (side * (0.78 / most_digits as f32).min(0.38), digits::WIDTH + 0.28);
        let left = -(advance * text.len().saturating_sub(1) as f32 + digits::WIDTH) / 2.0;
        let strokes: Vec<Vec<Point>> = text.bytes().map(|digit| digits::stroke(digit - b'0')).collect();
        let shade = |inside: f32| ((inside + 0.5).clamp(0.0, 1.0) * f32::from(SHADES - 1)).round() as u8;
        let pixel = |index: usize| {
            let [x, y] = [index % cell, index / cell].map(|at| at as f32 + 0.5 - side / 2.0);
            let (radius, half) = (0.12 * side, 0.47 * side);
            let face = radius - (x.abs() - half + radius).max(0.0).hypot((y.abs() - half + radius).max(0.0));
            let from_digit = |(place, stroke): (usize, &Vec<Point>)| {
                digits::distance([x / height - left - advance * place as f32, y / height + 0.5], stroke)
            };
            [shade(face), shade((0.085 - strokes.iter().enumerate().map(from_digit).fold(f32::MAX, f32::min)) * height)]
        };
        (0..cell * cell).map(pixel).collect()
    }

    fn paint(&mut self, patch: &mut Patch, [x, y]: [usize; 2], tile: Cell, look: Look) {
        let mask = self.masks.entry(tile).or_insert_with(|| Self::mask(self.cell, self.digits, tile));
        for (row, mask) in mask.chunks(self.cell).enumerate() {
            for (pixel, &[face, number]) in patch.pixels[(y + row) * patch.size[0] + x..].iter_mut().zip(mask) {
                *pixel = 2 * SHADES * look as u8 + if number > 0 { SHADES + number } else { face };
            }
        }
    }
}

impl Patch {
    fn tray(size: [usize; 2]) -> Self {
        Self { size, pixels: vec![0; size[0] * size[1]] }
    }

    fn frame(&self, corner: [usize; 2], delay: u16) -> Frame<'_> {
        let ([left, top], [width, height]) = (corner.map(|at| at as u16), self.size.map(|side| side as u16));
        Frame {
            left,
            top,
            width,
            height,
            delay,
            dispose: DisposalMethod::Keep,
            buffer: Cow::Borrowed(&self.pixels),
            ..Frame::default()
        }
    }
}

/// Checks that the picture would not be too large, and returns what writes it. `speed` is in moves a second.
pub fn gif(scene: Scene<'_>, speed: f64) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let (size, moves) = (scene.start.size(), scene.slides.len());
    if moves > MAX_MOVES || size.width().max(size.height()) > MAX_SIDE {
        return Err(Cause::AnimationTooLarge { most: MAX_MOVES, side: MAX_SIDE, moves, size }.into());
    }
    Ok(move |out: &mut dyn Write| encode(out, scene, speed.min(MAX_GIF_SPEED)).map_err(io::Error::other))
}

fn encode(out: &mut dyn Write, scene: Scene, speed: f64) -> Result<(), gif::EncodingError> {
    let (start, goal, size) = (scene.start, scene.goal, scene.start.size());
    let digits = most_digits(start);
    let cell = (480 / size.width().max(size.height())).clamp(8 * digits, 72);
    let (mut painter, rim) = (Painter { cell, digits, masks: HashMap::new() }, cell / 8);
    let corner = |place: usize| [place % size.width(), place / size.width()].map(|line| rim + line * cell);

    let mut whole = Patch::tray([size.width(), size.height()].map(|side| side * cell + 2 * rim));
    for (place, tile) in start.cells().enumerate().filter(|&(_, tile)| tile != Cell::Blank) {
        painter.paint(&mut whole, corner(place), tile, Look::at(place, start, goal));
    }
    let mut encoder = Encoder::new(out, whole.size[0] as u16, whole.size[1] as u16, &palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_frame(&whole.frame([0, 0], HOLD))?;

    // Delays are whole hundredths, so each move ends on the nearest one, and the mean speed is the one asked for.
    let end_of = |number: usize| (100.0 * number as f64 / speed).round() as u64;
    for step in scene.steps_in(Metric::SingleTile) {
        let time = (end_of(step.number) - end_of(step.number - 1)) as u16;
        let frames = (time / MIN_DELAY).clamp(1, MAX_FRAMES_A_MOVE);
        let Slide { from, to: place } = step.slides[0];
        let (from, to) = (corner(from), corner(place));
        let origin = [0, 1].map(|axis| from[axis].min(to[axis]));
        for frame in 1..=frames {
            let share = f32::from(frame) / f32::from(frames);
            let eased = share * share * (3.0 - 2.0 * share);
            let at = [0, 1].map(|axis| {
                (from[axis] as f32 + (to[axis] as f32 - from[axis] as f32) * eased).round() as usize - origin[axis]
            });
            let rest = if step.number == scene.slides.len() { 2 * HOLD } else { time - (frames - 1) * MIN_DELAY };
            let (look, delay) =
                if frame < frames { (Look::Moved, MIN_DELAY) } else { (Look::at(place, &step.after, goal), rest) };
            let mut patch = Patch::tray([0, 1].map(|axis| cell + from[axis].abs_diff(to[axis])));
            painter.paint(&mut patch, at, step.after.at(place), look);
            encoder.write_frame(&patch.frame(origin, delay))?;
        }
    }
    encoder.into_inner()?;
    Ok(())
}
