//! What the trainer in `xtask/` needs of the beam. None of it is part of the library's interface.
#![allow(missing_docs, clippy::missing_panics_doc)]

use std::ops::Range;

use super::brood::shared_by;
use super::cursor::{Cursor, Grid};
use super::features::{self, BLANK, Neighbours};
use super::model::Model;
use super::pace::Pace;
use super::phase::{FREE, LED, LED_THIN};
use super::run::{Watcher, run, starts_free};
use super::scorer::Aim;
use super::search::Beam;
use super::visit::slide_visiting;
use crate::approx::construct::Builder;
use crate::approx::instance::Instance;
pub use crate::approx::scatter::scatter;
use crate::approx::sweep::sweep;
use crate::limits::Limits;
use crate::puzzle::{Board, Metric, Move};

/// A board that scores this much less is e times as likely to be on the way.
const TEMPERATURE: f32 = 100.0;
/// After each round, this many nodes are drawn to stand for the rest.
const RIVALS: usize = 3;

/// The phases of small, middling and large boards that are searched freely, then of wide and thin ones that are led.
pub fn classes() -> [Range<usize>; 5] {
    let [small, middling, large] = FREE.map(|(_, phases)| phases);
    [small, middling, large, LED..LED + 1, LED_THIN..LED_THIN + 1]
}

/// How many weights a phase has.
pub fn features() -> usize {
    features::count()
}

/// Three ways to group pairs that are much alike: by their ways cut off at one step, at two, and by the difference of
/// their ways. Each names, for every feature, one that stands for its group.
pub fn kinships() -> [Vec<usize>; 3] {
    let cut = |symbol: u8, reach: i32| match symbol {
        BLANK.. => symbol,
        _ => features::symbol(features::way_of(symbol).map(|steps| steps.clamp(-reach, reach))),
    };
    [1, 2, 0].map(|reach| {
        let mut kin: Vec<usize> = (0..features::count()).collect();
        for (first, direction, second) in features::pairs() {
            let [one, other] = match [first, second].map(features::way_of) {
                _ if reach > 0 => [cut(first, reach), cut(second, reach)],
                _ if first.max(second) >= BLANK => [first, second],
                [one, other] => [[0, 0], [other[0] - one[0], other[1] - one[1]]].map(features::symbol),
            };
            for kind in [Neighbours::Now, Neighbours::InGoal] {
                kin[features::of_pair(kind, first, direction, second)] = features::of_pair(kind, one, direction, other);
            }
        }
        kin
    })
}

/// A node that was drawn from its level, the more likely the better it scored.
struct Rival {
    aim: Aim,
    /// Its path is the first `trunk` steps of the solution, and then `steps`.
    trunk: usize,
    steps: Vec<Move>,
}

struct Draw {
    seed: u64,
    rivals: Vec<Rival>,
}

impl Watcher for Draw {
    fn advanced(&mut self, beam: &Beam) {
        let Some(best) = beam.level().map(|(_, child)| child.rank).min() else { return };
        // A fraction stands for the exponential, so that every machine draws the same nodes.
        let odds =
            |rank: i32| (0..4).fold(1.0 / (1.0 + (rank - best) as f32 / (16.0 * TEMPERATURE)), |odds, _| odds * odds);
        let totals: Vec<f32> = beam
            .level()
            .scan(0.0, |total, (_, child)| {
                *total += odds(child.rank);
                Some(*total)
            })
            .collect();
        for _ in 0..RIVALS {
            self.seed += 1;
            let drawn = (scatter(self.seed) % (1 << 20)) as f32 / (1 << 20) as f32 * totals[totals.len() - 1];
            let steps = beam.path(beam.level().nth(totals.partition_point(|&total| total < drawn)).unwrap());
            self.rivals.push(Rival { aim: beam.scorer.aim, trunk: beam.trunk.len(), steps });
        }
    }

    /// No node of a level that was given up is on the way.
    fn stalled(&mut self, steps: usize) {
        self.rivals.retain(|rival| rival.trunk + rival.steps.len() < steps);
    }
}

pub struct Score(Model);

impl Score {
    pub fn new(weights: Vec<i16>) -> Self {
        Self(Model::new(weights, 0))
    }

    /// Solves one board, and returns the length found. Of each round's last level, one node turns out to be on the way. The softmax
    /// loss for that one not scoring best has its slope added to `gradient`.
    pub fn study(&self, start: &Board, goal: &Board, width: usize, seed: u64, gradient: &mut [f32]) -> usize {
        let (mut instance, mut swept, metric) = (Instance::new(start, goal), Vec::new(), Metric::SingleTile);
        if !starts_free(instance.size) {
            let near = 3.0 + (scatter(seed) % 5) as f64 / 2.0;
            Ok((swept, instance)) = sweep(&instance, metric, near, |_| Ok::<(), std::convert::Infallible>(()));
        }
        let (limits, mut builder) = (Limits::default(), Builder::new(&instance));
        let mut pace = Pace::new(instance.size, metric, builder.manhattan(), width, limits.budget(None)).unwrap();
        let mut draw = Draw { seed, rivals: Vec::new() };
        let solution = run(&self.0, &instance, &mut builder, (metric, usize::MAX), &mut pace, &mut draw);
        let (grid, mut made) = (Grid::new(instance.size), 0);
        let mut cursor = Cursor::new(&grid, &instance);
        for Rival { aim, trunk, steps } in draw.rivals {
            let (Some(way), gradient) =
                (solution.get(trunk..trunk + steps.len()), &mut gradient[aim.phase * features()..])
            else {
                continue;
            };
            let shared = shared_by(way, &steps);

            let fork = trunk + shared;
            cursor.undo(&solution[fork.min(made)..made]);
            cursor.slide(solution[made.min(fork)..fork].iter().copied());
            made = fork;
            for (branch, sign) in [(&way[shared..], 1), (&steps[shared..], -1)] {
                for &step in branch {
                    slide_visiting(&mut cursor, aim.focus, step, |feature, times| {
                        gradient[feature] += (sign * times) as f32;
                    });
                }
                cursor.undo(branch);
            }
        }
        swept.len() + solution.len()
    }
}
