//! `jiugong census`.

use std::io::Write;

use clap::Args;
use jiugong::Metric;
use jiugong::Rules;
use jiugong_api::jobs::{self, CensusRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{Puzzle, Resources};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::language::either;
use crate::output::stderr;
use crate::output::stdout::{json_line, stdout};
use crate::setup;
use crate::values::{self, Report};

#[derive(Args)]
#[command(about = either(
    "Count the boards at each distance from the goal, for sizes of up to 12 cells",
    "统计与目标相距各个步数的局面数，适用于 12 格以内"
))]
#[command(after_help = "\
Examples:
  jiugong census --size 3x3
  jiugong census --size 4x2 --metric mtm --format csv")]
#[command(mut_arg("size", |size| size.help(either(
    "The boards' shape, width first",
    "棋盘的形状，宽在前"
))))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    #[arg(help = either("What counts as one move", "怎样算一步"))]
    metric: Metric,
    #[arg(long, value_parser = values::report(), default_value = "text")]
    #[arg(help = either("How to print the counts", "统计结果的输出格式"))]
    format: Report,
}

impl Arguments {
    pub fn is_csv(&self) -> bool {
        self.format == Report::Table(TableFormat::Csv)
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&Resources::default());
    let goal = goals(&arguments.puzzle, Rules::default(), context.memory)?.board(arguments.puzzle.reading.size)?;
    let record = jobs::census(&context, &goal, &CensusRequest { metric: arguments.metric });
    stderr::clear();
    let record = record?;
    let mut out = stdout();
    match arguments.format {
        Report::Json => json_line(&mut out, &record)?,
        Report::Table(format) => {
            text::census_table(&record.census, format == TableFormat::Text, lang).write(&mut out, format)?;
            if format != TableFormat::Csv {
                writeln!(out, "\n{}", text::census_summary(&record.census, &goal, lang))?;
            }
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}
