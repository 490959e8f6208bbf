//! Learns the beam's weights from its own searches, on boards drawn here.
//!
//! The weights are moved so that, at each level of a search, the board that turned out to be on the way would have
//! scored best. A level thus learns from the levels after it, and the last from the goal itself.

use std::ops::Range;

use jiugong::training::{Score, phases, scatter};
use jiugong::{Board, Move, Size};
use rayon::prelude::*;

/// By class of boards: the sides of its square ones, and how many boards make one step.
const LESSONS: [([usize; 6], usize); 3] =
    [([4, 5, 5, 5, 5, 5], 32), ([6, 6, 7, 7, 7, 8], 16), ([9, 10, 10, 10, 11, 13], 6)];

/// A start and a goal, a long random walk apart. One board in five is oblong, and half have the blank's home in a corner.
fn lesson(class: usize, seed: u64) -> (Board, Board) {
    let mut state = scatter(seed);
    let mut below = |count: usize| {
        state += 1;
        scatter(state) as usize % count
    };
    let side = LESSONS[class].0[below(6)];
    let height = if below(5) == 0 { side / 2 + below(side / 2) } else { side };
    let size = Size::new(side * side / height, height).expect("that is a size");
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.swap(0, below(2) * below(size.cells()));
    let goal = Board::new(size, tiles).expect("each tile is there once");
    let (mut start, mut last) = (goal.clone(), Move::Up);
    for _ in 0..size.cells().pow(2) * (1 + below(6)) / 2 + below(2) {
        let step = [Move::Down, Move::Left, Move::Right, Move::Up][below(4)];
        if step != last.opposite() && start.slide(step).is_ok() {
            last = step;
        }
    }
    (start, goal)
}

fn rounded(weights: &[f32]) -> Vec<i16> {
    weights.iter().map(|weight| weight.round() as i16).collect()
}

/// Adam, with a rate that falls to nothing over the `steps`.
fn train(weights: &mut [f32], class: usize, steps: Range<usize>, width: usize, rate: f32) {
    let (boards, mut moments) = (LESSONS[class].1, vec![[0.0_f32; 2]; weights.len()]);
    for (done, step) in steps.clone().enumerate() {
        let score = Score::new(rounded(weights));
        let study = |board: usize| {
            let (seed, mut gradient) = ((step * boards + board) as u64, vec![0.0; weights.len()]);
            let (start, goal) = lesson(class, seed);
            score.study(&start, &goal, width, seed << 32, &mut gradient);
            gradient
        };
        // These are whole numbers, so the order of the threads does not change their sum.
        let add = |one: Vec<f32>, other: Vec<f32>| one.iter().zip(other).map(|(one, other)| one + other).collect();
        let gradient = (0..boards).into_par_iter().map(study).reduce_with(add).unwrap_or_default();
        let rate = rate * (1.0 - done as f32 / steps.len() as f32) * (done as f32 / 30.0).min(1.0);
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(&mut moments).zip(gradient) {
            (*mean, *square) = (0.8 * *mean + 0.2 * slope, 0.98 * *square + 0.02 * slope * slope);
            // The constant keeps a feature that is seldom met from moving on chance.
            *weight -= rate * *mean / (square.sqrt() + 20.0);
        }
    }
}

fn untrained() -> Vec<f32> {
    vec![0.0; phases().concat().iter().map(ExactSizeIterator::len).sum()]
}

/// Each class starts from the weights of the one before, and is trained on ever wider beams.
pub fn weights() -> Vec<i16> {
    let (classes, mut weights, mut seeds) = (phases(), untrained(), 0..0);
    for (class, phases) in classes.iter().enumerate() {
        for (index, phase) in phases.iter().enumerate().filter(|_| class > 0) {
            let before = &classes[class - 1];
            weights.copy_within(before[index.min(before.len() - 1)].clone(), phase.start);
        }
        for (steps, width, rate) in [(400, 120, 4.0), (400, 600, 2.0)] {
            seeds = seeds.end..seeds.end + steps;
            train(&mut weights, class, seeds.clone(), width, rate);
        }
    }
    // The middling boards gain most from lessons at a width nearer to that of real searches.
    train(&mut weights, 1, 10_000..10_900, 2500, 1.5);
    rounded(&weights)
}

#[test]
fn a_short_training_shortens_solutions() {
    let total = |weights: &[f32]| -> usize {
        let (score, mut unused) = (Score::new(rounded(weights)), untrained());
        let boards = (0..40).map(|seed| lesson(0, u64::MAX - seed));
        boards.map(|(start, goal)| score.study(&start, &goal, 100, 0, &mut unused).unwrap_or(300)).sum()
    };
    let mut weights = untrained();
    let before = total(&weights);
    train(&mut weights, 0, 0..60, 40, 4.0);
    assert!(total(&weights) < before * 9 / 10, "{} against {before}", total(&weights));
}
