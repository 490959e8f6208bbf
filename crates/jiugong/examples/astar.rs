//! A* for the 8-puzzle, on nothing but the standard library. `docs/astar.md` explains it.
//!
//! Run it with `cargo run --example astar -- 135246780 467581230`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// The cells row by row, with 0 for the blank.
pub(crate) type Board = [u8; 9];

/// Each tile's rows and columns from its home. The blank is not a tile: counting it would make this too high.
fn manhattan(board: &Board, goal: &Board) -> usize {
    let home = |cell: usize| goal.iter().position(|&tile| tile == board[cell]).unwrap();
    let distance = |cell: usize| (cell / 3).abs_diff(home(cell) / 3) + (cell % 3).abs_diff(home(cell) % 3);
    (0..9).filter(|&cell| board[cell] != 0).map(distance).sum()
}

/// The boards that are one move away, each with the direction of the blank.
fn neighbours(board: Board) -> impl Iterator<Item = (char, Board)> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let ways = [('D', blank < 6, 3), ('L', blank % 3 > 0, -1), ('R', blank % 3 < 2, 1), ('U', blank > 2, -3)];
    ways.into_iter().filter(|&(_, is_legal, _)| is_legal).map(move |(letter, _, step)| {
        let mut next = board;
        next.swap(blank, blank.wrapping_add_signed(step));
        (letter, next)
    })
}

/// A shortest solution, if there is any, and the number of boards that were expanded.
pub(crate) fn astar(start: Board, goal: Board) -> (Option<String>, u64) {
    // The shortest way known to each board. Its length is that board's g.
    let mut ways = HashMap::from([(start, String::new())]);
    // Lowest f first, then lowest h, then the newest. The heap gives its greatest, so f and h are reversed.
    let h = manhattan(&start, &goal);
    let mut open = BinaryHeap::from([(Reverse((h, h)), 0, start)]);
    let (mut expanded, mut age) = (0, 0);
    while let Some((Reverse((f, h)), _, board)) = open.pop() {
        let way = ways[&board].clone();
        if way.len() < f - h {
            continue; // A shorter way has been found since this entry was made.
        }
        if board == goal {
            return (Some(way), expanded);
        }
        expanded += 1;
        for (letter, next) in neighbours(board) {
            let (g, h) = (way.len() + 1, manhattan(&next, &goal));
            // To have seen a board is no reason to drop it: this way may be shorter.
            if ways.get(&next).is_none_or(|known| g < known.len()) {
                ways.insert(next, format!("{way}{letter}"));
                age += 1;
                open.push((Reverse((g + h, h)), age, next));
            }
        }
    }
    (None, expanded)
}

fn parse(text: &str) -> Option<Board> {
    let board: Board = text.replace('.', "0").bytes().map(|digit| digit ^ b'0').collect::<Vec<_>>().try_into().ok()?;
    (0..9).all(|tile| board.contains(&tile)).then_some(board)
}

fn main() -> Result<(), &'static str> {
    let board = |nth| std::env::args().nth(nth).as_deref().and_then(parse).ok_or("give two boards such as 135246780");
    match astar(board(1)?, board(2)?) {
        (Some(way), expanded) => println!("{} moves: {way}, after expanding {expanded} boards", way.len()),
        (None, expanded) => println!("no way, after expanding {expanded} boards"),
    }
    Ok(())
}
