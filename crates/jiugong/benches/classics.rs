//! The textbook A* and IDA*, with the Manhattan distance, beside the `pathfinding` crate's on the same boards.
//!
//! That crate gets the best plain use: boards are arrays on the stack, children are made lazily without
//! allocating, and the distance comes from a table.

use std::time::Instant;

use jiugong::lab::{Algorithm, Estimate, Lab};
use jiugong::{Board, Goal, Scrambler, Size, Solver};
use pathfinding::prelude::{astar, idastar};

/// The tiles, for the blank-first goal, and the blank's cell.
type Position<const CELLS: usize> = ([u8; CELLS], u8);

fn with_pathfinding<const CELLS: usize>(algorithm: Algorithm, board: &Board) -> u32 {
    let side = board.size().width();
    let distances: [[u32; CELLS]; CELLS] = std::array::from_fn(|tile| {
        std::array::from_fn(|cell| {
            if tile == 0 {
                0
            } else {
                ((tile / side).abs_diff(cell / side) + (tile % side).abs_diff(cell % side)) as u32
            }
        })
    });
    let beside: [[Option<usize>; 4]; CELLS] = std::array::from_fn(|cell| {
        [
            (cell + side < CELLS).then(|| cell + side),
            (cell % side > 0).then(|| cell - 1),
            (cell % side + 1 < side).then(|| cell + 1),
            cell.checked_sub(side),
        ]
    });
    let children = |&(tiles, blank): &Position<CELLS>| {
        beside[usize::from(blank)].into_iter().flatten().map(move |from| {
            let mut tiles = tiles;
            tiles.swap(from, blank.into());
            ((tiles, from as u8), 1)
        })
    };
    let manhattan =
        |(tiles, _): &Position<CELLS>| (0..CELLS).map(|cell| distances[usize::from(tiles[cell])][cell]).sum();
    let start = (std::array::from_fn(|cell| board.tiles()[cell] as u8), board.blank() as u8);
    let goal = std::array::from_fn(|cell| cell as u8);
    let is_goal = |position: &Position<CELLS>| position.0 == goal;
    let found = if algorithm == Algorithm::AStar {
        astar(&start, children, manhattan, is_goal)
    } else {
        idastar(&start, children, manhattan, is_goal)
    };
    found.expect("the board is solvable").1
}

fn compare<const CELLS: usize>(count: usize, distance: Option<usize>) {
    let goal = Goal::BlankFirst.board(Size::new(CELLS.isqrt(), CELLS.isqrt()).unwrap());
    let mut scrambler = Scrambler::new(&goal, 1);
    let solver = Solver::new();
    let manhattan = Estimate::Manhattan.for_goal(&goal);
    let draw = |_| match distance {
        Some(distance) => scrambler.at_distance(distance, &solver).unwrap(),
        None => scrambler.uniform(),
    };
    let boards: Vec<Board> = (0..count).map(draw).collect();
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let mut ours = 0.0;
        let mut theirs = 0.0;
        let mut generated = 0;
        for board in &boards {
            let began = Instant::now();
            let outcome = Lab::new(algorithm).memory(4 << 30).solve(board, &goal, &*manhattan).unwrap();
            ours += began.elapsed().as_secs_f64();
            let began = Instant::now();
            let length = with_pathfinding::<CELLS>(algorithm, board);
            theirs += began.elapsed().as_secs_f64();
            let solution = outcome.solution().unwrap();
            assert_eq!(solution.length(), length as usize, "{board}");
            generated += solution.stats().generated;
        }
        let rate = generated as f64 / ours / 1e6;
        println!(
            "{count} boards of {}, {algorithm}: {ours:.3} s ({rate:.0} M generated a second), pathfinding {theirs:.3} s: {:.1} times as fast",
            goal.size(),
            theirs / ours
        );
    }
}

/// What a pattern database costs a node, against the Manhattan distance.
fn compare_heuristics(count: usize, distance: usize) {
    let goal = Goal::BlankFirst.board(Size::new(4, 4).unwrap());
    let mut scrambler = Scrambler::new(&goal, 1);
    let solver = Solver::new();
    let boards: Vec<Board> = (0..count).map(|_| scrambler.at_distance(distance, &solver).unwrap()).collect();
    let [manhattan, pattern] = [Estimate::Manhattan, Estimate::Pattern].map(|estimate| {
        let heuristic = estimate.for_goal(&goal);
        let began = Instant::now();
        let solve = |board| Lab::new(Algorithm::IdaStar).solve(board, &goal, &*heuristic).unwrap();
        let generated: u64 = boards.iter().map(|board| solve(board).solution().unwrap().stats().generated).sum();
        generated as f64 / began.elapsed().as_secs_f64() / 1e6
    });
    println!(
        "{count} boards of 4x4, idastar: {manhattan:.0} M generated a second with manhattan, {pattern:.1} M with pattern: {:.1} times as many",
        manhattan / pattern
    );
}

fn main() {
    compare_heuristics(30, 44);
    compare::<9>(1000, None);
    compare::<16>(30, Some(44));
}
