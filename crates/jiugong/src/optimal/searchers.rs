//! The searchers that a board's tables give it: one from the start, one from the goal, or both.

use super::frontier::Searcher;
use super::schedule::Direction;
use super::{multi_tile, single_tile};
use crate::pdb::{Catalogue, Chooser, MaskMemory};
use crate::puzzle::{Board, Metric};
use crate::store::{TableSet, TablesInUse};

/// Trees are sampled at least this far above the start's estimate. Smaller ones do not tell views apart.
const MIN_SAMPLED_EXCESS: u32 = 12;
/// Views are chosen with one more unit of effort for a tree that passes each of these sizes.
const EFFORT_STEPS: [f32; 4] = [3e8, 1e9, 3e9, 1e10];
/// A direction whose tree looks this much larger is not sampled again with more effort.
const CLEARLY_WORSE: f32 = 1.4;
/// A search changes its direction if that makes the tree this much smaller.
const WORTH_TURNING: f32 = 1.15;
/// After a pass of this many expansions, the next is long enough to pay for choosing again.
const MIN_EXPANSIONS_TO_CHOOSE_AGAIN: u64 = 1 << 27;

/// `start` can reach `goal`, and the tables are for this goal and metric.
pub(super) fn searcher(start: &Board, goal: &Board, metric: Metric, tables: Option<&TableSet>) -> Box<dyn Searcher> {
    match (tables, metric) {
        (Some(TableSet::SingleTile(tables)), _) => single_tile::ranked_searcher(tables, start, goal),
        (Some(TableSet::Catalogue(catalogue)), _) => single_tile::ranked_searcher(&catalogue.first_views, start, goal),
        (Some(TableSet::MultiTile(tables)), _) => {
            Box::new(multi_tile::TabledSearcher::new(start, goal, tables.clone()))
        }
        (Some(TableSet::General { .. }), _) => unreachable!("those are for general boards"),
        (None, Metric::SingleTile) => Box::new(single_tile::ManhattanSearcher::new(start, goal)),
        (None, Metric::MultiTile) => Box::new(multi_tile::PlainSearcher::new(start, goal)),
    }
}

pub(crate) struct Searchers {
    /// There is at least one.
    by_direction: [Option<Box<dyn Searcher>>; 2],
    /// Whether their views were chosen from a catalogue, for a tree of a certain size.
    has_chosen_views: bool,
    should_turn: bool,
    /// What they take besides their tables.
    pub(crate) memory: MaskMemory,
}

impl Searchers {
    /// For a search that has come to `bound`, and may have a full pass `under_way` that it must be able to finish.
    pub(crate) fn new(
        [start, goal]: [&Board; 2],
        metric: Metric,
        tables: &TablesInUse,
        bound: u32,
        under_way: Option<Direction>,
    ) -> Self {
        if let (Some(TableSet::Catalogue(forward)), Some(TableSet::Catalogue(backward))) =
            (&tables.forward, &tables.backward)
        {
            return Self::with_chosen_views([start, goal], [forward, backward], tables.spare_bytes, bound, under_way);
        }
        let forward = searcher(start, goal, metric, tables.forward.as_ref());
        // A backward pass that is resumed before there are tables must not be thrown away.
        let resumes_backward = tables.forward.is_none() && under_way == Some(Direction::Backward);
        let backward = if tables.backward.is_some() || resumes_backward {
            Some(searcher(goal, start, metric, tables.backward.as_ref()))
        } else {
            None
        };
        Self {
            by_direction: [Some(forward), backward],
            has_chosen_views: false,
            should_turn: false,
            memory: MaskMemory::default(),
        }
    }

    /// Choosing views also tells the size of each direction's tree, so only the smaller is searched.
    fn with_chosen_views(
        [start, goal]: [&Board; 2],
        catalogues: [&Catalogue; 2],
        spare_bytes: u64,
        bound: u32,
        under_way: Option<Direction>,
    ) -> Self {
        // Each of these arrays is by direction.
        let ends = [[start, goal], [goal, start]];
        let choosers = [0, 1].map(|index| Chooser::new(catalogues[index], ends[index]));
        let estimate = choosers[0].estimate().max(choosers[1].estimate());
        let bound = bound.max(estimate + MIN_SAMPLED_EXCESS);
        let mut selections = choosers.each_ref().map(|chooser| chooser.choose(bound, 1));

        let fewest_nodes = selections[0].nodes.min(selections[1].nodes);
        let effort = 1 + EFFORT_STEPS.iter().filter(|&&nodes| fewest_nodes > nodes).count();
        for direction in [Direction::Forward, Direction::Backward] {
            let index = direction as usize;
            let may_be_searched =
                selections[index].nodes < CLEARLY_WORSE * fewest_nodes || under_way == Some(direction);
            if effort > 1 && may_be_searched {
                selections[index] = choosers[index].choose(bound, effort);
            }
        }

        let direction = match under_way {
            Some(direction) => direction,
            None if selections[1].nodes < selections[0].nodes => Direction::Backward,
            None => Direction::Forward,
        };
        let index = direction as usize;
        let selection = &selections[index];
        let memory = MaskMemory::for_tree(selection.nodes as u64, spare_bytes);
        let mut by_direction = [None, None];
        by_direction[index] =
            Some(single_tile::masked_searcher(catalogues[index], &selection.heuristic, ends[index], memory));
        let should_turn = selection.nodes > WORTH_TURNING * selections[direction.opposite() as usize].nodes;
        Self { by_direction, has_chosen_views: true, should_turn, memory }
    }

    pub(crate) fn get(&self, direction: Direction) -> Option<&dyn Searcher> {
        self.by_direction[direction as usize].as_deref()
    }

    /// Whether the only direction is the worse one, and was taken just to finish a pass.
    pub(crate) fn should_turn(&self) -> bool {
        self.should_turn
    }

    /// Whether new searchers would do better, after a full pass of so many expansions.
    pub(super) fn are_outgrown_after(&self, expanded: u64) -> bool {
        self.should_turn || (self.has_chosen_views && expanded >= MIN_EXPANSIONS_TO_CHOOSE_AGAIN)
    }

    /// `None` if there are both.
    pub(super) fn only_direction(&self) -> Option<Direction> {
        match &self.by_direction {
            [_, None] => Some(Direction::Forward),
            [None, Some(_)] => Some(Direction::Backward),
            [Some(_), Some(_)] => None,
        }
    }

    /// No solution is shorter.
    pub(super) fn estimate(&self) -> u32 {
        self.by_direction.iter().flatten().map(|searcher| searcher.estimate()).max().unwrap_or(0)
    }
}
