//! General boards, against breadth-first search.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use jiugong::{
    Board, Cell, Difficulty, Goal, Grid, Limit, Metric, Notation, Obstacle, Outcome, Problem, ProblemError, Reader,
    ScrambleError, Scrambler, Size, Slide, SolveError, Solver, Stages,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::mazes::large_goal;
use crate::oracle::{solve_problems, standard, with_tables};

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn problem(start: &str, goal: &str) -> Problem {
    let start = grid(start);
    let goal = match Goal::from_name(goal) {
        Some(name) => name.grid(&start).unwrap(),
        None => grid(goal),
    };
    Problem::new(start, goal).unwrap()
}

fn solve(solver: &Solver, problem: &Problem) -> Outcome {
    solver.solve(problem.start(), problem.goal()).unwrap()
}

pub fn after(grid: &Grid, slides: &[Slide]) -> Grid {
    let mut grid = grid.clone();
    for &slide in slides {
        grid.slide(slide).unwrap();
    }
    grid
}

/// Every board that one move leads to, by rules of its own.
fn neighbours(cells: &[Cell], width: usize, metric: Metric) -> Vec<Vec<Cell>> {
    let mut all = Vec::new();
    for first in (0..cells.len()).filter(|&cell| cells[cell] == Cell::Blank) {
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut next = cells.to_vec();
            let mut blank = first;
            while let (Some(row), Some(column)) =
                ((blank / width).checked_add_signed(down), (blank % width).checked_add_signed(right))
                && column < width
                && matches!(next.get(row * width + column), Some(Cell::Tile(_)))
                && (blank == first || metric == Metric::MultiTile)
            {
                next.swap(blank, row * width + column);
                blank = row * width + column;
                all.push(next.clone());
            }
        }
    }
    all
}

pub fn fewest(start: &Grid, goal: &Grid, metric: Metric) -> Option<usize> {
    let first: Vec<Cell> = start.cells().collect();
    let mut distances = HashMap::from([(first.clone(), 0)]);
    let mut queue = VecDeque::from([first]);
    while let Some(cells) = queue.pop_front() {
        let distance = distances[&cells];
        if cells.iter().zip(goal.cells()).all(|(&has, wants)| wants == has || wants == Cell::Free) {
            return Some(distance);
        }
        for next in neighbours(&cells, start.size().width(), metric) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance + 1
            });
        }
    }
    None
}

/// Random walls, classes, blanks and free cells, with so few distinct tiles that all boards can be visited.
pub fn mixture(random: &mut ChaCha8Rng, most_boards: u64) -> Problem {
    loop {
        let size = Size::new(random.random_range(1..6), random.random_range(2..5)).unwrap();
        let blanks = [1, 1, 1, 2, 2, 3][random.random_range(0..6)];
        let classes = random.random_range(1..12);
        let walls = random.random_range(0.0..0.4);
        let open: Vec<usize> = (0..size.cells()).filter(|_| !random.random_bool(walls)).collect();
        let tile =
            |nth: usize| if nth < blanks { Cell::Blank } else { Cell::Tile((nth - blanks + 1).min(classes) as u32) };
        let mut tiles: Vec<Cell> = (0..open.len()).map(tile).collect();
        let orders = |count: usize| (1..=count as u64).product::<u64>();
        let boards = tiles.chunk_by(PartialEq::eq).fold(orders(tiles.len()), |all, equal| all / orders(equal.len()));
        if open.len() > blanks && boards <= most_boards {
            let [start, goal] = [0.0, [0.0, 0.2, 0.6][random.random_range(0..3)]].map(|free| {
                let mut cells = vec![Cell::Wall; size.cells()];
                tiles.shuffle(random);
                for (&cell, &tile) in open.iter().zip(&tiles) {
                    cells[cell] = if random.random_bool(free) { Cell::Free } else { tile };
                }
                Grid::new(size, &cells).unwrap()
            });
            return Problem::new(start, goal).unwrap();
        }
    }
}

#[test]
fn random_mixtures_get_the_answer_of_breadth_first_search() {
    let (mut random, mut kinds) = (ChaCha8Rng::seed_from_u64(1), HashMap::<_, usize>::new());
    for round in 0..4000 {
        let metric = if round % 4 == 0 { Metric::MultiTile } else { Metric::SingleTile };
        let problem = mixture(&mut random, if round % 16 == 1 { 60_000 } else { 6000 });
        let outcome = solve(&Solver::new().metric(metric).optimal(true).threads(1 + round % 2), &problem);
        let start = problem.start();
        let goal = problem.goal();
        let length = outcome.solution().filter(|found| found.is_optimal()).map(jiugong::Solution::length);
        assert_eq!(length, fewest(start, goal, metric), "{start} to {goal}: {outcome:?}");
        if let Outcome::Unsolvable(unsolvable) = outcome
            && problem.boards().is_none()
        {
            // The rules alone must decide, or large boards would stay open.
            assert_ne!(unsolvable.obstacle, Obstacle::Exhausted, "{start} to {goal}");
            *kinds.entry(std::mem::discriminant(&unsolvable.obstacle)).or_default() += 1;
        }
    }
    assert!(kinds.len() == 3 && kinds.values().all(|&count| count > 10), "{kinds:?}");
}

/// One search of so small a board never pays for tables, but a batch with one goal does.
#[test]
fn a_batch_with_tables_gets_the_same_lengths() {
    use Metric::{MultiTile, SingleTile};
    for (goal, metric) in [
        ("1 2 3 ?/? ? ? ?/? ? ? ?", SingleTile),
        ("1 2 ? ?/3 = ? ?/? ? ? 0", MultiTile),
        ("1 1 2/2 3 3/4 4 0", SingleTile),
        ("1 2 3 4/5 0 ? 0", SingleTile),
        ("1 ? ? ? ?/2 ? 0 0 ?", SingleTile),
    ] {
        let goal = grid(goal);
        let solver = Solver::new().metric(metric).optimal(true);
        let mut scrambler = Scrambler::try_new(&goal, 1).unwrap();
        for round in 0..200 {
            let unnamed =
                |cell| if cell == Cell::Blank || goal.cells().any(|it| it == cell) { cell } else { Cell::Tile(99) };
            let start = Grid::new(goal.size(), &scrambler.uniform().cells().map(unnamed).collect::<Vec<_>>()).unwrap();
            let outcome = solver.solve(&start, &goal).unwrap();
            if round % 16 == 0 {
                assert_eq!(
                    outcome.solution().map(jiugong::Solution::length),
                    fewest(&start, &goal, metric),
                    "{start} to {goal}"
                );
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_has_a_true_bound() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for round in 0..500 {
        let problem = mixture(&mut random, 6000);
        let Some(shortest) = fewest(problem.start(), problem.goal(), Metric::SingleTile) else { continue };
        let outcome = solve(&Solver::new().node_limit(round % 100), &problem);
        assert!(
            (outcome.best_known().unwrap().lower_bound()..=outcome.best_known().unwrap().length()).contains(&shortest),
            "{problem:?}"
        );
    }
}

#[test]
fn the_two_searches_prove_the_same_lengths() {
    for (size, distance) in [("3x3", 28), ("4x3", 36), ("2x6", 44), ("4x4", 38)] {
        let goal = Goal::Snail.board(size.parse().unwrap());
        let solver = Solver::new().optimal(true);
        let start = Scrambler::new(&goal, 1).at_distance(distance, &solver).unwrap();
        // With the blank's home left free the goal is the same, but it takes the general search.
        let cells: Vec<Cell> =
            Grid::from(&goal).cells().map(|cell| if cell == Cell::Blank { Cell::Free } else { cell }).collect();
        let outcome = solver.solve(&start, &Grid::new(goal.size(), &cells).unwrap()).unwrap();
        assert_eq!(outcome.solution().map(|found| (found.length(), found.lower_bound())), Some((distance, distance)));
    }
}

#[test]
fn ordinary_grids_take_the_ordinary_search() {
    let problem = problem("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "standard");
    let (start, goal) = problem.boards().unwrap();
    let as_grids = solve(&with_tables("small"), &problem);
    let as_boards = with_tables("small").solve(start, goal).unwrap();
    let found = as_grids.solution().unwrap();
    // Only the ordinary search has iterations.
    assert!(!found.stats().iterations.is_empty());
    assert_eq!(found.stats().iterations, as_boards.solution().unwrap().stats().iterations);
    assert!(after(problem.start(), &found.slides(problem.start())).meets(problem.goal()));
}

#[test]
fn a_mixed_batch_is_answered_in_order() {
    let problems = [
        problem("1 2 3/4 0 6/7 5 8", "standard"),
        problem("4 1 2/7 = 3/8 0 6", "first-row"),
        problem("2 1 3/4 = 6/7 8 0", "standard"),
        problem("2 1 3/4 5 6/7 8 0", "standard"),
        problem("1 2/0 3", "standard"),
    ];
    // Named tables are for the ordinary boards alone.
    for solver in [Solver::new().threads(2), with_tables("none")] {
        let outcomes = solve_problems(&solver, &problems);
        let lengths: Vec<_> =
            outcomes.iter().map(|outcome| outcome.solution().map(jiugong::Solution::length)).collect();
        assert_eq!(lengths, [Some(2), Some(6), None, None, Some(1)]);
        assert!(matches!(&outcomes[2], Outcome::Unsolvable(general) if general.reachable.is_none()));
        assert!(matches!(&outcomes[3], Outcome::Unsolvable(ordinary) if ordinary.reachable.is_some()));
    }
}

/// They change only when the search does: a change that is meant to alter the search updates them.
#[test]
fn node_counts_are_pinned() {
    let solver = || Solver::new().optimal(true).node_limit(200_000);
    let fringe = solve(&solver(), &problem("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "fringe"));
    let proven = fringe.solution().unwrap();
    assert_eq!((proven.length(), proven.stats().expanded, proven.stats().generated), (39, 76_549, 172_554));
    let cut_short = solve(&solver(), &hard_problem());
    let best = cut_short.best_known().unwrap();
    assert_eq!((best.length(), best.lower_bound()), (154, 100));
    assert_eq!((best.stats().expanded, best.stats().generated), (200_000, 417_047));
}

#[test]
fn only_ordinary_problems_may_be_large_and_not_in_stages() {
    let large = standard("40x40");
    let too_large = ProblemError::TooLarge(large.size());
    assert_eq!(Problem::new(&large, Goal::FirstRow.grid(&Grid::from(&large)).unwrap()), Err(too_large.clone()));
    let ordinary = Problem::new(&large, large.clone()).unwrap();
    assert_eq!(Solver::new().solve_in_stages(&ordinary, Stages::Rows), Err(SolveError::Problem(too_large)));
    let outcome = Solver::new().solve_in_stages(&problem("2 1 3/4 5 6/7 8 0", "standard"), Stages::Rows).unwrap();
    assert!(matches!(outcome, Outcome::Unsolvable(why) if matches!(why.obstacle, Obstacle::Parity { .. })));
}

#[test]
fn an_ordinary_goal_gives_the_same_scrambles_as_a_grid() {
    let goal = standard("4x3");
    let mut boards = Scrambler::new(&goal, 1);
    let mut grids = Scrambler::try_new(&Grid::from(&goal), 1).unwrap();
    assert_eq!(grids.uniform(), boards.uniform().into());
    assert_eq!(grids.at_distance(9, &Solver::new()), boards.at_distance(9, &Solver::new()).map(Grid::from));
}

fn tiers(goal: &Grid, seed: u64) -> Vec<(Grid, usize)> {
    let mut scrambler = Scrambler::try_new(goal, seed).unwrap();
    Difficulty::ALL.iter().map(|&tier| scrambler.at_difficulty(tier, &Solver::new()).unwrap()).collect()
}

#[test]
fn tiers_are_measured_and_do_not_overlap() {
    let small =
        ["1 1 1/1 2 3/4 5 0", "1 2 3/? ? ?/? ? ?", "1 2 3/4 = 6/7 8 0", "1 2 3 0 0/", "1 1 2 2/0 ? ? 0", "1 2/3 ?"];
    for (seed, goal) in (0..).zip(small.map(grid)) {
        let tiers = tiers(&goal, seed);
        assert!(tiers[0].1 > 0 && tiers.is_sorted_by(|one, next| one.1 < next.1), "{tiers:?}");
        for (start, distance) in tiers {
            assert_eq!(fewest(&start, &goal, Metric::SingleTile), Some(distance), "{start} to {goal}");
        }
    }
    // One follows a few of the tiles, and the other walks uphill.
    let first_row = Goal::FirstRow.grid(&standard("5x5").into()).unwrap();
    for goal in [first_row, large_goal(9, 1, 2, &mut ChaCha8Rng::seed_from_u64(1))] {
        let tiers = tiers(&goal, 1);
        assert!(tiers[2].1 >= 30 && tiers.is_sorted_by(|one, next| one.1 < next.1), "{tiers:?}");
        for (start, distance) in tiers {
            let proven = Solver::new().optimal(true).solve(&start, &goal).unwrap();
            assert_eq!(proven.solution().unwrap().length(), distance, "{start} to {goal}");
        }
    }
}

#[test]
fn a_distance_past_the_farthest_board_is_refused() {
    let drawn = Scrambler::try_new(&grid("1 1/1 0"), 1).unwrap().at_distance(3, &Solver::new());
    assert!(matches!(drawn, Err(ScrambleError::TooFar { most: 2, .. })));
}

#[test]
fn hints_finish_with_a_new_solver_for_each() {
    for (seed, blanks) in [(1, 1), (2, 2)] {
        let folder = tempfile::tempdir().unwrap();
        let goal = large_goal(5, 1, blanks, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut board = Scrambler::try_new(&goal, seed).unwrap().uniform();
        let mut before = usize::MAX;
        while !board.meets(&goal) {
            let solver = Solver::new().cache(jiugong::TableCache::new(folder.path())).node_limit(300);
            let hint = solver.hint(&board, &goal, None).unwrap();
            assert!(hint.plan().unwrap().length() < before, "{board}");
            before = hint.plan().unwrap().length();
            board = after(&board, hint.best.last().unwrap());
        }
    }
}

#[test]
fn each_obstacle_names_its_place() {
    let obstacle = |start, goal| match solve(&Solver::new(), &problem(start, goal)) {
        Outcome::Unsolvable(unsolvable) => unsolvable.obstacle,
        other => panic!("{other:?}"),
    };
    assert_eq!(obstacle("2 1 3/4 = 6/7 8 0", "standard"), Obstacle::Ring { row: 1, column: 1 });
    assert_eq!(obstacle("= 3 2/4 5 6/7 8 0", "standard"), Obstacle::OrbitParity { row: 1, column: 2 });
    assert_eq!(obstacle("4 = 3/1 5 6/7 8 0", "standard"), Obstacle::OutOfReach { tile: 1, row: 1, column: 1 });
}

fn hard_problem() -> Problem {
    problem(
        "24 23 22 21 20/19 18 17 16 15/14 = 13 11 10/9 8 7 6 5/4 3 1 2 0",
        "1 2 3 4 5/6 7 8 9 10/11 = 13 14 15/16 17 18 19 20/21 22 ? ? 0",
    )
}

#[test]
fn a_proof_stops_at_its_limits() {
    for (solver, limit) in
        [(Solver::new().node_limit(5000), Limit::Nodes), (Solver::new().memory(1 << 20), Limit::Memory)]
    {
        let outcome = solve(&solver.optimal(true), &hard_problem());
        assert!(
            matches!(&outcome, Outcome::Stopped(stopped) if stopped.limit == limit && stopped.is_solvable),
            "{outcome:?}"
        );
        assert!(outcome.best_known().is_some());
    }
}

#[test]
fn scrambles_are_solvable_and_have_their_distance() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for seed in 0..200 {
        let goal = mixture(&mut random, 3000).goal().clone();
        let start = Scrambler::try_new(&goal, seed).unwrap().uniform();
        assert!(
            start.cells().filter(|&cell| cell != Cell::Wall).count() > 8
                || fewest(&start, &goal, Metric::SingleTile).is_some(),
            "{start} to {goal}"
        );
    }
    let goal = grid("1 1 2/? = ?/? 3 ?/? ? ?");
    let start = Scrambler::try_new(&goal, 1).unwrap().at_distance(9, &Solver::new()).unwrap();
    assert_eq!(fewest(&start, &goal, Metric::SingleTile), Some(9));
}

#[test]
fn stages_finish_their_lines_and_leave_them_alone() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let ordinary = [(Goal::Standard, "4x4"), (Goal::BlankFirst, "5x3"), (Goal::Snail, "4x4"), (Goal::Standard, "1x4")];
    let goals = ordinary.map(|(goal, size)| Grid::from(goal.board(size.parse().unwrap()))).into_iter();
    for (goal, seed) in
        goals.chain((0..6).map(|nth| large_goal(4, 1 + nth % 2, 1 + nth as usize % 3, &mut random))).zip(0..)
    {
        for &scheme in Stages::ALL {
            let mut grid = Scrambler::try_new(&goal, seed).unwrap().uniform();
            let solver = Solver::new().node_limit(20_000).time_limit(Duration::from_secs(600));
            let outcome = solver.solve_in_stages(&Problem::new(grid.clone(), goal.clone()).unwrap(), scheme).unwrap();
            let solution = outcome.solution().unwrap();
            let width = goal.size().width();
            let mut finished = Vec::new();
            let all_slides = solution.slides(&grid);
            let mut slides = &all_slides[..];
            for stage in solution.stages().unwrap() {
                let own = slides.split_off(..stage.length).unwrap();
                assert!(
                    own.iter().all(|slide| !finished.contains(&slide.from) && !finished.contains(&slide.to)),
                    "{goal}"
                );
                grid = after(&grid, own);
                let is_in = |cell: &usize| {
                    stage.rows.contains(&(cell / width + 1)) || stage.columns.contains(&(cell % width + 1))
                };
                finished.extend((0..goal.size().cells()).filter(is_in));
                assert!(finished.iter().all(|&cell| grid.at(cell) == goal.at(cell)), "{goal}");
            }
            assert!(slides.is_empty() && grid.meets(&goal));
        }
    }
}

#[test]
fn played_moves_are_split_by_the_scheme_that_they_follow() {
    let goal = Goal::Standard.board("4x4".parse().unwrap());
    let start: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse().unwrap();
    for &scheme in Stages::ALL {
        let outcome = Solver::new().solve_in_stages(&Problem::new(&start, goal.clone()).unwrap(), scheme).unwrap();
        let solution = outcome.solution().unwrap();
        let review = Solver::new().node_limit(1000).review(&start, &goal, solution.moves()).unwrap();
        let stages: Vec<_> = review.stages.into_iter().map(|played| played.stage).collect();
        assert_eq!(stages, solution.stages().unwrap());
    }
}

#[test]
fn hints_name_every_best_move() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for round in 0..300 {
        let problem = mixture(&mut random, 1000);
        let metric = [Metric::SingleTile, Metric::MultiTile][round % 2];
        let start = problem.start();
        let goal = problem.goal();
        let Some(shortest) = fewest(start, goal, metric) else { continue };
        let mut best = start.moves(metric);
        best.retain(|slides| fewest(&after(start, slides), goal, metric).unwrap() < shortest);
        let hint = Solver::new().metric(metric).optimal(true).hint(start, goal, None).unwrap();
        assert_eq!((hint.exact, hint.best), (true, best), "{start} to {goal}");
    }
}

/// By following every move that leads nearer.
fn shortest_ways(start: &Grid, goal: &Grid, metric: Metric, length: usize) -> Vec<Vec<Slide>> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let mut ways = Vec::new();
    for first in start.moves(metric) {
        let next = after(start, &first);
        if fewest(&next, goal, metric) == Some(length - 1) {
            let rests = shortest_ways(&next, goal, metric, length - 1);
            ways.extend(rests.into_iter().map(|rest| [first.clone(), rest].concat()));
        }
    }
    ways
}

#[test]
fn a_listing_has_each_shortest_solution_once() {
    let mut random = ChaCha8Rng::seed_from_u64(8);
    let mut listed = 0;
    for round in 0..400 {
        let problem = mixture(&mut random, 300);
        let metric = [Metric::SingleTile, Metric::MultiTile][round % 2];
        let (start, goal) = (problem.start(), problem.goal());
        let Some(length) = fewest(start, goal, metric).filter(|&length| length < 9) else { continue };
        let solver = Solver::new().metric(metric);
        let found: Vec<_> = solver.all_shortest(start, goal).unwrap().map(Result::unwrap).collect();
        let ways = shortest_ways(start, goal, metric, length);
        assert!(found.len() == ways.len() && ways.iter().all(|way| found.contains(way)), "{start} to {goal}");
        listed += found.len();
    }
    assert!(listed > 500, "{listed}");
}

#[test]
fn a_review_finds_the_moves_that_lost_ground() {
    let mut random = ChaCha8Rng::seed_from_u64(9);
    for _ in 0..200 {
        let problem = mixture(&mut random, 1000);
        let distance = |grid: &Grid| fewest(grid, problem.goal(), Metric::SingleTile);
        let mut board = problem.start().clone();
        let Some(mut before) = distance(&board) else { continue };
        let mut slides = Vec::new();
        let mut losses = Vec::new();
        for index in 0..8 {
            let Some(played) = board.moves(Metric::SingleTile).choose(&mut random).cloned() else { break };
            board = after(&board, &played);
            slides.extend(played);
            let now = distance(&board).unwrap();
            if now + 1 > before {
                losses.push((index, now + 1 - before));
            }
            before = now;
        }
        let review = Solver::new().optimal(true).review(problem.start(), problem.goal(), &slides).unwrap();
        let found: Vec<_> = review.mistakes.iter().map(|mistake| (mistake.index, mistake.lost)).collect();
        assert_eq!((found, review.exact, review.unfinished), (losses, true, before), "{problem:?} {slides:?}");
    }
}

#[test]
fn general_tables_are_cached() {
    let folder = tempfile::tempdir().unwrap();
    let cache = jiugong::TableCache::new(folder.path());
    let problem = problem("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "first-row");
    let names = Solver::new().cache(cache.clone()).prepare(problem.goal()).unwrap();
    let tables = cache.list().unwrap();
    assert!(!names.is_empty() && tables.len() == names.len());
    assert!(tables.iter().all(|table| cache.verify(table).is_ok()));
    let [with, without] = [Solver::new().cache(cache), Solver::new()].map(|solver| solve(&solver, &problem));
    let [with, without] = [&with, &without].map(|outcome| outcome.solution().unwrap());
    assert!(with.length() == without.length() && with.stats().expanded < without.stats().expanded);
}

#[test]
fn a_general_batch_on_threads_has_the_answers_of_one_thread() {
    let mut random = ChaCha8Rng::seed_from_u64(10);
    let problems: Vec<Problem> = (0..200).map(|_| mixture(&mut random, 3000)).collect();
    let outcomes = solve_problems(&Solver::new().optimal(true).threads(3), &problems);
    for (problem, outcome) in problems.iter().zip(outcomes) {
        let length = outcome.solution().map(jiugong::Solution::length);
        assert_eq!(length, fewest(problem.start(), problem.goal(), Metric::SingleTile), "{problem:?}");
    }
}

#[test]
fn hints_and_reviews_count_slides() {
    let goal = Goal::Standard.board("3x2".parse().unwrap());
    let metric = Metric::MultiTile;
    let solver = Solver::new().metric(Metric::MultiTile);
    let mut scrambler = Scrambler::new(&goal, 1);
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let distance = |grid: &Grid| fewest(grid, &(&goal).into(), metric).unwrap();
    for _ in 0..30 {
        let start = scrambler.uniform();
        let mut grid = Grid::from(&start);
        let mut slides = Vec::new();
        let mut best = grid.moves(metric);
        best.retain(|slides| distance(&after(&grid, slides)) < distance(&grid));
        assert_eq!(solver.hint(&start, &goal, None).unwrap().best, best);
        for _ in 0..12 {
            let mut moves = grid.moves(Metric::SingleTile);
            slides.extend(moves.swap_remove(random.random_range(0..moves.len())));
            grid = after(&(&start).into(), &slides);
        }
        let mut grid = Grid::from(&start);
        let mut losses = Vec::new();
        for (index, run) in metric.moves(&slides).enumerate() {
            let before = distance(&grid);
            grid = after(&grid, run);
            let lost = distance(&grid) + 1 - before;
            if lost > 0 {
                losses.push((index, lost));
            }
        }
        let steps: Vec<_> = slides.iter().map(|slide| slide.step(start.size())).collect();
        let review = solver.review(&start, &goal, &steps).unwrap();
        assert_eq!(review.mistakes.iter().map(|mistake| (mistake.index, mistake.lost)).collect::<Vec<_>>(), losses);
    }
}

fn read(text: &str, repeats: bool) -> Vec<String> {
    let entries = Reader::new(text.as_bytes()).grids(repeats);
    let shown = |entry: jiugong::Entry<Grid>| {
        entry.goal.map_or(entry.start.to_string(), |goal| format!("{} > {goal}", entry.start))
    };
    entries.map(|entry| entry.map_or_else(|error| format!("!{error}"), shown)).collect()
}

#[test]
fn every_form_takes_walls() {
    for text in [
        "= 2 3/4 = 6/7 8 0",
        "= 2 3 4 = 6 7 8 0",
        "=234=678.",
        "=23/4=6/780",
        "= 2 3\n4 = 6\n7 8 0\n",
        "=23\r\n4=6\r\n780",
        "3\n=,2,3\n4,=,6\n7,8,\n",
        "start = = 2 3/4 = 6/7 8 0",
        "Start: = 2 3 4 = 6 7 8 x",
        "＝　２　３／４　＝　６／７　８　０",
        "[['=', 2, 3], [4, '=', 6], [7, 8, None]]",
        r#"{"size":"3x3","start":["=",2,3,4,"=",6,7,8,0],"slides":[[1,2],[0,3]]}"#,
        "id,start\n1,'= 2 3/4 = 6/7 8 0\n",
        "+---+---+---+\n| = | 2 | 3 |\n| 4 | = | 6 |\n| 7 | 8 | 0 |\n+---+---+---+",
    ] {
        assert_eq!(read(text, false), ["= 2 3/4 = 6/7 8 0"], "{text}");
    }
}

#[test]
fn a_general_grid_ends_where_its_writer_meant() {
    assert_eq!(read("1 2 3\n4 5 6\n7 8 0\n= = =\n", false), ["1 2 3/4 5 6/7 8 0/= = ="]);
    assert_eq!(read("1 2\n3 0\n= = = = =\n1 2\n0 3", false), ["1 2/3 0", "1 2/0 3"]);
    assert_eq!(read("1 = 3\n4 5 6\n7 8 0\n1 = 3\n4 5 6\n7 0 8", false).len(), 2);
    assert_eq!(read("1 2 3 4 5 6 7 8 0\n1 2 3 4 = 6 7 8 0\n", false), ["1 2 3/4 5 6/7 8 0", "1 2 3/4 = 6/7 8 0"]);
    assert_eq!(read("1 1\n2 2\n0 0\n\n1 2\n3 0\n1 1\n", true), ["1 1/2 2/0 0", "1 2/3 0/1 1"]);
    assert_eq!(read("start: 1 0/2 3\ngoal:\n? ?\n1 ?", false), ["1 0/2 3 > ? ?/1 ?"]);
    assert_eq!(
        read("1 = 0/4 5 3 -> ? = 5/? ? ?\nstart: 1 2/0 3 goal: first-row", false),
        ["1 = 0/4 5 3 > ? = 5/? ? ?", "1 2/0 3 > 1 2/? ?"]
    );
    assert!(read("1 1 1\n2 2 2\n3 3 0\n1 1 1\n2 2 2\n3 0 3", true)[0].contains("one tall board or several"));
    assert!(read("1 1 2 2 3 3 4 4 5 0", true)[0].contains("do not show the board's shape"));
    for size_line in ["3x3", "3 3", "3", "Size: 3"] {
        assert_eq!(read(&format!("{size_line}\n1 1 2\n2 3 3\n1 0 2"), true), ["1 1 2/2 3 3/1 0 2"]);
        assert_eq!(read(&format!("{size_line}\n=23\n456\n780"), false), ["= 2 3/4 5 6/7 8 0"]);
    }
    assert!(read("2 2\n1 2\n0 3", true)[0].contains("a size or the board's first row"));
    for blanks in ["1 1 2\n- - -\n2 1 -", "112\n___\n21_", "1 1 2/. . ./2 1 ."] {
        assert_eq!(read(blanks, true), ["1 1 2/0 0 0/2 1 0"]);
    }
    assert!(read("1,0,\n3,4,\n", true)[0].contains("an empty field"));
    assert_eq!(read("123\n===\n405", false), ["1 2 3/= = =/4 0 5"]);
    assert_eq!(read("123\n456\n780\n===\n123\n456\n708", false), ["1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/7 0 8"]);
    assert!(read("1 1/= 0", false)[0].contains("tile 1 appears twice"));
    assert!("1 2/= 0".parse::<Board>().unwrap_err().cause.contains("only an ordinary board"));
}

#[test]
fn a_goal_must_fit_its_start() {
    let refusal = |start: &str, goal: &str| Problem::new(grid(start), grid(goal)).unwrap_err();
    assert_eq!(refusal("1 ?/= 0", "1 2/= 0"), ProblemError::FreeInStart);
    assert_eq!(refusal("1 2/= 3", "1 2/= 3"), ProblemError::NoBlank);
    assert_eq!(refusal("1 2/= 0", "1 =/2 0"), ProblemError::WallsDiffer { row: 1, column: 2 });
    assert_eq!(refusal("1 2/= 0", "1 1/= ?"), ProblemError::TooFew { tile: 1, start: 1, goal: 2 });
    assert_eq!(Goal::default().grid(&"1 = 2/3 4 0".parse().unwrap()), Err(ProblemError::NoHome(2)));
    assert_eq!(problem("7 0 2/2 = 0", "standard").goal().to_string(), "2 2 7/0 = 0");
    assert_eq!(problem("= 2 4/3 0 5", "fringe").goal().to_string(), "= 2 3/4 ? ?");
}

#[test]
fn moves_are_written_and_read_on_any_board() {
    let two_blanks: Grid = "1 0 2/0 3 4".parse().unwrap();
    let (slides, count) = Notation::Blank.read_slides(&two_blanks, "2>1 4>3 0>3 5>4").unwrap();
    assert_eq!((Notation::Tile.write_slides(&two_blanks, &slides).as_str(), count), ("2>1 4>3", 4));
    assert!(Notation::Blank.read_slides(&two_blanks, "UL").unwrap_err().to_string().contains("4>5"));
    let equal: Grid = "1 0 1/2 = 3".parse().unwrap();
    assert_eq!(
        Notation::Blank.read_slides(&equal, "RDL").unwrap(),
        (vec![Slide { from: 2, to: 1 }, Slide { from: 5, to: 2 }], 3)
    );
    assert!(Notation::Numbers.read_slides(&equal, "1").unwrap_err().to_string().contains("two tiles"));
}
