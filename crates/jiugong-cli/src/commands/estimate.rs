//! `jiugong estimate`.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use jiugong_api::jobs::Estimator;
use jiugong_api::text::{csv_line, field};
use jiugong_api::{Case, Error};

use crate::arguments::{HeuristicArguments, Puzzle, Resources, RuleArguments};
use crate::exit::{Ending, Exit, failed};
use crate::input::Cases;
use crate::language::either;
use crate::output::stderr::notice;
use crate::output::stdout::{invalid, json_line, stdout};
use crate::setup;

#[derive(Args)]
#[command(about = either("Print a heuristic's value for each board", "输出每个局面的启发值"))]
#[command(after_help = "\
Examples:
  jiugong estimate 283164705 --goal snail --heuristic nilsson
  jiugong estimate boards.txt --heuristic linear-conflict --format csv")]
pub struct Arguments {
    #[arg(value_name = "INPUT")]
    #[arg(help = either(
        "Boards, files of boards, images, or - for standard input [default: standard input]",
        "局面、存有局面的文件、图片，或 - 表示标准输入 [默认：标准输入]"
    ))]
    inputs: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, conflicts_with = "goal")]
    #[arg(help = either("The boards alternate: a start, then its goal", "局面交替给出：先是初始状态，再是它的目标"))]
    pairs: bool,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    #[arg(long, value_enum, default_value = "text")]
    #[arg(help = either("How to print the values", "启发值的输出格式"))]
    format: Format,
    #[command(flatten)]
    rules: RuleArguments,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(help = either("Only the value, one a line", "只有数值，每行一个"))]
    Text,
    #[value(help = either("One object a line", "每行一个对象"))]
    Json,
    #[value(help = either("A header, then one row a board", "先是表头，然后每个局面一行"))]
    Csv,
}

pub fn run(arguments: &Arguments) -> Ending {
    let context = setup::context(&Resources::default());
    let format = arguments.format;
    let mut estimator = Estimator::new(&context, &arguments.heuristic.fields()?)?;
    let mut cases =
        Cases::new(&arguments.inputs, &arguments.puzzle, arguments.rules.rules(), arguments.pairs, context.memory)?;
    let mut out = stdout();
    let mut exit = Exit::Answered;
    let mut has_warned = false;
    if format == Format::Csv {
        writeln!(out, "id,size,start,goal,value,error")?;
    }
    for chunk in std::iter::repeat_with(|| cases.next_chunk()).take_while(|chunk| !chunk.is_empty()) {
        for case in chunk {
            if !has_warned && let Some(caveat) = case.as_ref().ok().and_then(|case| estimator.caveat(case)) {
                has_warned = true;
                notice(&caveat);
            }
            match case.and_then(|case| Ok((estimator.estimate(&case)?, case))) {
                Ok((record, _)) if format == Format::Json => json_line(&mut out, &record)?,
                Ok((record, case)) => {
                    write_value(&mut out, format, &case, record.value.map(|value| value.to_string()))?;
                }
                Err(error) => {
                    write_invalid(&mut out, format, &error)?;
                    exit = exit.max(failed(&error));
                }
            }
        }
        out.flush()?;
    }
    Ok(exit)
}

/// Only an unsolvable board can be without a value.
fn write_value(out: &mut impl Write, format: Format, case: &Case, value: Option<String>) -> io::Result<()> {
    match format {
        Format::Csv => csv_line(
            out,
            &[
                field(case.id.as_ref()),
                case.size().to_string(),
                case.start().to_string(),
                case.goal().to_string(),
                field(value),
                String::new(),
            ],
        ),
        _ => writeln!(out, "{}", value.as_deref().unwrap_or("unsolvable")),
    }
}

/// Lines of input and output stay in step.
fn write_invalid(out: &mut impl Write, format: Format, error: &Error) -> io::Result<()> {
    let record = invalid(error);
    let none = String::new;
    match format {
        Format::Text => writeln!(out, "invalid"),
        Format::Json => json_line(out, &record),
        Format::Csv => csv_line(out, &[field(record.id), none(), none(), none(), none(), field(record.error)]),
    }
}
