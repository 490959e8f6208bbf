//! Learns the beam's weights from its own searches, on boards drawn here.
//!
//! The weights are moved so that, at the levels of a search, the board that turned out to be on the way would have
//! scored best. A level thus learns from the levels after it, and the last from the goal itself.

use std::time::Instant;

use jiugong::training::{Lesson, Score, classes, pair_groupings, scatter, weights_per_phase};
use jiugong::{Board, Move, Scrambler, Size};
use rayon::prelude::*;

/// How the weights of one class of boards are learnt.
struct Syllabus {
    /// A board's side is drawn from these.
    sides: [usize; 6],
    boards_per_step: usize,
    /// A wide search keeps its choices open for longer, so it teaches most, and takes most of the time.
    courses: &'static [Course],
}

/// Steps at one width, with a learning rate that falls to nothing.
#[derive(Clone, Copy)]
struct Course {
    steps: usize,
    width: usize,
    rate: f32,
}

const fn course(steps: usize, width: usize, rate: f32) -> Course {
    Course { steps, width, rate }
}

/// In the order of [`classes`].
const SYLLABUSES: [Syllabus; 6] = [
    Syllabus {
        sides: [4, 5, 5, 5, 5, 5],
        boards_per_step: 32,
        courses: &[course(300, 100, 5.0), course(300, 600, 2.5)],
    },
    Syllabus {
        sides: [6, 6, 7, 7, 7, 8],
        boards_per_step: 16,
        courses: &[course(300, 200, 4.0), course(400, 800, 3.0), course(900, 3000, 2.0)],
    },
    Syllabus {
        sides: [9, 10, 10, 10, 10, 11],
        boards_per_step: 6,
        courses: &[course(300, 300, 4.0), course(650, 2000, 2.5)],
    },
    Syllabus {
        sides: [12, 14, 14, 16, 20, 28],
        boards_per_step: 4,
        courses: &[course(400, 100, 4.0), course(400, 500, 2.5)],
    },
    Syllabus {
        sides: [12, 16, 20, 24, 30, 40],
        boards_per_step: 8,
        courses: &[course(300, 100, 4.0), course(200, 500, 2.5)],
    },
    Syllabus {
        sides: [8, 10, 10, 12, 14, 18],
        boards_per_step: 6,
        courses: &[course(400, 100, 4.0), course(400, 400, 2.5)],
    },
];
/// The classes whose searches are guided. Those before are free.
const GUIDED: usize = 3;
const THIN: usize = 4;
const WALLED: usize = 5;
/// In that class, walls are drawn for so many hundredths of the cells.
const WALL_PERCENTS: [usize; 4] = [4, 8, 10, 14];
/// The longest side of a board that is searched freely.
const MAX_FREE_SIDE: usize = 11;
/// A guided search is most like the middle of a free one, so it starts from the weights of this phase of that.
const MIDDLE_PHASE: usize = 3;

/// The learning rate rises over this many steps, while the moments are still unsure.
const WARM_UP_STEPS: f32 = 30.0;
/// The share of the learning rate that goes to each way of grouping the weights.
const WEIGHT_RATE: f32 = 0.2;
const FEATURE_RATE: f32 = 0.3;
const PAIR_GROUP_RATE: f32 = 0.4;
/// Adam's epsilon. It is large, to keep a group that is seldom met from moving on chance.
const EPSILON: f32 = 100.0;

/// A start and a goal. Outside the thin class, one board in five is oblong. Half have the blank's home in a corner.
fn lesson(class: usize, seed: u64) -> Lesson {
    let mut state = scatter(seed);
    let mut below = |count: usize| {
        state = state.wrapping_add(1);
        scatter(state) as usize % count
    };
    let sides = SYLLABUSES[class].sides;
    let side = sides[below(sides.len())];
    let height = if below(5) == 0 { side / 2 + below(side / 2) } else { side };
    let size = match class {
        THIN => Size::new(side, 2 + below(2)),
        GUIDED if height < side => Size::new(side + 8, 4 + below(5)),
        GUIDED | WALLED => Size::new(side, side),
        _ => Size::new((side * side / height).min(MAX_FREE_SIDE), height),
    };
    let size = size.expect("that is a size");
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.swap(0, below(2) * below(size.cells()));
    let goal = Board::new(size, tiles).expect("each tile is there once");
    if class >= GUIDED || below(2) == 0 {
        let percent = if class == WALLED { WALL_PERCENTS[below(WALL_PERCENTS.len())] } else { 0 };
        return Lesson { start: Scrambler::new(&goal, seed).uniform(), goal, walls: size.cells() * percent / 100 };
    }
    // The other half of the free boards are random walks, which leave the tiles nearer home.
    let mut start = goal.clone();
    let mut last = Move::Up;
    let steps = size.cells().pow(2) * (1 + below(4)) / 4 + below(2);
    for _ in 0..steps {
        let step = [Move::Down, Move::Left, Move::Right, Move::Up][below(4)];
        if step != last.opposite() && start.slide(step).is_ok() {
            last = step;
        }
    }
    Lesson { start, goal, walls: 0 }
}

fn rounded(weights: &[f32]) -> Vec<i16> {
    weights.iter().map(|weight| weight.round() as i16).collect()
}

/// Running means of a group's slope and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

impl Moments {
    /// Takes in the next slope, and returns the one to descend by.
    fn update(&mut self, slope: f32) -> f32 {
        self.mean = 0.8 * self.mean + 0.2 * slope;
        self.square = 0.98 * self.square + 0.02 * slope * slope;
        self.mean / (self.square.sqrt() + EPSILON)
    }
}

/// Adam over groups of weights, which move together. A feature that is seldom met then learns from its like.
struct Grouping {
    /// By weight.
    group_of: Vec<usize>,
    /// By group.
    moments: Vec<Moments>,
    rate: f32,
}

impl Grouping {
    /// Each weight alone, each feature across the phases, and the groups of pairs across the phases.
    fn all(count: usize) -> Vec<Self> {
        let by = |rate: f32, group: &dyn Fn(usize) -> usize| Self {
            group_of: (0..count).map(group).collect(),
            moments: vec![Moments::default(); count],
            rate,
        };
        let mut all = vec![by(WEIGHT_RATE, &|index| index), by(FEATURE_RATE, &|index| index % weights_per_phase())];
        for groups in pair_groupings() {
            all.push(by(PAIR_GROUP_RATE, &|index| groups[index % weights_per_phase()]));
        }
        all
    }

    fn descend(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        let mut slopes = vec![0.0; gradient.len()];
        for (&group, slope) in self.group_of.iter().zip(gradient) {
            slopes[group] += slope;
        }
        for (moments, slope) in self.moments.iter_mut().zip(&mut slopes) {
            *slope = moments.update(*slope);
        }
        for (weight, &group) in weights.iter_mut().zip(&self.group_of) {
            *weight -= rate * self.rate * slopes[group];
        }
    }
}

fn train(weights: &mut [f32], class: usize, Course { steps, width, rate }: Course, seed: u64) {
    let phases = classes()[class].clone();
    let boards = SYLLABUSES[class].boards_per_step;
    let learnt = phases.start * weights_per_phase()..phases.end * weights_per_phase();
    let mut groupings = Grouping::all(learnt.len());
    for step in 0..steps {
        let score = Score::new(rounded(weights));
        let study = |board: usize| {
            let seed = scatter(seed.wrapping_add((step * boards + board) as u64));
            let mut gradient = vec![0.0; weights.len()];
            score.study(&lesson(class, seed), width, seed >> 1, &mut gradient);
            gradient[learnt.clone()].to_vec()
        };
        // These are whole numbers, so the order of the threads does not change their sum.
        let add = |one: Vec<f32>, other: Vec<f32>| one.iter().zip(other).map(|(one, other)| one + other).collect();
        let gradient = (0..boards).into_par_iter().with_max_len(1).map(study).reduce_with(add).unwrap_or_default();
        let decay = 1.0 - step as f32 / steps as f32;
        let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
        for grouping in &mut groupings {
            grouping.descend(&mut weights[learnt.clone()], &gradient, rate * decay * warm_up);
        }
    }
}

fn untrained() -> Vec<f32> {
    vec![0.0; classes()[WALLED].end * weights_per_phase()]
}

/// Gives each phase of `class` the weights of the most similar phase of an earlier class.
fn inherit(weights: &mut [f32], class: usize) {
    let classes = classes();
    let before = &classes[if class == WALLED { GUIDED } else { class - 1 }];
    let count = weights_per_phase();
    for (index, phase) in classes[class].clone().enumerate() {
        let similar = if class == GUIDED { MIDDLE_PHASE } else { index };
        let source = (before.start + similar).min(before.end - 1);
        weights.copy_within(source * count..(source + 1) * count, phase * count);
    }
}

/// Each class starts from the weights of an earlier one, and is trained on ever wider beams. If `kept` has the weights
/// of the classes without walls, only the last class is trained. Nothing else depends on that one.
pub fn weights(mut seed: u64, kept: Option<&[i16]>) -> Vec<i16> {
    let began = Instant::now();
    let mut weights = untrained();
    for (class, syllabus) in SYLLABUSES.iter().enumerate() {
        if class == WALLED {
            // It starts from the weights as the file has them, so that it comes out the same either way.
            let earlier = kept.map_or_else(|| rounded(&weights), <[i16]>::to_vec);
            for (weight, stored) in weights.iter_mut().zip(earlier) {
                *weight = stored.into();
            }
        }
        if class > 0 {
            inherit(&mut weights, class);
        }
        for &course in syllabus.courses {
            seed = scatter(seed);
            if kept.is_none() || class == WALLED {
                train(&mut weights, class, course, seed);
                eprintln!("class {class}, width {}: done at {} s", course.width, began.elapsed().as_secs());
            }
        }
    }
    rounded(&weights)
}

#[test]
fn a_short_training_shortens_solutions_and_can_be_repeated() {
    let total = |weights: &[f32]| -> usize {
        let score = Score::new(rounded(weights));
        let mut unused = untrained();
        let boards = (0..40).map(|seed| lesson(0, u64::MAX - seed));
        boards.map(|lesson| score.study(&lesson, 100, 0, &mut unused)).sum()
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
