use jiugong::{Board, Goal, Obstacle, Outcome, ProblemError, Scrambler, Size, SolveError, Solver};

use crate::oracle::*;
use crate::textbook::Textbook;

#[test]
fn the_exercise() {
    for (start, goal, length) in
        [("12345678.", "123.46758", 3), ("13524678.", "46758123.", 22), ("12345678.", "12345678.", 0)]
    {
        assert_eq!(shortest(&Solver::new(), &board(start), &board(goal)), Some(length));
    }
}

/// A corner, an edge and the centre; by the table of true distances, and by the search proper.
#[test]
fn every_3x3_board_matches_breadth_first_search() {
    for blank in [8, 3, 4] {
        let goal = shuffled_with_blank_at(size("3x3"), blank, &mut random(1));
        let distances = distances(&goal);
        let boards: Vec<Board> = distances.keys().cloned().collect();
        assert_eq!(boards.len(), 181_440);
        for solver in [Solver::new().threads(2), with_tables("1-4/5-8").threads(2)] {
            for (start, outcome) in boards.iter().zip(solve_all(&solver, &boards, &goal)) {
                assert_eq!(proven(&outcome, start, &goal), Some(distances[start]), "{start} to {goal}");
            }
        }
    }
}

#[test]
fn small_rectangles_and_lines_match_breadth_first_search() {
    let mut random = random(2);
    let solvers = [Solver::new(), with_tables("none"), with_tables("large")];
    for text in ["2x1", "1x2", "4x1", "1x5", "16x1", "2x2", "3x2", "2x3", "4x2", "2x4"] {
        for blank in 0..size(text).cells() {
            let goal = shuffled_with_blank_at(size(text), blank, &mut random);
            let distances = distances(&goal);
            for turn in 0..30 {
                let start =
                    if turn % 2 == 0 { shuffled(goal.size(), &mut random) } else { walked(&goal, turn, &mut random) };
                for solver in &solvers {
                    assert_eq!(shortest(solver, &start, &goal), distances.get(&start).copied(), "{start} to {goal}");
                }
            }
        }
    }
}

#[test]
fn every_shape_and_home_agrees_with_the_search_without_tables() {
    let mut random = random(3);
    for (width, height) in (2..=12).flat_map(|width| (2..=25 / width).map(move |height| (width, height))) {
        let size = Size::new(width, height).unwrap();
        let mut solvers = vec![with_tables("small")];
        solvers.extend((10..=16).contains(&size.cells()).then(|| with_tables("medium")));
        for blank in (0..size.cells()).filter(|&blank| width == height || blank % 3 == 0) {
            let goal = shuffled_with_blank_at(size, blank, &mut random);
            let start = walked(&goal, 36 + blank % 2, &mut random);
            let expected = shortest(&with_tables("none"), &start, &goal);
            for solver in &solvers {
                assert_eq!(shortest(solver, &start, &goal), expected, "{start} to {goal}");
            }
        }
    }
}

#[test]
fn random_4x4_boards_match_the_textbook_search_on_any_number_of_threads() {
    let goal = Goal::BlankFirst.board(size("4x4"));
    let textbook = Textbook::new(4, None);
    let mut scrambler = Scrambler::new(&goal, 4);
    let boards: Vec<Board> = (0..24).map(|_| scrambler.uniform()).collect();
    let lengths: Vec<_> = boards.iter().map(|board| Some(textbook.solve(board.tiles()).0)).collect();
    let across = solve_all(&Solver::new().threads(3), &boards, &goal);
    let within = [with_tables("small").threads(2), with_tables("1-5/6-10/11-15").threads(7)];
    for ((start, length), outcome) in boards.iter().zip(lengths).zip(across) {
        assert_eq!(proven(&outcome, start, &goal), length, "{start}");
        for solver in &within {
            assert_eq!(shortest(solver, start, &goal), length, "{start}");
        }
    }
}

#[test]
fn the_default_5x5_tables_serve_every_home_of_the_blank() {
    let medium = with_tables("medium").threads(2);
    let small = with_tables("small");
    let mut random = random(5);
    for blank in 0..25 {
        let goal = shuffled_with_blank_at(size("5x5"), blank, &mut random);
        let start = walked(&goal, 55, &mut random);
        assert_eq!(shortest(&medium, &start, &goal), shortest(&small, &start, &goal), "{start} to {goal}");
    }
    assert_eq!(medium.prepare(&standard("5x5")).unwrap().len(), 8);
}

#[test]
fn an_unsolvable_board_gets_a_reason_and_a_goal_that_it_can_reach() {
    let mut random = random(6);
    let mut unnamed = 0;
    for text in ["3x3", "2x2", "3x2", "2x3", "4x2", "5x1", "1x4"].repeat(20) {
        let start = shuffled(size(text), &mut random);
        let goal = standard(text);
        let Outcome::Unsolvable(unsolvable) = Solver::new().solve(&start, &goal).unwrap() else { continue };
        let reachable = unsolvable.reachable.unwrap();
        assert!(shortest(&Solver::new(), &start, &reachable).is_some());
        assert!(unsolvable.reachable_name.is_none_or(|name| name.board(size(text)) == reachable));
        unnamed += usize::from(unsolvable.reachable_name.is_none());
    }
    assert!(unnamed > 0);
    let why = |start: &str, goal| match Solver::new().solve(&board(start), &standard(goal)).unwrap() {
        Outcome::Unsolvable(unsolvable) => unsolvable,
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(why("134802765", "3x3").reachable_name, Some(Goal::Snail));
    assert!(matches!(why("21345678.", "3x3").obstacle, Obstacle::Parity { swaps: 1, blank_steps: 0, .. }));
    // An even permutation, which parity alone would pass.
    assert!(matches!(why("2 3 1 0/", "4x1").obstacle, Obstacle::Order { first: 2, second: 1, .. }));
}

#[test]
fn solvability_is_decided_for_a_million_cells() {
    let goal = standard("1000x1000");
    let mut tiles = Scrambler::new(&goal, 7).uniform().tiles().to_vec();
    let limited = Solver::new().node_limit(0);
    assert!(matches!(limited.solve(&Board::new(goal.size(), tiles.clone()).unwrap(), &goal), Ok(Outcome::Stopped(_))));
    tiles.swap(0, 1);
    assert!(matches!(limited.solve(&Board::new(goal.size(), tiles).unwrap(), &goal), Ok(Outcome::Unsolvable(_))));
}

#[test]
fn requests_that_do_not_fit_are_errors() {
    assert!(matches!(
        Solver::new().solve(&standard("3x2"), &standard("2x3")),
        Err(SolveError::Problem(ProblemError::SizeMismatch { .. }))
    ));
    for (partition, cause) in [("1-4/5-7", "leaves out tile 8"), ("1-5/5-8", "tile 5 twice"), ("1-4/5-9", "tile 9")] {
        let error = with_tables(partition).solve(&board("1234567.8"), &standard("3x3")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for text in ["", "huge", "0-3", "1-9", "3-1", "1//2", "1+2+3", "1/2/3/4/5/6/7/8/9"] {
        assert!(text.parse::<jiugong::Tables>().is_err(), "{text}");
    }
}

#[test]
fn named_goals() {
    assert_eq!(Goal::Snail.board(size("3x3")), board("123804765"));
    assert_eq!(Goal::Snail.board(size("4x4")), board("1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"));
    assert_eq!(Goal::Snail.board(size("2x3")), board("1 2/0 3/5 4"));
    assert_eq!(Goal::Snail.board(size("1x3")), board("1/2/0"));
    assert_eq!(Goal::from_name("blank-first").unwrap().board(size("2x2")), board("0 1/2 3"));
}
