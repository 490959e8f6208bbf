//! Boards whose tiles are the pieces of a picture.
//!
//! Straight lines show where a board may lie, and how many cells it may have. A coarse comparison with the picture picks
//! the best few of those guesses. They are then adjusted, and the cheapest assignment of pieces to cells is the board.

mod fit;
mod patches;
mod seams;

use image::{RgbImage, imageops};

use crate::decode::Image;
use crate::homography::{Homography, UNIT_SQUARE};
use crate::pyramid::Pyramid;
use crate::sighting::{Hints, MAX_SIDE, Shape, Sighting};
use fit::{Fit, Images, Match};
use patches::{Patch, Sums, difference};
use seams::{Seams, Span};

/// The image and the picture are compared at up to so many pixels.
const IMAGE_PIXELS: f32 = 5e5;
const PICTURE_PIXELS: f32 = 2.5e5;
/// A cell is so many squares each way: for the first guesses, while the best are adjusted, and for the last word.
const COARSE: usize = 2;
const MEDIUM: usize = 6;
const FINE: usize = 12;
/// Proportions that differ by less than this factor count as the same.
const SAME_ASPECT: f32 = 1.13;
/// So many guesses of each shape get a closer look, and so many of all those are adjusted.
const PER_SHAPE: usize = 6;
const FINALISTS: usize = 5;
/// Those that turn out to be the finished picture do not count, but no more than so many are tried.
const MAX_TRIES: usize = 24;
/// The most [misfit](Match::misfit) of a board that shows the picture.
const MAX_MISFIT: f32 = 0.2;
/// A few pieces match by chance far more easily, so each allows only this much of it.
const MISFIT_PER_PIECE: f32 = 0.025;
/// A board matches just as well if each cell is cut in four. So each cell adds this to the misfit, when boards are compared.
const CELL_PENALTY: f32 = 0.0004;
/// A larger board, or one of fewer cells, is preferred if its misfit is at most this many times as high, plus so much.
const AS_GOOD: f32 = 2.0;
const AS_GOOD_NOISE: f32 = 0.01;
/// It is larger if it has this many times the area.
const LARGER: f32 = 1.2;
/// A cell is in doubt if another assignment would cost no more than this, plus so many times the mean error.
const NOISE: f32 = 1.5;
const ERRORS: f32 = 0.6;
/// It is also if it differs from its piece by more than this share of a chance match.
const MAX_CELL_MISFIT: f32 = 0.5;

/// The board in an image, if it shows the pieces of this finished `picture`. The pieces are numbered row by row.
pub fn read_pieces(image: &Image, picture: &Image, hints: Hints) -> Option<Sighting> {
    let to_whole = Homography::onto(hints.corners.unwrap_or(UNIT_SQUARE))?;
    let pixels = match hints.corners {
        Some(_) => Pyramid::new(image.pixels.clone()).face_on(&to_whole, IMAGE_PIXELS.sqrt()),
        None => at_most(&image.pixels, IMAGE_PIXELS),
    };
    let images = Images { image: Sums::new(&pixels), picture: Sums::new(&at_most(&picture.pixels, PICTURE_PIXELS)) };
    let spans =
        Seams::of(&pixels).map(|seams| (0..=MAX_SIDE).map(|cells| seams.spans(cells.max(1))).collect::<Vec<_>>());

    let mut matches: Vec<Match> = Vec::new();
    for shape in hints.shapes(2) {
        let guesses = guesses(&images, shape, [&spans[0][shape.width], &spans[1][shape.height]]);
        matches.extend(guesses.into_iter().map(|fit| images.matched(fit, MEDIUM, None)));
    }
    matches.retain(|rough| !rough.is_finished);
    matches.sort_by(|one, other| rank(one).total_cmp(&rank(other)));
    let mut best = best_of(&images, matches.iter())?;
    // A part of a board may match by itself, since a game may cut off a picture's ends.
    if let Some(larger) = best_of(&images, matches.iter().filter(|rough| rough.area() > LARGER * best.area()))
        && is_as_good(&larger, &best)
    {
        best = larger;
    }
    let best = if hints.shape.is_some() { best } else { in_whole_cells(&images, best) };
    let is_poor = best.misfit > MAX_MISFIT.min(MISFIT_PER_PIECE * (best.fit.shape.cells() - 1) as f32);
    if is_poor && hints.corners.is_none() {
        return None;
    }
    let mut sighting = sighting(&images, &images.refined(&best, FINE));
    if is_poor {
        sighting.doubtful = (0..sighting.tiles.len()).collect();
    }
    Some(sighting.in_whole(&to_whole))
}

fn rank(found: &Match) -> f32 {
    found.misfit + CELL_PENALTY * found.fit.shape.cells() as f32
}

fn is_as_good(one: &Match, best: &Match) -> bool {
    one.misfit <= AS_GOOD * best.misfit + AS_GOOD_NOISE
}

/// Of rough matches that come best first.
fn best_of<'a>(images: &Images, roughs: impl Iterator<Item = &'a Match>) -> Option<Match> {
    let refined = roughs.take(MAX_TRIES).map(|rough| images.refined(&images.refined(rough, MEDIUM), MEDIUM));
    refined.filter(|found| !found.is_finished).take(FINALISTS).min_by(|one, other| rank(one).total_cmp(&rank(other)))
}

/// A match may have cut each true cell into parts, and found plain pieces for those of the blank.
fn in_whole_cells(images: &Images, found: Match) -> Match {
    let parts = found.fit.shape;
    let divides = |shape: &Shape| parts.width.is_multiple_of(shape.width) && parts.height.is_multiple_of(shape.height);
    let mut shapes: Vec<Shape> =
        Hints::default().shapes(2).into_iter().filter(|it| divides(it) && *it != parts).collect();
    shapes.sort_by_key(|shape| shape.cells());
    let mut matches = shapes
        .into_iter()
        .map(|shape| images.refined(&images.matched(Fit { shape, ..found.fit }, MEDIUM, None), MEDIUM));
    matches.find(|whole| is_as_good(whole, &found)).unwrap_or(found)
}

fn at_most(image: &RgbImage, pixels: f32) -> RgbImage {
    let sides = [image.width() as f32, image.height() as f32];
    let scale = (pixels / (sides[0] * sides[1])).sqrt().min(1.0);
    let [width, height] = sides.map(|side| (scale * side).round().max(1.0) as u32);
    imageops::thumbnail(image, width, height)
}

/// The parts of the picture that a board of this width to height may show. A game stretches the picture, or cuts off its
/// ends. But it would not do either for a board that is neither square nor of square cells.
fn shown_parts(picture: &Sums, aspect: f32, shape: Shape) -> Vec<[Span; 2]> {
    let [width, height] = picture.sides.map(|side| side as f32);
    let whole = [[0.0, width], [0.0, height]];
    let is_like = |other: f32, factor: f32| (aspect / other).ln().abs() < factor.ln();
    let is_usual = is_like(1.0, SAME_ASPECT) || is_like(shape.width as f32 / shape.height as f32, SAME_ASPECT);
    if !is_usual || is_like(width / height, SAME_ASPECT.sqrt()) {
        return if is_like(width / height, SAME_ASPECT) { vec![whole] } else { Vec::new() };
    }
    // The spans are rough, and the board's true proportions are most likely these.
    let aspect = if is_like(1.0, SAME_ASPECT) { 1.0 } else { shape.width as f32 / shape.height as f32 };
    let middle = |side: f32, kept: f32| [(side - kept) / 2.0, side.midpoint(kept)];
    vec![whole, [middle(width, width.min(height * aspect)), middle(height, height.min(width / aspect))]]
}

/// The best fits of one shape, by a look too coarse to tell which piece is which.
fn guesses(images: &Images, shape: Shape, [across, down]: [&[Span]; 2]) -> Vec<Fit> {
    let mut all = Vec::new();
    let mut known: Vec<([Span; 2], Vec<Patch>)> = Vec::new();
    for board in across.iter().flat_map(|&across| down.iter().map(move |&down| [across, down])) {
        let aspect = (board[0][1] - board[0][0]) / (board[1][1] - board[1][0]);
        for shown in shown_parts(&images.picture, aspect, shape) {
            let fit = Fit { shape, board, shown, piece_share: 0.98 };
            let place = known.iter().position(|(part, _)| *part == shown).unwrap_or(known.len());
            if place == known.len() {
                known.push((shown, images.pieces(fit, COARSE)));
            }
            all.push((rough_error(&images.cells(fit, COARSE), &known[place].1), fit));
        }
    }
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    all.into_iter().take(PER_SHAPE).map(|(_, fit)| fit).collect()
}

/// Each cell takes its best piece, and each piece its best cell, whether or not another has it.
fn rough_error(cells: &[Patch], pieces: &[Patch]) -> f32 {
    let mut by_cell = vec![f32::INFINITY; cells.len()];
    let mut by_piece = by_cell.clone();
    for (cell, least_of_cell) in cells.iter().zip(&mut by_cell) {
        for (piece, least_of_piece) in pieces.iter().zip(&mut by_piece) {
            let difference = difference(cell, piece);
            *least_of_cell = least_of_cell.min(difference);
            *least_of_piece = least_of_piece.min(difference);
        }
    }
    // The worst of each is the blank, or the missing piece.
    let but_worst = |errors: &[f32]| errors.iter().sum::<f32>() - errors.iter().copied().fold(0.0, f32::max);
    but_worst(&by_cell) + but_worst(&by_piece)
}

fn sighting(images: &Images, found: &Match) -> Sighting {
    let Match { fit, assignment, error, chance, .. } = found;
    let cells = fit.shape.cells();
    let missing = assignment.tiles[cells];
    let tile = |&piece: &usize| if piece == cells { 0 } else { (piece + usize::from(piece < missing)) as u32 };
    let margins = assignment.margins();
    let is_close = |cell: usize| margins[cell] < NOISE + ERRORS * error;
    let is_doubtful = |&cell: &usize| is_close(cell) || assignment.cost(cell) > MAX_CELL_MISFIT * chance;
    let [width, height] = images.image.sides.map(|side| side as f32);
    let corner = |[x, y]: [f32; 2]| [fit.board[0][x as usize] / width, fit.board[1][y as usize] / height];
    // If another piece may be the missing one, so may the numbers of all that lie between the two.
    let is_gap_in_doubt = is_close(cells) && missing != cells - 1;
    Sighting {
        shape: fit.shape,
        tiles: assignment.tiles[..cells].iter().map(tile).collect(),
        blank_home: missing,
        doubtful: (0..cells).filter(|cell| is_gap_in_doubt || is_doubtful(cell)).collect(),
        corners: UNIT_SQUARE.map(corner),
    }
}
