//! Answering a batch, a chunk at a time, and keeping its exit code.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use jiugong::lab::Lab;
use jiugong::{Board, Checkpoint, CheckpointError, Limit, Outcome, SolveError, Solver};

use super::Arguments;
use crate::exit::{Exit, Failure};
use crate::input::{Case, Chunk, Invalid};
use crate::interrupt;
use crate::method::{Heuristics, Method};
use crate::output::{Answers, Format, Lang, Listed, notice, text};
use crate::picture::Scene;

pub(super) enum Searcher {
    Engine(Box<Solver>),
    Textbook(Method, Lab, Heuristics),
}

pub(super) struct Session<'a> {
    arguments: &'a Arguments,
    is_textbook: bool,
    answers: Answers,
    pub(super) exit: Exit,
    advised: bool,
    /// Cases met so far, invalid ones too.
    count: usize,
}

impl<'a> Session<'a> {
    pub(super) fn new(arguments: &'a Arguments, method: Option<Method>, lang: Lang) -> Self {
        let answers = Answers::new(arguments.format, arguments.notation, lang, method, arguments.metric);
        Self { arguments, is_textbook: method.is_some(), answers, exit: Exit::Answered, advised: false, count: 0 }
    }

    pub(super) fn answer(&mut self, searcher: &mut Searcher, chunk: &Chunk) -> Result<(), Failure> {
        let pairs: Vec<(&Board, &Board)> = chunk.iter().flatten().map(|case| (&case.start, &*case.goal)).collect();
        let checkpoint = match self.arguments.checkpoint.as_deref().filter(|_| !pairs.is_empty()) {
            Some(path) => Some((path, Checkpoint::open(path, &pairs).map_err(|error| unusable(path, &error))?)),
            None => None,
        };
        let (mut unanswered, mut written) = (chunk.iter(), Ok(()));
        let mut each = |result| {
            written = self.write_through_next_case(&mut unanswered, &result);
            if written.is_err() || self.exit == Exit::Interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match (searcher, &checkpoint) {
            (Searcher::Textbook(method, lab, heuristics), _) => {
                let _ = pairs.iter().try_for_each(|(start, goal)| each(heuristics.solve(method, lab, start, goal)));
            }
            (Searcher::Engine(solver), None) => solver.solve_all(&pairs, each),
            (Searcher::Engine(solver), Some((path, checkpoint))) => {
                solver.resume(checkpoint, each).map_err(|error| unusable(path, &error))?;
            }
        }
        written?;
        if interrupt::cancel().is_cancelled() {
            self.exit = Exit::Interrupted;
        } else {
            unanswered.filter_map(|case| case.as_ref().err()).try_for_each(|invalid| self.write_invalid(invalid))?;
        }
        Ok(self.answers.flush()?)
    }

    pub(super) fn list(&mut self, solver: &Solver, chunk: &Chunk) -> Result<(), Failure> {
        let cap = self.arguments.max_solutions;
        for case in chunk.iter().take_while(|_| interrupt::exit() != Exit::Interrupted) {
            let listing = case
                .as_ref()
                .map_err(Failure::clone)
                .and_then(|case| Ok((case, solver.all_shortest(&case.start, &case.goal).map_err(Failure::bad_input)?)));
            let (case, all) = match listing {
                Ok(listing) => listing,
                Err(invalid) => {
                    self.write_invalid(&invalid)?;
                    continue;
                }
            };
            let outcome = all.outcome().clone();
            match self.answers.write_all_shortest(case, all, cap)? {
                Listed::Whole => self.conclude(&outcome),
                Listed::Capped => {
                    notice(format!("there are more than {cap} shortest solutions; --max-solutions raises the cap"));
                }
                Listed::Stopped(limit) => {
                    self.exit = self.exit.max(limit.into());
                    notice(format!("the list is not complete: {limit}"));
                }
            }
            self.answers.flush()?;
        }
        self.exit = self.exit.max(interrupt::exit());
        Ok(())
    }

    fn write_through_next_case<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Result<Case, Invalid>>,
        result: &Result<Outcome, SolveError>,
    ) -> io::Result<()> {
        for case in cases {
            match (case, result) {
                (Err(invalid), _) => self.write_invalid(invalid)?,
                (Ok(_), Err(error)) => return self.write_invalid(&Failure::bad_input(error)),
                (Ok(case), Ok(outcome)) => return self.write(case, outcome),
            }
        }
        Ok(())
    }

    fn write_invalid(&mut self, invalid: &Invalid) -> io::Result<()> {
        self.count += 1;
        self.exit = self.exit.max(invalid.exit);
        self.answers.write_invalid(&invalid.message)
    }

    fn write(&mut self, case: &Case, outcome: &Outcome) -> io::Result<()> {
        self.count += 1;
        self.answers.write(case, outcome)?;
        if let Some(solution) = outcome.best_known() {
            let scene = Scene { case, solution, notation: self.arguments.notation, lang: self.answers.lang };
            self.arguments.pictures.show(&mut self.answers.out, scene)?;
            for failure in self.arguments.pictures.save(scene, self.count) {
                self.answers.flush()?;
                notice(failure.message);
                self.exit = self.exit.max(failure.exit);
            }
        } else if self.arguments.pictures.wants_files() {
            notice(format!("board {} has no solution to draw", self.count));
        }
        // The next answer may be long in coming, unless the boards are tiny.
        if case.start.size().cells() > 9 || matches!(outcome, Outcome::Stopped(_)) {
            self.answers.flush()?;
        }
        self.conclude(outcome);
        Ok(())
    }

    fn conclude(&mut self, outcome: &Outcome) {
        self.exit = self.exit.max(outcome.into());
        let Outcome::Stopped(stopped) = outcome else { return };
        if matches!(self.arguments.format, Format::Length | Format::Moves) {
            let best = outcome.best_known().map(|best| format!(" The best solution found has {}.", best.length()));
            notice(text::stop(stopped, Lang::En) + &best.unwrap_or_default());
        }
        let advice = match stopped.limit {
            Limit::Memory if self.is_textbook => {
                "this search keeps more nodes than fit; raise --memory, or try a stronger --heuristic, --algorithm idastar, or no --algorithm at all"
            }
            Limit::Memory if outcome.best_known().is_none() => {
                "a solution of this board is too long to hold; raise --memory to some 30 bytes for each move of the lower bound"
            }
            Limit::Memory => "the search needs more memory; raise --memory, or choose smaller --tables",
            _ if self.arguments.checkpoint.is_some() => "the same command goes on from the checkpoint",
            _ => return,
        };
        if !std::mem::replace(&mut self.advised, true) {
            notice(advice);
        }
    }
}

fn unusable(path: &Path, error: &CheckpointError) -> Failure {
    let path = path.display();
    match error {
        CheckpointError::Io(error) => Failure::new(Exit::Io, format!("checkpoint {path}: {error}")),
        _ => Failure::bad_input(format!(
            "checkpoint {path}: {error}. It has been left as it is; name another file to start afresh"
        )),
    }
}
