use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiugong::{Board, Cancel, Event, Grid, Limit, Outcome, Problem, Scrambler, Solver, Stopped};

use crate::oracle::*;

fn hard(shape: &str) -> (Board, Board) {
    (Scrambler::new(&standard(shape), 1).uniform(), standard(shape))
}

fn stopped(solver: &Solver, (start, goal): &(Board, Board)) -> Stopped {
    match solver.solve(start, goal).unwrap() {
        Outcome::Stopped(stopped) => stopped,
        outcome => panic!("{outcome:?}"),
    }
}

#[test]
fn the_node_limit_is_exact_and_the_bound_is_true() {
    let case = (board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), standard("4x4"));
    let length = shortest(&Solver::new(), &case.0, &case.1).unwrap();
    for (tables, threads) in [("none", 1), ("small", 1), ("small", 3)] {
        let mut bound = 0;
        for limit in [0, 1, 777, 40_000] {
            let stopped = stopped(&with_tables(tables).threads(threads).node_limit(limit), &case);
            assert_eq!((stopped.limit, stopped.stats.expanded), (Limit::Nodes, limit));
            assert!((bound..=length).contains(&stopped.lower_bound));
            bound = stopped.lower_bound;
        }
    }
    let walked = with_tables("small").node_limit(5).solve(&board("8672543.1"), &standard("3x3")).unwrap();
    assert_eq!(walked.best_known().unwrap().stats().expanded, 5);
}

#[test]
fn a_time_limit_stops_a_search_and_a_build() {
    for tables in ["auto", "medium"] {
        assert_eq!(
            stopped(&with_tables(tables).time_limit(Duration::from_millis(20)), &hard("5x5")).limit,
            Limit::Time
        );
    }
}

#[test]
fn a_time_limit_too_short_to_build_in_says_so() {
    let told = Arc::new(Mutex::new(0));
    let count = Arc::clone(&told);
    let listener =
        move |event: &Event| *count.lock().unwrap() += usize::from(matches!(event, Event::NoTimeToBuild { .. }));
    let solver = Solver::new().optimal(true).time_limit(Duration::from_millis(300)).on_event(listener);
    let case = hard("5x5");
    // Each try adds to the work done, until the larger tables would pay.
    assert!((0..200).any(|_| stopped(&solver, &case).limit == Limit::Time && *told.lock().unwrap() == 1));
}

#[test]
fn the_memory_that_is_said_to_help_is_enough_for_larger_tables() {
    let first_wish = |memory: u64| {
        let cancel = Cancel::new();
        let wish = Arc::new(Mutex::new(None));
        let switch = cancel.clone();
        let heard = Arc::clone(&wish);
        let solver = Solver::new().optimal(true).threads(2).memory(memory).cancel_with(cancel).on_event(move |event| {
            let bytes = match *event {
                Event::MemoryWouldHelp { bytes, .. } => Some(bytes),
                Event::Building { set, .. } if set != "small" => None,
                _ => return,
            };
            heard.lock().unwrap().get_or_insert(bytes);
            switch.cancel();
        });
        assert_eq!(stopped(&solver, &hard("5x5")).limit, Limit::Cancelled);
        wish.lock().unwrap().unwrap()
    };
    let bytes = first_wish(30 << 20).unwrap();
    assert!((100 << 20..1 << 30).contains(&bytes));
    assert_eq!(first_wish(bytes), None);
}

#[test]
fn cancelling_stops_a_search_and_reports_progress_first() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let solver = with_tables("small").threads(2).cancel_with(cancel).on_event(move |event| {
        if matches!(event, Event::Searching { bound: 60.., expanded: 1.., .. }) {
            switch.cancel();
        }
    });
    assert_eq!(stopped(&solver, &hard("5x5")).limit, Limit::Cancelled);
}

#[test]
fn memory_bounds_the_tables() {
    let case = hard("4x4");
    assert_eq!(stopped(&with_tables("large").memory(50 << 20), &case).limit, Limit::Memory);
    assert_eq!(shortest(&Solver::new().memory(2 << 20), &case.0, &case.1), shortest(&Solver::new(), &case.0, &case.1));
    let names = Solver::new().memory(100 << 20).prepare(&case.1).unwrap();
    assert!(names.iter().all(|name| name.matches('.').count() < 6), "{names:?}");
}

#[test]
fn a_batch_ends_when_its_caller_breaks() {
    let (hard, goal) = hard("4x4");
    let solved = Problem::new(&goal, goal.clone()).unwrap();
    let hard = Problem::new(hard, goal).unwrap();
    let general = Problem::new("1 1/2 0".parse::<Grid>().unwrap(), "1 1/0 2".parse::<Grid>().unwrap()).unwrap();
    let problems = [vec![&solved; 2], vec![&hard; 100_000], vec![&general]].concat();
    let mut answered = 0;
    with_tables("small").threads(3).solve_all(&problems, |_| {
        answered += 1;
        if answered == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(answered, 2);
}
