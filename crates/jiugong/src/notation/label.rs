//! The words around a board: which may be passed over, and what they call it.

use super::token::{Cell, compact};

const START: &str = " start starting initial init source scramble begin 初始 起始 起点 初态 开始 ";
const GOAL: &str = " goal target destination 目标 终点 终态 终止 最终 目標 ";
/// These turn up in any prose, so they count only with nothing but `FILLER` beside them.
const MAYBE_GOAL: &str = " final end ending output to dst dest finish solved desired expected 结束 末态 输出 ";
const BOARD: &str = " board puzzle state tiles grid input from src problem instance 局面 状态 棋盘 输入 ";
const FILLER: &str = " state board position positions grid puzzle tiles config configuration mat matrix arr array list \
                      node layout str string the this is my 状态 局面 棋盘 为 是 ";
const SIZE: &str = " size n dimension dim shape 大小 尺寸 规模 阶数 ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unstated,
    Start,
    Goal,
}

fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|each| each.eq_ignore_ascii_case(word.as_bytes()))
}

/// `snake_case` and `camelCase` are split, and so is Chinese, at the words that are listed here.
fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    let next = move || {
        text = text.trim_start_matches(|each: char| !each.is_alphabetic());
        let first = text.chars().next()?.len_utf8();
        let ends = |pair: &[u8]| !pair[1].is_ascii_alphabetic() || pair[0] >= b'a' && pair[1] < b'a';
        let length = match text.get(..6).filter(|_| first == 3) {
            Some(two) if [START, GOAL, MAYBE_GOAL, BOARD, SIZE].iter().any(|list| is_in(list, two)) => 6,
            _ if first > 1 => first,
            _ => text.as_bytes().windows(2).position(ends).map_or(text.len(), |last| last + 1),
        };
        Some(text.split_at(length)).inspect(|(_, rest)| text = rest).map(|(word, _)| word)
    };
    std::iter::from_fn(next).take(100)
}

/// Whether one word is in `list`, and any other says nothing.
fn names(text: &str, list: &str) -> bool {
    let mut telling = words(text).filter(|word| !is_in(FILLER, word));
    telling.next().map_or_else(|| words(text).any(|word| is_in(list, word)), |word| is_in(list, word))
        && telling.next().is_none()
}

/// The roles of two boards side by side, under a title such as `Start  Goal` or `input  output`.
pub(super) fn columns(title: &str) -> Option<[Role; 2]> {
    let place =
        |lists: [&str; 2]| words(title).position(|it| !is_in(FILLER, it) && lists.iter().any(|list| is_in(list, it)));
    let start_is_first = place([START, BOARD])? < place([GOAL, MAYBE_GOAL])?;
    Some(if start_is_first { [Role::Start, Role::Goal] } else { [Role::Goal, Role::Start] })
}

impl Role {
    /// A text that mentions both, as in "from start to goal", is about the whole task.
    pub(super) fn mentioned(text: &str) -> Self {
        let [start, goal] = [START, GOAL].map(|list| words(text).any(|word| is_in(list, word)));
        if start == goal { Self::Unstated } else { [Self::Start, Self::Goal][usize::from(goal)] }
    }

    /// If the text says nothing else, as in `# goal state` or `output_grid`.
    pub(super) fn named(text: &str) -> Self {
        let roles = [(START, Self::Start), (GOAL, Self::Goal), (MAYBE_GOAL, Self::Goal)];
        roles
            .into_iter()
            .find(|(list, _)| !text.is_empty() && names(text, list))
            .map_or(Self::Unstated, |(_, role)| role)
    }

    /// Of a declaration, only the variable's name counts: `final` is also a word of Java's.
    pub(super) fn of_label(label: &str) -> Self {
        let variable =
            label.rsplit_once('=').and_then(|(left, _)| left.rsplit(' ').find(|word| words(word).next().is_some()));
        Self::named(variable.unwrap_or(label)).then(Self::mentioned(label))
    }

    /// This role, unless a later one is stated.
    pub(super) fn then(self, later: Self) -> Self {
        if later == Self::Unstated { self } else { later }
    }
}

pub(super) fn names_board(text: &str) -> bool {
    names(text, BOARD)
}

pub(super) fn names_size(text: &str) -> bool {
    words(text).count() <= 3 && words(text).any(|word| is_in(SIZE, word))
}

/// Any letter but a sign for the blank.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'x' | 'X' | '空')
}

/// Whether text is prose that could not be a board or a row of one. Nothing else is ever passed over.
pub(super) fn is_remark(text: &str) -> bool {
    let date = regex!(r"^(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T\S+)?|\d\d?:\d\d(?::\d\d)?|20[0-3]\d{5}(?:\d\d\d?\d?)?)$");
    let is_date = |word: &str| word.len() > 3 && (word.len() != 9 || word.contains('-')) && date.is_match(word);
    let is_kept = |word: &&str| text.len() <= 2000 && !is_date(word.trim_matches(|each: char| !each.is_ascii_digit()));
    let text: String = text.split_inclusive(' ').filter(is_kept).collect();
    let runs =
        |text: &str, is_in: fn(char) -> bool| text.split(|each| !is_in(each)).filter(|run| !run.is_empty()).count();
    let could_be_cells = |text: &str| runs(text, char::is_numeric) > 2 || text.matches(char::is_numeric).count() > 6;
    // Without a colon, a word before several numbers may be a mistyped tile.
    let most_numbers = (runs(&text, is_letter) + 2 * usize::from(text.contains([':', '=']))).min(6);
    let has_cells = text.split(|each| each == ':' || is_letter(each)).any(could_be_cells);
    let has_one_index = text.split_once(is_letter).is_some_and(|(before, _)| runs(before, char::is_numeric) < 2);
    has_one_index && !has_cells && runs(&text, char::is_numeric) <= most_numbers
}

fn is_prose(word: &str) -> bool {
    let is_letters = word.contains(char::is_alphabetic) && 2 * word.matches(char::is_numeric).count() < word.len();
    let is_cells =
        Cell::of(word).is_some() || compact(word).is_some_and(|row| !row.is_general() || row.cells.len() >= 9);
    is_letters && !is_cells && !word.contains("--")
}

/// The label at the front, the cells after it, and the rest from the next label on, as in `start: ... goal: ...`.
pub(super) fn split(text: &str) -> [&str; 3] {
    let head = &text[..text.char_indices().nth(300).map_or(text.len(), |(at, _)| at)];
    let is_label = |end: &usize| is_remark(&head[..*end]) || regex!(r"^\s*\d+(?:x\d+)?\s*:$").is_match(&head[..*end]);
    // After a label, a `=` with no word before it is a wall.
    let longer = |end: usize, at: usize| {
        let is_wall =
            end > 0 && head[..at].ends_with('=') && !head[end..at].contains(is_letter) && !head[..at].ends_with(":=");
        if !is_wall && is_label(&at) { at } else { end }
    };
    let mut end = head.match_indices([':', '=']).map(|(at, _)| at + 1).take(8).fold(0, longer);
    // Chinese needs no space before its board.
    let word = regex!(r#"^[\s,;"']*(\([^()]*\)|[^\x00-\x7f]+|[^\s,;|/"'\[({]+)"#);
    let next_word = |at: usize| head[at..].contains(is_letter).then(|| word.captures(&head[at..])).flatten();
    while let Some(found) = next_word(end).filter(|found| is_prose(&found[1]) && is_remark(&found[1])) {
        end += found[0].len();
    }
    let later = regex!(r#"[\s,;.\])]([^\x00-@\[-`{-~][^\s,;:=\[\](){}"'\d]*)(\s*[:=]|[\s(\[\d])"#);
    let is_label = |found: &regex_lite::Captures| {
        is_prose(&found[1]) && (found[2].ends_with([':', '=']) || Role::named(&found[1]) != Role::Unstated)
    };
    let next = text[end..].contains(is_letter).then(|| later.captures_iter(&text[end..]).find(is_label)?.get(1));
    let next = next.flatten().map_or(text.len(), |name| end + name.start());
    [&text[..end], &text[end..next], &text[next..]]
}

/// The line without an index such as `1.`, `2)`, `(3)` or `[4]`, and that index.
pub(super) fn without_index(line: &str) -> Option<(&str, &str)> {
    let number = line.trim_start_matches([' ', '(', '[']);
    let (index, rest) = number.split_at(number.bytes().take(8).position(|byte| !byte.is_ascii_digit())?);
    // `1. 2. 3.` and `[7] [1] [3]` are rows. A bare number is an index before a board that is one word or list.
    let is_index = match (line[..line.len() - number.len()].trim(), rest.split_at_checked(1)?) {
        ("" | "(", (")", board)) => board.trim_start().starts_with(|first| !",;)]([".contains(first)),
        ("[", ("]", board)) => regex!(r"^ +[^\[\s]").is_match(board),
        ("", (".", board)) => regex!(r"^\s+(?:\S{8}|\S*[^.\s]\s)").is_match(board),
        ("", ("," | ";" | " " | "\t", _)) => {
            let has_one_word = rest[1..].trim().bytes().take(9).all(|byte| !b", ;\t".contains(&byte));
            let bare = regex!(r#"^(?:[\s,;]+(?:[\w.*-]{9,25}\s*$|["\[({]\S.{6})|[\t,;]\s*(?:\w+ +){8})"#);
            (has_one_word || rest.contains(['"', '[', '(', '{']) || !rest.starts_with(' ') && rest.contains(' '))
                && bare.is_match(rest)
        }
        _ => false,
    };
    (is_index && !index.is_empty()).then(|| (rest[1..].trim_start_matches([',', ';']), index))
}
