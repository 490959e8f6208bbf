//! Every shortest solution of a general problem, by a depth-first search that remembers where it has failed.

use rustc_hash::FxHashMap;

use super::search::Search;
use super::space::Successor;
use crate::anytime::Query;
use crate::limits::{Budget, Limit};
use crate::pebble::{Edge, Vertex};
use crate::puzzle::{Problem, Slide};

/// What a remembered failure takes, besides its state.
const BYTES_PER_FAILURE: usize = 96;
/// Whether larger tables would pay is first asked after this many expansions, and again whenever they have doubled.
const FIRST_UPGRADE: u64 = 1 << 10;

type State = Box<[Vertex]>;

/// A state on the path.
struct Frame {
    state: State,
    /// The move that led here.
    edge: Edge,
    /// The children that are still to be tried, the next last.
    children: Vec<(State, Edge)>,
    has_solution: bool,
}

pub(crate) struct Listing<'a> {
    search: Search<'a>,
    length: usize,
    path: Vec<Frame>,
    /// The start, until it is on the path.
    start: Option<State>,
    /// For a state, a number of moves that is not enough. With several blanks, many paths lead to each.
    failures: FxHashMap<State, usize>,
    max_failures: usize,
    expanded: u64,
}

impl<'a> Listing<'a> {
    /// `length` is that of a shortest solution.
    pub(crate) fn new(query: Query<'a>, problem: &Problem, length: usize) -> Self {
        let search = Search::new(query, problem, 0);
        let bytes = BYTES_PER_FAILURE + size_of_val(&search.start[..]);
        Self {
            start: Some(search.start[..].into()),
            search,
            length,
            path: Vec::new(),
            failures: FxHashMap::default(),
            // The tables may grow into the other half.
            max_failures: (query.spare_memory() / 2 / bytes as u64) as usize,
            expanded: 0,
        }
    }

    pub(crate) fn next(&mut self, budget: &mut Budget) -> Result<Option<Vec<Slide>>, Limit> {
        while let Some((state, edge)) = self.next_state() {
            let moves_left = self.length - self.path.len();
            if moves_left == 0 && self.search.space.is_goal(&state) {
                for frame in &mut self.path {
                    frame.has_solution = true;
                }
                let edges = self.path.iter().map(|frame| frame.edge).chain([edge]).skip(1);
                return Ok(Some(edges.flat_map(|edge| self.search.space.slides(edge)).collect()));
            }
            if moves_left > 0 && self.failures.get(&state).is_none_or(|&too_few| too_few < moves_left) {
                budget.check()?;
                budget.nodes = budget.nodes.checked_sub(1).ok_or(Limit::Nodes)?;
                self.expanded += 1;
                if self.expanded >= FIRST_UPGRADE && self.expanded.is_power_of_two() {
                    self.search.tables.record(self.expanded / 2);
                    self.search.upgrade(self.expanded, *budget);
                }
                let children = self.children(&state, edge, moves_left);
                self.path.push(Frame { state, edge, children, has_solution: false });
            }
        }
        Ok(None)
    }

    /// Backs out of the states that have no children left.
    fn next_state(&mut self) -> Option<(State, Edge)> {
        if let Some(start) = self.start.take() {
            return Some((start, Edge::default()));
        }
        loop {
            if let Some(child) = self.path.last_mut()?.children.pop() {
                return Some(child);
            }
            let frame = self.path.pop()?;
            if !frame.has_solution && self.failures.len() < self.max_failures {
                self.failures.insert(frame.state, self.length - self.path.len());
            }
        }
    }

    /// Those that may be near enough to the goal, the first last.
    fn children(&mut self, state: &[Vertex], edge: Edge, moves_left: usize) -> Vec<(State, Edge)> {
        let Search { space, estimator, .. } = &mut self.search;
        let sums = estimator.of(space, state).sums;
        let mut children = Vec::new();
        space.for_each_child(state, edge.reversed(), &mut state.to_vec(), |child, Successor { edge, shifted, .. }| {
            if (estimator.of_child(space, state, sums, child, shifted).bound as usize) < moves_left {
                children.push((child.into(), edge));
            }
        });
        children.reverse();
        children
    }
}
