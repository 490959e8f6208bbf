//! Each method alone, since the best of several would hide one that is wrong or weak.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::drift::Manner;
use super::extent::walked;
use super::instance::Instance;
use super::window::Window;
use super::{construct, drift, sweep};
use crate::limits::Limits;
use crate::puzzle::{Board, Metric, Move, Size};
use crate::scramble::Scrambler;

/// A random start for a random goal.
pub(super) fn instance(width: usize, height: usize, seed: u64) -> Instance {
    let size = Size::new(width, height).unwrap();
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let goal = Board::new(size, tiles).unwrap();
    Instance::new(&Scrambler::new(&goal, seed).uniform(), &goal)
}

pub(super) fn solves(instance: &Instance, moves: &[Move]) -> bool {
    let mut blank = Some(instance.blank);
    for &step in moves {
        blank = blank.and_then(|blank| instance.size.neighbour(blank, step));
    }
    blank.is_some() && instance.after(moves).manhattan() == 0
}

fn constructed(instance: &Instance, mut moves: Vec<Move>) -> Vec<Move> {
    construct::finish(&instance.after(&moves), &mut moves, |_| Ok::<(), ()>(())).unwrap();
    moves
}

#[test]
fn the_construction_solves_every_shape_and_goal() {
    for (width, height) in (1..=9).flat_map(|width| (1..=9).map(move |height| (width, height))).skip(1) {
        for seed in 0..if width * height <= 16 { 300 } else { 30 } {
            let instance = instance(width, height, seed);
            assert!(solves(&instance, &constructed(&instance, Vec::new())), "{instance:?}");
        }
    }
}

#[test]
fn a_drift_saves_a_quarter_of_the_construction() {
    let instance = instance(30, 30, 1);
    let (plain, (walk, _)) =
        (constructed(&instance, Vec::new()), drift::walk(&instance, Manner { depth: 4, tread: 0.5 }, |_| true));
    let drifted = constructed(&instance, walk);
    assert!(solves(&instance, &plain) && solves(&instance, &drifted));
    assert!(
        plain.len() < instance.manhattan() * 7 / 2 && drifted.len() < plain.len() * 3 / 4,
        "{} {}",
        plain.len(),
        drifted.len()
    );
}

#[test]
fn a_window_is_solved_by_the_moves_that_it_was_cut_from() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (width, height) in [(2, 30), (30, 2), (12, 9), (4, 4)] {
        let instance = instance(width, height, 3);
        let moves = constructed(&instance, Vec::new());
        for _ in 0..50 {
            let (first, most_cells) = (random.random_range(0..moves.len()), random.random_range(2..70));
            let blank = walked(instance.size.place(instance.blank), &moves[..first]);
            let window = Window::cut(instance.size, blank, &moves[first..], most_cells, false).unwrap();
            assert!(
                window.instance.size.cells() <= most_cells && solves(&window.instance, &moves[first..][..window.steps])
            );
        }
    }
}

#[test]
fn a_sweep_shortens_a_construction_within_its_nodes() {
    for (metric, threads) in [(Metric::SingleTile, 1), (Metric::MultiTile, 3)] {
        let (instance, limits) = (instance(14, 9, 4), Limits { nodes: Some(300_000), threads, ..Limits::default() });
        let moves = constructed(&instance, Vec::new());
        let (swept, counts) = sweep::sweep(instance.size, instance.blank, &moves, 0, metric, limits.budget(None));
        assert!(solves(&instance, &swept) && metric.length(&swept) < metric.length(&moves) * 19 / 20);
        assert!((1..=300_000).contains(&counts.expanded));
    }
}

#[test]
fn a_cropped_task_has_the_same_solutions() {
    let (size, mut random) = (Size::new(40, 30).unwrap(), ChaCha8Rng::seed_from_u64(5));
    for steps in 0..200 {
        let mut instance = Instance { size, homes: (0..1200).collect(), blank: [0, 615, 1199, 39][steps % 4] };
        for step in std::iter::repeat_with(|| Move::ALL[random.random_range(0..4)]).take(steps) {
            if size.neighbour(instance.blank, step).is_some() {
                instance.slide(step);
            }
        }
        let cropped = instance.clone().cropped(&[]);
        assert!(cropped.size.cells() < 900 && solves(&instance, &constructed(&cropped, Vec::new())));
        let roundabout = constructed(&instance, Vec::new());
        assert!(solves(&instance.cropped(&roundabout), &roundabout));
    }
}
