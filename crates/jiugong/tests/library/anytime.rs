use std::ops::ControlFlow;
use std::time::Duration;

use jiugong::{Board, Checkpoint, Limit, Metric, Outcome, Scrambler, Size, Solution, Solver};

use crate::oracle::*;

fn random_pair(width: usize, height: usize, seed: u64) -> (Board, Board) {
    let goal = shuffled(Size::new(width, height).unwrap(), &mut random(seed));
    (Scrambler::new(&goal, seed).uniform(), goal)
}

/// Only the nodes limit it, so what it finds does not depend on the machine.
fn within_nodes(nodes: u64) -> Solver {
    Solver::new().time_limit(Duration::from_secs(100_000)).node_limit(nodes)
}

fn solved(solver: &Solver, (start, goal): &(Board, Board)) -> Solution {
    let Outcome::Solved(solution) = solver.solve(start, goal).unwrap() else { panic!("{start} to {goal}") };
    assert!(
        replay(start, solution.moves()) == *goal && solution.lower_bound() <= solution.length(),
        "{start} to {goal}"
    );
    solution
}

#[test]
fn every_shape_and_goal_is_solved_at_once() {
    let sides = [1, 2, 3, 4, 5, 8, 17];
    let long = [(2, 129), (129, 2), (128, 2), (1, 3000), (40, 33)];
    let shapes = sides.into_iter().flat_map(|width| sides.map(|height| (width, height))).skip(1).chain(long);
    for ((width, height), seed) in shapes.zip(0..) {
        for metric in [Metric::SingleTile, Metric::MultiTile] {
            let solution =
                solved(&Solver::new().metric(metric).time_limit(Duration::ZERO), &random_pair(width, height, seed));
            assert_eq!(solution.length(), metric.length(solution.moves()));
            assert!(solution.is_optimal() || width.min(height) > 1);
        }
    }
}

#[test]
fn shortening_gains_and_keeps_to_the_node_limit() {
    for (metric, threads) in [(Metric::SingleTile, 1), (Metric::SingleTile, 5), (Metric::MultiTile, 2)] {
        let mut gains = 0;
        for (seed, (width, height)) in (0..).zip([(6, 6), (2, 20), (20, 2), (9, 8), (13, 12), (20, 18)]) {
            let pair = random_pair(width, height, seed);
            let [first, later] =
                [0, 300_000].map(|nodes| solved(&within_nodes(nodes).metric(metric).threads(threads), &pair));
            assert!(later.length() <= first.length() && later.lower_bound() >= first.lower_bound(), "{width}x{height}");
            assert!(later.stats().expanded <= 300_000 && !later.is_optimal());
            gains += usize::from(later.length() < first.length());
        }
        assert!(gains >= 4, "{metric:?} on {threads} threads");
    }
}

#[test]
fn bounds_are_true_whenever_the_search_ends() {
    for (seed, (width, height)) in (0..12).zip([(4, 4), (3, 4), (5, 2)].into_iter().cycle()) {
        let pair = random_pair(width, height, seed);
        let truth = shortest(&Solver::new(), &pair.0, &pair.1).unwrap();
        for nodes in [0, 500, 5000, 50_000] {
            let solution = solved(&within_nodes(nodes), &pair);
            assert!((solution.lower_bound()..=solution.length()).contains(&truth), "{pair:?}");
        }
    }
}

#[test]
fn easy_boards_of_any_size_are_proven() {
    for shape in ["6x6", "10x10", "100x100", "2x40"] {
        let pair = (walked(&standard(shape), 26, &mut random(1)), standard(shape));
        assert!(solved(&within_nodes(3_000_000), &pair).is_optimal(), "{shape}");
    }
}

#[test]
fn a_proof_cut_short_still_has_a_solution() {
    let (start, goal) = random_pair(6, 6, 1);
    let outcome = Solver::new().optimal(true).node_limit(100).solve(&start, &goal).unwrap();
    assert!(
        matches!(&outcome, Outcome::Stopped(stopped) if stopped.limit == Limit::Nodes) && outcome.solution().is_none()
    );
    assert_eq!(replay(&start, outcome.best_known().unwrap().moves()), goal);
}

#[test]
fn a_solution_too_long_for_memory_is_a_limit() {
    let (start, goal) = random_pair(200, 200, 1);
    let outcome = Solver::new().memory(20 << 20).solve(&start, &goal).unwrap();
    assert!(
        matches!(&outcome, Outcome::Stopped(stopped) if stopped.limit == Limit::Memory)
            && outcome.best_known().is_none()
    );
}

#[test]
fn a_checkpoint_keeps_an_unproven_answer_and_does_not_pass_it_off_as_proven() {
    let folder = tempfile::tempdir().unwrap();
    let (start, goal) = random_pair(6, 6, 2);
    let resume = |solver: Solver| {
        let pairs = [(&start, &goal)];
        let mut outcomes = Vec::new();
        let checkpoint = Checkpoint::open(folder.path().join("saved"), &pairs).unwrap();
        let keep = |outcome: Result<Outcome, _>| {
            outcomes.push(outcome.unwrap());
            ControlFlow::Continue(())
        };
        solver.resume(&checkpoint, keep).unwrap();
        outcomes.remove(0)
    };
    let briefly = || Solver::new().time_limit(Duration::from_millis(50));
    let first = resume(briefly());
    assert_eq!(resume(briefly()), first);
    let insisted = resume(Solver::new().optimal(true).node_limit(10));
    assert!(insisted.solution().is_none());
    assert_eq!(insisted.best_known().unwrap().moves(), first.solution().unwrap().moves());
}

#[test]
fn a_search_within_a_factor_stops_once_it_is_there() {
    for (shape, factor) in [("4x4", 1.0), ("4x4", 1.2), ("5x5", 1.4), ("7x7", 1.7), ("2x6", 1.5)] {
        let goal = standard(shape);
        let start = jiugong::Scrambler::new(&goal, 4).uniform();
        let outcome = Solver::new().within(factor).solve(&start, &goal).unwrap();
        let found = outcome.solution().unwrap();
        assert!(found.length() as f64 <= factor * found.lower_bound() as f64, "{shape}");
        assert_eq!(found.is_optimal(), factor < 1.1, "{shape}");
    }
    let goal = standard("7x7");
    let start = jiugong::Scrambler::new(&goal, 4).uniform();
    let stopped = Solver::new().within(1.01).node_limit(20_000).solve(&start, &goal).unwrap();
    assert!(stopped.solution().is_none() && stopped.best_known().is_some());
}
