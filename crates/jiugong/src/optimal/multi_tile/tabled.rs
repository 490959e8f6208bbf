//! IDA* over the tables, a batch of nodes at a time so that their lookups overlap.

use std::sync::Arc;

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::pdb::multi_tile::SlideTable;
use crate::puzzle::{Board, Move};

const BATCH: usize = 48;

/// A board whose next slide is along a row of its frame.
#[derive(Clone, Copy, Default)]
struct Node {
    /// A digit for each slide: which of the row's other columns the blank went to. The first frame is the top digit.
    path: u128,
    /// By colouring.
    orders: [u32; 2],
    values: [u8; 2],
    frame: u8,
    row: u8,
    column: u8,
    depth: u8,
}

#[derive(Clone)]
pub(crate) struct Tabled {
    /// The second is for the transposed board, so its frames are the other way round.
    tables: [Arc<SlideTable>; 2],
    start: Board,
    goal: Board,
    /// By axis: whether the tables see the board flipped.
    flips: [bool; 2],
    /// By frame.
    roots: [Node; 2],
}

impl Tabled {
    pub(crate) fn new(start: &Board, goal: &Board, tables: [Arc<SlideTable>; 2]) -> Self {
        let (size, blank_home) = (goal.size(), tables[0].colouring.blank_home);
        let flips = [0, 1].map(|axis| size.way(goal.blank(), blank_home)[axis] != 0);
        let sides = [size.height(), size.width()];
        let seen = |cell: usize| {
            let place = <[usize; 2]>::from(size.row_and_column(cell));
            [0, 1].map(|axis| if flips[axis] { sides[axis] - 1 - place[axis] } else { place[axis] })
        };
        let homes = [0, 1].map(|table| {
            let number = |cell: usize| seen(cell)[table] * sides[1 - table] + seen(cell)[1 - table];
            let mut homes = vec![0; size.cells()];
            start
                .homes_in(goal)
                .into_iter()
                .enumerate()
                .for_each(|(cell, home)| homes[number(cell)] = number(home as usize));
            homes
        });
        let roots = [0, 1].map(|frame| {
            let (row, column) = (seen(start.blank())[frame], seen(start.blank())[1 - frame]);
            let orders = [0, 1].map(|table| tables[table].colouring.order(&homes[table], frame ^ table));
            let values = [0, 1].map(|table| tables[table].value(frame ^ table, orders[table], row));
            Node { path: 0, orders, values, frame: frame as u8, row: row as u8, column: column as u8, depth: 0 }
        });
        Self { tables, start: start.clone(), goal: goal.clone(), flips, roots }
    }

    /// The moves to a node and then to the goal's column, if they do end at the goal: colours leave that open.
    fn solution(&self, node: &Node) -> Option<Vec<Move>> {
        let frames = &self.tables[0].frames;
        let (mut path, mut frame, mut digits) = (node.path, usize::from(node.frame), Vec::new());
        for _ in 0..node.depth {
            frame = 1 - frame;
            let choices = frames[frame].width as u128 - 1;
            digits.push((path % choices) as usize);
            path /= choices;
        }
        let home = <[usize; 2]>::from(self.goal.size().row_and_column(self.tables[0].colouring.blank_home));
        let (mut row, mut column, mut moves) =
            (self.roots[frame].row.into(), self.roots[frame].column.into(), Vec::new());
        for digit in digits.into_iter().rev().map(Some).chain([None]) {
            let target = digit.map_or(home[1 - frame], |digit| digit + usize::from(digit >= column));
            let onward = (target > column) != self.flips[1 - frame];
            let step = [[Move::Left, Move::Right], [Move::Up, Move::Down]][frame][usize::from(onward)];
            moves.extend(std::iter::repeat_n(step, Some(target.abs_diff(column)).filter(|&tiles| tiles > 0)?));
            (row, column, frame) = (target, row, 1 - frame);
        }
        let mut board = self.start.clone();
        (moves.iter().all(|&step| board.slide(step).is_ok()) && board == self.goal).then_some(moves)
    }
}

impl Searcher for Tabled {
    fn estimate(&self) -> u32 {
        let by_frame = self.roots.iter().map(|root| 1 + u32::from(root.values[0].max(root.values[1])));
        by_frame.min().filter(|_| self.start != self.goal).unwrap_or(0)
    }

    fn open(&self, bound: u32, _reserve: u32, _units: &[Unit]) -> Box<dyn Frontier> {
        // A path holds 80 slides. No board of 16 cells needs more than 57.
        let last_depth = (bound - 1).min(80) as u8;
        let open = self.roots.into_iter().filter(|root| root.values.iter().all(|&value| value <= last_depth)).collect();
        Box::new(TabledFrontier { tabled: self.clone(), last_depth, open, ends: Vec::new(), children: Vec::new() })
    }
}

struct TabledFrontier {
    tabled: Tabled,
    /// The depth of the nodes that one more slide must solve.
    last_depth: u8,
    open: Vec<Node>,
    /// Nodes of that depth, which are still to be looked at.
    ends: Vec<Node>,
    /// Each with its entry in the table that is read next.
    children: Vec<(Node, usize)>,
}

impl TabledFrontier {
    /// Returns the number of children.
    fn expand(&mut self, count: usize) -> usize {
        let [first, second] = &self.tabled.tables;
        self.children.clear();
        for node in self.open.drain(self.open.len() - count..) {
            if node.depth == self.last_depth {
                self.ends.push(node);
                continue;
            }
            let (frame, row) = (&first.frames[usize::from(node.frame) % 2], usize::from(node.row));
            let (path, next_frame) = (node.path * (frame.width as u128 - 1), 1 - node.frame);
            self.children.extend((0..frame.width - 1).map(|digit| {
                let column = digit + usize::from(digit >= node.column.into());
                let order = frame.turned(node.orders[0], row, column);
                let index = first.index(next_frame.into(), order, column);
                first.anticipate(index);
                let (path, orders) = (path + digit as u128, [order, node.orders[1]]);
                (
                    Node {
                        path,
                        orders,
                        frame: next_frame,
                        row: column as u8,
                        column: node.row,
                        depth: node.depth + 1,
                        ..node
                    },
                    index,
                )
            }));
        }
        let (generated, last_depth) = (self.children.len(), self.last_depth);
        let mut kept = 0;
        for place in 0..generated {
            let (mut child, index) = self.children[place];
            child.values[0] = first.value_beside(index, child.values[0]);
            self.children[kept].0 = child;
            kept += usize::from(child.depth + child.values[0] <= last_depth);
        }
        for (child, index) in &mut self.children[..kept] {
            let before = usize::from(1 - child.frame) % 2;
            child.orders[1] = first.frames[before].turned(child.orders[1], child.column.into(), child.row.into());
            *index = second.index(before, child.orders[1], child.row.into());
            second.anticipate(*index);
        }
        let mut top = self.open.len();
        self.open.resize(top + kept, Node::default());
        for &(mut child, index) in &self.children[..kept] {
            child.values[1] = second.value_beside(index, child.values[1]);
            self.open[top] = child;
            top += usize::from(child.depth + child.values[1] <= last_depth);
        }
        self.open.truncate(top);
        generated
    }
}

impl Frontier for TabledFrontier {
    fn advance(&mut self, mut expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        loop {
            while let Some(end) = self.ends.pop() {
                if let Some(moves) = self.tabled.solution(&end) {
                    return Slice::Found(moves);
                }
            }
            let count = expansions.min(self.open.len().min(BATCH) as u64);
            if count == 0 {
                return if self.open.is_empty() { Slice::Exhausted } else { Slice::Unfinished };
            }
            *counts += Counts { expanded: count, generated: self.expand(count as usize) as u64 };
            expansions -= count;
        }
    }
}
