//! What a [`Board`] and a [`Grid`] have in common.

use std::borrow::Cow;
use std::ops::Deref;

use super::{Board, Grid, Move, Size, Slide};

/// A start or a goal of either kind: a [`Board`] or a [`Grid`], or a pointer to one.
pub trait Position: sealed::Sealed {
    /// One tile's move: a [`Move`] of the blank on a board, and a [`Slide`] on a grid, which may have several blanks.
    type Step;

    /// The position as an ordinary board, if it is one.
    fn as_board(&self) -> Option<&Board>;

    /// The position as a grid. A board is copied.
    fn to_grid(&self) -> Cow<'_, Grid>;

    /// The slides that `steps` make from here. A step that names no slide ends the list.
    fn slides_of<'a>(&self, steps: &'a [Self::Step]) -> Cow<'a, [Slide]>;

    /// The step that makes a slide, on a board of this size.
    fn step_of(slide: Slide, size: Size) -> Self::Step;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Board {}
    impl Sealed for super::Grid {}
    impl<P: std::ops::Deref<Target: Sealed>> Sealed for P {}
}

impl Position for Board {
    type Step = Move;

    fn as_board(&self) -> Option<&Board> {
        Some(self)
    }

    fn to_grid(&self) -> Cow<'_, Grid> {
        Cow::Owned(Grid::from(self))
    }

    fn slides_of<'a>(&self, steps: &'a [Move]) -> Cow<'a, [Slide]> {
        Cow::Owned(Grid::from(self).slides(steps))
    }

    fn step_of(slide: Slide, size: Size) -> Move {
        slide.step(size)
    }
}

impl Position for Grid {
    type Step = Slide;

    fn as_board(&self) -> Option<&Board> {
        Grid::as_board(self)
    }

    fn to_grid(&self) -> Cow<'_, Grid> {
        Cow::Borrowed(self)
    }

    fn slides_of<'a>(&self, steps: &'a [Slide]) -> Cow<'a, [Slide]> {
        Cow::Borrowed(steps)
    }

    fn step_of(slide: Slide, _: Size) -> Slide {
        slide
    }
}

/// A generic argument is not dereferenced for the caller, as a plain `&Board` would be.
impl<P: Deref<Target: Position>> Position for P {
    type Step = <P::Target as Position>::Step;

    fn as_board(&self) -> Option<&Board> {
        (**self).as_board()
    }

    fn to_grid(&self) -> Cow<'_, Grid> {
        (**self).to_grid()
    }

    fn slides_of<'a>(&self, steps: &'a [Self::Step]) -> Cow<'a, [Slide]> {
        (**self).slides_of(steps)
    }

    fn step_of(slide: Slide, size: Size) -> Self::Step {
        P::Target::step_of(slide, size)
    }
}
