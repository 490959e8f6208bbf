//! Each method alone, since the best of several would hide one that is wrong or weak.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::attempt::Attempt;
use super::construct::{Construction, along_line};
use super::instance::Instance;
use super::sweep::sweep;
use crate::limits::{Counts, Limits};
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

fn neighbour(instance: &Instance, cell: usize, step: Move) -> Option<usize> {
    instance.size.neighbour(cell, step).filter(|&next| !instance.is_wall(next))
}

pub(super) fn solves(instance: &Instance, moves: &[Move]) -> bool {
    let mut blank = instance.blank;
    for &step in moves {
        let Some(next) = neighbour(instance, blank, step) else { return false };
        blank = next;
    }
    instance.after(moves).manhattan() == 0
}

/// A legal move.
pub(super) fn any_step(instance: &Instance, random: &mut ChaCha8Rng) -> Move {
    let mut steps = std::iter::repeat_with(|| Move::ALL[random.random_range(0..4)]);
    steps.find(|&step| neighbour(instance, instance.blank, step).is_some()).unwrap()
}

fn constructed(instance: &Instance) -> Vec<Move> {
    if instance.size.is_line() {
        return along_line(instance);
    }
    let mut construction = Construction::new(instance);
    let mut moves = Vec::new();
    while construction.manhattan() > 0 {
        construction.finish_next(&mut moves);
    }
    moves
}

#[test]
fn the_construction_solves_every_shape_and_goal() {
    for (width, height) in (1..=9).flat_map(|width| (1..=9).map(move |height| (width, height))).skip(1) {
        for seed in 0..if width * height <= 16 { 300 } else { 30 } {
            let instance = instance(width, height, seed);
            let moves = constructed(&instance);
            assert!(solves(&instance, &moves) && (moves.len() <= 6 || width * height > 4), "{instance:?}");
        }
    }
}

#[test]
fn the_construction_goes_on_after_any_other_moves() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for ((width, height), seed) in [(2, 9), (9, 2), (3, 3), (7, 5), (6, 6)].into_iter().cycle().zip(0..100) {
        let mut instance = instance(width, height, seed);
        let mut construction = Construction::new(&instance);
        for turn in 0.. {
            for _ in 0..if turn < 40 { random.random_range(0..8) } else { 0 } {
                let step = any_step(&instance, &mut random);
                construction.follow(step);
                instance.slide(step);
            }
            let before = construction.finished();
            let mut moves = Vec::new();
            construction.finish_next(&mut moves);
            instance = instance.after(&moves);
            assert_eq!(construction.manhattan(), instance.manhattan());
            if instance.manhattan() == 0 {
                break;
            }
            assert!(construction.finished() > before);
        }
    }
}

#[test]
fn a_sweep_brings_the_tiles_near_with_few_moves() {
    for (width, height, most) in [(30, 30, 1.7), (50, 17, 1.7), (3, 60, 2.2), (60, 2, 2.7)] {
        let instance = instance(width, height, 1);
        let [single, multi] = [Metric::SingleTile, Metric::MultiTile].map(|metric| {
            let (moves, rest) = sweep(&instance, metric, 4.0, |_| Ok::<(), ()>(())).unwrap();
            assert!(rest == instance.after(&moves) && rest.manhattan() <= 4 * width * height, "{width}x{height}");
            metric.length(&moves) as f64 / (instance.manhattan() - rest.manhattan()) as f64
        });
        assert!(single < most && multi < single * 0.6, "{width}x{height}: {single} {multi}");
    }
}

#[test]
fn a_sweep_leaves_no_circulation_for_the_construction_to_pay_for() {
    // Without the gains for lessening circulation, this board takes 1.87 times its Manhattan distance.
    let goal = crate::Goal::Standard.board(Size::new(300, 300).unwrap());
    let instance = Instance::new(&Scrambler::new(&goal, 1).uniform(), &goal);
    let (swept, rest) = sweep(&instance, Metric::SingleTile, 3.0, |_| Ok::<(), ()>(())).unwrap();
    let moves = swept.len() + constructed(&rest).len();
    let manhattan = instance.manhattan();
    assert!(moves < manhattan * 8 / 5, "{moves} {manhattan}");
}

#[test]
fn more_nodes_give_shorter_solutions_at_every_size() {
    for (width, height, boards) in [(6, 6, 6), (10, 10, 2), (14, 14, 2), (3, 30, 3), (2, 20, 4), (30, 30, 1)] {
        let lengths = [0, 40_000, 600_000].map(|nodes| {
            let limits = Limits { nodes: Some(nodes), threads: 2, ..Limits::default() };
            let budget = limits.budget(None);
            let attempt = Attempt { metric: Metric::SingleTile, max_length: usize::MAX, max_width: usize::MAX, budget };
            let length = |seed| {
                let instance = instance(width, height, seed);
                let mut counts = Counts::default();
                let moves = attempt.solve(&instance, &mut counts, |_| Ok::<(), ()>(())).unwrap().unwrap().moves;
                assert!(solves(&instance, &moves) && counts.expanded <= nodes);
                moves.len()
            };
            (0..boards).map(length).sum::<usize>()
        });
        assert!(lengths[0] > lengths[1] && lengths[1] > lengths[2], "{width}x{height}: {lengths:?}");
    }
}

#[test]
fn an_attempt_goes_round_walls() {
    for ((side, walls), seed) in [(5, 1), (8, 6), (10, 14), (14, 16), (20, 40)].into_iter().cycle().zip(0..15) {
        let instance = instance(side, side, seed).with_random_walls(walls, seed);
        let limits = Limits { nodes: Some(seed * 2000), ..Limits::default() };
        let metric = [Metric::SingleTile, Metric::MultiTile][seed as usize % 2];
        let attempt = Attempt { metric, max_length: usize::MAX, max_width: usize::MAX, budget: limits.budget(None) };
        let found = attempt.solve(&instance, &mut Counts::default(), |_| Ok::<(), ()>(())).unwrap().unwrap();
        assert!(solves(&instance, &found.moves), "{instance:?}");
    }
}

#[test]
fn a_cropped_instance_has_the_same_solutions() {
    let size = Size::new(40, 30).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for steps in 0..200 {
        let mut instance =
            Instance { size, homes: (0..1200).collect(), blank: [0, 615, 1199, 39][steps % 4], walls: 0 };
        for step in std::iter::repeat_with(|| Move::ALL[random.random_range(0..4)]).take(steps) {
            if size.neighbour(instance.blank, step).is_some() {
                instance.slide(step);
            }
        }
        let cropped = instance.clone().cropped(&[]);
        assert!(cropped.size.cells() < 900 && solves(&instance, &constructed(&cropped)));
        let roundabout = constructed(&instance);
        assert!(solves(&instance.cropped(&roundabout), &roundabout));
    }
}
