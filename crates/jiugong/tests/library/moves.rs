use jiugong::{MovesError, Notation, Slide};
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
        (Notation::Numbers, "8 L", 1),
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

#[test]
fn moves_as_people_write_them() {
    let start = board("1234.6758");
    let moves = Notation::Blank.read(&start, "DR").unwrap();
    for text in [
        "D R.",
        "down, right。",
        "↓→",
        "⬇️ ➡️",
        "D → R →",
        "向下，向右",
        "往下移动1步、向右移",
        "1. D\n2. R\n",
        "1) down 2) right",
        "# it's 2 moves\nD // up, for tile 5\nR # left",
        "5 8.",
        "5 → 8",
        "1. 5\n2. 8",
        "5 8 # as Lu did",
        "5U 8L",
        "5U-8L",
        "5↑8←",
        "[(5, 'up'), (8, 'left')]",
    ] {
        let notation = Notation::of(text);
        let (slides, count) = notation.read_slides(&start.clone().into(), text).unwrap();
        let steps: Vec<_> = slides.iter().map(|slide| slide.step(start.size())).collect();
        assert_eq!((&steps, count), (&moves, 2), "{text}");
        assert_eq!(notation.read(&start, text).as_ref(), Ok(&moves), "{text}");
    }
    assert_eq!(Notation::Blank.read(&start, "→"), Notation::Blank.read(&start, "R"));
    for text in ["5D 8R", "2U 1L", "5.0 8.0", "2. 5 3. 8", "D R?"] {
        assert!(Notation::of(text).read(&start, text).is_err(), "{text}");
    }
}

#[test]
fn a_direction_tells_equal_tiles_and_several_blanks_apart() {
    for (grid, text, from, to) in [("1 0 1/2 = 3", "1L", 2, 1), ("1 0 2/0 3 4", "3U", 4, 1)] {
        let read = Notation::Numbers.read_slides(&grid.parse().unwrap(), text);
        assert_eq!(read, Ok((vec![Slide { from, to }], 1)));
    }
}
