use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::model::{STEP, TRAINED};
use super::scorer::Scorer;
use super::{Reached, search_at_width};
use crate::approx::tests::{instance, solves};
use crate::puzzle::{Metric, Move};

#[test]
fn a_score_kept_move_by_move_is_the_sum_of_the_features() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (width, height) in [(2, 2), (5, 5), (2, 128), (128, 2), (7, 4), (16, 16)] {
        let mut instance = instance(width, height, 1);
        let scorer = Scorer::new(&TRAINED, &instance);
        let (mut head, mut board) = scorer.root(&instance);
        for _ in 0..300 {
            let step = random.random_range(0..4);
            if scorer.exits(head.blank) >> step & 1 == 0 {
                continue;
            }
            let child = scorer.child(&board, head, step);
            scorer.slide(&mut board, head.blank, step);
            instance.slide(Move::ALL[step]);
            head = child;
            let mut doubled = 2 * STEP * i32::from(head.manhattan);
            let weights = TRAINED.weights(scorer.phase);
            scorer.visit_features(&board, head.blank, |feature, times| doubled += times * i32::from(weights[feature]));
            assert_eq!((head, 2 * head.score), (scorer.root(&instance).0, doubled));
        }
    }
}

#[test]
fn the_trained_score_finds_short_solutions() {
    let (mut length, mut manhattan) = (0, 0);
    for instance in (0..10).map(|seed| instance(6, 6, seed)) {
        let (Reached::Goal(moves), _) = search_at_width(&instance, Metric::SingleTile, usize::MAX, 500, &|| true)
        else {
            panic!("{instance:?}");
        };
        assert!(solves(&instance, &moves));
        (length, manhattan) = (length + moves.len(), manhattan + instance.manhattan());
    }
    assert!(length * 100 < manhattan * 142, "{length} {manhattan}");
}
