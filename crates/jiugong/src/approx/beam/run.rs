//! A whole search: what it aims at, and what happens when it stalls.
//!
//! On a small board the search is *free* to work anywhere. On a large one it would leave stray tiles all over, and stall
//! among them. So there it is *led* along the lines that a construction finishes, and the construction takes over
//! for a tile whenever the search gets no further.

use std::cmp::Ordering;

use super::brood::shared_by;
use super::cursor::{Cursor, Grid};
use super::model::Model;
use super::pace::Pace;
use super::phase;
use super::scorer::{Aim, DUE};
use super::search::Beam;
use crate::approx::construct::Builder;
use crate::approx::instance::Instance;
use crate::puzzle::{Metric, Move, Size, extend_path};

/// The search looks at its best node after this many levels, when free and when led.
const SURVEY: [usize; 2] = [4, 8];
/// It has stalled after this many levels without headway, or when led, this many without finishing a cell.
const PATIENCE: usize = 48;
const LED_PATIENCE: usize = 192;

/// Whether a search of a board of this size begins free.
pub(crate) fn starts_free(size: Size) -> bool {
    size.width().max(size.height()) <= 11
}

/// What a search tells the trainer.
pub(super) trait Watcher {
    /// After each round.
    fn advanced(&mut self, _: &Beam) {}
    /// The search has given up all but this many of its steps.
    fn stalled(&mut self, _steps: usize) {}
}

impl Watcher for () {}

struct Run<'a> {
    size: Size,
    metric: Metric,
    grid: &'a Grid,
    beam: Beam<'a>,
    is_led: bool,
    /// It stands at the last node that made headway.
    builder: &'a mut Builder,
    /// That node's steps after the trunk, and its moves in all.
    headway: Vec<Move>,
    headway_depth: usize,
    /// The least Manhattan distance of a headway since the last stall.
    nearest: usize,
    /// When led, the most cells that have been finished in order, and the moves that took.
    finished: usize,
    finished_depth: usize,
}

/// Steps towards the goal, of no more than about `most` moves. They reach it unless `pace` ends the search or it needs
/// more moves. `builder` is at the start before, and after the steps afterwards.
pub(super) fn run(
    model: &Model,
    instance: &Instance,
    builder: &mut Builder,
    (metric, most): (Metric, usize),
    pace: &mut Pace,
    watcher: &mut impl Watcher,
) -> Vec<Move> {
    let (size, grid, nearest) = (instance.size, Grid::new(instance.size), builder.manhattan());
    let aim =
        Aim { phase: phase::free(size, nearest), focus: grid.cell(size.place(instance.blank_home())), due: [0; DUE] };
    let mut beam = Beam::new(model, Cursor::new(&grid, instance), size, metric, aim);
    beam.restart(&[], 0, nearest);
    let is_led = !starts_free(size);
    let finished = builder.finished();
    let mut run = Run {
        size,
        metric,
        grid: &grid,
        beam,
        is_led,
        builder,
        headway: Vec::new(),
        headway_depth: 0,
        nearest,
        finished,
        finished_depth: 0,
    };
    if is_led {
        run.lead();
    }
    run.search(most, pace, watcher);
    pace.counts = run.beam.counts();
    run.beam.trunk.append(&mut run.headway);
    run.beam.trunk
}

impl Run<'_> {
    fn search(&mut self, most: usize, pace: &mut Pace, watcher: &mut impl Watcher) {
        while self.builder.manhattan() > 0 {
            let mut levels = SURVEY[usize::from(self.is_led)];
            while levels > 0 {
                let moves_left = most.saturating_sub(self.beam.depth);
                let Some(plan) = pace.next(self.beam.counts(), self.nearest, moves_left, self.is_led, levels) else {
                    return;
                };
                if let Some(path) = self.beam.advance(plan.width, plan.levels, plan.threads, most) {
                    self.travel(path);
                    return;
                }
                watcher.advanced(&self.beam);
                levels -= plan.levels;
            }
            if !self.survey() {
                watcher.stalled(self.beam.trunk.len() + self.headway.len());
                self.construct(pace);
                if self.beam.depth + self.nearest.div_ceil(self.beam.longest_slide) > most {
                    return;
                }
            }
        }
    }

    /// Takes the builder to `path`, which becomes the headway. Returns the one before.
    fn travel(&mut self, path: Vec<Move>) -> Vec<Move> {
        let shared = shared_by(&self.headway, &path);
        let back = self.headway[shared..].iter().rev().map(|step| step.opposite());
        back.chain(path[shared..].iter().copied()).for_each(|step| self.builder.follow(step));
        std::mem::replace(&mut self.headway, path)
    }

    /// Looks at the best node and renews the aim. Says whether the search is still getting somewhere.
    fn survey(&mut self) -> bool {
        let best = self
            .beam
            .level()
            .min_by_key(|(_, child)| if self.is_led { child.rank } else { child.head.manhattan.cast_signed() });
        let Some(best) = best else { return false };
        let (before, depth) = (self.travel(self.beam.path(best)), self.beam.depth);
        let (manhattan, finished) = (self.builder.manhattan(), self.builder.finished());
        if self.is_led {
            self.lead();
        } else {
            let phase = phase::free(self.size, manhattan.min(self.nearest));
            self.beam.aim_at(Aim { phase, ..self.beam.scorer.aim });
        }
        // A construction that had to mend an earlier line would tear up the later ones.
        let progress = if self.is_led { finished.cmp(&self.finished) } else { Ordering::Equal };
        if progress.then(self.nearest.cmp(&manhattan)).is_gt() {
            (self.nearest, self.headway_depth) = (self.nearest.min(manhattan), depth);
        } else {
            self.travel(before);
        }
        if progress.is_gt() {
            (self.finished, self.finished_depth) = (finished, depth);
        }
        self.beam.grow_trunk(&mut self.headway);
        depth < self.headway_depth + PATIENCE && (!self.is_led || depth < self.finished_depth + LED_PATIENCE)
    }

    /// Aims at the next cells that the builder's board lacks.
    fn lead(&mut self) {
        let mut aim = Aim { phase: phase::led(self.size), due: [0; DUE], ..self.beam.scorer.aim };
        let unfinished = self.builder.unfinished(4 * (self.size.width() + self.size.height()));
        aim.due.iter_mut().zip(unfinished).for_each(|(due, home)| *due = self.grid.cell(home) as u32);
        if aim.due[0] != 0 {
            aim.focus = aim.due[0] as usize;
            self.beam.aim_at(aim);
        }
    }

    /// Goes back to the last headway, finishes the next cell, and is led from there.
    fn construct(&mut self, pace: &mut Pace) {
        let mut steps = Vec::new();
        self.builder.finish_next(&mut steps);
        pace.constructed += steps.len() as u64;
        let depth = self.headway_depth + self.metric.length(&steps);
        extend_path(&mut self.headway, steps);
        (self.is_led, self.headway_depth, self.finished_depth) = (true, depth, depth);
        (self.nearest, self.finished) = (self.builder.manhattan(), self.builder.finished());
        self.beam.restart(&std::mem::take(&mut self.headway), depth, self.nearest);
        self.lead();
    }
}
