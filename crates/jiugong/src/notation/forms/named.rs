//! Boards whose tiles are letters of any script. Their lines look like prose, so this form reads the text itself.

use super::found::{Found, Reading, Taken};
use crate::notation::label::{Role, is_closing, names_board};
use crate::notation::marks::{Dialect, Marks};
use crate::notation::shape::{MIN_FLAT_CELLS, grid, square};
use crate::notation::token::{self, Row, Token, words};
use crate::notation::window::Lines;
use crate::puzzle::{Grid, Size};
use crate::report::Fault;

/// The rows that one stretch of a line has, and what its label calls them.
struct Stretch {
    role: Role,
    rows: Vec<Row>,
}

fn has_tile_number(text: &str, marks: &Marks) -> bool {
    words(text).any(|word| !marks.has(word) && word.contains(|each: char| each.is_numeric() && each != '0'))
}

/// A word that reads as a title even where it is as long as a row.
fn is_title(word: &str) -> bool {
    let is_capitalised = regex!(r"^[A-Z][a-z]{2,}[.?]?$").is_match(word);
    is_capitalised
        || Role::mentioned(word).unless(Role::named(word)) != Role::Unstated
        || names_board(word)
        || is_closing(word)
}

/// Whether there are as many words as each has characters.
fn is_square(text: &str) -> bool {
    let side = words(text).count();
    side * side >= MIN_FLAT_CELLS && words(text).all(|word| word.chars().count() == side)
}

/// `None` unless all of the text is cells, and none of them is a tile's number.
fn rows(text: &str, dialect: &Dialect) -> Option<Vec<Row>> {
    let marks = &dialect.marks.with_names();
    if has_tile_number(text, marks) {
        return None;
    }
    let is_list = text.contains(['[', '(', '{']);
    let text = regex!(r"[\])}][\s,]*[\[({]").replace_all(text, "/").replace('\n', if is_list { " " } else { "/" });
    let text = text.replace(['[', ']', '(', ')', '{', '}'], "").replace("\"\"", "_").replace("''", "_");
    let text = regex!(r#"(^|[,/])\s*(?:" "|' ')"#).replace_all(&text, "${1}_");
    let compact = |word: &str| {
        let token = |character: char| Token::marked(character.encode_utf8(&mut [0; 4]), marks);
        let cells = word.chars().map(token).collect::<Option<Vec<_>>>()?;
        let is_word = word.contains(char::is_alphabetic) && is_title(word);
        (!is_word).then(|| Row { cells, is_compact: true, ..Row::default() })
    };
    let mut rows = match token::rows(&text, marks) {
        Ok(rows) => rows,
        // Words that are parted only by spaces are prose, unless they make a square.
        Err(_) if text.split(['/', ',', ';']).any(token::has_several_words) && !is_square(&text) => return None,
        Err(_) => words(&text).map(compact).collect::<Option<_>>()?,
    };
    for row in &mut rows {
        row.may_repeat = dialect.may_repeat;
    }
    (!rows.is_empty()).then_some(rows)
}

/// A line may have a label, and a second board after an arrow or another label.
fn stretches(text: &str, dialect: &Dialect) -> Option<Vec<Stretch>> {
    let text = match text.split_once('=') {
        Some((name, rest)) if Role::of_label(name) != Role::Unstated && !name.contains(':') || names_board(name) => {
            format!("{name}:{rest}")
        }
        _ => text.to_owned(),
    };
    let (label, rest) = text.split_once(':').unwrap_or(("", &text));
    let stretch = |role, text| Some(Stretch { role, rows: rows(text, dialect)? });
    if let Some((before, second)) = rest.split_once(':') {
        let (first, second_label) = before.trim_end().rsplit_once([' ', ',', ';'])?;
        let first = first.trim_end_matches([' ', ',', ';']);
        return Some(vec![stretch(Role::of_label(label), first)?, stretch(Role::of_label(second_label), second)?]);
    }
    match ["->", "=>", "→"].into_iter().find_map(|arrow| rest.split_once(arrow)) {
        Some((start, goal)) => Some(vec![stretch(Role::Start, start.trim())?, stretch(Role::Goal, goal.trim())?]),
        None => Some(vec![stretch(Role::of_label(label), rest)?]),
    }
}

fn has_name(rows: &[Row]) -> bool {
    rows.iter().flat_map(|row| &row.cells).any(|cell| matches!(cell, Token::Letter(_)))
}

fn has_room(row: &Row) -> bool {
    row.has_blank() || row.cells.contains(&Token::Free)
}

/// Whether a row is a whole board by itself.
fn is_flat(row: &Row, size: Option<Size>) -> bool {
    let cells = row.cells.len();
    has_room(row) && size.map_or(cells >= MIN_FLAT_CELLS && square(cells).is_some(), |size| size.cells() == cells)
}

fn board(rows: &[Row], size: Option<Size>) -> Result<Grid, Fault> {
    match rows {
        [row] => row.flat(size).map(|found| found.grid),
        _ => grid(rows),
    }
}

/// The board in a field of a record or a table. `None` unless its tiles are letters.
pub(super) fn in_field(text: &str, size: Option<Size>, dialect: &Dialect) -> Option<Result<Grid, Fault>> {
    let rows = rows(text, dialect).filter(|rows| has_name(rows) && rows.iter().any(has_room))?;
    Some(board(&rows, size))
}

/// `follows_numbers` says that the input has had a board of numbers. A single word is then a title, as it is just before
/// one.
pub(crate) fn read(lines: &mut Lines, size: Option<Size>, follows_numbers: bool) -> Reading {
    let head = lines.get(0);
    // This spares nearly every line of numbers.
    if !head.text.contains(':') && has_tile_number(&head.text, &lines.dialect.marks) {
        return Ok(None);
    }
    let number = head.number;
    let role_in_comments = head.role_in_comments();
    let Some(mut all) = stretches(&head.text, &lines.dialect) else { return Ok(None) };
    let mut count = 1;
    if let [Stretch { rows: block, .. }] = &mut all[..]
        && block.len() == 1
    {
        count = gather(lines, block, size)?;
    }
    let marks = lines.dialect.marks.clone();
    let (is_before_numbers, is_against_numbers) = match lines.peek(count)? {
        Some(next) if next.quick.is_some() || !next.is_remark && has_tile_number(&next.text, &marks) => {
            (true, !next.after_gap && next.quick.is_none())
        }
        _ => (false, false),
    };
    // As a header above a grid of numbers, or its row of walls.
    let is_open_grid = all.len() == 1 && (count > 1 || all[0].rows.len() == 1 && !is_flat(&all[0].rows[0], size));
    if !all.iter().any(|stretch| has_name(&stretch.rows)) || is_open_grid && is_against_numbers {
        return Ok(None);
    }
    let is_among_numbers = follows_numbers || is_before_numbers;
    let mut boards = Vec::new();
    for Stretch { role, rows } in all {
        let board = board(&rows, size);
        let may_be_prose = rows.len() == 1 || rows[0].is_compact;
        // A single word that is no board is reported only where it is called one, or is all that is left.
        let is_meant = role != Role::Unstated || lines.peek(count)?.is_none();
        let is_whole = rows.iter().any(has_room) && (rows.len() > 1 || is_flat(&rows[0], size) || is_meant);
        let is_doubtful = rows[0].is_compact && is_among_numbers && (rows.len() == 1 || board.is_err());
        if may_be_prose && (!is_whole || is_doubtful) {
            return Ok(None);
        }
        boards.push(Found::new(number, role_in_comments.unless(role), board));
    }
    Ok(Some(Taken { boards, lines: count }))
}

/// Adds the rows under the one that `block` has, and returns how many it then has.
fn gather(lines: &mut Lines, block: &mut Vec<Row>, size: Option<Size>) -> std::io::Result<usize> {
    if is_flat(&block[0], size) {
        return Ok(1);
    }
    while size.is_none_or(|size| block.len() < size.height()) && lines.peek(block.len())?.is_some() {
        let next = lines.get(block.len());
        let Some(mut rows) = rows(&next.text, &lines.dialect).filter(|rows| rows.len() == 1) else { break };
        let [width, first_width] = [&rows[0], &block[0]].map(|row| row.cells.len());
        // A row of words may be a cell short, where a gap is the blank. Any other slip is for the board to report.
        let is_alike = if rows[0].is_compact || block[0].is_compact {
            width.abs_diff(first_width) <= usize::from(block.len() > 1)
        } else {
            true
        };
        if next.after_gap || next.role_above != Role::Unstated || !is_alike {
            break;
        }
        block.append(&mut rows);
    }
    // A square start may have its goal straight under it.
    let width = block[0].cells.len();
    let is_two_squares =
        size.is_none() && block.len() == 2 * width && block.chunks(width).all(|half| half.iter().any(has_room));
    if is_two_squares && !lines.dialect.may_repeat {
        block.truncate(width);
    }
    Ok(block.len())
}
