//! General boards: `cargo bench --bench general`, or with `-- FILE` for the total length on a file of boards.
//!
//! Each board gets a new solver, so its time includes its tables. The baseline, for the speed of the machine, is the
//! ordinary engine on as many random 4x4 boards.

use std::time::{Duration, Instant};

use jiugong::{Board, Cell, Goal, Grid, Outcome, Problem, Reader, Scrambler, Size, Solver};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const BOARDS: usize = 100;
const MIXTURES: usize = 2000;

fn solver() -> Solver {
    Solver::new().threads(2)
}

fn random_boards(size: &str) -> Vec<Board> {
    let mut scrambler = Scrambler::new(&Goal::Standard.board(size.parse().unwrap()), 1);
    (0..BOARDS).map(|_| scrambler.uniform()).collect()
}

fn towards(goal: Goal, start: Grid) -> Problem {
    let goal = goal.grid(&start).unwrap();
    Problem::new(start, goal).unwrap()
}

/// Twelve cells with few walls, equal tiles, further blanks and free cells, since those are the hardest.
fn mixture(random: &mut ChaCha8Rng) -> Problem {
    let size: Size = ["4x3", "3x4", "6x2", "2x6"][random.random_range(0..4)].parse().unwrap();
    let [walls, equal, blanks, free] = [0; 4].map(|_| [0, 0, 0, 1, 2, 3][random.random_range(0..6)]);
    let cell = |nth: usize| match nth {
        _ if nth < walls => Cell::Wall,
        _ if nth <= walls + blanks => Cell::Blank,
        _ => Cell::Tile(nth.min(11 - equal) as u32),
    };
    let mut start: Vec<Cell> = (0..12).map(cell).collect();
    start.shuffle(random);
    let mut tiles: Vec<Cell> = start.iter().copied().filter(|&cell| cell != Cell::Wall).collect();
    tiles.shuffle(random);
    tiles[..free].fill(Cell::Free);
    tiles.shuffle(random);
    let goal: Vec<Cell> =
        start.iter().map(|&cell| if cell == Cell::Wall { cell } else { tiles.pop().unwrap() }).collect();
    Problem::new(Grid::new(size, &start).unwrap(), Grid::new(size, &goal).unwrap()).unwrap()
}

fn measure(name: &str, problems: &[Problem], solver: impl Fn() -> Solver, baseline: f64) {
    let mut times = Vec::new();
    let mut settled = 0;
    let mut moves = 0;
    for problem in problems {
        let began = Instant::now();
        let outcome = solver().solve(problem.start(), problem.goal()).unwrap();
        times.push((began.elapsed(), problem));
        settled += usize::from(
            matches!(outcome, Outcome::Unsolvable(_)) || outcome.solution().is_some_and(jiugong::Solution::is_optimal),
        );
        moves += outcome.solution().map_or(0, jiugong::Solution::length);
    }
    times.sort_by_key(|(time, _)| *time);
    let count = times.len();
    let (worst, hardest) = times[times.len() - 1];
    let mean = times.iter().map(|(time, _)| time.as_secs_f64()).sum::<f64>() / count as f64;
    let slow = times.iter().filter(|(time, _)| time.as_secs() >= 2).count();
    println!(
        "{name}: {settled} of {count} proven, {slow} past 2 s, {moves} moves; mean {:.1} ms ({:.2} of the baseline), worst {worst:.2?} on {} to {}",
        1000.0 * mean,
        mean / baseline,
        hardest.start(),
        hardest.goal()
    );
}

fn main() {
    let boards = random_boards("4x4");
    let began = Instant::now();
    for board in &boards {
        solver().solve(board, &Goal::Standard.board(board.size())).unwrap();
    }
    let baseline = began.elapsed().as_secs_f64() / BOARDS as f64;
    println!("baseline: mean {:.1} ms", 1000.0 * baseline);
    if let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        let entries = Reader::new(std::fs::File::open(&path).unwrap()).grids(true);
        let problems: Vec<_> = entries.map(|entry| towards(Goal::default(), entry.unwrap().start)).collect();
        return measure(&path, &problems, || solver().time_limit(Duration::from_millis(500)), baseline);
    }
    for (size, goal) in [("4x4", Goal::FirstRow), ("4x4", Goal::Fringe), ("5x5", Goal::FirstRow)] {
        let problems: Vec<_> = random_boards(size).into_iter().map(|board| towards(goal, board.into())).collect();
        measure(&format!("{size} {goal}"), &problems, solver, baseline);
        let shared = solver();
        measure("  as one batch", &problems, || shared.clone(), baseline);
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    measure("12 cells", &(0..MIXTURES).map(|_| mixture(&mut random)).collect::<Vec<_>>(), solver, baseline);
}
