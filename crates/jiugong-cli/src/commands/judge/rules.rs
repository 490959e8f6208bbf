//! What each judge reads and expects.

use clap::ValueEnum;
use jiugong::{Board, Goal, Size};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Name {
    Lanqiao,
    LuoguP1379,
    Poj1077,
    Acwing179,
    Hdu1043,
    Uva652,
    Acwing845,
    Hdu3567,
    Uva10181,
    #[value(name = "aizu-13b")]
    Aizu13b,
    #[value(name = "aizu-13c")]
    Aizu13c,
    Leetcode773,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cases {
    One,
    Counted,
    UntilEnd,
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// One word, with this for the blank.
    Compact(char),
    /// One line of words, with `x` for the blank.
    Tokens,
    Grid,
    List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Length,
    LowerCaseMoves,
    UpperCaseMoves,
    /// `Case K: N`, then the alphabetically first shortest moves.
    FirstMoves,
}

pub struct Rules {
    pub size: Size,
    pub cases: Cases,
    pub layout: Layout,
    /// `None` if each case brings its own.
    pub goal: Option<Goal>,
    pub wanted: Wanted,
    /// The answer to an unsolvable board, if there is one to give.
    pub unsolvable: Option<&'static str>,
    /// Whether its own tests have unsolvable boards.
    pub asks_unsolvable: bool,
    /// It takes any solution of up to this many moves, and always a shortest one.
    pub takes_moves: usize,
    /// An empty line stands between cases, in the input and in the output.
    pub spaced: bool,
    /// The most moves that a case of this judge can need.
    pub longest: usize,
}

impl Name {
    pub fn rules(self) -> Rules {
        let size = |width, height| Size::new(width, height).expect("the judges' sizes are valid");
        let eight = Rules {
            size: size(3, 3),
            cases: Cases::One,
            layout: Layout::Tokens,
            goal: Some(Goal::Standard),
            wanted: Wanted::Length,
            unsolvable: Some("-1"),
            asks_unsolvable: true,
            takes_moves: 0,
            spaced: false,
            longest: 31,
        };
        let path =
            Rules { wanted: Wanted::LowerCaseMoves, unsolvable: Some("unsolvable"), takes_moves: usize::MAX, ..eight };
        let fifteen = Rules { size: size(4, 4), layout: Layout::Grid, longest: 45, ..eight };
        match self {
            Self::Lanqiao => Rules { layout: Layout::Compact('.'), goal: None, ..eight },
            Self::LuoguP1379 => {
                Rules { layout: Layout::Compact('0'), goal: Some(Goal::Snail), asks_unsolvable: false, ..eight }
            }
            Self::Poj1077 | Self::Acwing179 => path,
            Self::Hdu1043 => Rules { cases: Cases::UntilEnd, ..path },
            Self::Uva652 => Rules { cases: Cases::Counted, spaced: true, ..path },
            Self::Acwing845 => eight,
            Self::Hdu3567 => Rules {
                cases: Cases::Counted,
                layout: Layout::Compact('X'),
                goal: None,
                wanted: Wanted::FirstMoves,
                unsolvable: None,
                ..eight
            },
            Self::Uva10181 => Rules {
                cases: Cases::Counted,
                wanted: Wanted::UpperCaseMoves,
                unsolvable: Some("This puzzle is not solvable."),
                takes_moves: 50,
                ..fifteen
            },
            Self::Aizu13b => Rules { layout: Layout::Grid, unsolvable: None, ..eight },
            Self::Aizu13c => Rules { unsolvable: None, ..fifteen },
            Self::Leetcode773 => Rules { size: size(3, 2), layout: Layout::List, longest: 21, ..eight },
        }
    }
}

impl Layout {
    pub fn write(self, board: &Board) -> String {
        let row = |tiles: &[u32], blank: char, between: &str| {
            let cell = |&tile: &u32| if tile == 0 { blank.to_string() } else { tile.to_string() };
            tiles.iter().map(cell).collect::<Vec<_>>().join(between)
        };
        let rows = |between| {
            board.tiles().chunks(board.size().width()).map(|tiles| row(tiles, '0', between)).collect::<Vec<_>>()
        };
        match self {
            Self::Compact(blank) => row(board.tiles(), blank, ""),
            Self::Tokens => row(board.tiles(), 'x', " "),
            Self::Grid => rows(" ").join("\n"),
            Self::List => format!("[[{}]]", rows(",").join("],[")),
        }
    }
}
