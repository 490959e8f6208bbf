//! `jiugong check`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::{Board, Move, MovesError, Notation, Outcome, Solution};
use serde::Serialize;

use crate::arguments::{Effort, NotationName, Puzzle, TextOrJson};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, MovesText, Source, replay};
use crate::output::{Lang, json_line, progress, say, stdout, text};

/// Replay moves: do they solve the board, and how far from shortest are they?
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong check 1234.6758 DR
  jiugong check 1234.6758 UL --notation tile
  jiugong check 1234.6758 '5 8' --notation numbers

Exit 1 means that the moves are wrong.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    board: OsString,
    /// The moves, a file, or - for standard input
    #[arg(required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// How the moves are written [default: blank, or numbers if there are no letters]
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Report {
    solved: bool,
    /// The moves that were given.
    length: usize,
    solvable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    /// The length of the best solution found, where that is not proven shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_known: Option<usize>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    /// Whether the letters solve the board only with their opposite meaning.
    opposite_solves: bool,
    /// The board after the last legal move.
    end: Vec<u32>,
}

/// The moves as far as they could be read.
struct Played {
    notation: NotationName,
    moves: Vec<Move>,
    length: usize,
    /// The tile that was named next, and is not beside the blank.
    stuck_tile: Option<u32>,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let case = Cases::only(vec![Source::of(&arguments.board, arguments.puzzle.size)], &arguments.puzzle)?;
    let played = read_moves(&case.start, &arguments.moves.join(" "), arguments.notation)?;
    let (end, legal) = replay(&case.start, played.moves.iter().copied());
    let solved = legal == played.length && end == *case.goal;
    let opposite = || replay(&case.start, played.moves.iter().map(|step| step.opposite()));
    let opposite_solves =
        !solved && played.notation != NotationName::Numbers && opposite() == ((*case.goal).clone(), played.length);

    let outcome = arguments.effort.solver().solve(&case.start, &case.goal).map_err(Failure::bad_input)?;
    progress::clear();
    let (lower_bound, found) = match &outcome {
        Outcome::Solved(solution) => (Some(solution.lower_bound()), Some(solution.length())),
        Outcome::Stopped(stopped) => (Some(stopped.lower_bound), outcome.best_known().map(Solution::length)),
        _ => (None, None),
    };
    let report = Report {
        solved,
        length: played.length,
        solvable: lower_bound.is_some(),
        // The moves themselves may be what meets the bound.
        shortest: lower_bound.filter(|&bound| found == Some(bound) || solved && played.length == bound),
        lower_bound,
        best_known: found.filter(|&length| Some(length) != lower_bound),
        illegal_move: (legal < played.length).then_some(legal + 1),
        opposite_solves,
        end: end.tiles().to_vec(),
    };
    let mut out = stdout();
    match arguments.format {
        TextOrJson::Json => json_line(&mut out, &report)?,
        TextOrJson::Text => writeln!(out, "{}", describe(&case, &played, &end, &report, lang).join("\n"))?,
    }
    out.flush()?;
    Ok(if solved { Exit::Answered } else { Exit::No })
}

fn read_moves(start: &Board, argument: &str, notation: Option<NotationName>) -> Result<Played, Failure> {
    let given = MovesText::new(argument, notation)?;
    let (text, notation) = (&given.text, given.notation);
    match given.read(start) {
        Ok(moves) => Ok(Played { notation, length: moves.len(), moves, stuck_tile: None }),
        Err(MovesError::Unreachable { tile, before, .. }) => {
            let length = text.split(|each: char| !each.is_numeric()).filter(|number| !number.is_empty()).count();
            Ok(Played { notation, length, moves: before, stuck_tile: Some(tile) })
        }
        Err(error) => Err(Failure::bad_input(format!("the moves, {error}"))),
    }
}

fn describe(case: &Case, played: &Played, end: &Board, report: &Report, lang: Lang) -> Vec<String> {
    let (length, meaning) = (report.length, text::notation_meaning(played.notation, lang));
    let mut lines = vec![
        text::start_and_goal(case, lang),
        say!(lang, "Moves given ({meaning}): {length}", "所给走法（{meaning}）：共 {length} 步"),
    ];
    lines.push(match (report.illegal_move, played.stuck_tile) {
        _ if report.solved => say!(lang, "Solved.", "已到达目标。"),
        (None, _) => {
            say!(lang, "Not solved: the moves are legal, but end here:", "未到达目标：每一步都合法，但最终局面是：")
        }
        (Some(number), Some(tile)) => say!(
            lang,
            "Not solved: move {number} is illegal, since tile {tile} is not next to the blank here:",
            "未到达目标：第 {number} 步不合法，此时滑块 {tile} 不与空格相邻：",
        ),
        (Some(number), None) => {
            let letter = Notation::from(played.notation).write(end, &played.moves[number - 1..number]);
            say!(
                lang,
                "Not solved: move {number} ({letter}) is illegal, since the blank is at the edge here:",
                "未到达目标：第 {number} 步（{letter}）不合法，此时空格已在边上："
            )
        }
    });
    if !report.solved {
        lines.push(text::grid(end));
    }
    if report.opposite_solves {
        let (other, flag) = if played.notation == NotationName::Tile {
            (NotationName::Blank, "blank")
        } else {
            (NotationName::Tile, "tile")
        };
        let other = text::notation_meaning(other, lang);
        lines.push(say!(
            lang,
            "With the opposite meaning, the {other}, these letters do solve the board: use --notation {flag}.",
            "若把字母理解为{other}，这些走法就能到达目标：请用 --notation {flag}。",
        ));
    }
    lines.push(match (report.shortest, report.lower_bound) {
        (Some(shortest), _) if report.solved && shortest == length => {
            say!(lang, "This is a shortest solution.", "这是最短解。")
        }
        (Some(shortest), _) if report.solved => {
            let excess = length - shortest;
            say!(
                lang,
                "The shortest solution has {shortest} moves, so this has {excess} too many.",
                "最短解为 {shortest} 步，此解多了 {excess} 步。"
            )
        }
        (Some(shortest), _) => say!(lang, "The shortest solution has length {shortest}.", "最短解为 {shortest} 步。"),
        (None, Some(bound)) => say!(
            lang,
            "The shortest length was not found in time; it is at least {bound}.",
            "未能及时求出最短步数，只知不少于 {bound} 步。"
        ),
        (None, None) => say!(
            lang,
            "No moves can solve this board; `jiugong solve` says why.",
            "此局面无解，原因可用 `jiugong solve` 查看。"
        ),
    });
    if let Some(best) = report.best_known.filter(|&best| report.shortest.is_none() && (best < length || !report.solved))
    {
        lines.push(say!(lang, "There is a solution of {best} moves.", "存在 {best} 步的解。"));
    }
    lines
}
