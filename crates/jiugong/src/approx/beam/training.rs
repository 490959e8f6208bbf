//! What the trainer in `xtask/` needs of the beam. None of it is part of the library's interface.
#![allow(missing_docs, clippy::missing_panics_doc)]

use std::ops::Range;

use super::cursor::Cursor;
use super::features::{self, BLANK, Neighbours};
use super::geometry::Geometry;
use super::model::Model;
use super::pace::Pace;
use super::phase::{FREE_LARGE, FREE_MIDDLING, FREE_SMALL, GUIDED, GUIDED_THIN, GUIDED_WALLED, starts_free};
use super::run::{Watcher, run};
use super::scorer::Aim;
use super::search::Beam;
use super::shard::common_prefix;
use super::visit::slide_visiting;
use crate::approx::construct::Construction;
use crate::approx::instance::Instance;
pub use crate::approx::scatter::scatter;
use crate::approx::sweep::sweep;
use crate::limits::Limits;
use crate::puzzle::{Board, Metric, Move};

/// A board that scores this much less is e times as likely to be on the way.
const TEMPERATURE: f32 = 100.0;
/// After each round, this many nodes are drawn to stand for the rest.
const RIVALS: usize = 3;
/// A random fraction is drawn in this many steps, which an `f32` holds exactly.
const FRACTION_STEPS: u64 = 1 << 20;

/// The phases of small, middling and large boards that are searched freely, then of wide, thin and walled ones that
/// are guided.
pub fn classes() -> [Range<usize>; 6] {
    [
        FREE_SMALL,
        FREE_MIDDLING,
        FREE_LARGE,
        GUIDED..GUIDED + 1,
        GUIDED_THIN..GUIDED_THIN + 1,
        GUIDED_WALLED..GUIDED_WALLED + 1,
    ]
}

/// How many weights a phase has.
pub fn weights_per_phase() -> usize {
    features::count()
}

/// Three ways to group pairs that are much alike: by their ways cut off at one step, at two, and by the difference of
/// their ways. Each names, for every feature, one that stands for its group.
pub fn pair_groupings() -> [Vec<usize>; 3] {
    let cut_off = |symbol: u8, reach: i32| match symbol {
        BLANK.. => symbol,
        _ => features::symbol(features::way_of(symbol).map(|steps| steps.clamp(-reach, reach))),
    };
    let by_difference = |pair: [u8; 2]| {
        if pair.iter().any(|&symbol| symbol >= BLANK) {
            return pair;
        }
        let [one, other] = pair.map(features::way_of);
        [[0, 0], [other[0] - one[0], other[1] - one[1]]].map(features::symbol)
    };
    [
        group_pairs(|pair| pair.map(|symbol| cut_off(symbol, 1))),
        group_pairs(|pair| pair.map(|symbol| cut_off(symbol, 2))),
        group_pairs(by_difference),
    ]
}

/// For every feature, the one that stands for it. `simplified` gives the two symbols that stand for a pair's.
fn group_pairs(simplified: impl Fn([u8; 2]) -> [u8; 2]) -> Vec<usize> {
    let mut groups: Vec<usize> = (0..features::count()).collect();
    for (first, direction, second) in features::pairs() {
        let [one, other] = simplified([first, second]);
        for kind in [Neighbours::Now, Neighbours::InGoal] {
            groups[features::of_pair(kind, first, direction, second)] = features::of_pair(kind, one, direction, other);
        }
    }
    groups
}

/// About `exp(-excess / TEMPERATURE)`. It is worked out as `(1 + x / 16)` to the power of -16, since `exp` differs
/// between machines and all must sample the same nodes.
fn odds(excess: i32) -> f32 {
    let mut odds = 1.0 / (1.0 + excess as f32 / (16.0 * TEMPERATURE));
    for _ in 0..4 {
        odds *= odds;
    }
    odds
}

/// A node that was drawn from its level, the more likely the better it scored.
struct Rival {
    aim: Aim,
    /// Its path is the first `trunk` steps of the solution, and then `steps`.
    trunk: usize,
    steps: Vec<Move>,
}

struct Sampler {
    seed: u64,
    rivals: Vec<Rival>,
}

impl Watcher for Sampler {
    fn advanced(&mut self, beam: &Beam) {
        let Some(best) = beam.level().map(|(_, child)| child.rank).min() else { return };
        let mut total = 0.0;
        let mut totals = Vec::new();
        for (_, child) in beam.level() {
            total += odds(child.rank - best);
            totals.push(total);
        }
        for _ in 0..RIVALS {
            self.seed += 1;
            let drawn = (scatter(self.seed) % FRACTION_STEPS) as f32 / FRACTION_STEPS as f32 * total;
            let steps = beam.path(beam.level().nth(totals.partition_point(|&total| total < drawn)).unwrap());
            self.rivals.push(Rival { aim: beam.aim, trunk: beam.trunk.len(), steps });
        }
    }

    /// No node of a level that was given up is on the way.
    fn stalled(&mut self, steps: usize) {
        self.rivals.retain(|rival| rival.trunk + rival.steps.len() < steps);
    }
}

pub struct Lesson {
    pub start: Board,
    pub goal: Board,
    /// About so many cells, drawn at random, become walls.
    pub walls: usize,
}

pub struct Score(Model);

impl Score {
    pub fn new(weights: Vec<i16>) -> Self {
        Self(Model::new(weights, 0))
    }

    /// Solves one board, and returns the length found. Of each round's last level, one node turns out to be on the way.
    /// The softmax loss for that one not scoring best has its slope added to `gradient`.
    pub fn study(
        &self,
        Lesson { start, goal, walls }: &Lesson,
        width: usize,
        seed: u64,
        gradient: &mut [f32],
    ) -> usize {
        let metric = Metric::SingleTile;
        let mut instance = Instance::new(start, goal).with_random_walls(*walls, seed);
        let mut swept = Vec::new();
        if !starts_free(&instance) {
            // From 3 to 5 steps, about as far as a real sweep hands over.
            let near = 3.0 + (scatter(seed) % 5) as f64 / 2.0;
            Ok((swept, instance)) = sweep(&instance, metric, near, |_| Ok::<(), std::convert::Infallible>(()));
        }
        let limits = Limits::default();
        let mut construction = Construction::new(&instance);
        let mut pace = Pace::new(instance.size, metric, construction.manhattan(), width, limits.budget(None)).unwrap();
        let mut sampler = Sampler { seed, rivals: Vec::new() };
        let (solution, _) = run(&self.0, &instance, &mut construction, metric, usize::MAX, &mut pace, &mut sampler);

        let geometry = Geometry::new(&instance);
        let mut cursor = Cursor::new(&geometry, &instance);
        // The cursor has made this many steps of the solution.
        let mut made = 0;
        for Rival { aim, trunk, steps } in sampler.rivals {
            let Some(way) = solution.get(trunk..trunk + steps.len()) else { continue };
            let gradient = &mut gradient[aim.phase * weights_per_phase()..];
            // The two boards' features differ only by what their paths do after they fork.
            let shared = common_prefix(way, &steps);
            let fork = trunk + shared;
            cursor.undo(&solution[fork.min(made)..made]);
            cursor.slide(&solution[made.min(fork)..fork]);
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
