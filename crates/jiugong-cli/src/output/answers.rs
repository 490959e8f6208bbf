//! Writing `solve`'s results, in the format asked for.

use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use jiugong::{Notation, Outcome};

use super::record::{Record, status};
use super::{Lang, csv_line, field, json_line, notice, progress, say, text};
use crate::arguments::{MetricName, NotationName};
use crate::input::Case;
use crate::method::Method;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For reading
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then one row a board
    Csv,
    /// Only the number of moves, or -1 if there is no way
    Length,
    /// Only the moves
    Moves,
}

const COLUMNS: [&str; 13] = [
    "size",
    "start",
    "goal",
    "status",
    "length",
    "lower_bound",
    "moves",
    "expanded",
    "generated",
    "stored",
    "seconds",
    "reason",
    "error",
];

pub struct Answers {
    pub out: BufWriter<StdoutLock<'static>>,
    pub(super) format: Format,
    pub(super) notation: NotationName,
    pub lang: Lang,
    method: Option<Method>,
    metric: MetricName,
    pub(super) any_written: bool,
}

impl Answers {
    pub fn new(format: Format, notation: NotationName, lang: Lang, method: Option<Method>, metric: MetricName) -> Self {
        Self { out: super::stdout(), format, notation, lang, method, metric, any_written: false }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        progress::clear();
        self.out.flush()
    }

    pub(super) fn separate(&mut self) -> io::Result<()> {
        match (self.format, std::mem::replace(&mut self.any_written, true)) {
            (Format::Csv, false) => csv_line(&mut self.out, &COLUMNS.map(str::to_owned)),
            (Format::Text, true) => writeln!(self.out),
            _ => Ok(()),
        }
    }

    /// The boards, and how they are solved if that is not the usual way.
    pub(super) fn heading(&self, case: &Case) -> String {
        let method = self.method.map(|method| text::method(&method, self.lang));
        let metric = (self.metric == MetricName::Mtm).then(|| {
            say!(
                self.lang,
                "Metric: a slide of several tiles in one line counts one",
                "计步方式：同一行或同一列的多个滑块一起滑动算一步"
            )
        });
        [text::start_and_goal(case, self.lang)].into_iter().chain(method).chain(metric).collect::<Vec<_>>().join("\n")
    }

    pub fn write(&mut self, case: &Case, outcome: &Outcome) -> io::Result<()> {
        self.separate()?;
        let moves =
            || outcome.best_known().map(|solution| Notation::from(self.notation).write(&case.start, solution.moves()));
        let line = match (self.format, outcome) {
            (Format::Text, _) => {
                format!("{}\n{}", self.heading(case), text::verdict(case, outcome, self.notation, self.lang))
            }
            (Format::Json, _) => return json_line(&mut self.out, &Record::new(case, outcome)),
            (Format::Csv, _) => {
                let moves = moves();
                return self.write_row(Some(case), &Record::new(case, outcome), moves);
            }
            (Format::Length, Outcome::Solved(solution)) => solution.length().to_string(),
            (Format::Length, Outcome::Unsolvable(_)) => "-1".to_owned(),
            (Format::Moves, Outcome::Solved(_)) => moves().unwrap_or_default(),
            (Format::Length | Format::Moves, _) => status(outcome).to_owned(),
        };
        self.out.write_all(line.as_bytes())?;
        self.out.write_all(b"\n")
    }

    /// Every format but text keeps its one line a case, so that lines of input and output stay in step.
    pub fn write_invalid(&mut self, message: &str) -> io::Result<()> {
        if self.format != Format::Text {
            self.separate()?;
        }
        match self.format {
            Format::Text => {}
            Format::Json => json_line(&mut self.out, &Record::invalid(message))?,
            Format::Csv => self.write_row(None, &Record::invalid(message), None)?,
            Format::Length | Format::Moves => writeln!(self.out, "invalid")?,
        }
        self.flush()?;
        notice(message);
        Ok(())
    }

    pub(super) fn write_row(&mut self, case: Option<&Case>, record: &Record, moves: Option<String>) -> io::Result<()> {
        let work = record.work.as_ref();
        let row: [String; COLUMNS.len()] = [
            field(case.map(|case| case.start.size())),
            field(case.map(|case| &case.start)),
            field(case.map(|case| &case.goal)),
            record.status.to_owned(),
            field(record.length),
            field(record.lower_bound),
            field(moves),
            field(work.map(|work| work.expanded)),
            field(work.map(|work| work.generated)),
            field(work.and_then(|work| work.stored)),
            field(work.map(|work| work.seconds)),
            field(record.reason.as_ref()),
            field(record.error),
        ];
        csv_line(&mut self.out, &row)
    }
}
