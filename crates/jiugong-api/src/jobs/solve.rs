//! Solving one board or a batch, with the engine or with a textbook method.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use jiugong::{Checkpoint, Limit, Metric, Outcome, Solver, Stages, Tables};

use super::listing::Listing;
use super::textbook::{MethodFields, Textbook};
use crate::case::Case;
use crate::context::{Context, SearchLimits};
use crate::error::{Error, Kind, Origin};
use crate::heuristic::MAX_WEIGHT;
use crate::messages::{Cause, Notice, Setting};
use crate::method::Method;
use crate::request::{request, within};

request! {
    SolveRequest {
        /// Go on until the solution is proven shortest.
        optimal: bool,
        /// Go on until the solution is proven to be at most this many times as long as the shortest.
        within: Option<f64>,
        /// What counts as one move.
        metric: Metric,
        /// Solve as a person does, a line or a fringe at a time.
        stages: Option<Stages>,
        /// "auto", "none", "small", "medium", "large", or a partition of the tiles such as "1-5/6-10/11-15".
        tables: Tables,
        /// List every shortest solution, as `solutions`.
        all: bool,
        /// With `all`: list at most this many. The default is 100,000.
        max_solutions: Option<u64>,
    }
    with {
        method: MethodFields,
        limits: SearchLimits,
    }
    local {
        /// The file in which progress is saved, and from which it is resumed.
        checkpoint: Option<PathBuf>,
    }
}

/// The pairs of settings that do not go together. "algorithm" stands for any textbook method.
const CLASHES: [(&str, &str); 13] = [
    ("within", "optimal"),
    ("within", "all"),
    ("within", "algorithm"),
    ("all", "algorithm"),
    ("tables", "algorithm"),
    ("checkpoint", "algorithm"),
    ("checkpoint", "all"),
    ("algorithm", "stages"),
    ("tables", "stages"),
    ("optimal", "stages"),
    ("within", "stages"),
    ("all", "stages"),
    ("checkpoint", "stages"),
];
/// The settings that count single-tile moves only.
const SINGLE_TILE: [&str; 3] = ["algorithm", "tables", "checkpoint"];
/// The settings that take ordinary boards only.
const ORDINARY: [&str; 2] = ["tables", "checkpoint"];

impl SolveRequest {
    pub const DEFAULT_MAX_SOLUTIONS: u64 = 100_000;

    /// The names of the settings that are given, of those that others may clash with.
    fn given(&self, is_textbook: bool) -> Vec<&'static str> {
        let settings = [
            ("algorithm", is_textbook),
            ("optimal", self.optimal),
            ("within", self.within.is_some()),
            ("stages", self.stages.is_some()),
            ("tables", self.tables != Tables::default()),
            ("all", self.all),
            ("checkpoint", self.checkpoint.is_some()),
        ];
        settings.into_iter().filter(|&(_, is_given)| is_given).map(|(name, _)| name).collect()
    }

    fn validate(&self, method: Option<&Method>, given: &[&'static str]) -> Result<(), Error> {
        if let Some(factor) = self.within {
            within("within", factor, 1.0, MAX_WEIGHT)?;
        }
        if let Some(method) = method
            && self.optimal
            && !method.always_finds_shortest()
        {
            return Err(Cause::CannotProve { method: method.clone() }.into());
        }
        match CLASHES.into_iter().find(|(one, other)| given.contains(one) && given.contains(other)) {
            Some((name, "algorithm")) => return Err(Cause::NotForTextbook { setting: Setting(name) }.into()),
            Some((one, other)) => return Err(Cause::Clash { one: Setting(one), other: Setting(other) }.into()),
            None => {}
        }
        if self.metric != Metric::SingleTile
            && let Some(name) = SINGLE_TILE.into_iter().find(|name| given.contains(name))
        {
            return Err(Cause::OnlySingleTile { setting: Setting(name) }.into());
        }
        Ok(())
    }
}

/// A request that has been checked, and is ready for any number of boards.
pub struct SolveJob {
    solver: Solver,
    textbook: Option<(Method, Textbook)>,
    needs_optimal: bool,
    stages: Option<Stages>,
    checkpoint: Option<PathBuf>,
    max_solutions: u64,
    /// A setting that was given, and is only for ordinary boards.
    only_ordinary: Option<&'static str>,
}

impl SolveJob {
    pub fn new(context: &Context, request: &SolveRequest) -> Result<Self, Error> {
        let method = request.method.method()?;
        let given = request.given(method.is_some());
        request.validate(method.as_ref(), &given)?;
        let mut solver = context.solver(request.limits);
        solver = solver.optimal(request.optimal).metric(request.metric).tables(request.tables.clone());
        if let Some(factor) = request.within {
            solver = solver.within(factor);
        }
        Ok(Self {
            solver,
            textbook: method.map(|method| (method, Textbook::new(context, request.limits))),
            needs_optimal: request.optimal,
            stages: request.stages,
            checkpoint: request.checkpoint.clone(),
            max_solutions: request.max_solutions.unwrap_or(SolveRequest::DEFAULT_MAX_SOLUTIONS),
            only_ordinary: ORDINARY.into_iter().find(|name| given.contains(name)),
        })
    }

    pub fn method(&self) -> Option<&Method> {
        self.textbook.as_ref().map(|(method, _)| method)
    }

    fn admit(&self, case: &Case) -> Result<(), Error> {
        match self.only_ordinary {
            Some(name) if case.problem.boards().is_none() => Err(Cause::OnlyOrdinary { setting: Setting(name) }.into()),
            _ => Ok(()),
        }
    }

    /// One case, without the checkpoint.
    pub fn solve(&mut self, case: &Case) -> Result<Outcome, Error> {
        self.admit(case)?;
        if let Some((method, textbook)) = &mut self.textbook {
            if self.needs_optimal
                && let Some(caveat) = method.caveat(&case.problem)
            {
                return Err(Error::from(Cause::CannotProve { method: method.clone() }).advise(caveat));
            }
            return textbook
                .run(method, &case.problem, |lab, heuristic| lab.solve(case.start(), case.goal(), heuristic));
        }
        match self.stages {
            Some(stages) => Ok(self.solver.solve_in_stages(&case.problem, stages)?),
            None => Ok(self.solver.solve(case.start(), case.goal())?),
        }
    }

    /// Hands each outcome to `each`, in order, until it breaks. The error is the checkpoint's.
    pub fn solve_all(
        &mut self,
        cases: &[&Case],
        mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if let Some(path) = &self.checkpoint {
            return if cases.is_empty() { Ok(()) } else { self.resume(path, cases, each) };
        }
        let is_batch =
            self.textbook.is_none() && self.stages.is_none() && cases.iter().all(|case| self.admit(case).is_ok());
        if is_batch {
            let problems: Vec<_> = cases.iter().map(|case| &case.problem).collect();
            self.solver.solve_all(&problems, |outcome| each(outcome.map_err(Error::from)));
            return Ok(());
        }
        for case in cases {
            if each(self.solve(case)).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn resume(
        &self,
        path: &Path,
        cases: &[&Case],
        mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut pairs = Vec::with_capacity(cases.len());
        for case in cases {
            self.admit(case)?;
            pairs.push(case.boards()?);
        }
        let checkpoint = Checkpoint::open(path, &pairs).map_err(|error| in_checkpoint(error, path))?;
        let saved = self.solver.resume(&checkpoint, |outcome| each(outcome.map_err(Error::from)));
        saved.map_err(|error| in_checkpoint(error, path))
    }

    /// Every shortest solution, for a request with `all`.
    pub fn list<'a>(&'a self, case: &'a Case) -> Result<Listing<'a>, Error> {
        self.admit(case)?;
        Ok(Listing::new(case, self.solver.all_shortest(case.start(), case.goal())?, self.max_solutions))
    }

    /// What to try after this outcome, if it met the memory limit.
    pub fn advice(is_textbook: bool, case: &Case, outcome: &Outcome) -> Option<Notice> {
        if !matches!(outcome, Outcome::Stopped(stopped) if stopped.limit == Limit::Memory) {
            return None;
        }
        Some(if is_textbook {
            Notice::TooManyNodes
        } else if case.problem.boards().is_none() {
            Notice::RaiseMemory
        } else if outcome.best_known().is_none() {
            Notice::SolutionTooLong
        } else {
            Notice::SearchNeedsMemory
        })
    }
}

/// Places an error in the checkpoint's file.
pub fn in_checkpoint(error: jiugong::CheckpointError, path: &Path) -> Error {
    let error = Error::from(error).in_setting("checkpoint").in_origin(Origin::File(path.display().to_string()));
    if error.kind() == Kind::Io { error } else { error.advise(Notice::CheckpointLeft) }
}
