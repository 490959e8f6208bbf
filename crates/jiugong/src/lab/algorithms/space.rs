//! The puzzle as a graph: its start, its goal, and each node's children with their estimates.

use super::index::Id;
use super::state::State;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Board, Move, Size};

/// Past this, a table of every tile's cost in every cell is not worth making.
const MAX_TABULATED_CELLS: usize = 1024;
/// Stands for the last move at a root, and follows the numbers of the four moves.
const NO_MOVE: usize = 4;

#[derive(Clone)]
pub(super) struct Node<S> {
    pub(super) state: S,
    pub(super) blank: u32,
    /// The moves from the root.
    pub(super) g: u32,
    /// The estimate of the moves still needed.
    pub(super) h: f64,
    /// See [`Heuristic::estimate_after`].
    memo: u16,
    /// The move that led here.
    pub(super) step: Option<Move>,
    /// Its parent's place in the tree, once a tree holds it.
    pub(super) parent: Id,
}

/// What a trace needs to know of a child. It is taken before the tree takes the child itself.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) step: Option<Move>,
    pub(super) h: f64,
}

impl<S> Node<S> {
    /// Tells apart the nodes that a depth-first search holds at one time. The root is 0.
    #[inline]
    pub(super) fn id_on_path(&self) -> u32 {
        match self.step {
            Some(step) => 4 * self.g + step as u32,
            None => 0,
        }
    }

    #[inline]
    pub(super) fn note(&self) -> Note {
        Note { step: self.step, h: self.h }
    }
}

/// The moves worth making from one cell after one move, each with the cell that the blank goes to.
#[derive(Clone, Copy)]
struct Exits {
    moves: [(Move, u32); 4],
    count: usize,
}

impl Exits {
    /// Every legal move but the one that undoes the `last`.
    fn new(size: Size, cell: usize, last: Option<Move>) -> Self {
        let mut exits = Self { moves: [(Move::Down, 0); 4], count: 0 };
        for step in Move::ALL {
            if last != Some(step.opposite())
                && let Some(next) = size.neighbour(cell, step)
            {
                exits.moves[exits.count] = (step, next as u32);
                exits.count += 1;
            }
        }
        exits
    }
}

/// By tile and cell. `None` if the estimate is no sum over the tiles, or the board is too large.
fn tile_costs(heuristic: &(impl Heuristic + ?Sized), cells: usize) -> Option<Vec<f64>> {
    if cells > MAX_TABULATED_CELLS {
        return None;
    }
    // The blank's row comes first, and costs nothing.
    let mut costs = vec![0.0; cells];
    for tile in 1..cells as u32 {
        for cell in 0..cells {
            costs.push(heuristic.tile_cost(tile, cell)?.into());
        }
    }
    Some(costs)
}

pub(super) struct Space<'a, S, H: ?Sized> {
    pub(super) cells: usize,
    pub(super) start: Node<S>,
    pub(super) goal: Node<S>,
    heuristic: &'a H,
    /// By cell, and by the last move or `NO_MOVE`.
    exits: Vec<[Exits; NO_MOVE + 1]>,
    /// By tile and cell, if the estimate is a sum over the tiles. Otherwise empty.
    costs: Vec<f64>,
}

impl<'a, S: State, H: Heuristic + ?Sized> Space<'a, S, H> {
    pub(super) fn new(start: &Board, goal: &Board, heuristic: &'a H) -> Self {
        let size = goal.size();
        let cells = size.cells();
        let root = |board: &Board| Node {
            state: S::pack(board.tiles()),
            blank: board.blank() as u32,
            g: 0,
            h: heuristic.value(board.tiles()),
            memo: 0,
            step: None,
            parent: 0,
        };
        let exits_from = |cell| std::array::from_fn(|last| Exits::new(size, cell, Move::ALL.get(last).copied()));
        let costs = tile_costs(heuristic, cells).unwrap_or_default();
        Self {
            cells,
            start: root(start),
            goal: root(goal),
            heuristic,
            exits: (0..cells).map(exits_from).collect(),
            costs,
        }
    }

    /// What a space of this many cells takes before any search.
    pub(super) fn bytes(cells: usize) -> u64 {
        (cells * size_of::<[Exits; NO_MOVE + 1]>()) as u64
    }

    #[inline]
    pub(super) fn is_goal(&self, node: &Node<S>) -> bool {
        node.state == self.goal.state
    }

    #[inline]
    pub(super) fn children(&self, node: &Node<S>) -> impl ExactSizeIterator<Item = Node<S>> {
        self.exits(node).iter().map(move |&(step, blank)| {
            let from = blank as usize;
            let to = node.blank as usize;
            let mut state = node.state.clone();
            state.slide(from, to);
            let (h, memo) = if self.costs.is_empty() {
                self.estimate(&state, [from, to], node.memo)
            } else {
                let row = node.state.tile(from) as usize * self.cells;
                (node.h + (self.costs[row + to] - self.costs[row + from]), 0)
            };
            Node { state, blank, g: node.g + 1, h, memo, step: Some(step), parent: 0 }
        })
    }

    /// Whether a child's estimate is quick to work out.
    pub(super) fn is_incremental(&self) -> bool {
        !self.costs.is_empty()
    }

    /// The children's boards alone.
    #[inline]
    pub(super) fn next_states(&self, node: &Node<S>) -> impl Iterator<Item = S> {
        self.exits(node).iter().map(|&(_, blank)| {
            let mut state = node.state.clone();
            state.slide(blank as usize, node.blank as usize);
            state
        })
    }

    #[inline]
    fn exits(&self, node: &Node<S>) -> &[(Move, u32)] {
        let last = match node.step {
            Some(step) => step as usize,
            None => NO_MOVE,
        };
        let exits = &self.exits[node.blank as usize][last];
        &exits.moves[..exits.count]
    }

    #[inline(never)]
    fn estimate(&self, state: &S, slide: [usize; 2], memo: u16) -> (f64, u16) {
        state.with_tiles(self.cells, |tiles| self.heuristic.estimate_after(tiles, slide, memo))
    }
}
