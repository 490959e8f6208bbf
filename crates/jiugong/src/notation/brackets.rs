//! Lists and arrays as programming languages print them.

use super::clean::quoted;
use super::lines::MAX_LINE_BYTES;
use super::row;

const MAX_DEPTH: usize = 8;
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// How many more brackets `text` opens than it closes.
pub(super) fn balance(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(b"[({".contains(&byte)) - isize::from(b"])}".contains(&byte))).sum()
}

/// A list that goes on over lines.
pub(super) struct OpenList {
    pub(super) line: usize,
    pub(super) text: String,
    depth: isize,
    /// The brackets that it begins with.
    opening: usize,
    /// Whether its last character calls for more.
    is_pending: bool,
}

fn opening(text: &str) -> usize {
    text.chars().take_while(|character| OPENERS.contains(character)).count()
}

impl OpenList {
    pub(super) fn new(line: usize, text: &str) -> Self {
        let opening = opening(text.trim_start_matches(|character| !OPENERS.contains(&character)));
        let mut list = Self { line, text: String::new(), depth: 0, opening, is_pending: false };
        list.push(text);
        // Prose may have a bracket that never closes, as in "Examples (from the lab".
        let is_prose = |word: &str| word.chars().all(char::is_alphabetic) && row::cell(word).is_none();
        if text
            .rsplit(OPENERS)
            .next()
            .is_some_and(|inside| row::words(inside).next().is_some_and(is_prose) && !inside.contains(['"', '\'']))
        {
            list.depth = 0;
        }
        list
    }

    /// Whether `next` goes on with this list, and is not the next of a batch whose last line lacks a bracket.
    pub(super) fn takes(&self, next: &str) -> bool {
        self.is_pending || opening(next) < self.opening
    }

    pub(super) fn push(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(text);
        self.depth += balance(text);
        self.is_pending = text.trim_end().chars().last().map_or(self.is_pending, |last| ",;[({".contains(last));
    }

    pub(super) fn is_over(&self) -> bool {
        !(1..=MAX_DEPTH.cast_signed()).contains(&self.depth) || self.text.len() > MAX_LINE_BYTES
    }
}

/// A row drawn as `[4] [ ] [6]`, rewritten with bars.
pub(super) fn unbox_cells(text: &str) -> Option<String> {
    let boxes = text.trim().strip_suffix(']')?.split(']').map(|each| each.trim_start().strip_prefix('['));
    let is_cell = |inside: &&str| inside.trim().is_empty() || row::cell(inside.trim()).is_some();
    let cells: Vec<&str> = boxes.map(|inside| inside.filter(is_cell)).collect::<Option<_>>()?;
    (cells.len() > 1).then(|| cells.join("|"))
}

/// The innermost lists of one enclosing list: a board's rows, or one flat board, or flat boards.
pub(super) struct Group {
    pub(super) lists: Vec<String>,
    /// Whether they stood in a list of lists.
    pub(super) nested: bool,
    /// Line breaks before the group begins.
    pub(super) offset: usize,
}

/// What precedes the first bracket is the caller's, and is gone.
pub(super) fn groups(text: &str) -> Result<Vec<Group>, String> {
    let mut groups: Vec<Group> = Vec::new();
    // For each open list: its closer, its own text, and whether it holds lists.
    let mut open: Vec<(char, String, bool)> = Vec::new();
    let (mut outside, mut joins_last, mut offset) = (String::new(), false, 0);
    for character in text.chars() {
        offset += usize::from(character == '\n');
        if let Some(kind) = OPENERS.iter().position(|&opener| opener == character) {
            if open.len() == MAX_DEPTH {
                return Err(format!("lists may be nested at most {MAX_DEPTH} deep"));
            }
            open.push((CLOSERS[kind], String::new(), false));
        } else if CLOSERS.contains(&character) {
            let (closer, content, holds_lists) =
                open.pop().ok_or_else(|| format!("this {character} closes nothing"))?;
            if closer != character {
                return Err(format!("a {character} stands where a {closer} should"));
            }
            let enclosing = open.last_mut().map_or(&mut outside, |list| &mut list.1);
            let constructor = take_constructor(enclosing);
            if holds_lists {
                check_filler(&content)?;
                joins_last = false;
            } else if row::words(&content).next().is_none() {
                continue;
            } else if WRAPPERS.iter().any(|wrapper| constructor.contains(wrapper)) && row::words(&content).count() == 1
            {
                enclosing.push_str(&content);
                continue;
            } else if let Some(group) = groups.last_mut().filter(|_| joins_last) {
                group.lists.push(content);
            } else {
                // The parentheses of a call, as in `array([1, 2, 3])`, are no list of lists.
                let nested = open.last().is_some_and(|list| list.0 != ')' || character == ')');
                groups.push(Group { offset: offset - content.matches('\n').count(), lists: vec![content], nested });
                joins_last = true;
            }
            if let Some(list) = open.last_mut() {
                list.2 = true;
            }
        } else {
            open.last_mut().map_or(&mut outside, |list| &mut list.1).push(character);
        }
    }
    if let Some((closer, ..)) = open.last() {
        return Err(format!("a closing {closer} is missing"));
    }
    check_filler(&outside).map(|()| groups)
}

/// These wrap one number, as in `Some(3)` and `np.int64(3)`.
const WRAPPERS: [&str; 4] = ["Some", "int", "float", "Optional"];

/// Removes and returns the name that stands just before a list, as in `vec![` or `np.array(`.
fn take_constructor(before: &mut String) -> String {
    let is_name = |character: char| character.is_ascii_alphanumeric() || "_.!:<>&".contains(character);
    let start = before.len() - before.chars().rev().take(64).take_while(|&character| is_name(character)).count();
    if before[start..].starts_with(|first: char| first.is_ascii_alphabetic() || first == '&') {
        before.split_off(start)
    } else {
        String::new()
    }
}

/// Beside lists there may stand only separators and notes such as `dtype=int8`: a tile there would be lost.
fn check_filler(text: &str) -> Result<(), String> {
    let stray = row::words(text).find(|word| !word.contains('=') && !["new", "\\"].contains(word));
    stray.map_or(Ok(()), |word| Err(format!("{} stands outside the rows", quoted(word))))
}
