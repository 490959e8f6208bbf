//! A size before a board: `3`, `3 3` or `3x3`.

use crate::notation::token::{has_several_words, words};
use crate::puzzle::Size;
use crate::report::Fault;

/// Longer numbers are compact boards.
const MAX_DIGITS: usize = 7;

#[derive(Clone, Copy)]
pub(crate) struct SizeLine {
    pub(crate) sides: [usize; 2],
    /// Written as `WxH`, not as two numbers that could be either way round.
    pub(crate) is_width_first: bool,
    /// One number alone may count the cases instead.
    pub(crate) may_be_count: bool,
}

fn side(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&number| number > 0 && word.len() <= MAX_DIGITS)
}

impl SizeLine {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let crossed = text.split_once(['x', 'X', '*']);
        let is_width_first = crossed.is_some();
        let (before, after) = crossed.unwrap_or((text, ""));
        // `x 2 3` is a row that begins with its blank.
        if is_width_first && (words(before).next().is_none() || words(after).next().is_none()) {
            return None;
        }
        let mut numbers = words(before).chain(words(after));
        let first = side(numbers.next()?)?;
        let second = match numbers.next() {
            // `,1,8` is a row that begins with its blank.
            Some(word) if !text.starts_with(',') => side(word)?,
            None if !is_width_first => first,
            _ => return None,
        };
        if numbers.next().is_some() || text.contains('/') {
            return None;
        }
        Some(Self { sides: [first, second], is_width_first, may_be_count: !is_width_first && !has_several_words(text) })
    }

    /// The size that a flat board after it has, if the line leaves no doubt.
    pub(crate) fn size(self) -> Option<Size> {
        let [first, second] = self.sides;
        if self.is_width_first || first == second { Size::new(first, second).ok() } else { None }
    }

    /// A grid shows its own shape, so its size line may name the sides either way round.
    pub(crate) fn check(self, found: Option<Size>) -> Result<(), Fault> {
        let sides = self.sides;
        let size = Size::new(sides[0], sides[1]).map_err(|error| Fault::BadSizeLine { sides, error })?;
        match found {
            Some(found) if found != size && found != size.transposed() => Err(Fault::SizeLineDiffers { sides, found }),
            _ => Ok(()),
        }
    }
}
