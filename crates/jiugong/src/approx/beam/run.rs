//! A whole search: what it aims at, and what happens when it stalls.
//!
//! On a small board the search is *free* to work anywhere. On a large one it would leave stray tiles all over, and
//! stall among them. So there it is *guided* along the lines that a construction finishes, and the construction takes
//! over for a tile whenever the search gets no further.

use super::cursor::Cursor;
use super::geometry::Geometry;
use super::model::Model;
use super::pace::Pace;
use super::phase;
use super::scorer::{Aim, TARGETS};
use super::search::Beam;
use super::shard::common_prefix;
use crate::approx::construct::Construction;
use crate::approx::instance::Instance;
use crate::limits::Counts;
use crate::puzzle::{Metric, Move, Size, extend_path};

/// The search looks at its best node after this many levels.
const FREE_LEVELS_PER_SURVEY: usize = 4;
const GUIDED_LEVELS_PER_SURVEY: usize = 8;
/// It has stalled after this many levels without headway.
const MAX_LEVELS_WITHOUT_HEADWAY: usize = 48;
/// A guided search has also stalled after this many levels without finishing a cell.
const MAX_LEVELS_PER_CELL: usize = 192;
/// Targets are looked for among the next cells, about as many as this many rows and as many columns have.
const TARGET_LINES: usize = 4;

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
    geometry: &'a Geometry,
    beam: Beam<'a>,
    is_guided: bool,
    guided_phase: usize,
    /// It stands at the last node that made headway.
    construction: &'a mut Construction,
    /// That node's steps after the trunk.
    headway: Vec<Move>,
    /// That node's moves in all.
    headway_depth: usize,
    /// The least Manhattan distance of a headway since the last stall.
    nearest: usize,
    /// When guided, the most cells that have been finished in order.
    finished: usize,
    /// The moves that finishing those took.
    finished_depth: usize,
}

/// Steps towards the goal, of no more than about `max_length` moves. They reach it unless `pace` ends the search or it
/// needs more moves. `construction` is at the start before, and after the steps afterwards.
pub(super) fn run(
    model: &Model,
    instance: &Instance,
    construction: &mut Construction,
    metric: Metric,
    max_length: usize,
    pace: &mut Pace,
    watcher: &mut impl Watcher,
) -> (Vec<Move>, Counts) {
    let size = instance.size;
    let geometry = Geometry::new(instance);
    let manhattan = construction.manhattan();
    let aim = Aim::free(phase::free(size, manhattan), geometry.cell(size.place(instance.blank_home())));
    let mut beam = Beam::new(model, Cursor::new(&geometry, instance), size, metric, aim);
    beam.restart(&[], 0, manhattan);
    let mut run = Run {
        size,
        metric,
        geometry: &geometry,
        beam,
        is_guided: !phase::starts_free(instance),
        guided_phase: phase::guided(instance),
        finished: construction.finished(),
        finished_depth: 0,
        construction,
        headway: Vec::new(),
        headway_depth: 0,
        nearest: manhattan,
    };
    if run.is_guided {
        run.aim_at_next_cells();
    }
    run.search(max_length, pace, watcher);
    let counts = run.beam.counts();
    let mut steps = run.beam.trunk;
    steps.append(&mut run.headway);
    (steps, counts)
}

impl Run<'_> {
    fn search(&mut self, max_length: usize, pace: &mut Pace, watcher: &mut impl Watcher) {
        while self.construction.manhattan() > 0 {
            let mut levels = if self.is_guided { GUIDED_LEVELS_PER_SURVEY } else { FREE_LEVELS_PER_SURVEY };
            while levels > 0 {
                let moves_left = max_length.saturating_sub(self.beam.depth);
                let Some(plan) = pace.next(self.beam.counts(), self.nearest, moves_left, self.is_guided, levels) else {
                    return;
                };
                if let Some(path) = self.beam.advance(plan, max_length) {
                    self.replace_headway(path);
                    return;
                }
                watcher.advanced(&self.beam);
                levels -= plan.levels;
            }
            if !self.survey() {
                watcher.stalled(self.beam.trunk.len() + self.headway.len());
                self.construct(pace);
                if self.beam.depth + self.nearest.div_ceil(self.beam.longest_slide) > max_length {
                    return;
                }
            }
        }
    }

    /// Takes the construction to `path`, which becomes the headway. Returns the one before.
    fn replace_headway(&mut self, path: Vec<Move>) -> Vec<Move> {
        let shared = common_prefix(&self.headway, &path);
        for step in self.headway[shared..].iter().rev() {
            self.construction.follow(step.opposite());
        }
        for &step in &path[shared..] {
            self.construction.follow(step);
        }
        std::mem::replace(&mut self.headway, path)
    }

    /// Looks at the best node and renews the aim. Says whether the search is still getting somewhere.
    fn survey(&mut self) -> bool {
        let best = if self.is_guided {
            self.beam.best_by(|child| child.rank)
        } else {
            self.beam.best_by(|child| child.evaluation.manhattan)
        };
        let Some(best) = best else { return false };
        let old_headway = self.replace_headway(self.beam.path(best));
        let depth = self.beam.depth;
        let manhattan = self.construction.manhattan();
        let finished = self.construction.finished();
        if self.is_guided {
            self.aim_at_next_cells();
        } else {
            let phase = phase::free(self.size, manhattan.min(self.nearest));
            self.beam.aim_at(Aim { phase, ..self.beam.aim });
        }

        let has_finished_more = self.is_guided && finished > self.finished;
        // That is never headway: a construction that had to mend an earlier line would tear up the later ones.
        let has_finished_fewer = self.is_guided && finished < self.finished;
        if has_finished_more || (manhattan < self.nearest && !has_finished_fewer) {
            self.nearest = self.nearest.min(manhattan);
            self.headway_depth = depth;
        } else {
            self.replace_headway(old_headway);
        }
        if has_finished_more {
            self.finished = finished;
            self.finished_depth = depth;
        }
        self.beam.grow_trunk(&mut self.headway);

        let is_stuck_on_a_cell = self.is_guided && depth >= self.finished_depth + MAX_LEVELS_PER_CELL;
        depth < self.headway_depth + MAX_LEVELS_WITHOUT_HEADWAY && !is_stuck_on_a_cell
    }

    /// Aims at the next cells that the construction's board lacks.
    fn aim_at_next_cells(&mut self) {
        let mut aim = Aim { phase: self.guided_phase, targets: [0; TARGETS], ..self.beam.aim };
        let unfinished = self.construction.unfinished(TARGET_LINES * (self.size.width() + self.size.height()));
        for (target, home) in aim.targets.iter_mut().zip(unfinished) {
            *target = self.geometry.cell(home) as u32;
        }
        if aim.has_targets() {
            aim.focus = aim.targets[0] as usize;
            self.beam.aim_at(aim);
        }
    }

    /// Goes back to the last headway, finishes the next cell, and is guided from there.
    fn construct(&mut self, pace: &mut Pace) {
        let mut steps = Vec::new();
        self.construction.finish_next(&mut steps);
        pace.constructed += steps.len() as u64;
        let depth = self.headway_depth + self.metric.length(&steps);
        extend_path(&mut self.headway, steps);
        self.is_guided = true;
        self.headway_depth = depth;
        self.nearest = self.construction.manhattan();
        self.finished = self.construction.finished();
        self.finished_depth = depth;
        self.beam.restart(&std::mem::take(&mut self.headway), depth, self.nearest);
        self.aim_at_next_cells();
    }
}
