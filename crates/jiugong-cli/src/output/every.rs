//! Writing every shortest solution as it is found.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use jiugong::{AllShortest, Limit, Move};
use jiugong_api::{AnyCase, LimitName, Record, letters, say, text};

use super::answers::{Answers, Format};

/// Solutions that come faster than this are written out together.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

/// How a listing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    Whole,
    Capped,
    Stopped(Limit),
}

impl Answers {
    /// Writes at most `cap` solutions.
    pub fn write_all_shortest(&mut self, case: &AnyCase, mut all: AllShortest, cap: u64) -> io::Result<Listed> {
        let outcome = all.outcome().clone();
        if self.format == Format::Length || self.format != Format::Json && outcome.solution().is_none() {
            self.write(case, &outcome)?;
            return Ok(Listed::Whole);
        }
        let (lang, notation, record) = (self.lang, self.notation, Record::of_any(case, &outcome));
        let [start, _] = &case.grids();
        let written = |moves: &[Move]| notation.write_slides(start, &start.slides(moves));
        if self.format == Format::Moves && self.any_written {
            writeln!(self.out)?;
        }
        self.separate()?;
        match self.format {
            Format::Json => {
                let fields = serde_json::to_string(&record)?;
                write!(self.out, "{},\"solutions\":[", &fields[..fields.len() - 1])?;
            }
            Format::Text => {
                let (meaning, length) = (
                    text::notation_meaning(start, self.notation, lang),
                    outcome
                        .solution()
                        .map(|first| text::length(first.length(), first.lower_bound(), lang))
                        .unwrap_or_default(),
                );
                let title = say!(lang, "Every shortest solution ({meaning}):", "全部最短解（{meaning}）：");
                writeln!(self.out, "{}\n{length}\n{title}", self.heading(case))?;
            }
            _ => {}
        }
        self.flush()?;
        let (mut count, mut flushed) = (0, None::<Instant>);
        let listed = loop {
            let moves: Vec<Move> = match all.next() {
                None => break Listed::Whole,
                Some(Err(limit)) => break Listed::Stopped(limit),
                Some(Ok(_)) if count == cap => break Listed::Capped,
                Some(Ok(moves)) => moves,
            };
            match self.format {
                Format::Json => write!(self.out, "{}\"{}\"", if count == 0 { "" } else { "," }, letters(&moves))?,
                Format::Csv => self.write_row(&record, Some(written(&moves)))?,
                _ => writeln!(self.out, "{}", written(&moves))?,
            }
            count += 1;
            if count < 100 || flushed.is_none_or(|flushed| flushed.elapsed() > FLUSH_EVERY) {
                self.flush()?;
                flushed = Some(Instant::now());
            }
        };
        match (self.format, listed) {
            // A record without a solution has its limit already.
            (Format::Json, Listed::Stopped(limit)) if outcome.solution().is_some() => {
                writeln!(self.out, "],\"complete\":false,\"limit\":{}}}", serde_json::json!(LimitName::from(limit)))?;
            }
            (Format::Json, _) => writeln!(self.out, "],\"complete\":{}}}", listed == Listed::Whole)?,
            (Format::Text, Listed::Whole) => {
                writeln!(self.out, "{}", say!(lang, "Solutions: {count}", "共 {count} 个解"))?;
            }
            (Format::Text, _) => writeln!(
                self.out,
                "{}",
                say!(lang, "Solutions listed: {count}; the list is not complete", "已列出 {count} 个解，未列完")
            )?,
            _ => {}
        }
        self.flush()?;
        Ok(listed)
    }
}
