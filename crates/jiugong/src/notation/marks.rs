//! What the caller says about how cells are written.

use std::borrow::Cow;
use std::sync::Arc;

use super::text::plain;
use crate::report::{Fault, quoted};

/// These part cells, rows or labels, so none can be in a mark.
const PUNCTUATION: &str = ",;|/:\"'[](){}";

/// The marks that an input has for a wall and for the blank, where those are not the usual ones.
///
/// ```
/// use jiugong::{Marks, Reader};
///
/// let marks = Marks::default().wall("#")?.blank("o")?;
/// let grid = Reader::of_text("# 2 3\n4 o 6").grids(false).marks(marks).only()?;
/// assert_eq!(grid.to_string(), "= 2 3/4 0 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub(super) wall: Option<Arc<str>>,
    pub(super) blank: Option<Arc<str>>,
    /// Whether a letter of any script is a cell.
    pub(super) allows_names: bool,
}

impl Marks {
    /// Names the mark for a wall, such as `X`, `#` or `-1`. Case matters, and `=` is a wall too.
    ///
    /// # Errors
    /// If the mark has a space or a separator in it, or is the blank's.
    pub fn wall(self, mark: &str) -> Result<Self, Fault> {
        Ok(Self { wall: Some(self.checked(mark)?), ..self })
    }

    /// Names the mark for the blank, such as `o`. Case matters.
    ///
    /// # Errors
    /// If the mark has a separator in it, or is the wall's.
    pub fn blank(self, mark: &str) -> Result<Self, Fault> {
        // A space or an empty cell is found by its place, whether it is named or not.
        if mark.trim().is_empty() {
            return Ok(self);
        }
        Ok(Self { blank: Some(self.checked(mark)?), ..self })
    }

    pub(super) fn with_names(&self) -> Self {
        Self { allows_names: true, ..self.clone() }
    }

    fn checked(&self, mark: &str) -> Result<Arc<str>, Fault> {
        let mark = plain(mark);
        if mark.is_empty() || mark.contains(|each: char| each.is_whitespace() || PUNCTUATION.contains(each)) {
            return Err(Fault::NotAMark(quoted(&mark)));
        }
        if self.has(&mark) {
            return Err(Fault::SameMark(quoted(&mark)));
        }
        Ok(mark.into())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        [&self.wall, &self.blank].into_iter().filter_map(Option::as_deref)
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.all().any(|mark| mark == word)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.wall.is_none() && self.blank.is_none()
    }

    /// The text with `_` for each byte of a word that is only marks, so that `W W 3` is not taken for prose.
    /// An `x` is left, since it is never prose and may be that of `3x3`.
    pub(super) fn masked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.all().any(|mark| text.contains(mark)) {
            return text.into();
        }
        let mask = |piece: &str| {
            let word = piece.trim_end_matches(|each: char| !each.is_alphabetic());
            let rest = self.all().fold(word.to_owned(), |rest, mark| rest.replace(mark, ""));
            let is_marks = rest.len() < word.len() && rest.trim_matches(['x', 'X']).is_empty();
            if is_marks && !word.eq_ignore_ascii_case("x") {
                "_".repeat(word.len()) + &piece[word.len()..]
            } else {
                piece.to_owned()
            }
        };
        text.split_inclusive(|each: char| !each.is_alphabetic()).map(mask).collect()
    }
}

/// All that the caller says of the boards, but for their size.
#[derive(Clone, Default)]
pub(super) struct Dialect {
    pub(super) marks: Marks,
    /// Equal tiles and several blanks are allowed.
    pub(super) may_repeat: bool,
}
