//! General boards that are too large to prove, and mazes.

use std::time::Duration;

use jiugong::{Board, Cell, Grid, Metric, Scrambler, Size, Solution, Solver};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::general::{after, fewest, grid};
use crate::oracle::standard;

/// With a class for each `equal` tiles.
fn maze(size: Size, wall_share: f64, equal: u32, blanks: usize, random: &mut ChaCha8Rng) -> Grid {
    let cell = |cell: usize| match cell {
        _ if cell + blanks >= size.cells() => Cell::Blank,
        _ if random.random_bool(wall_share) => Cell::Wall,
        _ => Cell::Tile(1 + cell as u32 / equal),
    };
    Grid::new(size, &(0..size.cells()).map(cell).collect::<Vec<_>>()).unwrap()
}

/// A wall in about one cell of eight.
pub fn large_goal(side: usize, equal: u32, blanks: usize, random: &mut ChaCha8Rng) -> Grid {
    maze(Size::new(side, side).unwrap(), 0.12, equal, blanks, random)
}

fn solved_with(nodes: u64, start: &Grid, goal: &Grid) -> Solution {
    let outcome = Solver::new().node_limit(nodes).time_limit(Duration::from_secs(600)).solve(start, goal).unwrap();
    let solution = outcome.solution().unwrap_or_else(|| panic!("{start} to {goal}: {outcome:?}"));
    assert!(after(start, &solution.slides(start)).meets(goal), "{start} to {goal}");
    solution.clone()
}

#[test]
fn every_scramble_gets_a_solution_without_any_search() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for seed in 0..150 {
        let size = Size::new(random.random_range(2..10), random.random_range(3..10)).unwrap();
        let wall_share = random.random_range(0.0..0.35);
        let equal = [1, 1, 1, 3][random.random_range(0..4)];
        let blanks = [1, 1, 1, 2, 3][random.random_range(0..5)];
        let goal = maze(size, wall_share, equal, blanks, &mut random);
        solved_with(0, &Scrambler::try_new(&goal, seed).unwrap().uniform(), &goal);
    }
}

#[test]
fn one_wall_costs_little() {
    let plain = Grid::from(standard("10x10"));
    let wall_at = |grid: &Grid| {
        let cells: Vec<Cell> =
            grid.cells().map(|cell| if cell == Cell::Tile(56) { Cell::Wall } else { cell }).collect();
        Grid::new(grid.size(), &cells).unwrap()
    };
    let goal = wall_at(&plain);
    let start = Scrambler::try_new(&goal, 1).unwrap().uniform();
    let cells: Vec<Cell> = start.cells().map(|cell| if cell == Cell::Wall { Cell::Tile(56) } else { cell }).collect();
    let with = solved_with(300_000, &start, &goal).length();
    let without = solved_with(300_000, &Grid::new(start.size(), &cells).unwrap(), &plain).length();
    assert!(with * 10 <= without * 12, "{with} against {without}");
}

#[test]
fn a_ring_with_two_marked_tiles_is_proven() {
    let start = grid("1 3 3 3 3 3/3 = = 3 = 3/3 = = 3 = 3/3 = = 3 = 3/0 3 3 3 3 2");
    let goal = grid("2 3 3 3 3 3/3 = = 3 = 3/3 = = 3 = 3/3 = = 3 = 3/0 3 3 3 3 1");
    let found = solved_with(2_000_000, &start, &goal);
    assert!(found.is_optimal());
    assert_eq!(Some(found.length()), fewest(&start, &goal, Metric::SingleTile));
}

#[test]
fn two_far_swaps_get_a_local_answer() {
    let goal = standard("100x100");
    let mut tiles = goal.tiles().to_vec();
    tiles.swap(202, 203);
    tiles.swap(9010, 9011);
    let start = Board::new(goal.size(), tiles).unwrap();
    let length = solved_with(0, &start.into(), &goal.into()).length();
    assert!(length < 4000, "{length}");
}
