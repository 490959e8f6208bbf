use std::collections::HashMap;
use std::time::Duration;

use jiugong::{Goal, Limit, ScrambleError, Scrambler, Solver};

use crate::oracle::*;

#[test]
fn uniform_boards_are_solvable_and_equally_likely() {
    for shape in ["2x2", "3x2", "2x3", "5x1"] {
        let goal = shuffled(size(shape), &mut random(1));
        let mut counts: HashMap<_, f64> = distances(&goal).into_keys().map(|board| (board, 0.0)).collect();
        let mut scrambler = Scrambler::new(&goal, 1);
        for _ in 0..200 * counts.len() {
            *counts.get_mut(&scrambler.uniform()).unwrap() += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        let freedom = counts.len() as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{shape}: {chi_squared}");
    }
}

/// Users rely on these for good. If this fails, mend the code, not the test.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let uniform = |shape| Scrambler::new(&standard(shape), 1).uniform().to_string();
    let at = |shape, distance| {
        Scrambler::new(&standard(shape), 1).at_distance(distance, &Solver::new()).unwrap().to_string()
    };
    let found = [uniform("3x3"), uniform("4x4"), uniform("5x1"), at("3x3", 20), at("4x4", 40), at("6x5", 60)];
    assert_eq!(
        found,
        [
            "1 4 6/3 8 5/2 0 7",
            "4 9 3 8/7 13 1 12/6 15 14 5/10 2 11 0",
            "1 2 0 3 4/",
            "3 7 0/2 6 1/5 4 8",
            "2 1 11 4/7 15 5 8/6 9 0 12/10 13 3 14",
            "2 8 3 5 12 17/9 15 4 18 6 23/1 7 22 11 27 29/14 13 16 26 0 10/20 19 25 21 28 24"
        ]
    );
}

#[test]
fn distances_are_exact() {
    let solver = Solver::new().optimal(true);
    for (shape, distances) in [
        ("3x3", [0, 1, 30]),
        ("5x2", [2, 17, 30]),
        ("3x4", [0, 13, 48]),
        ("4x4", [1, 30, 56]),
        ("5x5", [3, 20, 45]),
        ("9x7", [0, 31, 150]),
        ("30x1", [0, 5, 29]),
    ] {
        let goal = Goal::Snail.board(size(shape));
        let mut scrambler = Scrambler::new(&goal, 2);
        for distance in distances {
            let start = scrambler.at_distance(distance, &solver).unwrap();
            assert_eq!(shortest(&solver, &start, &goal), Some(distance), "{start}");
        }
    }
}

#[test]
fn a_distance_that_cannot_be_had_is_an_error() {
    let solver = Solver::new().time_limit(Duration::from_millis(50));
    let at = |shape, distance| Scrambler::new(&standard(shape), 1).at_distance(distance, &solver).unwrap_err();
    assert!(matches!(at("3x3", 32), ScrambleError::TooFar { most: 31, .. }));
    assert!(matches!(at("4x4", 81), ScrambleError::TooFar { most: 80, .. }));
    assert!(matches!(at("1x20", 20), ScrambleError::TooFar { most: 19, .. }));
    assert_eq!(at("5x5", usize::MAX), ScrambleError::NotFound(Limit::Time));
    assert_eq!(at("6x6", 100_000), ScrambleError::NotFound(Limit::Time));
}
