//! Delete, repeat or swap a token in any valid form: the result is the board that the text plainly shows, or an error.

use jiugong::{Board, Reader};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Cell(u32),
    Text(&'static str),
}

/// What stands before a board, between its cells, between its rows, and after it. The last few are flat.
const LAYOUTS: [[&str; 4]; 14] = [
    ["", " ", "/", ""],
    ["", " ", "\n", ""],
    ["", ",", "\n", ""],
    ["", "\t", "\n", ""],
    ["", ",", ";", ""],
    ["| ", " | ", " |\n| ", " |"],
    ["[[", ",", "],[", "]]"],
    ["board = [[", ", ", "],\n [", "]]"],
    ["[", " ", "; ", "]"],
    ["Puzzle:\n", " ", "\n\n", ""],
    ["", " ", " ", ""],
    ["", ",", ",", ""],
    ["s([", ",", ",", "])."],
    ["", "-", "-", ""],
];
const SHAPED: usize = 10;

/// What stands before a start, between it and its goal, and after both.
const PAIRS: [[&str; 3]; 5] = [
    ["Start:\n", "\nGoal:\n", ""],
    ["start = ", "\ngoal = ", ""],
    ["{\"start\":\"", "\",\"goal\":\"", "\"}"],
    ["id,start,goal\nfirst,\"", "\",\"", "\""],
    ["", " -> ", ""],
];

fn written(board: &Board, [before, between, row_break, after]: [&'static str; 4]) -> Vec<Token> {
    let mut tokens = vec![Token::Text(before)];
    for (cell, &tile) in board.tiles().iter().enumerate() {
        if cell > 0 {
            let begins_row = cell % board.size().width() == 0;
            tokens.push(Token::Text(if begins_row { row_break } else { between }));
        }
        tokens.push(Token::Cell(tile));
    }
    tokens.push(Token::Text(after));
    tokens
}

/// Cells that touch are set apart, so that each stays a token.
fn text(tokens: &[Token], blank: &str) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if matches!(tokens[index.saturating_sub(1)..=index], [Token::Cell(_), Token::Cell(_)]) {
            text.push(' ');
        }
        match token {
            Token::Cell(0) => text += blank,
            Token::Cell(tile) => text += &tile.to_string(),
            Token::Text(words) => text += words,
        }
    }
    text
}

fn cells(tokens: &[Token]) -> Vec<u32> {
    tokens.iter().filter_map(|token| if let Token::Cell(tile) = token { Some(*tile) } else { None }).collect()
}

#[test]
fn a_slip_gives_the_board_shown_or_an_error() {
    let mut random = random(12);
    let mut wrong = Vec::new();
    let mut accepted = 0;
    for _ in 0..30_000 {
        let size = size(["3x3", "3x3", "4x4", "4x4", "5x5", "3x2", "2x4", "4x3"].choose(&mut random).unwrap());
        let layout =
            LAYOUTS[random.random_range(0..if size.width() == size.height() { LAYOUTS.len() } else { SHAPED })];
        let chosen = PAIRS.choose(&mut random);
        let is_pair = random.random_bool(0.4) && !layout.concat().contains(['\n', '\t']);
        let pair = if is_pair { chosen } else { None };
        // Nearly solved boards matter, since their first rows are boards too.
        let mut draw = || {
            if random.random_bool(0.3) {
                [jiugong::Goal::Standard, jiugong::Goal::BlankFirst].choose(&mut random).unwrap().board(size)
            } else {
                shuffled(size, &mut random)
            }
        };
        let mut tokens = written(&draw(), layout);
        if let Some(&[before, between, after]) = pair {
            tokens = [
                vec![Token::Text(before)],
                tokens,
                vec![Token::Text(between)],
                written(&draw(), layout),
                vec![Token::Text(after)],
            ]
            .concat();
        }
        tokens.retain(|&token| token != Token::Text(""));
        let original = cells(&tokens);
        let blank = *["0", "0", "x", "_"].choose(&mut random).unwrap();
        let read = |tokens: &[Token]| Reader::of_text(&text(tokens, blank)).collect::<Result<Vec<_>, _>>();
        assert!(
            read(&tokens).is_ok_and(|entries| entries.len() == 1 && entries[0].goal.is_some() == pair.is_some()),
            "{:?}",
            text(&tokens, blank)
        );

        let [at, other] = [0, 1].map(|_| random.random_range(0..tokens.len()));
        match random.random_range(0..4) {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, tokens[at]),
            2 => tokens.swap(at, at.saturating_sub(1)),
            _ => tokens.swap(at, other),
        }
        let Ok(entries) = read(&tokens) else { continue };
        let boards: Vec<&Board> =
            entries.iter().flat_map(|entry| [&entry.start].into_iter().chain(&entry.goal)).collect();
        let mut found: Vec<u32> = boards.iter().flat_map(|board| board.tiles()).copied().collect();
        // A gap is the blank, a doubled first tile is an index, and a goal may come first.
        let mut is_shown = found == cells(&tokens) || found == original;
        let half = found.len() / 2;
        found.rotate_left(half);
        is_shown |= pair.is_some() && found == cells(&tokens);
        accepted += 1;
        if !is_shown || boards.iter().any(|board| board.size() != size && board.size().height() > 1) {
            wrong.push(format!(
                "{:?} gave {:?}",
                text(&tokens, blank),
                boards.iter().map(ToString::to_string).collect::<Vec<_>>()
            ));
        }
    }
    assert!(
        wrong.is_empty() && accepted > 5000,
        "{} of {accepted}:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(40)].join("\n")
    );
}
