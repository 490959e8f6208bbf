//! The class `jiugong.Board`. Its methods are apart, since they take any value that this is one of.

use jiugong::Grid;
use pyo3::prelude::*;

/// A position of a sliding-tile puzzle. It cannot be changed, so it can be a key or a member of a set.
///
/// It is made from text in any form that the reader takes, a nested or flat list, a NumPy array or another board.
/// `size`, such as "4x3" with the width first, is needed only where the shape does not show. "=" is a wall, and in a
/// goal "?" is a free cell. `repeats` allows equal tiles and several blanks. `wall` and `blank` name other marks for those.
///
/// >>> board = Board("1234.6758")
/// >>> board
/// Board('1 2 3/4 0 6/7 5 8')
/// >>> board.neighbours()["D"].rows
/// ((1, 2, 3), (4, 5, 6), (7, 0, 8))
#[pyclass(name = "Board", module = "jiugong", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Grid);
