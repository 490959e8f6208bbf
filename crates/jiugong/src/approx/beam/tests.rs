use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::cursor::Cursor;
use super::features::{self, AROUND, BLANK, Neighbours, Reach, WALL};
use super::geometry::Geometry;
use super::model::{STEP, TRAINED};
use super::pace::Plan;
use super::phase::{GUIDED_WALLED, PHASES};
use super::scorer::{Aim, Evaluation, Scorer};
use super::search::Beam;
use super::visit::slide_visiting;
use crate::approx::construct::Construction;
use crate::approx::extent::{Place, plus};
use crate::approx::instance::Instance;
use crate::approx::tests::{any_step, instance, solves};
use crate::limits::Limits;
use crate::puzzle::Metric;

/// The sum of the weights of a whole board's features.
fn weighed(instance: &Instance, focus: usize, weights: &[i16]) -> i32 {
    let size = instance.size;
    let corner = size.place(size.cells() - 1);
    let reach = |cell| Reach::of(size.way(cell, focus));
    let inset = |cell| features::inset(size.place(cell), corner);
    // Each pair of cells is met from both ends, so all else is counted twice.
    let mut doubled = 0;
    let mut add = |feature: usize, times: i32| doubled += times * i32::from(weights[feature]);
    let empty: Vec<u8> = (0..size.cells()).map(|cell| if instance.is_wall(cell) { WALL } else { BLANK }).collect();
    let mut symbols = [empty.clone(), empty];
    add(features::of_blank(reach(instance.blank)), 2);
    for (cell, home) in instance.tiles() {
        let way = size.way(cell, home);
        let symbol = features::symbol(way);
        symbols[0][cell] = symbol;
        symbols[1][home] = symbol;
        let edges = features::of_edges(symbol, inset(cell), inset(home));
        for feature in features::of_tile(Reach::of(way), reach(cell), reach(home)).into_iter().chain(edges) {
            add(feature, 2);
        }
    }
    for (kind, symbols) in [Neighbours::Now, Neighbours::InGoal].into_iter().zip(symbols) {
        let at = |[row, column]: Place| {
            let is_inside = (0..=corner[0]).contains(&row) && (0..=corner[1]).contains(&column);
            if is_inside { symbols[row as usize * size.width() + column as usize] } else { WALL }
        };
        for (cell, &symbol) in symbols.iter().enumerate().filter(|&(_, &symbol)| symbol != WALL) {
            for (direction, way) in AROUND.into_iter().enumerate() {
                let other = at(plus(size.place(cell), way, 1));
                add(features::of_pair(kind, symbol, direction, other), 1 + i32::from(other == WALL));
            }
        }
    }
    doubled / 2
}

/// The score of a board with no targets, but for a constant.
fn score(instance: &Instance, phase: usize, focus: usize) -> i32 {
    let distances = instance.tiles().map(|(cell, home)| i32::try_from(instance.size.distance(cell, home)).unwrap());
    let square = TRAINED.tables(phase).square;
    weighed(instance, focus, TRAINED.weights(phase))
        + distances.map(|steps| steps * (STEP + square * steps)).sum::<i32>()
}

#[test]
fn a_score_kept_move_by_move_is_the_sum_of_the_features() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let shapes = [(2, 2), (5, 5), (2, 40), (40, 2), (7, 4), (3, 9), (16, 16)];
    for (phase, (width, height)) in (0..PHASES).zip(shapes.into_iter().cycle()) {
        let mut instance = instance(width, height, 1);
        let geometry = Geometry::new(&instance);
        let focus = phase % (width * height);
        let aim = Aim::free(phase, geometry.cell(instance.size.place(focus)));
        let mut scorer = Scorer::new(&TRAINED, aim, 1);
        let weights = TRAINED.weights(phase);
        let mut cursor = Cursor::new(&geometry, &instance);
        let mut evaluation = Evaluation {
            score: score(&instance, phase, focus),
            manhattan: instance.manhattan() as u32,
            ..Evaluation::default()
        };
        let mut visited = weighed(&instance, focus, weights);
        for _ in 0..100 {
            let step = any_step(&instance, &mut random);
            evaluation = scorer.child(&cursor, evaluation, step);
            slide_visiting(&mut cursor, aim.focus, step, |feature, times| {
                visited += times * i32::from(weights[feature]);
            });
            instance.slide(step);
            assert_eq!(
                (evaluation.score, evaluation.manhattan as usize),
                (score(&instance, phase, focus), instance.manhattan())
            );
            assert_eq!(visited, weighed(&instance, focus, weights));
        }
    }
}

#[test]
fn walls_are_features_like_the_edge() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut instance = instance(9, 8, 1).with_random_walls(9, 1);
    let geometry = Geometry::new(&instance);
    let weights = TRAINED.weights(GUIDED_WALLED);
    let mut cursor = Cursor::new(&geometry, &instance);
    let mut visited = weighed(&instance, 0, weights);
    assert!(instance.walls > 4);
    for _ in 0..300 {
        let step = any_step(&instance, &mut random);
        slide_visiting(&mut cursor, geometry.cell([0, 0]), step, |feature, times| {
            visited += times * i32::from(weights[feature]);
        });
        instance.slide(step);
        assert_eq!(visited, weighed(&instance, 0, weights));
    }
}

#[test]
fn every_node_is_the_board_that_its_path_leads_to() {
    for metric in [Metric::SingleTile, Metric::MultiTile] {
        let instance = instance(9, 7, 2);
        let geometry = Geometry::new(&instance);
        let aim = |round: usize| Aim::free(round / 3, geometry.cell([0, 0]));
        let mut beam = Beam::new(&TRAINED, Cursor::new(&geometry, &instance), instance.size, metric, aim(0));
        beam.restart(&[], 0, instance.manhattan());
        for round in 0..40 {
            beam.aim_at(aim(round));
            let plan = Plan { width: [30, 5, 60][round % 3], levels: 1 + round % 3, threads: 1 + round % 4 };
            assert!(beam.advance(plan, usize::MAX).is_none());
            let mut path = beam.path(beam.level().next().unwrap());
            beam.grow_trunk(&mut path);
            let mut offsets = beam.level().map(|node| {
                let moves = [beam.trunk.clone(), beam.path(node)].concat();
                let Evaluation { score: kept, manhattan, .. } = node.1.evaluation;
                let board = instance.after(&moves);
                assert_eq!((board.manhattan(), metric.length(&moves)), (manhattan as usize, beam.depth));
                kept - score(&board, round / 3, 0)
            });
            let first = offsets.next().unwrap();
            assert!(offsets.all(|offset| offset == first));
        }
        assert!(!beam.trunk.is_empty());
    }
}

#[test]
fn the_trained_score_finds_short_solutions() {
    let limits = Limits::default();
    let mut length = 0;
    let mut manhattan = 0;
    for instance in (0..10).map(|seed| instance(6, 6, seed)) {
        let mut construction = Construction::new(&instance);
        let (moves, _) =
            super::search(&instance, &mut construction, Metric::SingleTile, usize::MAX, 500, limits.budget(None));
        assert!(solves(&instance, &moves));
        length += moves.len();
        manhattan += instance.manhattan();
    }
    assert!(length * 100 < manhattan * 142, "{length} {manhattan}");
}
