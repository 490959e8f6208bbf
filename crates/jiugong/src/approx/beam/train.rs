//! Learns `weights.bin` from the beam's own searches, on boards drawn here.
//!
//! Of each level of a search, one board turns out to be on the way to the goal. The weights are moved so
//! that it would have scored best, by a softmax loss. A level thus learns from the levels after it, and the
//! last from the goal itself.
//!
//! `cargo test --release -p jiugong --lib retrain -- --ignored` writes the file anew, in some 40 minutes of one core.

use std::ops::Range;
use std::sync::Mutex;

use super::features::{self, CLASSES, PHASES};
use super::model::Model;
use super::scorer::{Head, Scorer};
use super::search::Beam;
use crate::approx::scatter;
use crate::approx::task::Task;
use crate::puzzle::{Metric, Move, Size};
use crate::sys::for_each_parallel;

/// A board that scores this much less is e times as likely to be on the way.
const TEMPERATURE: f32 = 128.0;
/// Of each level, this many boards are drawn to stand for the rest.
const RIVALS: usize = 2;

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 += 1;
        scatter(self.0) as usize % count
    }
}

/// A long random walk, from a corner half of the time.
fn drawn(size: Size, seed: u64, in_corner: bool) -> Task {
    let (mut dice, cells) = (Dice(scatter(seed)), size.cells());
    let mut task =
        Task { size, homes: (0..cells as u32).collect(), blank: if in_corner { 0 } else { dice.below(cells) } };
    let mut last = Move::Up;
    for _ in 0..cells * cells * (1 + dice.below(6)) / 2 + dice.below(2) {
        let step = Move::ALL[dice.below(4)];
        if step != last.opposite() && size.neighbour(task.blank, step).is_some() {
            task.slide(step);
            last = step;
        }
    }
    task
}

/// By class: the sides of its square boards, and how many boards make one step.
const LESSONS: [(&[usize], usize); 3] =
    [(&[4, 5, 5, 5, 5, 5], 32), (&[6, 6, 7, 7, 7, 8], 16), (&[9, 10, 10, 10, 11, 13], 6)];

/// One board in five is oblong.
fn lesson(class: usize, seed: u64) -> Task {
    let mut dice = Dice(scatter(!seed));
    let side = LESSONS[class].0[dice.below(6)];
    let height = if dice.below(5) == 0 { side / 2 + dice.below(side / 2) } else { side };
    drawn(Size::new(side * side / height, height).unwrap(), seed, dice.below(2) == 0)
}

/// Searches one board, and adds what it teaches to `gradient`.
fn study(model: &Model, class: usize, seed: u64, width: usize, gradient: &mut [f32]) {
    let (task, mut dice) = (lesson(class, seed), Dice(seed << 32));
    let mut beam = Beam::new(model, &task, Metric::SingleTile, width);
    let mut levels = Vec::new();
    let note = |beam: &Beam| {
        let heads: Vec<Head> = beam.level().map(|(head, _)| head).collect();
        let best = heads.iter().map(|head| head.score).min().unwrap();
        let sum = |total: &mut f32, head: &Head| {
            *total += ((best - head.score) as f32 / TEMPERATURE).exp();
            Some(*total)
        };
        let odds: Vec<f32> = heads.iter().scan(0.0, sum).collect();
        let rivals: [_; RIVALS] = std::array::from_fn(|_| {
            let drawn = dice.below(1 << 20) as f32 / (1 << 20) as f32 * odds[odds.len() - 1];
            let (head, board) = beam.level().nth(odds.partition_point(|&total| total < drawn)).unwrap();
            (head.blank, board.to_vec())
        });
        levels.push((beam.scorer.phase, rivals));
    };
    let (depth, place, _) = super::run(&mut beam, &task, usize::MAX, |_, _| Some(width), note).unwrap();
    let scorer = Scorer::new(model, &task);
    let (Head { mut blank, .. }, mut board) = scorer.root(&task);
    for (step, (phase, rivals)) in beam.path(depth, place).into_iter().zip(levels) {
        blank = scorer.slide(&mut board, blank, step as usize);
        let gradient = &mut gradient[phase * features::count()..];
        for (rival_blank, rival) in rivals.iter().filter(|(_, rival)| *rival != board) {
            scorer.visit_features(&board, blank, |feature, times| gradient[feature] += times as f32);
            scorer.visit_features(rival, *rival_blank, |feature, times| gradient[feature] -= times as f32);
        }
    }
}

fn rounded(weights: &[f32]) -> Vec<i16> {
    weights.iter().map(|weight| weight.round() as i16).collect()
}

/// Adam, with a rate that falls to nothing over the `steps`.
fn train(weights: &mut [f32], class: usize, steps: Range<usize>, width: usize, rate: f32) {
    let (boards, threads) = (LESSONS[class].1, std::thread::available_parallelism().unwrap().get());
    let mut moments = vec![[0.0_f32; 2]; PHASES * features::count()];
    for (done, step) in steps.clone().enumerate() {
        let (model, total) = (Model::new(rounded(weights)), Mutex::new(vec![0.0; weights.len()]));
        for_each_parallel(threads, 0..boards, |board| {
            let mut gradient = vec![0.0; moments.len()];
            study(&model, class, (step * boards + board) as u64, width, &mut gradient);
            // These are whole numbers, so the order of the threads does not change their sum.
            total.lock().unwrap().iter_mut().zip(gradient).for_each(|(total, part)| *total += part);
        });
        let rate = rate * (1.0 - done as f32 / steps.len() as f32) * (done as f32 / 30.0).min(1.0);
        let gradient = total.into_inner().unwrap();
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(&mut moments).zip(gradient) {
            (*mean, *square) = (0.8 * *mean + 0.2 * slope, 0.98 * *square + 0.02 * slope * slope);
            // The constant keeps a feature that is seldom met from moving on chance.
            *weight -= rate * *mean / (square.sqrt() + 20.0);
        }
    }
}

/// Each class starts from the weights of the one before, and is trained on ever wider beams.
fn first_weights() -> Vec<i16> {
    let (count, mut seeds) = (features::count(), 0..0);
    let mut weights = vec![0.0; PHASES * count];
    for (class, (_, phases)) in CLASSES.into_iter().enumerate() {
        if let Some((_, before)) = CLASSES[..class].last() {
            for (phase, source) in phases.zip(before.clone().chain(std::iter::repeat(before.end - 1))) {
                weights.copy_within(source * count..(source + 1) * count, phase * count);
            }
        }
        for (steps, width, rate) in [(400, 120, 4.0), (400, 600, 2.0)] {
            seeds = seeds.end..seeds.end + steps;
            train(&mut weights, class, seeds.clone(), width, rate);
        }
    }
    rounded(&weights)
}

/// The middling boards gain most from lessons at a width nearer to that of real searches.
fn refined(weights: &[i16]) -> Vec<i16> {
    let mut weights: Vec<f32> = weights.iter().copied().map(f32::from).collect();
    train(&mut weights, 1, 10_000..10_900, 2500, 1.5);
    rounded(&weights)
}

#[test]
#[ignore = "it takes many minutes, and rewrites weights.bin"]
fn retrain() {
    let weights = refined(&first_weights());
    let bytes: Vec<u8> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    let model = Model::new(weights);
    for seed in 0..10 {
        let task = drawn(Size::new(7, 7).unwrap(), u64::MAX - seed, true);
        let mut beam = Beam::new(&model, &task, Metric::SingleTile, 1000);
        assert_eq!(super::run(&mut beam, &task, usize::MAX, |_, _| Some(1000), |_| {}).unwrap().2, 0);
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/approx/beam/weights.bin"), bytes).unwrap();
}
