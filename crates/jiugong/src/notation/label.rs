//! The words around a board: which may be passed over, and what they call it.

use super::marks::Marks;
use super::shape::MIN_FLAT_CELLS;
use super::token::{self, Token, compact};
use crate::report::quoted;

const START: &str = " start starting initial init source scramble begin 初始 起始 起点 初态 开始 ";
const GOAL: &str = " goal target destination 目标 终点 终态 终止 最终 目標 ";
/// These turn up in any prose, so they count only with nothing but `FILLER` beside them.
const MAYBE_GOAL: &str = " final end ending output to dst dest finish solved desired expected 结束 末态 输出 ";
const BOARD: &str = " board puzzle state tiles grid input from src problem instance 局面 状态 棋盘 输入 ";
const FILLER: &str = " state board position positions grid puzzle tiles config configuration mat matrix arr array list \
                      node layout str string the this is my 状态 局面 棋盘 为 是 ";
const SIZE: &str = " size n dimension dim shape 大小 尺寸 规模 阶数 ";
/// What numbers a board, as in `Case 3` or `第3题`.
const NUMBERING: &str = " case test example sample question exercise task level lab no number row line \
                         第 行 题 例 关 组 测 试 用 样 ";
const RULE: &str = " fixed locked frozen pinned immovable blocked wall walls obstacle obstacles cost costs weights wrap \
                    torus diagonal diagonally rule rules forbidden cannot 固定 不能 不可 禁止 障碍 代价 规则 墙 斜 ";
/// All that a line says which closes the input, such as `END OF INPUT`.
const CLOSING: &str = " end eof done stop quit exit finish finished of the input file data test cases 结束 输入 完 毕 ";

// These keep the work on one line small, however long it is.
const MAX_WORDS: usize = 100;
const MAX_REMARK_BYTES: usize = 2000;
const MAX_LABEL_CHARS: usize = 300;
/// How many of a line's `:` and `=` are tried as the end of its label.
const MAX_LABEL_ENDS: usize = 8;

/// A remark with more numbers than this could be most of a 3x3 board.
const MAX_REMARK_NUMBERS: usize = 6;
/// A longer number is a compact board, not an index.
const MAX_INDEX_DIGITS: usize = 7;
/// In UTF-8. The Chinese words of two characters in the lists above are found by their length.
const CHINESE_CHAR_BYTES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unstated,
    Start,
    Goal,
}

/// Text that was passed over, but may state a rule of the puzzle, as `Fixed: 7` does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Counted from 1.
    pub line: usize,
    /// Its start, in quotes.
    pub text: String,
}

impl Skipped {
    pub(super) fn new(line: usize, text: &str) -> Self {
        Self { line, text: quoted(text) }
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|each| each.eq_ignore_ascii_case(word.as_bytes()))
}

/// `snake_case` and `camelCase` are split, and so is Chinese, at the words that are listed here.
fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let next = move || {
        text = text.trim_start_matches(|each: char| !each.is_alphabetic());
        let (word, rest) = text.split_at(word_length(text)?);
        text = rest;
        Some(word)
    };
    std::iter::from_fn(next).take(MAX_WORDS)
}

/// The bytes of the word that `text` begins with.
fn word_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if first.len_utf8() == CHINESE_CHAR_BYTES
        && let Some(two) = text.get(..2 * CHINESE_CHAR_BYTES)
        && [START, GOAL, MAYBE_GOAL, BOARD, SIZE, RULE].iter().any(|list| is_in(list, two))
    {
        return Some(two.len());
    }
    if !first.is_ascii() {
        return Some(first.len_utf8());
    }
    let ends_word =
        |pair: &[u8]| !pair[1].is_ascii_alphabetic() || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    Some(text.as_bytes().windows(2).position(ends_word).map_or(text.len(), |last| last + 1))
}

fn mentions(text: &str, list: &str) -> bool {
    words(text).any(|word| is_in(list, word))
}

/// Whether one word is in `list`, and any other says nothing.
fn names(text: &str, list: &str) -> bool {
    let mut telling = words(text).filter(|word| !is_in(FILLER, word));
    match telling.next() {
        Some(word) => is_in(list, word) && telling.next().is_none(),
        None => mentions(text, list),
    }
}

/// The roles of two boards side by side, under a title such as `Start  Goal` or `input  output`.
pub(super) fn two_roles(title: &str) -> Option<[Role; 2]> {
    let place = |lists: [&str; 2]| {
        words(title).position(|word| !is_in(FILLER, word) && lists.iter().any(|list| is_in(list, word)))
    };
    let start_is_first = place([START, BOARD])? < place([GOAL, MAYBE_GOAL])?;
    Some(if start_is_first { [Role::Start, Role::Goal] } else { [Role::Goal, Role::Start] })
}

impl Role {
    /// A text that mentions both, as in "from start to goal", is about the whole task.
    pub(super) fn mentioned(text: &str) -> Self {
        match (mentions(text, START), mentions(text, GOAL)) {
            (true, false) => Self::Start,
            (false, true) => Self::Goal,
            _ => Self::Unstated,
        }
    }

    /// If the text says nothing else, as in `# goal state` or `output_grid`.
    pub(super) fn named(text: &str) -> Self {
        if text.is_empty() {
            Self::Unstated
        } else if names(text, START) {
            Self::Start
        } else if names(text, GOAL) || names(text, MAYBE_GOAL) {
            Self::Goal
        } else {
            Self::Unstated
        }
    }

    /// Of a declaration, only the variable's name counts: `final` is also a word of Java's.
    pub(super) fn of_label(label: &str) -> Self {
        let variable =
            label.rsplit_once('=').and_then(|(left, _)| left.rsplit(' ').find(|word| words(word).next().is_some()));
        Self::named(variable.unwrap_or(label)).unless(Self::mentioned(label))
    }

    /// This role, unless the other is stated.
    pub(super) fn unless(self, other: Self) -> Self {
        if other == Self::Unstated { self } else { other }
    }
}

pub(super) fn names_board(text: &str) -> bool {
    names(text, BOARD)
}

/// As in `Size:` or `the board size =`.
pub(super) fn names_size(text: &str) -> bool {
    words(text).count() <= 3 && mentions(text, SIZE)
}

pub(super) fn mentions_rule(text: &str) -> bool {
    mentions(text, RULE)
}

/// Whether a remark gives a value to something else than a board, or has one of the words that rules have.
pub(super) fn may_be_rule(remark: &str) -> bool {
    let has_number = remark.split(' ').any(|word| word.contains(char::is_numeric) && !is_date(word));
    let has_value = has_number || regex!(r"[:=]\s*[^\s\d:=]").is_match(remark);
    // As in `Q12`.
    let is_initial = |word: &str| word.len() == 1 && !remark.contains('=');
    let lists = [START, GOAL, MAYBE_GOAL, BOARD, FILLER, SIZE, NUMBERING];
    let is_known = |word| is_initial(word) || lists.iter().any(|list| is_in(list, word));
    has_value && !words(remark).all(is_known) || mentions_rule(remark)
}

/// Whether a remark only says that the input ends. With a colon, it would lead to something.
pub(super) fn is_closing(remark: &str) -> bool {
    !remark.contains(|each: char| each == ':' || each.is_numeric()) && words(remark).all(|word| is_in(CLOSING, word))
}

/// Any letter but a sign for the blank.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'x' | 'X' | '空')
}

/// A date or a time, such as `2024-01-05`, `20240105` or `10:30`, with any punctuation around it.
fn is_date(word: &str) -> bool {
    let word = word.trim_matches(|each: char| !each.is_ascii_digit());
    let may_be_compact_board = word.len() == MIN_FLAT_CELLS && !word.contains('-');
    let date = regex!(r"^(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T\S+)?|\d\d?:\d\d(?::\d\d)?|20[0-3]\d{5}(?:\d\d\d?\d?)?)$");
    word.len() >= "9:00".len() && !may_be_compact_board && date.is_match(word)
}

fn count_runs(text: &str, is_of_run: fn(char) -> bool) -> usize {
    text.split(|each| !is_of_run(each)).filter(|run| !run.is_empty()).count()
}

/// Whether text is prose that could not be a board or a row of one. Nothing else is ever passed over.
pub(super) fn is_remark(text: &str) -> bool {
    if text.len() > MAX_REMARK_BYTES {
        return false;
    }
    let text: String = text.split_inclusive(' ').filter(|word| !is_date(word)).collect();
    let numbers = |text: &str| count_runs(text, char::is_numeric);
    // One number before the first word may be an index.
    let begins_as_prose = text.split_once(is_letter).is_some_and(|(before, _)| numbers(before) <= 1);
    let could_be_cells = |text: &str| numbers(text) >= 3 || text.matches(char::is_numeric).count() > MAX_REMARK_NUMBERS;
    let has_cells = text.split(|each| each == ':' || is_letter(each)).any(could_be_cells);
    // Without a colon, a word before several numbers may be a mistyped tile.
    let spare_numbers = if text.contains([':', '=']) { 2 } else { 0 };
    let most_numbers = (count_runs(&text, is_letter) + spare_numbers).min(MAX_REMARK_NUMBERS);
    begins_as_prose && !has_cells && numbers(&text) <= most_numbers
}

/// Whether these are cells of which some are one letter, such as `W` for a wall.
fn has_one_letter(text: &str) -> bool {
    let mut letters = text.chars().filter(|&each| is_letter(each));
    letters.next().is_some_and(|first| letters.all(|other| other == first)) && !text.contains([':', '='])
}

/// Whether text is a row such as `W W 3`, which has too few numbers to show that it is no remark.
pub(super) fn is_lettered_row(text: &str) -> bool {
    let is_cell = |word: &str| word.chars().count() == 1 || Token::of(word).is_some();
    has_one_letter(text) && token::words(text).nth(2).is_some() && token::words(text).all(is_cell)
}

/// How many cells a word such as `W07` would have as a compact row.
pub(super) fn lettered_width(text: &str) -> Option<usize> {
    let word = text.trim();
    (has_one_letter(word) && word.chars().all(char::is_alphanumeric)).then(|| word.chars().count())
}

fn is_prose(word: &str) -> bool {
    let is_letters = word.contains(char::is_alphabetic) && 2 * word.matches(char::is_numeric).count() < word.len();
    let is_cells = Token::of(word).is_some()
        || compact(word, &Marks::default()).is_some_and(|row| !row.is_general() || row.cells.len() >= MIN_FLAT_CELLS);
    is_letters && !is_cells && !word.contains("--")
}

/// The three stretches of `start: 1 2 3 ... goal: ...`. Any may be empty.
pub(super) struct Labelled<'a> {
    pub(super) label: &'a str,
    pub(super) cells: &'a str,
    /// From the next label on.
    pub(super) rest: &'a str,
}

pub(super) fn split(text: &str) -> Labelled<'_> {
    let head = &text[..text.char_indices().nth(MAX_LABEL_CHARS).map_or(text.len(), |(at, _)| at)];
    let (label, after) = text.split_at(label_length(head));
    let (cells, rest) = after.split_at(next_label(after).unwrap_or(after.len()));
    Labelled { label, cells, rest }
}

/// A label goes on to the last `:` or `=` that has no cells before it, and then over any words of prose.
fn label_length(text: &str) -> usize {
    let mut end = 0;
    for (at, mark) in text.match_indices([':', '=']).take(MAX_LABEL_ENDS) {
        let label = &text[..=at];
        // After a label, a `=` with no word before it is a wall.
        let is_wall = end > 0 && mark == "=" && !label[end..].contains(is_letter) && !label.ends_with(":=");
        if !is_wall && (is_remark(label) || regex!(r"^\s*\d+(?:x\d+)?\s*:$").is_match(label)) {
            end = label.len();
        }
    }
    // Chinese needs no space before its board.
    let word = regex!(r#"^[\s,;"']*(\([^()]*\)|[^\x00-\x7f]+|[^\s,;|/"'\[({]+)"#);
    while text[end..].contains(is_letter)
        && let Some(found) = word.captures(&text[end..])
        && is_prose(&found[1])
        && is_remark(&found[1])
    {
        end += found[0].len();
    }
    end
}

/// Where a later label begins: a word before `:` or `=`, or one that names a role.
fn next_label(text: &str) -> Option<usize> {
    if !text.contains(is_letter) {
        return None;
    }
    let word = regex!(r#"[\s,;.\])]([^\x00-@\[-`{-~][^\s,;:=\[\](){}"'\d]*)(\s*[:=]|[\s(\[\d])"#);
    let is_label = |found: &regex_lite::Captures| {
        is_prose(&found[1]) && (found[2].ends_with([':', '=']) || Role::named(&found[1]) != Role::Unstated)
    };
    Some(word.captures_iter(text).find(is_label)?.get(1)?.start())
}

/// An index such as `1.`, `2)`, `(3)` or `[4]`, and the line after it.
pub(super) fn split_index(line: &str) -> Option<(&str, &str)> {
    let from_digits = line.trim_start_matches([' ', '(', '[']);
    let opener = line[..line.len() - from_digits.len()].trim();
    let digits = from_digits.bytes().take(MAX_INDEX_DIGITS + 1).position(|byte| !byte.is_ascii_digit())?;
    let (index, rest) = from_digits.split_at(digits);
    let (closer, board) = rest.split_at_checked(1)?;
    // `1. 2. 3.` and `[7] [1] [3]` are rows.
    let is_index = match (opener, closer) {
        ("" | "(", ")") => board.trim_start().starts_with(|first| !",;)]([".contains(first)),
        ("[", "]") => regex!(r"^ +[^\[\s]").is_match(board),
        ("", ".") => regex!(r"^\s+(?:\S{8}|\S*[^.\s]\s)").is_match(board),
        ("", "," | ";" | " " | "\t") => follows_bare_index(rest),
        _ => false,
    };
    if !is_index || index.is_empty() {
        return None;
    }
    Some((index, board.trim_start_matches([',', ';'])))
}

/// A bare number is an index before a board that is one word, list or field. `rest` begins with the separator.
fn follows_bare_index(rest: &str) -> bool {
    // These three spare most lines the pattern.
    let may_be_word = rest[1..].trim().bytes().take(MIN_FLAT_CELLS).all(|byte| !b", ;\t".contains(&byte));
    let may_be_list = || rest.contains(['"', '[', '(', '{']);
    let may_be_field = || !rest.starts_with(' ') && rest.contains(' ');
    let board = regex!(r#"^(?:[\s,;]+(?:[\w.*-]{9,25}\s*$|["\[({]\S.{6})|[\t,;]\s*(?:\w+ +){8})"#);
    (may_be_word || may_be_list() || may_be_field()) && board.is_match(rest)
}
