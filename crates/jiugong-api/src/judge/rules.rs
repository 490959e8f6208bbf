//! What each judge reads and expects.

use std::fmt;

use jiugong::{Board, Goal, Size};

/// One problem of one online judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    Lanqiao,
    LuoguP1379,
    Poj1077,
    Acwing179,
    Hdu1043,
    Uva652,
    Acwing845,
    Hdu3567,
    Uva10181,
    Aizu13b,
    Aizu13c,
    Leetcode773,
}

/// How many cases an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CaseCount {
    One,
    OnFirstLine,
    UntilEnd,
}

/// How an input shows a board.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// One word, with this for the blank: `1234.5678`.
    Compact(char),
    /// One line of words: `1 2 3 4 x 5 6 7 8`.
    Tokens,
    /// A line for each row.
    Grid,
    /// `[[1,2,3],[4,0,5]]`.
    List,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerForm {
    Length,
    LowerCaseMoves,
    UpperCaseMoves,
    /// `Case K: N`, then the alphabetically first shortest moves.
    FirstMoves,
}

pub(super) struct Rules {
    pub size: Size,
    pub case_count: CaseCount,
    pub layout: Layout,
    /// `None` if each case brings its own.
    pub goal: Option<Goal>,
    pub answer_form: AnswerForm,
    /// The answer to an unsolvable board, if there is one to give.
    pub unsolvable_answer: Option<&'static str>,
    /// Whether the judge's own tests have unsolvable boards.
    pub asks_unsolvable: bool,
    /// The judge takes any solution of up to this many moves, and always a shortest one.
    pub max_moves: usize,
    /// Whether an empty line stands between cases, in the input and in the output.
    pub is_spaced: bool,
    /// The most moves that a case of this judge can need.
    pub max_distance: usize,
}

impl Judge {
    pub const ALL: [Self; 12] = [
        Self::Lanqiao,
        Self::LuoguP1379,
        Self::Poj1077,
        Self::Acwing179,
        Self::Hdu1043,
        Self::Uva652,
        Self::Acwing845,
        Self::Hdu3567,
        Self::Uva10181,
        Self::Aizu13b,
        Self::Aizu13c,
        Self::Leetcode773,
    ];

    pub(super) fn rules(self) -> Rules {
        let size = |width, height| Size::new(width, height).expect("the judges' sizes are valid");
        let eight = Rules {
            size: size(3, 3),
            case_count: CaseCount::One,
            layout: Layout::Tokens,
            goal: Some(Goal::Standard),
            answer_form: AnswerForm::Length,
            unsolvable_answer: Some("-1"),
            asks_unsolvable: true,
            max_moves: 0,
            is_spaced: false,
            max_distance: 31,
        };
        let any_moves = Rules {
            answer_form: AnswerForm::LowerCaseMoves,
            unsolvable_answer: Some("unsolvable"),
            max_moves: usize::MAX,
            ..eight
        };
        let fifteen = Rules { size: size(4, 4), layout: Layout::Grid, max_distance: 45, ..eight };
        match self {
            Self::Lanqiao => Rules { layout: Layout::Compact('.'), goal: None, ..eight },
            Self::LuoguP1379 => {
                Rules { layout: Layout::Compact('0'), goal: Some(Goal::Snail), asks_unsolvable: false, ..eight }
            }
            Self::Poj1077 | Self::Acwing179 => any_moves,
            Self::Hdu1043 => Rules { case_count: CaseCount::UntilEnd, ..any_moves },
            Self::Uva652 => Rules { case_count: CaseCount::OnFirstLine, is_spaced: true, ..any_moves },
            Self::Acwing845 => eight,
            Self::Hdu3567 => Rules {
                case_count: CaseCount::OnFirstLine,
                layout: Layout::Compact('X'),
                goal: None,
                answer_form: AnswerForm::FirstMoves,
                unsolvable_answer: None,
                ..eight
            },
            Self::Uva10181 => Rules {
                case_count: CaseCount::OnFirstLine,
                answer_form: AnswerForm::UpperCaseMoves,
                unsolvable_answer: Some("This puzzle is not solvable."),
                max_moves: 50,
                ..fifteen
            },
            Self::Aizu13b => Rules { layout: Layout::Grid, unsolvable_answer: None, ..eight },
            Self::Aizu13c => Rules { unsolvable_answer: None, ..fifteen },
            Self::Leetcode773 => Rules { size: size(3, 2), layout: Layout::List, max_distance: 21, ..eight },
        }
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lanqiao => "lanqiao",
            Self::LuoguP1379 => "luogu-p1379",
            Self::Poj1077 => "poj1077",
            Self::Acwing179 => "acwing179",
            Self::Hdu1043 => "hdu1043",
            Self::Uva652 => "uva652",
            Self::Acwing845 => "acwing845",
            Self::Hdu3567 => "hdu3567",
            Self::Uva10181 => "uva10181",
            Self::Aizu13b => "aizu-13b",
            Self::Aizu13c => "aizu-13c",
            Self::Leetcode773 => "leetcode773",
        })
    }
}

impl Layout {
    pub(super) fn write(self, board: &Board) -> String {
        match self {
            Self::Compact(blank) => joined(board.tiles(), blank, ""),
            Self::Tokens => joined(board.tiles(), 'x', " "),
            Self::Grid => rows(board, " ").join("\n"),
            Self::List => format!("[[{}]]", rows(board, ",").join("],[")),
        }
    }
}

fn rows(board: &Board, separator: &str) -> Vec<String> {
    board.tiles().chunks(board.size().width()).map(|tiles| joined(tiles, '0', separator)).collect()
}

fn joined(tiles: &[u32], blank: char, separator: &str) -> String {
    let word = |&tile: &u32| if tile == 0 { blank.to_string() } else { tile.to_string() };
    tiles.iter().map(word).collect::<Vec<_>>().join(separator)
}
