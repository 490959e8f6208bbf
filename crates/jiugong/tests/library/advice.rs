//! Listings, hints, reviews and the multi-tile metric, against breadth-first search.

use std::collections::HashMap;
use std::time::Duration;

use jiugong::lab::Census;
use jiugong::{Board, Cancel, Grid, Hint, Limit, Metric, Move, Notation, Outcome, Scrambler, SolveError, Solver};

use crate::oracle::*;

const FIFTEEN: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

fn every_shortest(board: &Board, truth: &HashMap<Board, usize>) -> Vec<Vec<Move>> {
    if truth[board] == 0 {
        return vec![Vec::new()];
    }
    let nearer = neighbours(board).filter(|(_, next)| truth[next] < truth[board]);
    nearer
        .flat_map(|(step, next)| every_shortest(&next, truth).into_iter().map(move |rest| [vec![step], rest].concat()))
        .collect()
}

fn listed(solver: &Solver, start: &Board, goal: &Board) -> Vec<Vec<Move>> {
    solver.all_shortest(start, goal).unwrap().map(Result::unwrap).collect()
}

/// The direction in which each of the best moves takes the blank.
fn directions(hint: &Hint, board: &Board) -> Vec<Move> {
    hint.best.iter().map(|slides| slides[0].step(board.size())).collect()
}

#[test]
fn listings_and_hints_lose_nothing() {
    for (seed, shape) in (0..).zip(["3x3", "2x4", "3x2", "2x2", "4x1"]) {
        let goal = shuffled(size(shape), &mut random(seed));
        let truth = distances(&goal);
        let mut scrambler = Scrambler::new(&goal, seed);
        for solver in [Solver::new(), with_tables("none"), with_tables("small")] {
            for start in std::iter::repeat_with(|| scrambler.uniform()).take(25).chain([goal.clone()]) {
                let every = every_shortest(&start, &truth);
                assert_eq!(listed(&solver, &start, &goal), every, "{start}");
                let mut firsts: Vec<Move> = every.iter().filter_map(|moves| moves.first().copied()).collect();
                firsts.dedup();
                let hint = solver.hint(&start, &goal, every.last().map(Vec::as_slice)).unwrap();
                assert_eq!(hint.plan().unwrap().moves().first(), firsts.first());
                assert_eq!(
                    (hint.exact, hint.plan().unwrap().length(), directions(&hint, &start)),
                    (true, truth[&start], firsts)
                );
            }
        }
    }
}

#[test]
fn on_4x4_the_tables_list_what_the_manhattan_distance_does() {
    let goal = standard("4x4");
    let mut random = random(5);
    let mut most = 0;
    let plain = with_tables("none");
    let tabled = with_tables("small");
    for start in std::iter::repeat_with(|| walked(&goal, 44, &mut random)).take(12) {
        let every = listed(&plain, &start, &goal);
        assert_eq!(listed(&tabled, &start, &goal), every);
        let best = directions(&tabled.hint(&start, &goal, None).unwrap(), &start);
        assert!(MOVES.iter().all(|step| best.contains(step) == every.iter().any(|moves| moves[0] == *step)));
        most = most.max(every.len());
    }
    assert!(most > 3);
}

#[test]
fn a_listing_says_when_a_limit_ends_it() {
    let start = board(FIFTEEN);
    let goal = standard("4x4");
    let for_one = with_tables("small").solve(&start, &goal).unwrap().solution().unwrap().stats().expanded;
    for nodes in [10, for_one + 10] {
        assert_eq!(
            with_tables("small").node_limit(nodes).all_shortest(&start, &goal).unwrap().last(),
            Some(Err(Limit::Nodes))
        );
    }
}

#[test]
fn following_inexact_hints_reaches_the_goal() {
    let goal = standard("6x5");
    let solver = Solver::new().time_limit(Duration::from_secs(1000)).node_limit(3000);
    let mut start = Scrambler::new(&goal, 1).uniform();
    let mut hint = solver.hint(&start, &goal, None).unwrap();
    assert!(!hint.exact);
    while let [step, rest @ ..] = hint.plan().unwrap().moves() {
        assert!(directions(&hint, &start).contains(step) && (hint.exact || hint.best.len() == 1));
        start.slide(*step).unwrap();
        let next = solver.hint(&start, &goal, Some(rest)).unwrap();
        assert!(next.plan().unwrap().length() < rest.len() || next.plan().unwrap().moves() == rest);
        hint = next;
    }
    assert!(start == goal && hint.exact);
}

#[test]
fn two_games_on_one_solver_both_finish_with_nothing_passed_back() {
    let goal = standard("6x5");
    let solver = Solver::new().time_limit(Duration::from_secs(1000)).node_limit(1000);
    let mut games = [1, 2].map(|seed| (Scrambler::new(&goal, seed).uniform(), usize::MAX));
    while games.iter().any(|(board, _)| *board != goal) {
        for (board, before) in games.iter_mut().filter(|(board, _)| *board != goal) {
            let hint = solver.hint(board, &goal, None).unwrap();
            let plan = hint.plan().unwrap();
            assert!(plan.length() < *before, "{board}");
            // A player may follow a plan for several moves before asking again.
            let followed = plan.length().min(1 + plan.length() % 5);
            *board = replay(board, &plan.moves()[..followed]);
            *before = plan.length() + 1 - followed;
        }
    }
}

#[test]
fn a_hint_obeys_the_metric() {
    let start = board("1 2 3/4 5 6/0 7 8");
    let goal = standard("3x3");
    for (metric, length, steps) in
        [(Metric::SingleTile, 2, &[Move::Right][..]), (Metric::MultiTile, 1, &[Move::Right; 2])]
    {
        let hint = Solver::new().metric(metric).hint(&start, &goal, None).unwrap();
        assert!(hint.exact);
        assert_eq!(hint.plan().unwrap().length(), length);
        assert_eq!(hint.best, [Grid::from(&start).slides(steps)]);
    }
}

#[test]
fn a_hint_refuses_a_false_plan_and_can_be_cancelled() {
    let start = board(FIFTEEN);
    let goal = standard("4x4");
    let solver = Solver::new();
    assert_eq!(solver.hint(&start, &goal, Some(&[Move::Up, Move::Left])), Err(SolveError::IllegalMove(1)));
    assert_eq!(solver.hint(&start, &goal, Some(&[Move::Up])), Err(SolveError::PlanMisses));
    let cancel = Cancel::new();
    cancel.cancel();
    let hint = solver.clone().cancel_with(cancel).hint(&start, &goal, None).unwrap();
    assert!(!hint.exact && matches!(hint.outcome, Outcome::Stopped(stopped) if stopped.limit == Limit::Cancelled));
    assert!(solver.hint(&start, &goal, None).unwrap().exact);
}

#[test]
fn a_review_finds_exactly_the_moves_that_lost_ground() {
    let goal = standard("4x2");
    let mut random = random(3);
    let truth = distances(&goal);
    for solver in [Solver::new(), with_tables("none")] {
        for round in 0..20 {
            let mut boards = vec![walked(&goal, round % 2 * 7, &mut random)];
            for _ in 0..round * 3 {
                boards.push(walked(boards.last().unwrap(), 1, &mut random));
            }
            boards.reverse();
            let step = |pair: &[Board]| neighbours(&pair[0]).find(|(_, next)| *next == pair[1]).unwrap().0;
            let moves: Vec<Move> = boards.windows(2).map(step).collect();
            let review = solver.review(&boards[0], &goal, &moves).unwrap();
            let uphill: Vec<usize> =
                (0..moves.len()).filter(|&index| truth[&boards[index + 1]] > truth[&boards[index]]).collect();
            assert_eq!(review.mistakes.iter().map(|mistake| mistake.index).collect::<Vec<_>>(), uphill);
            assert!(review.exact && review.lost() == moves.len() + review.unfinished - truth[&boards[0]]);
            for mistake in review.mistakes {
                let before = &boards[mistake.index];
                assert_eq!((mistake.remaining, mistake.lost), (truth[before], 2));
                assert_eq!(mistake.better.map(|step| truth[&replay(before, &[step])]), truth[before].checked_sub(1));
            }
        }
    }
}

#[test]
fn an_inexact_review_adds_up() {
    let goal = standard("6x6");
    let solver = Solver::new().time_limit(Duration::from_millis(300));
    let start = Scrambler::new(&goal, 1).uniform();
    let first = solver.clone().time_limit(Duration::ZERO).solve(&start, &goal).unwrap();
    let mut moves = first.solution().unwrap().moves().to_vec();
    moves.splice(0..0, [moves[0], moves[0].opposite()]);
    let review = solver.review(&start, &goal, &moves).unwrap();
    assert!(!review.exact && review.lost() >= 2);
    assert_eq!(review.outcome.best_known().unwrap().length(), moves.len() - review.lost());
}

#[test]
fn multi_tile_lengths_over_every_board_match_the_census() {
    for shape in ["2x3", "4x2"] {
        let goal = standard(shape);
        let boards: Vec<Board> = distances(&goal).into_keys().collect();
        let census = Census::take(&goal, Metric::MultiTile, |_| {}).unwrap();
        let mut counts = vec![0; census.counts.len()];
        for (start, outcome) in boards.iter().zip(solve_all(&Solver::new().metric(Metric::MultiTile), &boards, &goal)) {
            counts[proven(&outcome, start, &goal).unwrap()] += 1;
        }
        assert_eq!(counts, census.counts);
    }
}

#[test]
fn multi_tile_on_4x4_and_beyond() {
    let solver = Solver::new().metric(Metric::MultiTile).optimal(true);
    for (shape, scramble, length) in [("4x4", "L3U2R2ULD3R2UL3U2RD2RU", 14), ("7x7", "L5U4R3D2LU3R", 7)] {
        let goal = standard(shape);
        let start = replay(&goal, &Notation::Blank.read(&goal, scramble).unwrap());
        assert_eq!(shortest(&solver, &start, &goal), Some(length));
        let every = listed(&solver, &start, &goal);
        assert!(!every.is_empty() && every.is_sorted() && every.iter().all(|moves| replay(&start, moves) == goal));
    }
}

#[test]
fn a_board_may_be_behind_any_pointer() {
    let start: jiugong::Board = "1234.6758".parse().unwrap();
    let goal = std::sync::Arc::new(jiugong::Goal::Standard.board(start.size()));
    let solver = jiugong::Solver::new();
    assert_eq!(solver.solve(&&start, &goal).unwrap().solution().unwrap().length(), 2);
    assert_eq!(solver.hint(&Box::new(start), &goal, None).unwrap().plan().unwrap().length(), 2);
}
