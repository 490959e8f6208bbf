use std::collections::{HashMap, HashSet};

use jiugong::lab::{Algorithm, Audit, Census, Distances, Estimate, Fate, Heuristic, Lab};
use jiugong::{Board, Limit, Metric, Outcome, Scrambler, Solver};

use crate::oracle::*;

#[allow(dead_code, reason = "its main is not called")]
#[path = "../../examples/astar.rs"]
mod example;

fn value(estimate: Estimate, text: &str) -> u32 {
    let board = board(text);
    estimate.for_goal(&standard(&board.size().to_string())).estimate(board.tiles())
}

#[test]
fn heuristics_have_their_textbook_values() {
    assert_eq!(
        Estimate::ALL[..3].iter().map(|&estimate| value(estimate, "813402765")).collect::<Vec<_>>(),
        [5, 10, 12]
    );
    let swapped = "2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0";
    assert_eq!(value(Estimate::LinearConflict, swapped), value(Estimate::Manhattan, swapped) + 4);
    assert!(value(Estimate::LinearConflict, "780654123") <= 26);
    // The blank is far from home here, and adds nothing.
    assert_eq!([Estimate::Misplaced, Estimate::Manhattan].map(|estimate| value(estimate, "012453786")), [4, 4]);
    // Tile 1 is a knight's move from home, and so is 6: 2 * sqrt(5) is 4.47.
    assert_eq!([Estimate::Zero, Estimate::Euclidean].map(|estimate| value(estimate, "623451780")), [0, 5]);
    // Two swapped pairs take three jumps each; a cycle through the blank takes one for each tile.
    assert_eq!(["213465780", "123405786"].map(|text| value(Estimate::Gaschnig, text)), [6, 2]);
    // Manhattan is 5. Round the border, 2, 8, 5, 7 and 1 have wrong successors, of which 1 has its right one: 8 + 1.
    assert_eq!(Estimate::Nilsson.for_goal(&board("123804765")).estimate(board("283164705").tiles()), 5 + 3 * 9);
}

#[test]
fn the_readable_astar_is_the_twin_of_the_fast_one() {
    let mut random = random(5);
    let cells = |board: &Board| std::array::from_fn(|cell| board.tiles()[cell] as u8);
    for seed in 0..25 {
        let goal = shuffled(size("3x3"), &mut random);
        let start = Scrambler::new(&goal, seed).uniform();
        let outcome = Lab::new(Algorithm::AStar).solve(&start, &goal, &*Estimate::Manhattan.for_goal(&goal)).unwrap();
        let fast = outcome.solution().unwrap();
        let moves = fast.moves().iter().map(|step| step.letter()).collect();
        assert_eq!(example::astar(cells(&start), cells(&goal)), (Some(moves), fast.stats().expanded));
    }
}

#[test]
fn a_pattern_estimate_is_updated_to_what_it_would_be_afresh() {
    let mut random = random(6);
    for shape in ["2x2", "3x3", "4x3", "2x7", "4x4", "5x5"] {
        let goal = shuffled(size(shape), &mut random);
        let pattern = Estimate::Pattern.for_goal(&goal);
        let mut board = goal.clone();
        let mut memo = 0;
        for _ in 0..2000 {
            let next = walked(&board, 1, &mut random);
            let value;
            (value, memo) = pattern.estimate_after(next.tiles(), [next.blank(), board.blank()], memo);
            assert_eq!(value as u32, pattern.estimate(next.tiles()), "{next} to {goal}");
            board = next;
        }
    }
}

#[test]
fn depth_first_search_finds_a_solution_exactly_when_one_is_within_its_limit() {
    let goal = standard("3x2");
    let zero = Estimate::Zero.for_goal(&goal);
    for (start, distance) in distances(&goal) {
        assert!(Lab::new(Algorithm::Dfs).solve(&start, &goal, &*zero).unwrap().solution().is_some());
        for limit in [0, distance.saturating_sub(1), distance, distance + 7] {
            match Lab::new(Algorithm::Dfs).depth_limit(limit as u32).solve(&start, &goal, &*zero).unwrap() {
                Outcome::Solved(found) => assert!(found.length() <= limit && found.lower_bound() <= distance),
                Outcome::Stopped(stopped) => {
                    assert!(stopped.limit == Limit::Depth && (limit + 1..=distance).contains(&stopped.lower_bound));
                }
                outcome @ Outcome::Unsolvable(_) => panic!("{outcome:?}"),
            }
        }
    }
}

#[test]
fn a_weighted_search_keeps_its_guarantee() {
    let goal = standard("3x3");
    let manhattan = Estimate::Manhattan.for_goal(&goal);
    let solver = Solver::new();
    let mut scrambler = Scrambler::new(&goal, 7);
    let mut longer = [0, 0];
    for _ in 0..100 {
        let start = scrambler.uniform();
        let distance = shortest(&solver, &start, &goal).unwrap();
        for (algorithm, longer) in [Algorithm::AStar, Algorithm::IdaStar].into_iter().zip(&mut longer) {
            for weight in [1.125, 1.25, 1.5, 3.0] {
                let outcome = Lab::new(algorithm).weight(weight).solve(&start, &goal, &*manhattan).unwrap();
                let (length, bound) = outcome.solution().map(|found| (found.length(), found.lower_bound())).unwrap();
                assert!(bound <= distance && length as f64 <= weight * bound as f64, "{algorithm} {weight}: {start}");
                *longer += usize::from(length > distance);
            }
        }
    }
    assert!(longer[0] > 0 && longer[1] > 0);
}

/// A corner, an edge and the centre of 3x3, and rectangles of even and odd width.
#[test]
fn every_admissible_heuristic_is_admissible_and_consistent_on_every_board() {
    for (shape, blank) in
        [("3x3", 8), ("3x3", 1), ("3x3", 4), ("4x2", 2), ("2x4", 0), ("3x2", 4), ("5x1", 2), ("1x5", 0)]
    {
        let goal = shuffled_with_blank_at(size(shape), blank, &mut random(1));
        let truth = distances(&goal);
        let surveyed = Distances::new(&goal).unwrap();
        assert!(surveyed.boards().collect::<HashMap<_, _>>() == truth);
        let mut means = HashMap::new();
        for &estimate in Estimate::ALL {
            let heuristic = estimate.for_goal(&goal);
            let audit = surveyed.audit(|board| Some(heuristic.value(board.tiles())));
            assert_eq!((heuristic.is_admissible(), heuristic.estimate(goal.tiles())), (estimate.is_admissible(), 0));
            assert!(shape != "3x3" || estimate.is_admissible() || audit.overestimates > 0, "{estimate} on {goal}");
            assert!(
                !heuristic.is_admissible() || (audit.overestimates, audit.inconsistencies) == (0, 0),
                "{estimate} on {goal}: {audit:?}"
            );
            means.insert(estimate, audit.mean_value);
        }
        for stronger in [Estimate::LinearConflict, Estimate::WalkingDistance, Estimate::Pattern] {
            assert!(goal.size().cells() < 8 || means[&stronger] > means[&Estimate::Manhattan], "{stronger} on {goal}");
        }
    }
}

#[test]
fn an_audit_counts_what_a_plain_loop_counts() {
    let goal = standard("3x2");
    let truth = distances(&goal);
    let inversions = Estimate::Inversions.for_goal(&goal);
    let value = |board: &Board| f64::from(2 * inversions.estimate(board.tiles()));
    let audit = Distances::new(&goal).unwrap().audit(|board| Some(value(board)));
    let excesses: Vec<f64> =
        truth.iter().map(|(board, &distance)| value(board) - distance as f64).filter(|&excess| excess > 0.0).collect();
    let drops =
        truth.keys().flat_map(|board| neighbours(board).filter(|(_, next)| value(board) - value(next) > 1.0)).count();
    assert!(drops > 0 && (audit.overestimates, audit.inconsistencies) == (excesses.len() as u64, drops as u64));
    let sample =
        Audit::of_sample(&Distances::new(&goal).unwrap().boards().collect::<Vec<_>>(), |board| Some(value(board)));
    assert!(sample == audit && 2 * audit.moves == truth.keys().flat_map(neighbours).count() as u64);
    let worst = audit.worst_overestimate.unwrap();
    assert!(excesses.iter().all(|&excess| excess <= worst.value - worst.distance as f64));
    let worst = audit.worst_inconsistency.unwrap();
    let before = worst.board.as_board().unwrap();
    assert!(value(&replay(before, &[worst.slide.step(before.size())])) + 1.0 < value(before));
}

#[test]
fn every_method_is_shortest_or_says_that_it_may_not_be() {
    let mut random = random(2);
    let solver = Solver::new().optimal(true);
    for (shape, steps) in [("3x3", 17), ("2x2", 5), ("4x2", 21), ("1x6", 4), ("4x4", 12), ("5x5", 10), ("7x6", 9)] {
        let goal = shuffled(size(shape), &mut random);
        let starts = [0, steps, steps + 1].map(|steps| walked(&goal, steps, &mut random));
        for &estimate in Estimate::ALL {
            let heuristic = estimate.for_goal(&goal);
            let labs =
                Algorithm::ALL.iter().filter(|algorithm| algorithm.is_informed() || estimate == Estimate::Manhattan);
            let labs =
                labs.map(|&algorithm| (algorithm, 1.0)).chain([(Algorithm::AStar, 0.5), (Algorithm::AStar, 3.0)]);
            for ((algorithm, weight), start) in labs.flat_map(|lab| starts.iter().map(move |start| (lab, start))) {
                let length = shortest(&solver, start, &goal).unwrap();
                let proves = !matches!(algorithm, Algorithm::Greedy | Algorithm::Dfs)
                    && weight <= 1.0
                    && heuristic.is_admissible();
                let lab = Lab::new(algorithm).weight(weight).node_limit(if proves { u64::MAX } else { 5000 });
                match lab.solve(start, &goal, &*heuristic).unwrap() {
                    Outcome::Solved(solution) => {
                        assert!(replay(start, solution.moves()) == goal && solution.lower_bound() <= length);
                        assert!(solution.is_optimal() || !proves, "{algorithm} with {estimate} on {start}");
                    }
                    outcome => assert!(
                        matches!(outcome, Outcome::Stopped(stopped) if !proves && stopped.lower_bound <= length)
                    ),
                }
            }
        }
    }
}

struct Scaled(Box<dyn Heuristic + Send + Sync>, f64);

impl Heuristic for Scaled {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.value(tiles).ceil() as u32
    }

    fn value(&self, tiles: &[u32]) -> f64 {
        self.0.value(tiles) / self.1
    }
}

#[test]
fn scaling_a_heuristic_against_its_weight_changes_no_search() {
    let goal = standard("3x3");
    let start = board("370261548");
    for estimate in [Estimate::Manhattan, Estimate::Euclidean] {
        for algorithm in [Algorithm::Greedy, Algorithm::AStar, Algorithm::IdaStar] {
            let search = |divisor: f64| {
                let heuristic = Scaled(estimate.for_goal(&goal), divisor);
                let outcome = Lab::new(algorithm).weight(1.1 * divisor).solve(&start, &goal, &heuristic).unwrap();
                outcome.solution().map(|found| (found.moves().to_vec(), found.stats().expanded)).unwrap()
            };
            assert_eq!([search(30.0), search(0.001)], [search(1.0), search(1.0)], "{algorithm} with {estimate}");
        }
    }
}

#[test]
fn fractions_reach_the_trace_and_the_bounds() {
    let goal = standard("3x3");
    let euclidean = Estimate::Euclidean.for_goal(&goal);
    let trace = Lab::new(Algorithm::IdaStar).trace(&board("7134.6258"), &goal, &*euclidean, 1).unwrap();
    let iterations = &trace.outcome.solution().unwrap().stats().iterations;
    for value in [trace.nodes[0].h, trace.nodes[0].f, trace.steps[0].bound.unwrap(), iterations[0].f()] {
        assert!((value - 5.0 - 5_f64.sqrt()).abs() < 1e-8, "{value}");
    }
    assert!(iterations.is_sorted_by(|one, next| one.f() < next.f()));
}

/// Exact on some boards and 0 on the rest: admissible, and far from consistent.
struct Patchy(HashMap<Vec<u32>, u32>);

impl Heuristic for Patchy {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        if (tiles[0] + tiles[3] * tiles[5]).is_multiple_of(2) { self.0[tiles] } else { 0 }
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

#[test]
fn astar_reopens_closed_boards_where_the_heuristic_needs_it() {
    let goal = standard("3x3");
    let truth = distances(&goal);
    let patchy = Patchy(truth.iter().map(|(board, &distance)| (board.tiles().to_vec(), distance as u32)).collect());
    let mut scrambler = Scrambler::new(&goal, 3);
    let mut reopened = 0;
    for _ in 0..60 {
        let start = scrambler.uniform();
        let trace = Lab::new(Algorithm::AStar).trace(&start, &goal, &patchy, 400).unwrap();
        assert_eq!(proven(&trace.outcome, &start, &goal), Some(truth[&start]));
        reopened += trace.steps.len()
            - trace.steps.iter().map(|step| &trace.nodes[step.node].board).collect::<HashSet<_>>().len();
    }
    assert!(reopened > 0);
}

#[test]
fn a_trace_tells_the_truth_about_its_search() {
    let goal = standard("3x3");
    let misplaced = Estimate::Misplaced.for_goal(&goal);
    let mut random = random(8);
    let starts = [5, 6, 8, 9].map(|steps| walked(&goal, steps, &mut random));
    let algorithms = Algorithm::ALL.iter();
    for (&algorithm, start) in algorithms.flat_map(|algorithm| starts.iter().map(move |start| (algorithm, start))) {
        let lab = Lab::new(algorithm).depth_limit(11).weight(1.5);
        let trace = lab.trace(start, &goal, &*misplaced, 2000).unwrap();
        let stats = trace.outcome.solution().unwrap().stats();
        assert_eq!(trace.steps.len() as u64, stats.expanded, "{algorithm}");
        assert_eq!(trace.steps.iter().map(|step| step.children.len() as u64).sum::<u64>(), stats.generated);
        for pair in trace.steps.windows(2).filter(|pair| pair[0].bound == pair[1].bound) {
            let is_next = pair[0].open[0] == pair[1].node;
            assert!(is_next && pair[1].closed.last() == Some(&pair[1].node), "{algorithm}: {pair:?}");
        }
        assert_eq!(trace.nodes[*trace.solution.last().unwrap()].board.as_board(), Some(&goal));
        assert!(trace.nodes.iter().all(|node| node.fate != Fate::Unrecorded));
        for pair in trace.solution.windows(2) {
            let [before, after] = [pair[0], pair[1]].map(|node| trace.nodes[node].board.as_board().unwrap());
            assert!(neighbours(before).any(|(_, next)| next == *after));
        }
        let meets = |[ours, theirs]: [usize; 2]| ours != theirs && trace.nodes[ours].board == trace.nodes[theirs].board;
        assert_eq!(trace.meeting.is_some_and(meets), algorithm == Algorithm::Bidirectional);
        let short = lab.trace(start, &goal, &*misplaced, 2).unwrap();
        assert_eq!(short.steps.len(), 2);
        // However few steps are recorded, each node of the solution is in the tree that found it.
        let path = |trace: &jiugong::lab::Trace| -> Vec<_> {
            trace.solution.iter().map(|&node| (trace.nodes[node].board.clone(), trace.nodes[node].g)).collect()
        };
        assert_eq!(path(&short), path(&trace), "{algorithm}");
    }
}

#[test]
fn limits_stop_every_algorithm_with_a_true_bound() {
    let start = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let goal = standard("4x4");
    let manhattan = Estimate::Manhattan.for_goal(&goal);
    for &algorithm in Algorithm::ALL {
        for (lab, limit) in
            [(Lab::new(algorithm).node_limit(30), Limit::Nodes), (Lab::new(algorithm).memory(4000), Limit::Memory)]
        {
            let Outcome::Stopped(stopped) = lab.solve(&start, &goal, &*manhattan).unwrap() else {
                panic!("{algorithm} went on")
            };
            assert!(
                stopped.limit == limit
                    && stopped.lower_bound <= 52
                    && (limit != Limit::Nodes || stopped.stats.expanded == 30)
            );
        }
    }
}

#[test]
fn a_census_matches_plain_breadth_first_search_in_both_metrics() {
    for shape in ["2x2", "3x2", "2x3", "2x4", "4x2", "7x1", "1x4"] {
        let goal = shuffled(size(shape), &mut random(4));
        for (metric, reach) in [(Metric::SingleTile, 1), (Metric::MultiTile, 9)] {
            let mut seen = HashSet::from([goal.clone()]);
            let mut layers = vec![vec![goal.clone()]];
            loop {
                let slides = |board: &Board| {
                    let run = |step| {
                        (0..reach).scan(board.clone(), move |board, _| board.slide(step).ok().map(|_| board.clone()))
                    };
                    MOVES.into_iter().flat_map(run).collect::<Vec<_>>()
                };
                let next: Vec<Board> = layers[layers.len() - 1]
                    .iter()
                    .flat_map(slides)
                    .filter(|board| seen.insert(board.clone()))
                    .collect();
                if next.is_empty() {
                    break;
                }
                layers.push(next);
            }
            let census = Census::take(&goal, metric, |_| {}).unwrap();
            assert_eq!(census.counts, layers.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>(), "{goal}");
            assert_eq!(census.farthest.iter().collect::<HashSet<_>>(), layers[layers.len() - 1].iter().collect());
        }
    }
    assert!(Census::take(&standard("7x2"), Metric::SingleTile, |_| {}).is_err());
}
