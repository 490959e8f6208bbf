//! Writing `solve`'s results, in the format asked for.

use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use jiugong::{Metric, Notation, Outcome};
use jiugong_api::messages::Lang;
use jiugong_api::text::{self, csv_line, field};
use jiugong_api::{Case, Error, Method, Record, Status};

use super::stderr;
use super::stdout::{invalid, json_line, stdout};
use crate::input::Chunk;
use crate::language::either;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(help = either("For reading", "供人阅读"))]
    #[default]
    Text,
    #[value(help = either("One object a line", "每行一个对象"))]
    Json,
    #[value(help = either("A header, then one row a board", "先是表头，然后每个局面一行"))]
    Csv,
    #[value(help = either("Only the number of moves, or -1 if there is no way", "只有步数；无解时为 -1"))]
    Length,
    #[value(help = either("Only the cost, or -1 if there is no way", "只有代价；无解时为 -1"))]
    Cost,
    #[value(help = either("Only the moves", "只有走法"))]
    Moves,
}

impl Format {
    /// Whether it has no place to say that a solution is not proven, or why a search has stopped.
    pub fn is_bare(self) -> bool {
        matches!(self, Self::Length | Self::Cost | Self::Moves)
    }
}

const COLUMNS: &str = "size,start,goal,status,length,lower_bound,moves,expanded,generated,stored,seconds,reason,error";

pub struct Answers {
    pub out: BufWriter<StdoutLock<'static>>,
    pub(super) format: Format,
    pub(super) notation: Notation,
    pub lang: Lang,
    pub method: Option<Method>,
    metric: Metric,
    pub(super) any_written: bool,
    /// Whether CSV has columns for these at its end.
    has_costs: bool,
    has_ids: bool,
}

impl Answers {
    pub fn new(format: Format, notation: Notation, lang: Lang, method: Option<Method>, metric: Metric) -> Self {
        Self {
            out: stdout(),
            format,
            notation,
            lang,
            method,
            metric,
            any_written: false,
            has_costs: false,
            has_ids: false,
        }
    }

    /// The header cannot wait for later chunks, so the first decides.
    pub fn look_ahead(&mut self, chunk: &Chunk) {
        let has_id = |case: &Result<Case, Error>| match case {
            Ok(case) => case.id.is_some(),
            Err(error) => error.place.id.is_some(),
        };
        self.has_costs |= !self.any_written && chunk.iter().flatten().any(Case::has_costs);
        self.has_ids |= !self.any_written && chunk.iter().any(has_id);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        stderr::clear();
        self.out.flush()
    }

    pub(super) fn separate(&mut self) -> io::Result<()> {
        match (self.format, std::mem::replace(&mut self.any_written, true)) {
            (Format::Csv, false) => {
                let cost = if self.has_costs { ",cost" } else { "" };
                let id = if self.has_ids { ",id" } else { "" };
                writeln!(self.out, "{COLUMNS}{cost}{id}")
            }
            (Format::Text, true) => writeln!(self.out),
            _ => Ok(()),
        }
    }

    /// The boards, and how they are solved if that is not the usual way.
    pub(super) fn heading(&self, case: &Case) -> String {
        text::heading(case, self.method.as_ref(), self.metric, self.lang)
    }

    pub fn write(&mut self, case: &Case, outcome: &Outcome) -> io::Result<()> {
        self.separate()?;
        let moves = || outcome.best_known().map(|solution| text::moves(case, solution, self.notation));
        let line = match (self.format, outcome) {
            (Format::Text, _) => {
                format!("{}\n{}", self.heading(case), text::verdict(case, outcome, self.notation, self.lang))
            }
            (Format::Json, _) => return json_line(&mut self.out, &Record::new(case, outcome)),
            (Format::Csv, _) => {
                let moves = moves();
                return self.write_row(&Record::new(case, outcome), moves);
            }
            (Format::Length, Outcome::Solved(solution)) => solution.length().to_string(),
            (Format::Cost, Outcome::Solved(solution)) => solution.total().to_string(),
            (Format::Length | Format::Cost, Outcome::Unsolvable(_)) => "-1".to_owned(),
            (Format::Moves, Outcome::Solved(_)) => moves().unwrap_or_default(),
            (Format::Length | Format::Cost | Format::Moves, _) => Status::from(outcome).name().to_owned(),
        };
        self.out.write_all(line.as_bytes())?;
        self.out.write_all(b"\n")
    }

    /// Every format but text keeps its one line a case, so that lines of input and output stay in step.
    pub fn write_invalid(&mut self, error: &Error) -> io::Result<()> {
        if self.format != Format::Text {
            self.separate()?;
        }
        match self.format {
            Format::Text => {}
            Format::Json => json_line(&mut self.out, &invalid(error))?,
            Format::Csv => self.write_row(&invalid(error), None)?,
            Format::Length | Format::Cost | Format::Moves => writeln!(self.out, "invalid")?,
        }
        self.flush()
    }

    pub(super) fn write_row(&mut self, record: &Record, moves: Option<String>) -> io::Result<()> {
        let mut row = vec![
            field(record.size.as_ref()),
            field(record.start.as_ref()),
            field(record.goal.as_ref()),
            record.status.name().to_owned(),
            field(record.length),
            field(record.lower_bound),
            field(moves),
            field(record.expanded),
            field(record.generated),
            field(record.stored),
            field(record.seconds),
            field(record.reason.as_ref()),
            field(record.error.as_ref()),
        ];
        row.extend(self.has_costs.then(|| field(record.cost)));
        row.extend(self.has_ids.then(|| field(record.id.as_ref())));
        csv_line(&mut self.out, &row)
    }
}
