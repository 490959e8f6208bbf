//! Answering a batch, a chunk at a time, and keeping its exit code.

use std::io;
use std::ops::ControlFlow;

use jiugong::Outcome;
use jiugong_api::jobs::{ListEnd, Listing, SolveJob};
use jiugong_api::messages::{Lang, Notice, Worded};
use jiugong_api::picture::Scene;
use jiugong_api::{Case, Error, Method, text};

use super::flags::Arguments;
use crate::exit::{Exit, failed};
use crate::input::Chunk;
use crate::interrupt;
use crate::output::answers::Answers;
use crate::output::stderr::notice;

/// The engine solves an ordinary board of this many cells in microseconds.
const MAX_TINY_CELLS: usize = 9;

pub(super) struct Session<'a> {
    arguments: &'a Arguments,
    is_textbook: bool,
    answers: Answers,
    pub(super) exit: Exit,
    advised: bool,
    /// Of a method that the rules take its guarantee from.
    has_warned: bool,
    /// Cases met so far, invalid ones too.
    count: usize,
    solved: usize,
    /// Of those, the ones whose solution may not be shortest.
    unproven: usize,
}

impl<'a> Session<'a> {
    pub(super) fn new(arguments: &'a Arguments, method: Option<Method>, lang: Lang) -> Self {
        let is_textbook = method.is_some();
        let answers = Answers::new(arguments.format, arguments.notation, lang, method, arguments.metric);
        Self {
            arguments,
            is_textbook,
            answers,
            exit: Exit::Answered,
            advised: false,
            has_warned: false,
            count: 0,
            solved: 0,
            unproven: 0,
        }
    }

    pub(super) fn answer(&mut self, search: &mut SolveJob, chunk: &Chunk) -> Result<(), Error> {
        self.answers.look_ahead(chunk);
        let cases: Vec<&Case> = chunk.iter().flatten().collect();
        let mut unanswered = chunk.iter();
        let mut written = Ok(());
        // Writing takes longer than solving a tiny board. In any other chunk, no answer waits for the next.
        let is_tiny = |case: &&Case| case.size().cells() <= MAX_TINY_CELLS && case.problem.boards().is_some();
        let is_quick = !self.is_textbook && !self.arguments.pictures.wants_files() && cases.iter().all(is_tiny);
        let each = |result| {
            written = self.write_errors_then_result(&mut unanswered, result);
            if written.is_ok() && !is_quick {
                written = self.answers.flush();
            }
            if written.is_err() || self.exit == Exit::Interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        search.solve_all(&cases, each)?;
        written?;
        if interrupt::cancel().is_cancelled() {
            self.exit = Exit::Interrupted;
        } else {
            unanswered.filter_map(|case| case.as_ref().err()).try_for_each(|invalid| self.write_invalid(invalid))?;
        }
        Ok(self.answers.flush()?)
    }

    pub(super) fn list(&mut self, search: &SolveJob, chunk: &Chunk) -> Result<(), Error> {
        self.answers.look_ahead(chunk);
        for case in chunk.iter().take_while(|_| interrupt::exit() != Exit::Interrupted) {
            match case.as_ref().map(|case| search.list(case)) {
                Ok(Ok(listing)) => self.write_list(listing)?,
                Ok(Err(refusal)) => self.write_invalid(&refusal)?,
                Err(invalid) => self.write_invalid(invalid)?,
            }
        }
        self.exit = self.exit.max(interrupt::exit());
        Ok(())
    }

    fn write_list(&mut self, mut listing: Listing) -> io::Result<()> {
        self.answers.write_listing(&mut listing)?;
        match listing.end() {
            ListEnd::Complete => self.conclude(listing.case, listing.outcome()),
            ListEnd::Capped { cap } => notice(&Notice::ListCapped { cap }),
            ListEnd::Stopped(limit) => {
                self.exit = self.exit.max(limit.into());
                notice(&Notice::ListStopped { limit });
            }
        }
        self.answers.flush()
    }

    fn write_errors_then_result<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Result<Case, Error>>,
        result: Result<Outcome, Error>,
    ) -> io::Result<()> {
        for case in cases {
            match case {
                Err(invalid) => self.write_invalid(invalid)?,
                Ok(case) => {
                    return match result {
                        Ok(outcome) => self.write(case, &outcome),
                        Err(error) => self.write_invalid(&error.with_id(case.id.clone())),
                    };
                }
            }
        }
        Ok(())
    }

    fn write_invalid(&mut self, invalid: &Error) -> io::Result<()> {
        self.count += 1;
        self.answers.write_invalid(invalid)?;
        self.exit = self.exit.max(failed(invalid));
        Ok(())
    }

    fn write(&mut self, case: &Case, outcome: &Outcome) -> io::Result<()> {
        self.count += 1;
        if !self.has_warned
            && let Some(caveat) = self.answers.method.as_ref().and_then(|method| method.caveat(&case.problem))
        {
            self.has_warned = true;
            notice(&caveat);
        }
        self.answers.write(case, outcome)?;
        let pictures = &self.arguments.pictures;
        if (pictures.wants_files() || pictures.text_flag().is_some())
            && let Some(solution) = outcome.best_known()
        {
            let scene = Scene {
                start: case.start(),
                goal: &case.goal_reached(Some(solution)),
                slides: &solution.slides(case.start()),
                length: solution.length(),
                lower_bound: solution.lower_bound(),
                notation: self.arguments.notation,
                lang: self.answers.lang,
            };
            self.arguments.pictures.show(&mut self.answers.out, scene)?;
            for failure in self.arguments.pictures.save(scene, self.count) {
                self.answers.flush()?;
                self.exit = self.exit.max(failed(&failure));
            }
        } else if self.arguments.pictures.wants_files() {
            notice(&Notice::NothingToDraw { number: self.count });
        }
        match outcome {
            Outcome::Solved(solution) => {
                self.solved += 1;
                self.unproven += usize::from(!solution.is_optimal());
            }
            // The answer comes before the notice about it.
            Outcome::Stopped(_) => self.answers.flush()?,
            Outcome::Unsolvable(_) => {}
        }
        self.conclude(case, outcome);
        Ok(())
    }

    /// For the formats that do not say it themselves.
    pub(super) fn tell_unproven(&self) {
        if self.unproven > 0 && self.arguments.format.is_bare() {
            notice(&Notice::Unproven { count: self.unproven, all: self.solved });
        }
    }

    fn conclude(&mut self, case: &Case, outcome: &Outcome) {
        self.exit = self.exit.max(outcome.into());
        let Outcome::Stopped(stopped) = outcome else { return };
        if self.arguments.format.is_bare() {
            let lang = self.answers.lang;
            let best = outcome
                .best_known()
                .map(|best| format!(" {}", Notice::BestFound { length: best.length() }.in_words(lang)));
            notice(&(text::stop(case, stopped, lang) + &best.unwrap_or_default()));
        }
        let mut advice = SolveJob::advice(self.is_textbook, case, outcome);
        if advice.is_none() && self.arguments.checkpoint.is_some() {
            advice = Some(Notice::GoesOn);
        }
        if let Some(advice) = advice
            && !self.advised
        {
            self.advised = true;
            notice(&advice);
        }
    }
}
