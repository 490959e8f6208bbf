//! Learns the beam's weights from its own searches, on boards drawn here.
//!
//! The weights are moved so that, at the levels of a search, the board that turned out to be on the way would have
//! scored best. A level thus learns from the levels after it, and the last from the goal itself.

use std::time::Instant;

use jiugong::training::{Score, classes, features, kinships, scatter};
use jiugong::{Board, Move, Scrambler, Size};
use rayon::prelude::*;

/// By class: the sides of its boards, and how many boards make one step.
const BOARDS: [([usize; 6], usize); 5] = [
    ([4, 5, 5, 5, 5, 5], 32),
    ([6, 6, 7, 7, 7, 8], 16),
    ([9, 10, 10, 10, 10, 11], 6),
    ([12, 14, 14, 16, 20, 28], 4),
    ([12, 16, 20, 24, 30, 40], 8),
];
const LED: usize = 3;
const THIN: usize = 4;

/// A start and a goal. Outside the thin class, one board in five is oblong. Half have the blank's home in a corner.
fn lesson(class: usize, seed: u64) -> (Board, Board) {
    let mut state = scatter(seed);
    let mut below = |count: usize| {
        state = state.wrapping_add(1);
        scatter(state) as usize % count
    };
    let side = BOARDS[class].0[below(6)];
    let height = if below(5) == 0 { side / 2 + below(side / 2) } else { side };
    let size = match class {
        THIN => Size::new(side, 2 + below(2)),
        LED if height < side => Size::new(side + 8, 4 + below(5)),
        LED => Size::new(side, side),
        _ => Size::new((side * side / height).min(11), height),
    };
    let size = size.expect("that is a size");
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.swap(0, below(2) * below(size.cells()));
    let goal = Board::new(size, tiles).expect("each tile is there once");
    if class >= LED || below(2) == 0 {
        return (Scrambler::new(&goal, seed).uniform(), goal);
    }
    let (mut start, mut last) = (goal.clone(), Move::Up);
    for _ in 0..size.cells().pow(2) * (1 + below(4)) / 4 + below(2) {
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

/// Adam over groups of weights, which move together. A feature that is seldom met then learns from its like.
struct Groups {
    /// By weight.
    members: Vec<usize>,
    moments: Vec<[f32; 2]>,
    rate: f32,
}

impl Groups {
    /// Each weight alone, each feature across the phases, and the kinships across the phases.
    fn all(count: usize) -> Vec<Self> {
        let by = |rate: f32, group: &dyn Fn(usize) -> usize| Self {
            members: (0..count).map(group).collect(),
            moments: vec![[0.0; 2]; count],
            rate,
        };
        let mut all = vec![by(0.2, &|index| index), by(0.3, &|index| index % features())];
        all.extend(kinships().map(|kin| by(0.4, &|index| kin[index % features()])));
        all
    }

    fn descend(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let mut slopes = vec![0.0; gradient.len()];
        self.members.iter().zip(gradient).for_each(|(&group, slope)| slopes[group] += slope);
        for ([mean, square], slope) in self.moments.iter_mut().zip(&mut slopes) {
            (*mean, *square) = (0.8 * *mean + 0.2 * *slope, 0.98 * *square + 0.02 * *slope * *slope);
            // The constant keeps a group that is seldom met from moving on chance.
            *slope = *mean / (square.sqrt() + 100.0);
        }
        weights.iter_mut().zip(&self.members).for_each(|(weight, &group)| *weight -= rate * self.rate * slopes[group]);
    }
}

/// Steps at one width, with a rate that falls to nothing.
#[derive(Clone, Copy)]
struct Course {
    steps: usize,
    width: usize,
    rate: f32,
}

const fn course(steps: usize, width: usize, rate: f32) -> Course {
    Course { steps, width, rate }
}

/// By class. A wide search keeps its choices open for longer, so it teaches most, and takes most of the time.
const COURSES: [&[Course]; 5] = [
    &[course(300, 100, 5.0), course(300, 600, 2.5)],
    &[course(300, 200, 4.0), course(400, 800, 3.0), course(900, 3000, 2.0)],
    &[course(300, 300, 4.0), course(650, 2000, 2.5)],
    &[course(400, 100, 4.0), course(400, 500, 2.5)],
    &[course(300, 100, 4.0), course(200, 500, 2.5)],
];

fn train(weights: &mut [f32], class: usize, Course { steps, width, rate }: Course, seed: u64) {
    let (phases, boards) = (classes()[class].clone(), BOARDS[class].1);
    let learnt = phases.start * features()..phases.end * features();
    let mut groups = Groups::all(learnt.len());
    for step in 0..steps {
        let score = Score::new(rounded(weights));
        let study = |board: usize| {
            let (seed, mut gradient) =
                (scatter(seed.wrapping_add((step * boards + board) as u64)), vec![0.0; weights.len()]);
            let (start, goal) = lesson(class, seed);
            score.study(&start, &goal, width, seed >> 1, &mut gradient);
            gradient[learnt.clone()].to_vec()
        };
        // These are whole numbers, so the order of the threads does not change their sum.
        let add = |one: Vec<f32>, other: Vec<f32>| one.iter().zip(other).map(|(one, other)| one + other).collect();
        let gradient = (0..boards).into_par_iter().with_max_len(1).map(study).reduce_with(add).unwrap_or_default();
        let rate = rate * (1.0 - step as f32 / steps as f32) * (step as f32 / 30.0).min(1.0);
        for groups in &mut groups {
            groups.descend(&mut weights[learnt.clone()], &gradient, rate);
        }
    }
}

fn untrained() -> Vec<f32> {
    vec![0.0; classes()[THIN].end * features()]
}

/// Each class starts from the weights of the one before, and is trained on ever wider beams.
pub fn weights(mut seed: u64) -> Vec<i16> {
    let (classes, mut weights, began) = (classes(), untrained(), Instant::now());
    for (class, phases) in classes.iter().enumerate() {
        for (index, phase) in phases.clone().enumerate().filter(|_| class > 0) {
            // A led search is most like the middle of a free one.
            let before = &classes[class - 1];
            let source = (before.start + if class == LED { 3 } else { index }).min(before.end - 1);
            weights.copy_within(source * features()..(source + 1) * features(), phase * features());
        }
        for &course in COURSES[class] {
            seed = scatter(seed);
            train(&mut weights, class, course, seed);
            eprintln!("class {class}, width {}: done at {} s", course.width, began.elapsed().as_secs());
        }
    }
    rounded(&weights)
}

#[test]
fn a_short_training_shortens_solutions_and_can_be_repeated() {
    let total = |weights: &[f32]| -> usize {
        let (score, mut unused) = (Score::new(rounded(weights)), untrained());
        let boards = (0..40).map(|seed| lesson(0, u64::MAX - seed));
        boards.map(|(start, goal)| score.study(&start, &goal, 100, 0, &mut unused)).sum()
    };
    let trained = |steps: usize| {
        let mut weights = untrained();
        train(&mut weights, 0, course(steps, 40, 5.0), 1);
        weights
    };
    let [before, after] = [untrained(), trained(60)].map(|weights| total(&weights));
    assert!(after < before * 9 / 10, "{after} against {before}");
    assert_eq!(rounded(&trained(12)), rounded(&trained(12)));
}
