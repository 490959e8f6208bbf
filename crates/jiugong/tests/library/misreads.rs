//! Text that could be read in two ways is read in the right one, or refused.

use jiugong::{Board, Cell, Entry, Grid, Marks, Notation, Reader};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::*;

/// Each entry as `start`, `start > goal` or `!cause`. `flags` are as on the command line.
fn read(text: &str, flags: &str) -> Vec<String> {
    let value = |name| flags.split(' ').skip_while(|&word| word != name).nth(1);
    let mut marks = Marks::default();
    if let Some(mark) = value("--wall") {
        marks = marks.wall(mark).unwrap();
    }
    if let Some(mark) = value("--blank") {
        marks = marks.blank(mark).unwrap();
    }
    let reader = Reader::of_text(text).size(value("--size").map(size)).marks(marks).grids(flags.contains("--repeats"));
    let shown = |entry: Entry<Grid>| match entry.goal {
        Some(goal) => format!("{} > {goal}", entry.start),
        None => entry.start.to_string(),
    };
    reader.map(|entry| entry.map_or_else(|error| format!("!{error}"), shown)).collect()
}

#[track_caller]
fn reads(texts: &[&str], flags: &str, expected: &[&str]) {
    for text in texts {
        assert_eq!(read(text, flags), expected, "{text:?}");
    }
}

#[track_caller]
fn refuses(texts: &[&str], flags: &str, cause: &str) {
    for text in texts {
        let found = read(text, flags);
        let has_cause = found.first().is_some_and(|first| first.contains(cause));
        assert!(has_cause && found.iter().all(|entry| entry.starts_with('!')), "{text:?} gave {found:?}");
    }
}

fn rows(board: &Board, between: &str) -> Vec<String> {
    board.to_string().split('/').map(|row| row.replace(' ', between)).collect()
}

#[test]
fn a_space_is_the_blank_wherever_it_stands() {
    let mut random = random(1);
    for side in [3, 4, 5].repeat(100) {
        let board = shuffled(size(&format!("{side}x{side}")), &mut random);
        let cell = |&tile: &u32| if tile == 0 { ' ' } else { char::from_digit(tile, 36).unwrap().to_ascii_uppercase() };
        let rows: Vec<String> = board.tiles().chunks(side).map(|row| row.iter().map(cell).collect()).collect();
        let flat = rows.concat();
        let texts =
            [&flat, &rows.join("\n"), &rows.join("/"), &format!("{rows:?}"), &format!("{{\"start\":{flat:?}}}")];
        for flags in ["", "--repeats", &format!("--size {side}x{side}")] {
            // Only a word as long as the whole board may have letters past F.
            let texts = texts.iter().filter(|text| side < 5 || text.contains(&flat));
            reads(&texts.map(|text| text.as_str()).collect::<Vec<_>>(), flags, &[&board.to_string()]);
        }
    }
    reads(
        &["8452 1736 -> 1234 5678", "start: 8452 1736\ngoal:\n123\n4 5\n678"],
        "",
        &["8 4 5/2 0 1/7 3 6 > 1 2 3/4 0 5/6 7 8"],
    );
    reads(&["8452 1736"], "--size 4x2", &["0 4 5 2/1 7 3 6"]);
    reads(&["412 53"], "--size 3x2", &["4 1 2/0 5 3"]);
    refuses(&["312 456", "8452  1736", "84521736 # a comment", "Board: 84521736", "1. 84521736"], "", "");
}

#[test]
fn a_row_that_looks_like_a_compact_board_stays_a_row() {
    let mut random = random(2);
    for (shape, row) in [("2x500", &[102, 345][..]), ("3x300", &[713, 406, 258]), ("2x3000", &[1234, 5678])] {
        let size = size(shape);
        for place in [0, random.random_range(1..size.height()), size.height() - 1] {
            let mut tiles = shuffled(size, &mut random).tiles().to_vec();
            tiles.retain(|tile| !row.contains(tile));
            tiles.splice(place * row.len()..place * row.len(), row.iter().copied());
            let board = Board::new(size, tiles).unwrap();
            let nested = format!("[[{}]]", rows(&board, ", ").join("], ["));
            let listed = format!("[{}]", rows(&board, ", ").join("]\n["));
            let texts = [&rows(&board, " ").join("\n"), &rows(&board, ",").join("\n"), &nested, &listed];
            reads(&texts.map(String::as_str), "", &[&board.to_string()]);
            reads(&[&format!("{{\"start\": {nested}}}")], "", &[&board.to_string()]);
        }
    }
    reads(&["102 345\n102 0", "[[102,345],[102,0]]"], "--repeats", &["102 345/102 0"]);
    reads(&["[[1],[2],[3],[4],[5],[6],[7],[8],[9],[0],[10]]"], "", &["1/2/3/4/5/6/7/8/9/0/10"]);
    let batch = read("713 406 258\n713 406 257\n018 632 547", "");
    assert!(batch[0] == "7 1 3/4 0 6/2 5 8" && batch[1].starts_with('!') && batch[2] == "0 1 8/6 3 2/5 4 7");
}

#[test]
fn a_general_board_as_wide_as_a_flat_one_stays_one() {
    let mut random = random(3);
    for shape in ["9x2", "9x3", "16x2", "25x2"].repeat(50) {
        let board = shuffled(size(shape), &mut random);
        let (blanks, colours) = (random.random_range(1..5), *[3, 1000].choose(&mut random).unwrap());
        let cell = |&tile: &u32| if tile < blanks { Cell::Blank } else { Cell::Tile(tile % colours + 1) };
        let grid = Grid::new(board.size(), &board.tiles().iter().map(cell).collect::<Vec<_>>()).unwrap().to_string();
        reads(&[&grid], "--repeats", &[&grid]);
        let nested = format!("[[{}]]", grid.replace(' ', ",").replace('/', "],["));
        for text in [&nested, &grid.replace('/', "\n")] {
            reads(&[text], &format!("--repeats --size {shape}"), &[&grid]);
            let marked = read(&format!("start:\n{text}\ngoal:\n{text}"), "--repeats");
            let is_unclear =
                |found: &[String]| colours == 3 && found.iter().all(|entry| entry.contains("one wide board"));
            // Only rows with the very same tiles are taken for a batch.
            let tiles = |row: &str| (1..4).map(|tile| row.matches(&tile.to_string()).count()).collect::<Vec<_>>();
            if grid.split('/').map(tiles).take(2).collect::<std::collections::HashSet<_>>().len() == 2 {
                assert_eq!(marked, [format!("{grid} > {grid}")], "{text}");
                let found = read(text, "--repeats");
                assert!(found == [grid.clone()] || is_unclear(&found), "{text} gave {found:?}");
            }
        }
    }
    let batch = ["1 1 1/2 2 2/3 3 0", "1 1 1/2 2 2/3 0 3"];
    reads(&["111222330\n111222303", "[[1,1,1,2,2,2,3,3,0],[1,1,1,2,2,2,3,0,3]]"], "--repeats", &batch);
    assert_eq!(read("111222330\n111222303\n112233440\n112233444", "--repeats").len(), 4);
    refuses(&["111222330\n112233440"], "--repeats", "one wide board or several");
    reads(&["111222330\n112233440"], "--repeats --size 3x3", &[batch[0], "1 1 2/2 3 3/4 4 0"]);
}

/// What stands before a board, between its cells, between its rows, and after it.
const LAYOUTS: [[&str; 4]; 10] = [
    ["", " ", "\n", ""],
    ["", " ", "\n\n", ""],
    ["", "", "\n", ""],
    ["", ",", "\n", ""],
    ["", "\t", "\n", ""],
    ["", " ", "/", ""],
    ["# a maze\nStart:\n", " ", "\n", " // the last row"],
    ["+--+\n| ", " | ", " |\n+--+\n| ", " |\n+--+"],
    ["[['", "', '", "'],\n ['", "']]"],
    ["{\"start\": [[\"", "\",\"", "\"],[\"", "\"]]}"],
];

#[test]
fn a_mark_for_walls_is_refused_unless_it_is_named() {
    let mut random = random(4);
    let mut wrong = Vec::new();
    for _ in 0..4000 {
        let board = shuffled(size(["3x3", "3x3", "4x2", "3x2"].choose(&mut random).unwrap()), &mut random);
        // The walls are the highest numbers, so that the rest could be tiles from 0.
        let tiles = board.size().cells() as u32 - random.random_range(1..4);
        let mark = *["#", "#", "X", "x", "*", "W", "■", "墙"].choose(&mut random).unwrap();
        let [before, between, row_break, after] = *LAYOUTS.choose(&mut random).unwrap();
        let written = |wall: &str, between, row_break| {
            let cell = |&tile: &u32| if tile < tiles { tile.to_string() } else { wall.to_owned() };
            let rows = board.tiles().chunks(board.size().width());
            rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between)).collect::<Vec<_>>().join(row_break)
        };
        let text = format!("{before}{}{after}", written(mark, between, row_break));
        let named = read(&text, &format!("--wall {mark}"));
        if named != [written("=", " ", "/")] {
            wrong.push(format!("{text:?} with --wall gave {named:?}"));
        }
        // A row of stars draws a line, and `3x1` is a size.
        let first = text.lines().next().unwrap();
        if text.contains(&["*"; 3].join(between)) || ["3x1", "1x3"].contains(&&*first.replace(['X', '*'], "x")) {
            continue;
        }
        for flags in ["", "--repeats"] {
            let found = read(&text, flags);
            if !found.is_empty() && found.iter().all(|entry| !entry.starts_with('!')) {
                wrong.push(format!("{text:?} {flags} gave {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}:\n{}", wrong.len(), wrong[..wrong.len().min(40)].join("\n"));
}

#[test]
fn a_hash_among_cells_is_no_comment() {
    refuses(
        &[
            "2 0 3\n1 5 4\n# 7 6",
            "1 2 #\n3 0 #",
            "#####\n#123#\n#450#\n#####",
            "# 2 3 4 5 6 7 8 0",
            "1 2 3/4 5 0/# 7 6",
            "2 0 3\n1 5 4\n# 7 6 # the last row",
            "2 0 3\n1 5 4\n# 7 6\n1 2 3\n4 5 0\n# 6 7",
            "2 # 3/4 5 0 -> 2 # 3/4 0 5",
        ],
        "",
        "a # among the cells",
    );
    refuses(&["1 2 3    1 2 3\n4 5 0 -> 4 0 5\n# 6 7    # 6 7"], "", "");
    reads(
        &[
            "# 1 2 3\n# 4 5 6\n# 7 8 0\n7 1 3\n4 0 6\n2 5 8",
            "#10\n713\n406\n258",
            "###\n713\n406\n258",
            "#12\n3x3\n713\n406\n258",
            "# 14 32\n7 1 3\n4 0 6\n2 5 8",
            "[[7,1,3],[4,0,6],[2,5,8]] #",
            "# 3 3\n7 1 3\n4 0 6\n2 5 8",
            "7 1 3 # 1\n4 0 6 # 2\n2 5 8 # 3",
            "7 1 3 4 0 6 2 5 8 # 14",
            "#########\n713406258\n# 7 1 3 4 0 6 2 5 8",
        ],
        "",
        &["7 1 3/4 0 6/2 5 8"],
    );
    reads(
        &["| # | start | goal |\n|---|---|---|\n| 1 | 12/03 | 12/30 |", "#,start,goal\n1,12/03,12/30"],
        "",
        &["1 2/0 3 > 1 2/3 0"],
    );
    reads(&["#2\n03 # top\n# goal\n#2\n30", "start: # 2/0 3 goal: # 2/3 0"], "--wall #", &["= 2/0 3 > = 2/3 0"]);
}

#[test]
fn a_board_has_one_mark_for_its_blanks() {
    refuses(&["1 1 2/_ X 2", "1 1 2/0 -1 2", "0 0 1/1 _ 2", "2 X 3\n1 1 2\n3 _ 2"], "--repeats", "may be a");
    refuses(&["1 1 2/_ X 2"], "--repeats --blank _", "\"X\" may be a wall");
    reads(&["1 1 2/_ X 2", "1 1 2/0 X 2", "112/XX2"], "--repeats --blank X", &["1 1 2/0 0 2"]);
    reads(&["1 1 2\no o 2", "112/oo2"], "--repeats --blank o", &["1 1 2/0 0 2"]);
    reads(&["6 0 2\n3 x 5\n1 4 7", "6023x5147"], "--blank x", &["7 1 3/4 0 6/2 5 8"]);
    reads(&["[[-1, 2], [3, 0]]"], "--wall -1", &["= 2/3 0"]);
    reads(&["09 12\n19 00"], "--wall 9", &["= 12/19 0"]);
    reads(&["x 2 3\n1 1 2\n2 3 3"], "--repeats", &["0 2 3/1 1 2/2 3 3"]);
    for mark in ["", "a b", ",", "["] {
        assert!(Marks::default().wall(mark).is_err(), "{mark}");
    }
    assert!(Marks::default().wall("x").unwrap().blank("x").is_err());
}

#[test]
fn a_skipped_line_that_may_be_a_rule_is_reported() {
    let skipped = |text: &str| -> Vec<_> {
        let entries = Reader::of_text(text).grids(true).map(Result::unwrap);
        entries.flat_map(|entry| entry.skipped).map(|skipped| (skipped.line, skipped.text)).collect()
    };
    for rule in
        ["Fixed: 7", "Fixed: 1,2,7", "Black 3", "Tile 7 cannot move", "Diagonal moves allowed", "固定7", "k = 2"]
    {
        let quoted = format!("\"{rule}\"");
        assert_eq!(skipped(&format!("UCS\n{rule}\n1,2,3\n4,5,6\n7,0,8")), [(2, quoted.clone())]);
        assert_eq!(skipped(&format!("713406258\n{rule}\ngoal: 018632547")), [(2, quoted)]);
    }
    for text in ["713406258 fixed: 7", "{\"start\": \"713406258\", \"fixed\": 7}", "start,fixed\n713406258,7"] {
        assert_eq!(skipped(text)[0].1, "\"fixed: 7\"");
    }
    assert_eq!(
        skipped("Puzzle 12\nCase 1:\n第1题\nSolve this one.\nMade 2024-01-05\n# Fixed: 7\nStart: 7 1 3\n4 x 6\n2 5 8"),
        []
    );
}

#[test]
fn lines_around_the_boards() {
    let both = ["7 1 3/4 0 6/2 5 8", "0 1 8/6 3 2/5 4 7"];
    reads(
        &[
            "713406258\nEND OF INPUT\n018632547\nEND OF INPUT",
            "713406258\nEND\n018632547\nEND",
            "2\n713406258\n018632547",
            "1\n713406258 018632547",
            "2\n7 1 3\n4 0 6\n2 5 8\n\n0 1 8\n6 3 2\n5 4 7",
        ],
        "",
        &both,
    );
    assert!(read("5\n713406258\n018632547", "")[2].contains("5 is neither"));
    assert!(read("713406258\nFinal state", "")[1].contains("is not a board"));
    reads(&["A*\n3x3\n1,2,3\n2,1,4\n4,_,3", "A*\n1 2 3\n2 1 4\n4 0 3"], "--repeats", &["1 2 3/2 1 4/4 0 3"]);
    reads(&["1 2 3 0\n5 = 7 8\n9 A B C\nD E F 4"], "", &["1 2 3 0/5 = 7 8/9 10 11 12/13 14 15 4"]);
}

#[test]
fn any_tile_may_be_the_one_taken_out() {
    reads(&["_ 2 6\n4 7 9\n5 3 8", "026479538"], "", &["0 2 6/4 7 9/5 3 8"]);
    assert!("026479538".parse::<Board>().unwrap_err().cause.contains("tile 9 is too high"));
}

#[test]
fn no_mixture_of_marks_and_punctuation_panics() {
    let pieces: Vec<&str> =
        "0|1|2|12|345| | | |\n|\n|#|//|/|,|.|:|=|x|W|墙|→|->|[|]|\"|'|goal|END|U|向下|1. ".split('|').collect();
    let start = standard("3x3");
    let mut random = random(5);
    for _ in 0..20_000 {
        let text: String = (0..random.random_range(1..20)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let flags =
            ["", "--repeats", "--wall #", "--wall 墙 --blank W", "--size 2x2 --wall x"].choose(&mut random).unwrap();
        assert!(read(&text, flags).len() <= text.len(), "{text:?}");
        let _ = Notation::of(&text).read(&start, &text);
    }
}
