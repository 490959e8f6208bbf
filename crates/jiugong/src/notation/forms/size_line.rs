//! A size before a board: `3`, `3 3` or `3x3`.

use super::{Fault, Size};
use crate::notation::token::words;

#[derive(Clone, Copy)]
pub(crate) struct SizeLine {
    pub(crate) sides: [usize; 2],
    /// Written as `WxH`, not as two numbers that could be either way round.
    pub(crate) is_width_first: bool,
}

impl SizeLine {
    pub(crate) fn of(text: &str) -> Option<Self> {
        let crossed = text.split_once(['x', 'X', '*']);
        let mut sides = crossed.map_or([text, ""], Into::into).into_iter().flat_map(words);
        // Longer numbers are compact boards.
        let side = |side: &str| side.parse().ok().filter(|&number| number > 0 && side.len() < 8);
        let (first, second) = (side(sides.next()?)?, sides.next().map(side));
        let (sides_read, is_width_first) =
            ([first, second.unwrap_or(crossed.is_none().then_some(first))?], crossed.is_some());
        let is_row = sides.next().is_some() || text.contains('/') || text.starts_with(',') && second.is_some();
        (!is_row).then_some(Self { sides: sides_read, is_width_first })
    }

    /// The size that a flat board after it has, if the line leaves no doubt.
    pub(crate) fn size(self) -> Option<Size> {
        Size::new(self.sides[0], self.sides[1]).ok().filter(|_| self.is_width_first || self.sides[0] == self.sides[1])
    }

    /// A grid shows its own shape, so its size line may name the sides either way round.
    pub(crate) fn check(Self { sides, .. }: Self, found: Option<Size>) -> Result<(), Fault> {
        let size = Size::new(sides[0], sides[1]).map_err(|error| Fault::BadSizeLine { sides, error })?;
        let other = found.filter(|&found| found != size && found != size.transposed());
        other.map_or(Ok(()), |found| Err(Fault::SizeLineDiffers { sides, found }))
    }
}
