//! `jiugong review`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::slice;

use clap::Args;
use jiugong::Rules;
use jiugong::{Metric, Notation, Stages};
use jiugong_api::jobs::{self, Played, ReviewRecord, ReviewRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{Effort, Puzzle};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Cases, goals, moves_in};
use crate::language::{either, with_note};
use crate::output::stderr;
use crate::output::stdout::{invalid, json_line, stdout};
use crate::values::{self, Report};
use crate::{interrupt, setup};

#[derive(Args)]
#[command(about = either(
    "Where a played solution lost moves, and what was better there",
    "复盘：在哪里多走了步数，那里怎样走更好"
))]
#[command(after_help = with_note("\
Examples:
  jiugong review 1234.6758 --moves RDLURDLURDLUDR
  jiugong review --moves DR3ULDRUL2U2R2D2LULULR2DRULDL2DRULDR2ULURDLUL --notation tile
  jiugong review --moves solves.txt --notation tile --size 4x4 --format csv",
    "Without a board, the scramble is found by undoing the moves from the goal, and each line is a solution of its own. \
     Exit 1 means that the moves do not reach the goal.",
    "未给出局面时，从目标倒推走法得到打乱后的状态，且每行是一个单独的解法。退出码 1 表示走法没有到达目标。"
))]
#[command(mut_arg("size", |size| size.help(either(
    "The board's shape [default without a board: the smallest square that the moves fit]",
    "棋盘的形状 [未给出局面时默认：容得下这些走法的最小方阵]"
))))]
#[command(mut_arg("time_limit", |limit| limit.help(either(
    "For each solution [default: to the end on 4x4 and up to 12 cells, else 2]",
    "每个解法的时间上限 [默认：4x4 及 12 格以内搜到底，其余 2 秒]"
))))]
pub struct Arguments {
    #[arg(help = either(
        "The scramble: a board, a file, or - for standard input",
        "打乱后的状态：局面、文件，或 - 表示标准输入"
    ))]
    board: Option<OsString>,
    #[arg(long)]
    #[arg(help = either("The moves played, a file, or - for standard input", "所走的走法、文件，或 - 表示标准输入"))]
    moves: String,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, value_parser = values::notation())]
    #[arg(help = either(
        "How the moves are written; JSON always has the blank's letters [default: whichever fits, blank first]",
        "走法的写法；JSON 中总是空格的方向 [默认：哪种行得通就用哪种，先试 blank]"
    ))]
    notation: Option<Notation>,
    #[arg(long, value_parser = values::one_of(Stages::ALL))]
    #[arg(help = either(
        "How to split the solve [default: the way that it seems to follow]",
        "怎样给解法分阶段 [默认：按它看起来遵循的方式]"
    ))]
    stages: Option<Stages>,
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    #[arg(help = either("What counts as one move", "怎样算一步"))]
    metric: Metric,
    #[arg(long, value_parser = values::report(), default_value = "text")]
    #[arg(help = either("How to print the result", "结果的输出格式"))]
    format: Report,
    #[command(flatten)]
    effort: Effort,
}

impl Arguments {
    pub fn is_csv(&self) -> bool {
        self.format == Report::Table(TableFormat::Csv)
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = &setup::context(&arguments.effort.resources);
    let puzzle = &arguments.puzzle;
    let request = ReviewRequest {
        moves: Some(moves_in(&arguments.moves, context.memory)?),
        notation: arguments.notation,
        metric: arguments.metric,
        stages: arguments.stages,
        time_limit: arguments.effort.time_limit,
    };
    let solves: Box<dyn Iterator<Item = _>> = match &arguments.board {
        Some(board) => {
            let case = Cases::new(slice::from_ref(board), puzzle, Rules::default(), false, context.memory)?.only()?;
            Box::new([Played::on_board(context, case, request.moves()?)].into_iter())
        }
        None => Box::new(Played::on_each_line(
            context,
            request.moves()?,
            goals(puzzle, Rules::default(), context.memory)?,
            puzzle.reading.size,
        )?),
    };
    let mut out = stdout();
    let mut exit = Exit::Answered;
    let mut number = 0;
    for played in solves.take_while(|_| !context.cancel.is_cancelled()) {
        interrupt::deferred(|| {
            let reviewed = played.and_then(|played| Ok((jobs::review(context, &played, &request)?, played)));
            stderr::clear();
            match reviewed {
                Ok((record, played)) => {
                    number += 1;
                    write(&mut out, &played, &record, number, arguments.format, lang)?;
                    exit = exit.max(Exit::from(&record.review.outcome));
                    if record.unfinished > 0 {
                        exit = exit.max(Exit::No);
                    }
                }
                Err(error) => {
                    exit = exit.max(failed(&error));
                    if arguments.format == Report::Json {
                        json_line(&mut out, &invalid(&error))?;
                    }
                }
            }
            out.flush()
        })?;
    }
    Ok(exit.max(interrupt::exit()))
}

/// `number` is the solution's in its batch, from 1.
fn write(
    out: &mut impl Write,
    played: &Played,
    record: &ReviewRecord,
    number: usize,
    format: Report,
    lang: Lang,
) -> io::Result<()> {
    match format {
        Report::Json => json_line(out, record),
        Report::Table(TableFormat::Csv) => text::review_csv(played, record, number).write(out, TableFormat::Csv),
        Report::Table(format) => {
            if number > 1 {
                writeln!(out)?;
            }
            text::review(out, played, record, format, lang)
        }
    }
}
