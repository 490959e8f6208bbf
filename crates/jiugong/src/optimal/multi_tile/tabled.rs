//! IDA* over the tables, a batch of nodes at a time so that their lookups overlap.
//!
//! The board is transposed after each slide, so that every slide is along a row. Frame 0 is the board as it is, and
//! frame 1 the transposed board.

use std::sync::Arc;

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::pdb::multi_tile::SlideTable;
use crate::puzzle::{Board, Move};

/// The nodes that are expanded together. With fewer, the search waits for its table reads.
const BATCH: usize = 48;
/// The slides that fit in a node's path. No board of 16 cells needs more than 57.
const MAX_DEPTH: u32 = 80;
/// By frame: the blank's moves towards lower and towards higher columns.
const ROW_MOVES: [[Move; 2]; 2] = [[Move::Left, Move::Right], [Move::Up, Move::Down]];

/// A board whose next slide is along a row of its frame.
#[derive(Clone, Copy, Default)]
struct SlideNode {
    /// A digit for each slide: which of the row's other columns the blank went to. The first slide is the top digit.
    path: u128,
    /// By table: the colours of the tiles in reading order, and the table's value for them.
    orders: [u32; 2],
    values: [u8; 2],
    frame: u8,
    /// The blank's place in the frame.
    row: u8,
    column: u8,
    depth: u8,
}

#[derive(Clone)]
pub(crate) struct TabledSearcher {
    /// The second is for the transposed board, so its frames are the other way round.
    tables: [Arc<SlideTable>; 2],
    start: Board,
    goal: Board,
    /// By axis: whether the tables see the board flipped.
    flips: [bool; 2],
    /// By frame.
    roots: [SlideNode; 2],
}

/// The column that a path's digit stands for. The digits skip the column that the blank is in.
#[inline]
fn column_of(digit: usize, blank_column: usize) -> usize {
    digit + usize::from(digit >= blank_column)
}

impl TabledSearcher {
    pub(crate) fn new(start: &Board, goal: &Board, tables: [Arc<SlideTable>; 2]) -> Self {
        let size = goal.size();
        let sides = [size.height(), size.width()];
        let flips = size.way(goal.blank(), tables[0].colouring.blank_home).map(|distance| distance != 0);
        let flipped_place = |cell: usize| {
            let place = <[usize; 2]>::from(size.row_and_column(cell));
            [0, 1].map(|axis| if flips[axis] { sides[axis] - 1 - place[axis] } else { place[axis] })
        };
        // The home of each cell's tile, with the cells numbered as each table sees them.
        let homes = [0, 1].map(|table| {
            let table_cell = |cell: usize| {
                let place = flipped_place(cell);
                place[table] * sides[1 - table] + place[1 - table]
            };
            let mut homes = vec![0; size.cells()];
            for (cell, home) in start.homes_in(goal).into_iter().enumerate() {
                homes[table_cell(cell)] = table_cell(home as usize);
            }
            homes
        });
        let blank = flipped_place(start.blank());
        let roots = [0, 1].map(|frame| {
            let row = blank[frame];
            let column = blank[1 - frame];
            let orders = [0, 1].map(|table| tables[table].colouring.order(&homes[table], frame ^ table));
            let values = [0, 1].map(|table| tables[table].value(frame ^ table, orders[table], row));
            SlideNode { path: 0, orders, values, frame: frame as u8, row: row as u8, column: column as u8, depth: 0 }
        });
        Self { tables, start: start.clone(), goal: goal.clone(), flips, roots }
    }

    /// The frame of a node's root, and the digits of its path from the first slide on.
    fn unpack_path(&self, node: &SlideNode) -> (usize, Vec<usize>) {
        let mut path = node.path;
        let mut frame = usize::from(node.frame);
        let mut digits = Vec::new();
        for _ in 0..node.depth {
            frame = 1 - frame;
            let radix = self.tables[0].frames[frame].width as u128 - 1;
            digits.push((path % radix) as usize);
            path /= radix;
        }
        digits.reverse();
        (frame, digits)
    }

    /// The moves to a node, and a last slide that takes the blank home. The tables see only colours, so the moves
    /// are replayed, and `None` is returned unless they end at the goal.
    fn solution(&self, node: &SlideNode) -> Option<Vec<Move>> {
        let (mut frame, digits) = self.unpack_path(node);
        let home = <[usize; 2]>::from(self.goal.size().row_and_column(self.tables[0].colouring.blank_home));
        let mut row = usize::from(self.roots[frame].row);
        let mut column = usize::from(self.roots[frame].column);
        let mut moves = Vec::new();
        for slide in 0..=digits.len() {
            let target = match digits.get(slide) {
                Some(&digit) => column_of(digit, column),
                None => home[1 - frame],
            };
            if target == column {
                return None;
            }
            let goes_higher = (target > column) != self.flips[1 - frame];
            let step = ROW_MOVES[frame][usize::from(goes_higher)];
            moves.extend(std::iter::repeat_n(step, target.abs_diff(column)));
            // Transposing swaps the blank's row and column.
            column = row;
            row = target;
            frame = 1 - frame;
        }
        let mut board = self.start.clone();
        for &step in &moves {
            board.slide(step).ok()?;
        }
        if board == self.goal { Some(moves) } else { None }
    }
}

impl SlideNode {
    fn higher_value(&self) -> u8 {
        self.values[0].max(self.values[1])
    }
}

impl Searcher for TabledSearcher {
    fn estimate(&self) -> u32 {
        if self.start == self.goal {
            return 0;
        }
        // The tables leave out the last slide, which only takes the blank home along its row.
        1 + u32::from(self.roots[0].higher_value().min(self.roots[1].higher_value()))
    }

    fn open(&self, bound: u32, _reserve: u32, _units: &[Unit]) -> Box<dyn Frontier> {
        let last_depth = (bound - 1).min(MAX_DEPTH) as u8;
        let open = self.roots.into_iter().filter(|root| root.higher_value() <= last_depth).collect();
        Box::new(TabledFrontier { searcher: self.clone(), last_depth, open, leaves: Vec::new(), children: Vec::new() })
    }
}

struct TabledFrontier {
    searcher: TabledSearcher,
    /// The depth of the nodes that one more slide must solve.
    last_depth: u8,
    open: Vec<SlideNode>,
    /// Nodes of that depth, which are still to be replayed.
    leaves: Vec<SlideNode>,
    /// Each with its index in the table that is read next.
    children: Vec<(SlideNode, usize)>,
}

/// Each stage prefetches what the next reads. Children are dropped by not counting them, which needs no branch.
impl TabledFrontier {
    /// Expands the top `parents` nodes, and returns the number of their children.
    fn expand(&mut self, parents: usize) -> usize {
        self.make_children(parents);
        let kept = self.filter_by_first_table();
        self.locate_in_second_table(kept);
        self.push_if_second_table_allows(kept);
        self.children.len()
    }

    fn make_children(&mut self, parents: usize) {
        let table = &*self.searcher.tables[0];
        self.children.clear();
        for node in self.open.drain(self.open.len() - parents..) {
            if node.depth == self.last_depth {
                self.leaves.push(node);
                continue;
            }
            // The `% 2` spares a bounds check.
            let frame = &table.frames[usize::from(node.frame) % 2];
            let next_frame = 1 - node.frame;
            let path = node.path * (frame.width as u128 - 1);
            self.children.extend((0..frame.width - 1).map(|digit| {
                let column = column_of(digit, node.column.into());
                let order = frame.turned(node.orders[0], node.row.into(), column);
                let index = table.index(next_frame.into(), order, column);
                table.anticipate(index);
                let child = SlideNode {
                    path: path + digit as u128,
                    orders: [order, node.orders[1]],
                    values: node.values,
                    frame: next_frame,
                    row: column as u8,
                    column: node.row,
                    depth: node.depth + 1,
                };
                (child, index)
            }));
        }
    }

    /// Moves the children that stay within the bound to the front, and counts them.
    fn filter_by_first_table(&mut self) -> usize {
        let table = &*self.searcher.tables[0];
        let last_depth = self.last_depth;
        let mut kept = 0;
        for place in 0..self.children.len() {
            let (mut child, index) = self.children[place];
            child.values[0] = table.value_beside(index, child.values[0]);
            self.children[kept].0 = child;
            kept += usize::from(child.depth + child.values[0] <= last_depth);
        }
        kept
    }

    fn locate_in_second_table(&mut self, kept: usize) {
        let [first, second] = &self.searcher.tables;
        for (child, index) in &mut self.children[..kept] {
            // The second table's frames are the other way round, so the parent's is the one to read.
            let parent_frame = usize::from(1 - child.frame) % 2;
            child.orders[1] = first.frames[parent_frame].turned(child.orders[1], child.column.into(), child.row.into());
            *index = second.index(parent_frame, child.orders[1], child.row.into());
            second.anticipate(*index);
        }
    }

    fn push_if_second_table_allows(&mut self, kept: usize) {
        let table = &*self.searcher.tables[1];
        let last_depth = self.last_depth;
        let mut top = self.open.len();
        self.open.resize(top + kept, SlideNode::default());
        for &(mut child, index) in &self.children[..kept] {
            child.values[1] = table.value_beside(index, child.values[1]);
            self.open[top] = child;
            top += usize::from(child.depth + child.values[1] <= last_depth);
        }
        self.open.truncate(top);
    }
}

impl Frontier for TabledFrontier {
    fn advance(&mut self, mut expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        loop {
            while let Some(leaf) = self.leaves.pop() {
                if let Some(moves) = self.searcher.solution(&leaf) {
                    return Slice::Found(moves);
                }
            }
            if self.open.is_empty() {
                return Slice::Exhausted;
            }
            if expansions == 0 {
                return Slice::Unfinished;
            }
            let parents = expansions.min(self.open.len().min(BATCH) as u64);
            let generated = self.expand(parents as usize);
            *counts += Counts { expanded: parents, generated: generated as u64 };
            expansions -= parents;
        }
    }
}
