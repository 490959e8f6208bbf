//! Writing every shortest solution as it is found.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use jiugong_api::jobs::{ListEnd, Listing};
use jiugong_api::{Record, say, text};

use super::answers::{Answers, Format};
use super::stdout::json_line;

/// The first solutions are written out one by one, since the next may be long in coming.
const FLUSHED_AT_ONCE: u64 = 100;
/// Later ones that come faster than this are written out together.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

impl Answers {
    pub fn write_listing(&mut self, listing: &mut Listing) -> io::Result<()> {
        if self.format == Format::Json {
            self.separate()?;
            return json_line(&mut self.out, &listing.record());
        }
        let case = listing.case;
        let first = match listing.outcome().solution() {
            Some(first) if !matches!(self.format, Format::Length | Format::Cost) => first,
            _ => return self.write(case, listing.outcome()),
        };
        if self.format == Format::Moves && self.any_written {
            writeln!(self.out)?;
        }
        self.separate()?;
        let lang = self.lang;
        if self.format == Format::Text {
            let meaning = text::notation_meaning(case.start(), self.notation, lang);
            let length = text::length(first.length(), None, first.lower_bound(), lang);
            let title = say!(lang, "Every shortest solution ({meaning}):", "全部最短解（{meaning}）：");
            writeln!(self.out, "{}\n{length}\n{title}", self.heading(case))?;
        }
        self.flush()?;
        self.write_solutions(listing)?;
        if self.format == Format::Text {
            let count = listing.listed();
            let summary = if listing.end() == ListEnd::Complete {
                say!(lang, "Solutions: {count}", "共 {count} 个解")
            } else {
                say!(lang, "Solutions listed: {count}; the list is not complete", "已列出 {count} 个解，未列完")
            };
            writeln!(self.out, "{summary}")?;
        }
        Ok(())
    }

    fn write_solutions(&mut self, listing: &mut Listing) -> io::Result<()> {
        let record = Record::new(listing.case, listing.outcome());
        let start = listing.case.start();
        let mut flushed = Instant::now();
        while let Some(slides) = listing.next() {
            let written = self.notation.write_slides(start, &slides);
            if self.format == Format::Csv {
                self.write_row(&record, Some(written))?;
            } else {
                writeln!(self.out, "{written}")?;
            }
            if listing.listed() < FLUSHED_AT_ONCE || flushed.elapsed() > FLUSH_EVERY {
                self.flush()?;
                flushed = Instant::now();
            }
        }
        Ok(())
    }
}
