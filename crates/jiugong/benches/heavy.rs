//! The heavy-tile 15-puzzle, where a move costs its tile's number: `cargo bench --bench heavy`, or with `-- FILE` for a
//! file of boards whose goal has the blank first.
//!
//! The engine proves the whole batch on two threads, from no tables. Then some boards are solved again on one thread,
//! beside IDA* on the weighted Manhattan distance, which gives up after `MAX_NODES`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use jiugong::{Board, Goal, Grid, Problem, Reader, Rules, Scrambler, Solver};

const BOARDS: usize = 100;
const MAX_NODES: u64 = 1_000_000_000;
/// IDA* is tried on the first so many boards.
const BASELINE_BOARDS: usize = 14;

/// In the goal, each tile's cell is its number.
struct IdaStar {
    tiles: [usize; 16],
    /// By tile and cell.
    costs: [[usize; 16]; 16],
    neighbours: Vec<Vec<usize>>,
    nodes: u64,
    next_bound: usize,
}

impl IdaStar {
    fn cheapest(board: &Board) -> Option<usize> {
        let steps = |one: usize, other: usize| (one / 4).abs_diff(other / 4) + (one % 4).abs_diff(other % 4);
        let mut search = Self {
            tiles: std::array::from_fn(|cell| board.tiles()[cell] as usize),
            costs: std::array::from_fn(|tile| std::array::from_fn(|cell| tile * steps(tile, cell))),
            neighbours: (0..16).map(|cell| (0..16).filter(|&next| steps(cell, next) == 1).collect()).collect(),
            nodes: 0,
            next_bound: 0,
        };
        let h = (0..16).map(|cell| search.costs[search.tiles[cell]][cell]).sum();
        let mut bound = h;
        while search.nodes < MAX_NODES {
            search.next_bound = usize::MAX;
            if search.descend(board.blank(), usize::MAX, 0, h, bound) {
                return Some(bound);
            }
            bound = search.next_bound;
        }
        None
    }

    fn descend(&mut self, blank: usize, last: usize, g: usize, h: usize, bound: usize) -> bool {
        if h == 0 {
            return true;
        }
        self.nodes += 1;
        for index in 0..self.neighbours[blank].len() {
            let cell = self.neighbours[blank][index];
            if cell == last || self.nodes >= MAX_NODES {
                continue;
            }
            let tile = self.tiles[cell];
            let h = h + self.costs[tile][blank] - self.costs[tile][cell];
            if g + tile + h > bound {
                self.next_bound = self.next_bound.min(g + tile + h);
                continue;
            }
            self.tiles.swap(cell, blank);
            if self.descend(cell, blank, g + tile, h, bound) {
                return true;
            }
            self.tiles.swap(cell, blank);
        }
        false
    }
}

fn main() {
    let goal = Goal::BlankFirst.board("4x4".parse().unwrap());
    let boards: Vec<Board> = if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        Reader::new(std::fs::File::open(path).unwrap()).map(|entry| entry.unwrap().start).collect()
    } else {
        let mut scrambler = Scrambler::new(&goal, 1);
        (0..BOARDS).map(|_| scrambler.uniform()).collect()
    };
    let goal = Grid::from(goal).with_rules(Rules { costs: Some("tile".parse().unwrap()), ..Rules::default() });
    let problems: Vec<Problem> = boards.iter().map(|board| Problem::new(board, goal.clone()).unwrap()).collect();

    let solver = Solver::new().optimal(true).threads(2);
    let began = Instant::now();
    let mut proven = Vec::new();
    solver.solve_all(&problems.iter().collect::<Vec<_>>(), |outcome| {
        proven.push(outcome.unwrap().solution().expect("it is proven within the memory").clone());
        ControlFlow::Continue(())
    });
    let total: usize = proven.iter().map(jiugong::Solution::total).sum();
    println!("{} boards proven in {:.1?}; their costs add up to {total}", proven.len(), began.elapsed());

    let solver = solver.threads(1);
    let mut ours = Duration::ZERO;
    let mut theirs = Duration::ZERO;
    let mut finished = 0;
    for index in 0..BASELINE_BOARDS.min(boards.len()) {
        let began = Instant::now();
        let Some(cost) = IdaStar::cheapest(&boards[index]) else { continue };
        theirs += began.elapsed();
        assert_eq!(cost, proven[index].total());
        let began = Instant::now();
        solver.solve(&boards[index], &goal).unwrap();
        ours += began.elapsed();
        finished += 1;
    }
    let ratio = theirs.div_duration_f64(ours);
    println!(
        "IDA* finishes {finished} of the first {BASELINE_BOARDS} in {theirs:.1?}; with its tables made, the engine takes {ours:.2?}, and is {ratio:.0} times as fast"
    );
}
