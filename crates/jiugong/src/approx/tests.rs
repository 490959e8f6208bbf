//! Each method alone, since the best of several would hide one that is wrong or weak.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::drift::Manner;
use super::extent::walked;
use super::task::Task;
use super::window::Window;
use super::{Allowance, Tally, construct, drift, sweep};
use crate::puzzle::{Board, Metric, Move, Size};
use crate::scramble::Scrambler;

/// A random start for a random goal.
pub(super) fn task(width: usize, height: usize, seed: u64) -> Task {
    let size = Size::new(width, height).unwrap();
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let goal = Board::new(size, tiles).unwrap();
    Task::new(&Scrambler::new(&goal, seed).uniform(), &goal)
}

pub(super) fn solves(task: &Task, moves: &[Move]) -> bool {
    let mut blank = Some(task.blank);
    for &step in moves {
        blank = blank.and_then(|blank| task.size.neighbour(blank, step));
    }
    blank.is_some() && task.after(moves).manhattan() == 0
}

fn constructed(task: &Task, mut moves: Vec<Move>) -> Vec<Move> {
    construct::finish(&task.after(&moves), &mut moves, |_| Ok::<(), ()>(())).unwrap();
    moves
}

#[test]
fn the_construction_solves_every_shape_and_goal() {
    for (width, height) in (1..=9).flat_map(|width| (1..=9).map(move |height| (width, height))).skip(1) {
        for seed in 0..if width * height <= 16 { 300 } else { 30 } {
            let task = task(width, height, seed);
            assert!(solves(&task, &constructed(&task, Vec::new())), "{task:?}");
        }
    }
}

#[test]
fn a_drift_saves_a_quarter_of_the_construction() {
    let task = task(30, 30, 1);
    let (plain, (walk, _)) =
        (constructed(&task, Vec::new()), drift::walk(&task, Manner { depth: 4, tread: 0.5 }, |_| true));
    let drifted = constructed(&task, walk);
    assert!(solves(&task, &plain) && solves(&task, &drifted));
    assert!(
        plain.len() < task.manhattan() * 7 / 2 && drifted.len() < plain.len() * 3 / 4,
        "{} {}",
        plain.len(),
        drifted.len()
    );
}

#[test]
fn a_window_is_solved_by_the_moves_that_it_was_cut_from() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (width, height) in [(2, 30), (30, 2), (12, 9), (4, 4)] {
        let task = task(width, height, 3);
        let moves = constructed(&task, Vec::new());
        for _ in 0..50 {
            let (first, most_cells) = (random.random_range(0..moves.len()), random.random_range(2..70));
            let blank = walked(task.size.place(task.blank), &moves[..first]);
            let window = Window::cut(task.size, blank, &moves[first..], most_cells, false).unwrap();
            assert!(window.task.size.cells() <= most_cells && solves(&window.task, &moves[first..][..window.steps]));
        }
    }
}

#[test]
fn a_sweep_shortens_a_construction_within_its_nodes() {
    for (metric, threads) in [(Metric::SingleTile, 1), (Metric::MultiTile, 3)] {
        let (task, tally) = (task(14, 9, 4), Tally::default());
        let allowance =
            Allowance { until: None, nodes: 300_000, memory: 1 << 28, threads, go_on: &|| true, tally: &tally };
        let moves = constructed(&task, Vec::new());
        let swept = sweep::sweep(task.size, task.blank, &moves, 0, metric, &allowance);
        assert!(solves(&task, &swept) && metric.length(&swept) < metric.length(&moves) * 19 / 20);
        assert!(tally.counts()[0] <= allowance.nodes);
    }
}

#[test]
fn a_cropped_task_has_the_same_solutions() {
    let (size, mut random) = (Size::new(40, 30).unwrap(), ChaCha8Rng::seed_from_u64(5));
    for steps in 0..200 {
        let mut task = Task { size, homes: (0..1200).collect(), blank: [0, 615, 1199, 39][steps % 4] };
        for step in std::iter::repeat_with(|| Move::ALL[random.random_range(0..4)]).take(steps) {
            if size.neighbour(task.blank, step).is_some() {
                task.slide(step);
            }
        }
        let cropped = task.clone().cropped(&[]);
        assert!(cropped.size.cells() < 900 && solves(&task, &constructed(&cropped, Vec::new())));
        let roundabout = constructed(&task, Vec::new());
        assert!(solves(&task.cropped(&roundabout), &roundabout));
    }
}
