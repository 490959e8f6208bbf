//! Solving one board or a batch, with the engine or with a textbook method.

use std::ops::ControlFlow;

use jiugong::{AllShortest, Board, Checkpoint, Metric, Outcome, Solver, Tables};

use super::textbook::{MethodChoice, Textbook};
use crate::case::Case;
use crate::catalogue::{Cause, Notice, Setting};
use crate::context::{Context, Limits};
use crate::error::Error;
use crate::method::Method;

#[derive(Clone, Debug, Default)]
pub struct SolveRequest {
    pub optimal: bool,
    pub within: Option<f64>,
    pub metric: Metric,
    pub tables: Tables,
    pub method: MethodChoice,
    pub limits: Limits,
}

/// A request that has been checked, and is ready for any number of boards.
pub struct SolveJob {
    metric: Metric,
    within: Option<f64>,
    solver: Solver,
    textbook: Option<(Method, Textbook)>,
}

impl SolveJob {
    pub fn new(context: &Context, request: &SolveRequest) -> Result<Self, Error> {
        let SolveRequest { optimal, within, metric, ref tables, limits, .. } = *request;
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
        let solver = context.solver(limits).optimal(optimal).metric(metric).tables(tables.clone());
        let solver = within.into_iter().fold(solver, Solver::within);
        Ok(Self { metric, within, solver, textbook: method.map(|method| (method, Textbook::new(context, limits))) })
    }

    pub fn method(&self) -> Option<Method> {
        self.textbook.as_ref().map(|(method, _)| method.clone())
    }

    pub fn solve(&mut self, start: &Board, goal: &Board) -> Result<Outcome, Error> {
        let Some((method, textbook)) = &mut self.textbook else { return Ok(self.solver.solve(start, goal)?) };
        textbook.run(method, [start, goal], |lab, heuristic| lab.solve(start, goal, heuristic))
    }

    /// Hands each outcome to `each`, in order, until it breaks.
    pub fn solve_all(
        &mut self,
        pairs: &[(&Board, &Board)],
        mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>,
    ) {
        match self.textbook {
            Some(_) => _ = pairs.iter().try_for_each(|(start, goal)| each(self.solve(start, goal))),
            None => self.solver.solve_all(pairs, |outcome| each(outcome.map_err(Into::into))),
        }
    }

    /// As [`solve_all`](Self::solve_all), for the checkpoint's boards.
    pub fn resume(
        &self,
        checkpoint: &Checkpoint,
        mut each: impl FnMut(Result<Outcome, Error>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if self.metric != Metric::SingleTile {
            return Err(Cause::OnlySingleTile { setting: Setting("checkpoint") }.into());
        }
        Ok(self.engine("checkpoint")?.resume(checkpoint, |outcome| each(outcome.map_err(Into::into)))?)
    }

    pub fn all_shortest(&self, case: &Case) -> Result<AllShortest<'_>, Error> {
        self.within.map_or(Ok(()), |_| Err(Cause::WithinAndOptimal))?;
        Ok(self.engine("all")?.all_shortest(&case.start, &case.goal)?)
    }

    fn engine(&self, setting: &'static str) -> Result<&Solver, Cause> {
        self.textbook.is_none().then_some(&self.solver).ok_or(Cause::NotForTextbook { setting: Setting(setting) })
    }
}

impl SolveRequest {
    /// What to try after this outcome, if it met the memory limit.
    pub fn advice(&self, outcome: &Outcome) -> Option<Notice> {
        let is_out_of_memory = matches!(outcome, Outcome::Stopped(stopped) if stopped.limit == jiugong::Limit::Memory);
        is_out_of_memory.then(|| match (self.method.method(), outcome.best_known()) {
            (Ok(Some(_)), _) => Notice::TooManyNodes,
            (_, None) => Notice::SolutionTooLong,
            _ => Notice::SearchNeedsMemory,
        })
    }
}
