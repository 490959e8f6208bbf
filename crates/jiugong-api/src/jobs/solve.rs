//! Solving one board or a batch, with the engine or with a textbook method.

use std::ops::ControlFlow;
use std::path::Path;

use jiugong::general::{Problem, Stages};
use jiugong::{AllShortest, Board, Checkpoint, Fault, Metric, Outcome, Solver, Tables, Unsolvable};

use super::textbook::{MethodChoice, Textbook};
use crate::case::{AnyCase, Case};
use crate::context::{Context, Limits};
use crate::error::Error;
use crate::messages::{Cause, Notice, Setting};
use crate::method::Method;

#[derive(Clone, Debug, Default)]
pub struct SolveRequest {
    pub optimal: bool,
    pub within: Option<f64>,
    pub metric: Metric,
    pub stages: Option<Stages>,
    pub tables: Tables,
    pub method: MethodChoice,
    pub limits: Limits,
}

/// A request that has been checked, and is ready for any number of boards.
pub struct SolveJob {
    metric: Metric,
    within: Option<f64>,
    stages: Option<Stages>,
    /// A setting that was given, and is only for ordinary boards.
    only_ordinary: Option<&'static str>,
    solver: Solver,
    textbook: Option<(Method, Textbook)>,
}

impl SolveJob {
    pub fn new(context: &Context, request: &SolveRequest) -> Result<Self, Error> {
        let SolveRequest { optimal, within, metric, stages, ref tables, limits, .. } = *request;
        let method = request.method.method()?;
        if let Some(method) = method.clone().filter(|method| optimal && !method.always_finds_shortest()) {
            return Err(Cause::CannotProve { method }.into());
        }
        match (within, optimal, &method) {
            (Some(_), true, _) => return Err(Cause::WithinAndOptimal.into()),
            (Some(_), _, Some(_)) => return Err(Cause::NotForTextbook { setting: Setting("within") }.into()),
            _ => {}
        }
        let single_tile = method.as_ref().map(|_| "algorithm").or((*tables != Tables::default()).then_some("tables"));
        if let Some(name) = single_tile.filter(|_| metric != Metric::SingleTile) {
            return Err(Cause::OnlySingleTile { setting: Setting(name) }.into());
        }
        let not_in_stages = single_tile.or(optimal.then_some("optimal")).or(within.map(|_| "within"));
        if let Some(name) = not_in_stages.filter(|_| stages.is_some()) {
            return Err(Cause::NotInStages { setting: Setting(name) }.into());
        }
        let solver = context.solver(limits).optimal(optimal).metric(metric).tables(tables.clone());
        let solver = within.into_iter().fold(solver, Solver::within);
        Ok(Self {
            metric,
            within,
            stages,
            only_ordinary: single_tile,
            solver,
            textbook: method.map(|method| (method, Textbook::new(context, limits))),
        })
    }

    pub fn method(&self) -> Option<Method> {
        self.textbook.as_ref().map(|(method, _)| method.clone())
    }

    pub fn solve(&mut self, start: &Board, goal: &Board) -> Result<Outcome, Error> {
        let Some((method, textbook)) = &mut self.textbook else { return Ok(self.solver.solve(start, goal)?) };
        textbook.run(method, [start, goal], |lab, heuristic| lab.solve(start, goal, heuristic))
    }

    pub fn solve_any(&mut self, case: &AnyCase) -> Result<Outcome, Error> {
        match (case, self.stages) {
            (AnyCase::Ordinary(case), None) => self.solve(&case.start, &case.goal),
            (AnyCase::Ordinary(Case { start, goal, .. }), Some(stages)) => {
                let problem = Problem::new(start.into(), &(&**goal).into()).map_err(Fault::from)?;
                let unsolvable = Unsolvable::between(start, goal).map(Outcome::Unsolvable);
                Ok(unsolvable.unwrap_or_else(|| self.solver.solve_in_stages(&problem, stages)))
            }
            (AnyCase::General { problem, .. }, stages) => match (self.only_ordinary, stages) {
                (Some(name), _) => Err(Cause::OnlyOrdinary { setting: Setting(name) }.into()),
                (None, Some(stages)) => Ok(self.solver.solve_in_stages(problem, stages)),
                (None, None) => Ok(self.solver.solve_general(problem)),
            },
        }
    }

    /// Hands each outcome to `each`, in order, until it breaks.
    pub fn solve_all(&mut self, cases: &[&AnyCase], mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>) {
        let is_engine = self.textbook.is_none() && self.stages.is_none();
        let mut runs = cases.chunk_by(|one, next| one.as_ordinary().is_some() == next.as_ordinary().is_some());
        let _ = runs.try_for_each(|run| match AnyCase::pairs(run).filter(|_| is_engine) {
            None => run.iter().try_for_each(|case| each(self.solve_any(case))),
            Some(pairs) => {
                let mut flow = ControlFlow::Continue(());
                self.solver.solve_all(&pairs, |outcome| {
                    flow = each(outcome.map_err(Into::into));
                    flow
                });
                flow
            }
        });
    }

    /// As [`solve_all`](Self::solve_all), going on from the checkpoint at `path` and saving to it.
    pub fn resume(
        &self,
        path: &Path,
        cases: &[&AnyCase],
        mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if self.metric != Metric::SingleTile {
            return Err(Cause::OnlySingleTile { setting: Setting("checkpoint") }.into());
        }
        let (solver, setting) = (self.engine("checkpoint")?, Setting("checkpoint"));
        let pairs = AnyCase::pairs(cases).ok_or(Cause::OnlyOrdinary { setting })?;
        Ok(solver.resume(&Checkpoint::open(path, &pairs)?, |outcome| each(outcome.map_err(Into::into)))?)
    }

    pub fn all_shortest(&self, case: &AnyCase) -> Result<AllShortest<'_>, Error> {
        self.within.map_or(Ok(()), |_| Err(Cause::WithinAndOptimal))?;
        let case = case.as_ordinary().ok_or(Cause::OnlyOrdinary { setting: Setting("all") })?;
        Ok(self.engine("all")?.all_shortest(&case.start, &case.goal)?)
    }

    fn engine(&self, setting: &'static str) -> Result<&Solver, Cause> {
        self.stages.map_or(Ok(()), |_| Err(Cause::NotInStages { setting: Setting(setting) }))?;
        self.textbook.is_none().then_some(&self.solver).ok_or(Cause::NotForTextbook { setting: Setting(setting) })
    }
}

impl SolveRequest {
    /// What to try after this outcome, if it met the memory limit.
    pub fn advice(&self, case: &AnyCase, outcome: &Outcome) -> Option<Notice> {
        let is_out_of_memory = matches!(outcome, Outcome::Stopped(stopped) if stopped.limit == jiugong::Limit::Memory);
        is_out_of_memory.then(|| match (self.method.method(), outcome.best_known()) {
            (Ok(Some(_)), _) => Notice::TooManyNodes,
            _ if case.as_ordinary().is_none() => Notice::RaiseMemory,
            (_, None) => Notice::SolutionTooLong,
            _ => Notice::SearchNeedsMemory,
        })
    }
}
