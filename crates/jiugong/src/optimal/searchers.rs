//! The searchers that a board's tables give it: one from the start, one from the goal, or both.

use super::frontier::Searcher;
use super::schedule::Direction;
use super::{multi_tile, single_tile};
use crate::pdb::{Catalogue, Chooser, MaskMemory};
use crate::puzzle::{Board, Metric};
use crate::store::{TableSet, TablesInUse};

/// Trees are sampled at least this far above the start's estimate. Smaller ones do not tell views apart.
const MIN_SPARE: u32 = 12;
/// Views are chosen with one more unit of effort for a tree that passes each of these sizes.
const EFFORT_STEPS: [f32; 4] = [3e8, 1e9, 3e9, 1e10];
/// A direction whose tree looks this much larger gets no second look.
const CLEARLY_WORSE: f32 = 1.4;
/// A search changes its direction if that makes the tree this much smaller.
const WORTH_TURNING: f32 = 1.15;
/// After a pass of this many expansions, the next is long enough to pay for choosing again.
const WORTH_CHOOSING: u64 = 1 << 27;

/// `start` can reach `goal`, and the tables are for this goal and metric.
pub(super) fn searcher(start: &Board, goal: &Board, metric: Metric, tables: Option<&TableSet>) -> Box<dyn Searcher> {
    match (tables, metric) {
        (Some(TableSet::SingleTile(tables)), _) => single_tile::ranked(tables, start, goal),
        (Some(TableSet::Catalogue(catalogue)), _) => single_tile::ranked(&catalogue.first_views, start, goal),
        (Some(TableSet::MultiTile(tables)), _) => Box::new(multi_tile::Tabled::new(start, goal, tables.clone())),
        (None, Metric::SingleTile) => Box::new(single_tile::Manhattan::new(start, goal)),
        (None, Metric::MultiTile) => Box::new(multi_tile::Plain::new(start, goal)),
    }
}

pub(crate) struct Searchers {
    /// By direction. There is at least one.
    each: [Option<Box<dyn Searcher>>; 2],
    /// After a pass of this many expansions, new searchers would do better.
    pub(super) outgrown_at: u64,
    /// What they take besides their tables.
    pub(crate) memory: MaskMemory,
}

impl Searchers {
    /// For a search that has come to `bound`, and may have a proof `under_way` that it must be able to finish.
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
            return Self::chosen([start, goal], [forward, backward], tables.spare_bytes, bound, under_way);
        }
        let forward = searcher(start, goal, metric, tables.forward.as_ref());
        // A backward proof that is resumed before there are tables must not be thrown away.
        let resumes_backward = tables.forward.is_none() && under_way == Some(Direction::Backward);
        let backward = (tables.backward.is_some() || resumes_backward)
            .then(|| searcher(goal, start, metric, tables.backward.as_ref()));
        Self { each: [Some(forward), backward], outgrown_at: u64::MAX, memory: MaskMemory::default() }
    }

    /// Choosing views also tells the size of each direction's tree, so only the smaller is searched.
    fn chosen(
        [start, goal]: [&Board; 2],
        catalogues: [&Catalogue; 2],
        spare_bytes: u64,
        bound: u32,
        under_way: Option<Direction>,
    ) -> Self {
        let ends = [[start, goal], [goal, start]];
        let choosers = [0, 1].map(|way| Chooser::new(catalogues[way], ends[way]));
        let bound = bound.max(choosers[0].estimate().max(choosers[1].estimate()) + MIN_SPARE);
        let mut chosen = [0, 1].map(|way| choosers[way].choose(bound, 1));
        let (under_way, least) = (under_way.map(|direction| direction as usize), chosen[0].nodes.min(chosen[1].nodes));
        let effort = 1 + EFFORT_STEPS.iter().filter(|&&nodes| least > nodes).count();
        for way in 0..2 {
            if effort > 1 && (chosen[way].nodes < CLEARLY_WORSE * least || under_way == Some(way)) {
                chosen[way] = choosers[way].choose(bound, effort);
            }
        }
        let way = under_way.unwrap_or(usize::from(chosen[1].nodes < chosen[0].nodes));
        let memory = MaskMemory::for_tree(chosen[way].nodes as u64, spare_bytes);
        let mut each = [None, None];
        each[way] = Some(single_tile::masked(catalogues[way], &chosen[way].heuristic, ends[way], memory));
        let should_turn = chosen[way].nodes > WORTH_TURNING * chosen[1 - way].nodes;
        Self { each, outgrown_at: if should_turn { 0 } else { WORTH_CHOOSING }, memory }
    }

    pub(crate) fn get(&self, direction: Direction) -> Option<&dyn Searcher> {
        self.each[direction as usize].as_deref()
    }

    /// Whether the only direction is the worse one, and was taken just to finish a proof.
    pub(crate) fn should_turn(&self) -> bool {
        self.outgrown_at == 0
    }

    /// `None` if there are both.
    pub(super) fn only_direction(&self) -> Option<Direction> {
        [Direction::Forward, Direction::Backward].into_iter().find(|direction| self.get(direction.opposite()).is_none())
    }

    /// No solution is shorter.
    pub(super) fn estimate(&self) -> u32 {
        self.each.iter().flatten().map(|searcher| searcher.estimate()).max().unwrap_or(0)
    }
}
