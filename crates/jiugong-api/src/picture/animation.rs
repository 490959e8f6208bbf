//! A solution as an animated GIF. After the first, a frame holds only the cells that a tile passes over.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use jiugong::Metric;
use jiugong::{Cell, Slide};

use super::look::{Look, most_digits};
use super::painter::{Painter, Patch, palette};
use super::scene::Scene;
use crate::error::Error;
use crate::messages::Cause;

/// In hundredths of a second, as are all delays. Browsers slow down anything shorter.
const MIN_DELAY: u16 = 2;
/// In moves a second.
pub const MAX_GIF_SPEED: f64 = 100.0 / MIN_DELAY as f64;
/// Past these, a picture would be too large to open.
const MAX_MOVES: usize = 20_000;
const MAX_SIDE: usize = 64;
/// How long the start and the end are shown, so that they can be read.
const START_DELAY: u16 = 150;
const END_DELAY: u16 = 300;
/// Enough for a slide to look smooth. More would only enlarge the file.
const MAX_FRAMES_A_MOVE: u16 = 7;
/// In pixels. The board's longer side aims at this, within the two limits on a cell's side.
const BOARD_SIDE: usize = 480;
const MAX_CELL_SIDE: usize = 72;
/// With less, a number cannot be read.
const MIN_CELL_SIDE_A_DIGIT: usize = 8;

/// Checks that the picture would not be too large, and returns what writes it. `speed` is in moves a second.
pub fn gif(scene: Scene<'_>, speed: f64) -> Result<impl FnOnce(&mut dyn Write) -> io::Result<()>, Error> {
    let size = scene.start.size();
    let moves = scene.slides.len();
    if moves > MAX_MOVES || size.width().max(size.height()) > MAX_SIDE {
        return Err(Cause::AnimationTooLarge { most: MAX_MOVES, side: MAX_SIDE, moves, size }.into());
    }
    Ok(move |out: &mut dyn Write| encode(out, scene, speed.min(MAX_GIF_SPEED)).map_err(io::Error::other))
}

fn encode(out: &mut dyn Write, scene: Scene, speed: f64) -> Result<(), gif::EncodingError> {
    let Scene { start, goal, .. } = scene;
    let size = start.size();
    let digits = most_digits(start);
    let cell_side = (BOARD_SIDE / size.width().max(size.height())).clamp(MIN_CELL_SIDE_A_DIGIT * digits, MAX_CELL_SIDE);
    let rim = cell_side / 8;
    let corner = |cell: usize| [rim + cell % size.width() * cell_side, rim + cell / size.width() * cell_side];
    let mut painter = Painter::new(cell_side, digits, start);

    let mut whole = Patch::empty(size.width() * cell_side + 2 * rim, size.height() * cell_side + 2 * rim);
    for (cell, tile) in start.cells().enumerate() {
        if tile != Cell::Blank {
            painter.paint(&mut whole, corner(cell), tile, Look::at(cell, start, goal));
        }
    }
    let mut encoder = Encoder::new(out, whole.width as u16, whole.height as u16, &palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_frame(&frame(&whole, [0, 0], START_DELAY))?;

    // Delays are whole hundredths, so each move ends on the nearest one, and the mean speed is the one asked for.
    let end_of = |number: usize| (100.0 * number as f64 / speed).round() as u64;
    for step in scene.steps_in(Metric::SingleTile) {
        let time = (end_of(step.number) - end_of(step.number - 1)) as u16;
        let frames = (time / MIN_DELAY).clamp(1, MAX_FRAMES_A_MOVE);
        // The slide is quick, and its last frame takes the rest of the move's time.
        let last_delay = if step.number == scene.slides.len() { END_DELAY } else { time - (frames - 1) * MIN_DELAY };
        let Slide { from, to } = step.slides[0];
        let [from_x, from_y] = corner(from);
        let [to_x, to_y] = corner(to);
        let left = from_x.min(to_x);
        let top = from_y.min(to_y);
        for number in 1..=frames {
            let share = f32::from(number) / f32::from(frames);
            let position = [eased(from_x, to_x, share) - left, eased(from_y, to_y, share) - top];
            let is_last = number == frames;
            let look = if is_last { Look::at(to, &step.after, goal) } else { Look::Moved };
            let delay = if is_last { last_delay } else { MIN_DELAY };
            let mut patch = Patch::empty(cell_side + from_x.abs_diff(to_x), cell_side + from_y.abs_diff(to_y));
            // Only a tile that jumps passes over others.
            for (cell, tile) in step.after.cells().enumerate().filter(|&(cell, tile)| cell != to && tile != Cell::Blank)
            {
                let [x, y] = corner(cell);
                if (left..left + patch.width).contains(&x) && (top..top + patch.height).contains(&y) {
                    painter.paint(&mut patch, [x - left, y - top], tile, Look::at(cell, &step.after, goal));
                }
            }
            painter.paint(&mut patch, position, step.after.at(to), look);
            encoder.write_frame(&frame(&patch, [left, top], delay))?;
        }
    }
    encoder.into_inner()?;
    Ok(())
}

/// Where a tile is after this share of its slide's time. It starts and stops gently, along the smoothstep curve.
fn eased(from: usize, to: usize, share: f32) -> usize {
    let progress = share * share * (3.0 - 2.0 * share);
    (from as f32 + (to as f32 - from as f32) * progress).round() as usize
}

fn frame(patch: &Patch, [left, top]: [usize; 2], delay: u16) -> Frame<'_> {
    Frame {
        left: left as u16,
        top: top as u16,
        width: patch.width as u16,
        height: patch.height as u16,
        delay,
        dispose: DisposalMethod::Keep,
        buffer: Cow::Borrowed(&patch.pixels),
        ..Frame::default()
    }
}
