//! Answering a batch, a chunk at a time, and keeping its exit code.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use jiugong::{AllShortest, Outcome};
use jiugong_api::jobs::{SolveJob, SolveRequest};
use jiugong_api::messages::{Cause, Lang, Notice, Worded};
use jiugong_api::picture::Scene;
use jiugong_api::{AnyCase, Error, Kind, Method, Origin, text};

use super::flags::Arguments;
use crate::exit::{Exit, failed};
use crate::input::Chunk;
use crate::interrupt;
use crate::output::answers::{Answers, Format};
use crate::output::every::Listed;
use crate::output::stderr::notice;

pub(super) struct Session<'a> {
    arguments: &'a Arguments,
    request: &'a SolveRequest,
    answers: Answers,
    pub(super) exit: Exit,
    advised: bool,
    /// Cases met so far, invalid ones too.
    count: usize,
}

impl<'a> Session<'a> {
    pub(super) fn new(arguments: &'a Arguments, request: &'a SolveRequest, method: Option<Method>, lang: Lang) -> Self {
        let answers = Answers::new(arguments.format, arguments.notation, lang, method, arguments.metric);
        Self { arguments, request, answers, exit: Exit::Answered, advised: false, count: 0 }
    }

    pub(super) fn answer(&mut self, search: &mut SolveJob, chunk: &Chunk) -> Result<(), Error> {
        self.answers.look_ahead(chunk);
        let cases: Vec<&AnyCase> = chunk.iter().flatten().collect();
        let checkpoint = self.arguments.checkpoint.as_deref().filter(|_| !cases.is_empty());
        let (mut unanswered, mut written) = (chunk.iter(), Ok(()));
        let each = |result| {
            written = self.write_errors_then_result(&mut unanswered, result);
            if written.is_err() || self.exit == Exit::Interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match checkpoint {
            None => search.solve_all(&cases, each),
            Some(path) => search.resume(path, &cases, each).map_err(|error| unusable(path, error))?,
        }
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
            match case.as_ref().map(|case| (case, search.all_shortest(case))) {
                Ok((case, Ok(all))) => self.write_list(case, all)?,
                Ok((_, Err(invalid))) => self.write_invalid(&invalid)?,
                Err(invalid) => self.write_invalid(invalid)?,
            }
        }
        self.exit = self.exit.max(interrupt::exit());
        Ok(())
    }

    fn write_list(&mut self, case: &AnyCase, all: AllShortest) -> io::Result<()> {
        let (outcome, cap) = (all.outcome().clone(), self.arguments.max_solutions);
        match self.answers.write_all_shortest(case, all, cap)? {
            Listed::Whole => self.conclude(case, &outcome),
            Listed::Capped => notice(&Notice::ListCapped { cap }),
            Listed::Stopped(limit) => {
                self.exit = self.exit.max(limit.into());
                notice(&Notice::ListStopped { limit });
            }
        }
        self.answers.flush()
    }

    fn write_errors_then_result<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Result<AnyCase, Error>>,
        result: Result<Outcome, Error>,
    ) -> io::Result<()> {
        for case in cases {
            match case {
                Err(invalid) => self.write_invalid(invalid)?,
                Ok(case) => {
                    return match result {
                        Ok(outcome) => self.write(case, &outcome),
                        Err(error) => self.write_invalid(&error.with_id(case.id().cloned())),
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

    fn write(&mut self, case: &AnyCase, outcome: &Outcome) -> io::Result<()> {
        self.count += 1;
        self.answers.write(case, outcome)?;
        let pictures = &self.arguments.pictures;
        if let Some(solution) =
            outcome.best_known().filter(|_| pictures.wants_files() || pictures.text_flag().is_some())
        {
            let ([start, goal], slides, lang) = (&case.grids(), &case.slides(solution), self.answers.lang);
            let (length, lower_bound, notation) = (solution.length(), solution.lower_bound(), self.arguments.notation);
            let scene = Scene { start, goal, slides, length, lower_bound, notation, lang };
            self.arguments.pictures.show(&mut self.answers.out, scene)?;
            for failure in self.arguments.pictures.save(scene, self.count) {
                self.answers.flush()?;
                self.exit = self.exit.max(failed(&failure));
            }
        } else if self.arguments.pictures.wants_files() {
            notice(&Notice::NothingToDraw { number: self.count });
        }
        // The next answer may be long in coming, unless the boards are tiny.
        if case.size().cells() > 9 || matches!(outcome, Outcome::Stopped(_)) {
            self.answers.flush()?;
        }
        self.conclude(case, outcome);
        Ok(())
    }

    fn conclude(&mut self, case: &AnyCase, outcome: &Outcome) {
        self.exit = self.exit.max(outcome.into());
        let Outcome::Stopped(stopped) = outcome else { return };
        if matches!(self.arguments.format, Format::Length | Format::Moves) {
            let lang = self.answers.lang;
            let best = outcome
                .best_known()
                .map(|best| format!(" {}", Notice::BestFound { length: best.length() }.in_words(lang)));
            notice(&(text::stop(stopped, lang) + &best.unwrap_or_default()));
        }
        let advice = self.request.advice(case, outcome).or(self.arguments.checkpoint.as_ref().map(|_| Notice::GoesOn));
        advice.filter(|_| !std::mem::replace(&mut self.advised, true)).inspect(notice);
    }
}

fn unusable(path: &Path, error: Error) -> Error {
    if !matches!(*error.cause, Cause::BadCheckpoint { .. }) {
        return error;
    }
    let advice = (error.kind() != Kind::Io).then_some(Notice::CheckpointLeft);
    Error { advice, ..error.in_setting("checkpoint").in_origin(Origin::File(path.display().to_string())) }
}
