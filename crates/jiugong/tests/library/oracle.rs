//! Breadth-first search, and other helpers.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Arc;

use jiugong::{Board, Goal, Grid, Move, Outcome, Problem, Size, Solver};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

pub const MOVES: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn standard(text: &str) -> Board {
    Goal::Standard.board(size(text))
}

pub fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Any arrangement, solvable or not.
pub fn shuffled(size: Size, random: &mut ChaCha8Rng) -> Board {
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.shuffle(random);
    Board::new(size, tiles).unwrap()
}

pub fn shuffled_with_blank_at(size: Size, blank: usize, random: &mut ChaCha8Rng) -> Board {
    let board = shuffled(size, random);
    let mut tiles = board.tiles().to_vec();
    tiles.swap(board.blank(), blank);
    Board::new(size, tiles).unwrap()
}

pub fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    MOVES.into_iter().filter_map(|step| {
        let mut next = board.clone();
        next.slide(step).ok().map(|_| (step, next))
    })
}

pub fn walked(from: &Board, steps: usize, random: &mut ChaCha8Rng) -> Board {
    let mut before = from.clone();
    let mut board = from.clone();
    for _ in 0..steps {
        let mut choices: Vec<Board> = neighbours(&board).map(|(_, next)| next).collect();
        choices.shuffle(random);
        choices.sort_by_key(|next| *next == before);
        before = std::mem::replace(&mut board, choices.swap_remove(0));
    }
    board
}

pub fn distances(goal: &Board) -> HashMap<Board, usize> {
    let mut found = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for (_, next) in neighbours(&board) {
            if !found.contains_key(&next) {
                found.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    found
}

pub fn with_tables(tables: &str) -> Solver {
    Solver::new().optimal(true).tables(tables.parse().unwrap())
}

pub fn solve_all(solver: &Solver, boards: &[Board], goal: &Board) -> Vec<Outcome> {
    let goal = Arc::new(Grid::from(goal));
    let problems: Vec<Problem> = boards.iter().map(|board| Problem::new(board, goal.clone()).unwrap()).collect();
    solve_problems(solver, &problems)
}

pub fn solve_problems(solver: &Solver, problems: &[Problem]) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    solver.solve_all(&problems.iter().collect::<Vec<_>>(), |outcome| {
        outcomes.push(outcome.unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(outcomes.len(), problems.len());
    outcomes
}

pub fn replay(start: &Board, moves: &[Move]) -> Board {
    let mut board = start.clone();
    for &step in moves {
        board.slide(step).unwrap();
    }
    board
}

/// The proven length, after a replay of our own. `None` if unsolvable.
pub fn proven(outcome: &Outcome, start: &Board, goal: &Board) -> Option<usize> {
    if matches!(outcome, Outcome::Unsolvable(_)) {
        return None;
    }
    let solution = outcome.solution().unwrap_or_else(|| panic!("{start}: {outcome:?}"));
    assert!(solution.is_optimal() && replay(start, solution.moves()) == *goal, "{start}");
    Some(solution.length())
}

pub fn shortest(solver: &Solver, start: &Board, goal: &Board) -> Option<usize> {
    proven(&solver.solve(start, goal).unwrap(), start, goal)
}
