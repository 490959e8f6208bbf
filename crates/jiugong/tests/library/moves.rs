use jiugong::{MovesError, Notation};
use rand::seq::IndexedRandom;

use crate::oracle::*;

#[test]
fn the_three_notations() {
    let start = standard("3x3");
    let moves = Notation::Blank.read(&start, "LLUURD").unwrap();
    assert_eq!(Notation::Tile.write(&start, &moves), "R2D2LU");
    assert_eq!(Notation::Numbers.write(&start, &moves), "8 7 4 1 2 5");
    for text in [
        "lluurd",
        "L2 U2 R D",
        "['left', 'Left', 'UP', 'up', 'right', 'down']",
        "左左上上右下",
        "L -> L -> U2，Ｒ，d\r\n",
    ] {
        assert_eq!(Notation::Blank.read(&start, text).as_ref(), Ok(&moves), "{text}");
    }
}

#[test]
fn whatever_is_written_is_read_back() {
    let mut random = random(1);
    for (length, shape) in (0..200).zip(["2x2", "3x3", "7x1", "4x5", "12x12"].into_iter().cycle()) {
        let start = shuffled(size(shape), &mut random);
        let mut board = start.clone();
        let moves: Vec<_> = (0..length)
            .map(|_| *MOVES.choose(&mut random).unwrap())
            .filter(|&step| board.slide(step).is_ok())
            .collect();
        for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
            assert_eq!(notation.read(&start, &notation.write(&start, &moves)).as_ref(), Ok(&moves));
        }
    }
}

#[test]
fn faults_are_placed() {
    let start = standard("3x3");
    for (notation, text, at) in [
        (Notation::Blank, "LLx", 3),
        (Notation::Tile, "R0", 2),
        (Notation::Tile, "R99999999999", 2),
        (Notation::Numbers, "8 9", 3),
        (Notation::Numbers, "8 L", 3),
    ] {
        assert!(
            matches!(notation.read(&start, text), Err(MovesError::Malformed { position, .. }) if position == at),
            "{text}"
        );
    }
    assert_eq!(
        Notation::Numbers.read(&start, "8 7 3").unwrap_err().to_string(),
        "move 3: tile 3 is not next to the blank"
    );
}
