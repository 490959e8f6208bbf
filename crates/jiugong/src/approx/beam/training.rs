//! What the trainer in `xtask/` needs of the beam. None of it is part of the library's interface.
#![allow(missing_docs, clippy::missing_panics_doc)]

use std::ops::Range;

use super::features::{self, CLASSES};
use super::model::Model;
use super::run::run;
use super::scorer::{Head, Scorer};
use super::search::Beam;
use crate::approx::instance::Instance;
pub use crate::approx::scatter::scatter;
use crate::puzzle::{Board, Metric};

/// A board that scores this much less is e times as likely to be on the way.
const TEMPERATURE: f32 = 128.0;
/// Of each level, this many boards are drawn to stand for the rest.
const RIVALS: usize = 2;

/// For small, middling and large boards: where each phase's weights lie among all.
pub fn phases() -> [Vec<Range<usize>>; 3] {
    CLASSES.map(|(_, phases)| phases.map(|phase| phase * features::count()..(phase + 1) * features::count()).collect())
}

pub struct Score(Model);

impl Score {
    pub fn new(weights: Vec<i16>) -> Self {
        Self(Model::new(weights))
    }

    /// Searches one board, and returns the length found, if it reached the goal. Of each level, one board turns
    /// out to be on the way. The softmax loss for that one not scoring best has its slope added to `gradient`.
    pub fn study(
        &self,
        start: &Board,
        goal: &Board,
        width: usize,
        mut seed: u64,
        gradient: &mut [f32],
    ) -> Option<usize> {
        let (instance, mut levels) = (Instance::new(start, goal), Vec::new());
        let mut beam = Beam::new(&self.0, &instance, Metric::SingleTile, width);
        let draw_rivals = |beam: &Beam| {
            let best = beam.level().map(|(head, _)| head.score).min().unwrap_or(0);
            let sum = |total: &mut f32, (head, _): (Head, _)| {
                *total += ((best - head.score) as f32 / TEMPERATURE).exp();
                Some(*total)
            };
            let odds: Vec<f32> = beam.level().scan(0.0, sum).collect();
            let rivals: [_; RIVALS] = std::array::from_fn(|_| {
                seed += 1;
                let drawn = (scatter(seed) % (1 << 20)) as f32 / (1 << 20) as f32 * odds[odds.len() - 1];
                let (head, board) = beam.level().nth(odds.partition_point(|&total| total < drawn)).unwrap();
                (head.blank, board.to_vec())
            });
            levels.push((beam.scorer.phase, rivals));
        };
        let (depth, place, left) = run(&mut beam, &instance, usize::MAX, |_, _| Some(width), draw_rivals)?;
        let scorer = Scorer::new(&self.0, &instance);
        let (Head { mut blank, .. }, mut board) = scorer.root(&instance);
        for (step, (phase, rivals)) in beam.path(depth, place).into_iter().zip(levels) {
            blank = scorer.slide(&mut board, blank, step as usize);
            let gradient = &mut gradient[phase * features::count()..];
            for (rival_blank, rival) in rivals.iter().filter(|(_, rival)| *rival != board) {
                scorer.visit_features(&board, blank, |feature, times| gradient[feature] += times as f32);
                scorer.visit_features(rival, *rival_blank, |feature, times| gradient[feature] -= times as f32);
            }
        }
        (left == 0).then_some(depth)
    }
}
