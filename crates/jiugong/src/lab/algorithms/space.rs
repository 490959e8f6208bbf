//! The puzzle as a graph: its start, its goals, and each node's children with their costs and estimates.

use super::exits::{Exit, Exits};
use super::index::Id;
use super::state::State;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Cell, Grid, Problem, Slide};

/// Past this, a table of every tile's cost in every cell is not worth making.
const MAX_TABULATED_CELLS: usize = 1024;

#[derive(Clone)]
pub(super) struct Node<S> {
    pub(super) state: S,
    /// The number of the move that led here.
    pub(super) exit: u32,
    /// The moves from the root, or their cost.
    pub(super) g: u32,
    /// The estimate of what is still needed.
    pub(super) h: f64,
    /// See [`Heuristic::estimate_after`].
    memo: u16,
    /// Its parent's place in the tree, once a tree holds it. A root is its own parent.
    pub(super) parent: Id,
}

/// What a trace needs to know of a child. It is taken before the tree takes the child itself.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) exit: u32,
    pub(super) h: f64,
}

impl<S> Node<S> {
    /// Tells apart the nodes that a depth-first search holds at one time. The root is 0.
    #[inline]
    pub(super) fn id_on_path(&self, depth: u32) -> u64 {
        if depth == 0 { 0 } else { u64::from(depth) << 32 | u64::from(self.exit) }
    }

    #[inline]
    pub(super) fn note(&self) -> Note {
        Note { exit: self.exit, h: self.h }
    }
}

/// A state holds each cell's *symbol*: the place of what it holds among all that the board has. The blank's is 0, and on
/// an ordinary board each tile's is its number.
pub(super) struct Space<'a, S, H: ?Sized> {
    pub(super) cells: usize,
    pub(super) start: Node<S>,
    pub(super) exits: &'a Exits,
    heuristic: &'a H,
    /// By symbol.
    contents: Vec<Cell>,
    /// By symbol, as a heuristic sees it. It is empty on an ordinary board.
    codes: Vec<u32>,
    /// By symbol. It is empty unless g counts costs.
    factors: Vec<u32>,
    /// By symbol and cell, if the estimate is a sum over the tiles. Otherwise empty.
    tile_costs: Vec<f64>,
    has_several_blanks: bool,
    /// The states of the goals that name every cell.
    whole_goals: Vec<S>,
    /// For each other goal: the cells that it names, with their symbols.
    partial_goals: Vec<Vec<(usize, u32)>>,
}

impl<'a, S: State, H: Heuristic + ?Sized> Space<'a, S, H> {
    pub(super) fn new(problem: &Problem, exits: &'a Exits, heeds_costs: bool, heuristic: &'a H) -> Self {
        let start = problem.start();
        let mut contents: Vec<Cell> = start.cells().collect();
        contents.sort_unstable();
        contents.dedup();
        let is_ordinary = start.cells_as_board().is_some();
        let has_costs = heeds_costs && start.rules().has_costs();
        let mut space = Self {
            cells: start.size().cells(),
            start: root(start, &contents, heuristic),
            exits,
            heuristic,
            codes: if is_ordinary { Vec::new() } else { contents.iter().map(|cell| cell.code()).collect() },
            factors: if has_costs { contents.iter().map(|&cell| start.factor(cell)).collect() } else { Vec::new() },
            tile_costs: tile_costs(heuristic, &contents, start.size().cells()).unwrap_or_default(),
            contents,
            has_several_blanks: start.only_blank().is_none(),
            whole_goals: Vec::new(),
            partial_goals: Vec::new(),
        };
        for goal in problem.goal().goals() {
            let named = goal.cells().enumerate().filter(|&(_, wanted)| wanted != Cell::Free);
            let named: Vec<(usize, u32)> =
                named.map(|(cell, wanted)| (cell, symbol(&space.contents, wanted))).collect();
            if named.len() == space.cells {
                space.whole_goals.push(space.root(&goal).state);
            } else {
                space.partial_goals.push(named);
            }
        }
        space
    }

    /// The node of a board that has the start's tiles.
    pub(super) fn root(&self, board: &Grid) -> Node<S> {
        root(board, &self.contents, self.heuristic)
    }

    /// The cells, if no two hold the same. States then have ranks.
    pub(super) fn distinct_cells(&self) -> Option<usize> {
        (self.contents.len() == self.cells).then_some(self.cells)
    }

    #[inline]
    pub(super) fn is_goal(&self, node: &Node<S>) -> bool {
        match &self.whole_goals[..] {
            [only] if self.partial_goals.is_empty() => node.state == *only,
            _ => self.meets_any_goal(node),
        }
    }

    // What only general boards need is kept out of line, where it does not slow the rest.
    #[cold]
    fn meets_any_goal(&self, node: &Node<S>) -> bool {
        let meets = |named: &Vec<(usize, u32)>| named.iter().all(|&(cell, symbol)| node.state.tile(cell) == symbol);
        self.whole_goals.contains(&node.state) || self.partial_goals.iter().any(meets)
    }

    #[inline]
    pub(super) fn children(&self, node: &Node<S>) -> impl Iterator<Item = Node<S>> {
        self.moves(node).map(move |(number, exit)| {
            let from = exit.from as usize;
            let to = exit.to as usize;
            let symbol = node.state.tile(from) as usize;
            let mut state = node.state.clone();
            state.slide(from, to);
            let (h, memo) = if self.tile_costs.is_empty() {
                self.estimate(&state, [from, to], node.memo)
            } else {
                let row = symbol * self.cells;
                (node.h + (self.tile_costs[row + to] - self.tile_costs[row + from]), 0)
            };
            let g = match self.factors.get(symbol) {
                Some(factor) => node.g.saturating_add(factor * exit.factor),
                None => node.g + 1,
            };
            Node { state, exit: number, g, h, memo, parent: 0 }
        })
    }

    /// Whether a child's estimate is quick to work out.
    pub(super) fn is_incremental(&self) -> bool {
        !self.tile_costs.is_empty()
    }

    /// The children's boards alone.
    #[inline]
    pub(super) fn next_states(&self, node: &Node<S>) -> impl Iterator<Item = S> {
        self.moves(node).map(|(_, exit)| {
            let mut state = node.state.clone();
            state.slide(exit.from as usize, exit.to as usize);
            state
        })
    }

    /// Every legal move but the one that undoes the last.
    #[inline]
    fn moves(&self, node: &Node<S>) -> impl Iterator<Item = (u32, &Exit)> {
        self.exits.after(node.exit).filter(move |(_, exit)| !self.has_several_blanks || self.is_legal(node, exit))
    }

    #[inline]
    pub(super) fn count_children(&self, node: &Node<S>) -> usize {
        if self.has_several_blanks { self.count_legal(node) } else { self.exits.count_after(node.exit) }
    }

    #[cold]
    fn count_legal(&self, node: &Node<S>) -> usize {
        self.moves(node).count()
    }

    #[cold]
    fn is_legal(&self, node: &Node<S>, exit: &Exit) -> bool {
        let last = self.exits.get(node.exit);
        let is_blank = |cell: u32| node.state.tile(cell as usize) == 0;
        is_blank(exit.to) && !is_blank(exit.from) && [exit.from, exit.to] != [last.to, last.from]
    }

    /// The move that led to a node. `None` at a root.
    pub(super) fn last_move(&self, node: &Node<S>) -> Option<Slide> {
        self.exits.get(node.exit).slide()
    }

    #[inline(never)]
    fn estimate(&self, state: &S, slide: [usize; 2], memo: u16) -> (f64, u16) {
        state.with_tiles(self.cells, |symbols| {
            if self.codes.is_empty() {
                return self.heuristic.estimate_after(symbols, slide, memo);
            }
            let codes: Vec<u32> = symbols.iter().map(|&symbol| self.codes[symbol as usize]).collect();
            self.heuristic.estimate_after(&codes, slide, memo)
        })
    }
}

fn symbol(contents: &[Cell], cell: Cell) -> u32 {
    contents.binary_search(&cell).expect("a goal has only what its start has") as u32
}

fn root<S: State>(board: &Grid, contents: &[Cell], heuristic: &(impl Heuristic + ?Sized)) -> Node<S> {
    let symbols: Vec<u32> = board.cells().map(|cell| symbol(contents, cell)).collect();
    let blank = symbols.iter().position(|&symbol| symbol == 0).expect("a board has a blank");
    Node { state: S::pack(&symbols), exit: blank as u32, g: 0, h: heuristic.value(board.codes()), memo: 0, parent: 0 }
}

/// By symbol and cell. `None` if the estimate is no sum over the tiles, or the board is too large.
fn tile_costs(heuristic: &(impl Heuristic + ?Sized), contents: &[Cell], cells: usize) -> Option<Vec<f64>> {
    if cells > MAX_TABULATED_CELLS {
        return None;
    }
    let mut costs = Vec::new();
    for &held in contents {
        for cell in 0..cells {
            costs.push(if let Cell::Tile(tile) = held { heuristic.tile_cost(tile, cell)?.into() } else { 0.0 });
        }
    }
    Some(costs)
}
