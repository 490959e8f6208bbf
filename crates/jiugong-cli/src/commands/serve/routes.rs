//! What each route does. The answers are the command line's JSON records.

use std::time::Duration;

use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Goal, Notation, ScrambleError, Scrambler, Solver};
use serde_json::json;

use super::refusal::{Refusal, line};
use super::request::{self, Fields, within};
use super::work::Worker;
use crate::arguments::{Limits, MetricName};
use crate::commands::scramble::fresh_seed;
use crate::commands::trace;
use crate::comparison::{self, Tally};
use crate::method::{Heuristics, Method, MethodArguments};
use crate::output::{HintRecord, Record, ScrambleRecord, trace_record};

pub(super) const MAX_TEXTBOOK_CELLS: usize = 36;
pub(super) const MAX_TRACE_STEPS: usize = 500;
const USUAL_TIME: Duration = Duration::from_secs(2);

type Answer = Result<String, Refusal>;
type Route = fn(&Worker, &[u8]) -> Answer;

/// With whether it counts as a search.
pub(super) fn named(name: &str) -> Option<(Route, bool)> {
    Some(match name {
        "read" => (read, false),
        "scramble" => (scramble, true),
        "solve" => (solve, true),
        "hint" => (hint, true),
        "trace" => (trace, true),
        "compare" => (compare, true),
        _ => return None,
    })
}

fn read(_: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let (size, text) = (fields.size()?, fields.text("text")?.unwrap_or_default());
    fields.finish()?;
    let entries = request::entries("text", &text, size)?;
    let (start, goal) = (&entries[0].start, entries[0].goal.as_ref().or(entries.get(1).map(|entry| &entry.start)));
    Ok(line(
        &json!({ "size": start.size().to_string(), "start": start.tiles(), "goal": goal.map(jiugong::Board::tiles) }),
    ))
}

fn scramble(worker: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let size = fields.size()?.ok_or_else(|| Refusal::malformed("size: give one, such as 4x4"))?;
    let goal = fields.goal(size)?.unwrap_or_else(|| Goal::Standard.board(size));
    let (distance, seed) = (fields.take("distance")?, fields.take("seed")?.unwrap_or_else(fresh_seed));
    let time_limit = fields.time_limit(worker.max_time)?.unwrap_or(worker.max_time.min(5 * USUAL_TIME));
    fields.finish()?;
    let mut scrambler = Scrambler::new(&goal, seed);
    let board = match distance {
        None => scrambler.uniform(),
        Some(distance) => scrambler
            .at_distance(distance, &worker.solver.clone().time_limit(time_limit))
            .map_err(|error: ScrambleError| Refusal::past_bound(format!("distance: {error}")))?,
    };
    Ok(line(&ScrambleRecord::new(&board, &goal, distance, seed)))
}

/// Without a limit, the solver's own rule holds, as far as the server allows that.
fn limited(worker: &Worker, fields: &mut Fields, optimal: bool) -> Result<Solver, Refusal> {
    let needs_limit = optimal || worker.max_time < USUAL_TIME;
    let solver = worker.solver.clone().optimal(optimal);
    Ok(match fields.time_limit(worker.max_time)?.or(needs_limit.then_some(worker.max_time)) {
        Some(limit) => solver.time_limit(limit),
        None => solver,
    })
}

fn solve(worker: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let (case, optimal) = (fields.case()?, fields.take("optimal")?.unwrap_or(false));
    let metric: MetricName = fields.take("metric")?.unwrap_or_default();
    let solver = limited(worker, &mut fields, optimal)?.metric(metric.into());
    fields.finish()?;
    Ok(line(&Record::new(&case, &solver.solve(&case.start, &case.goal).map_err(Refusal::malformed)?)))
}

fn hint(worker: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let (case, plan, solver) = (fields.case()?, fields.take::<String>("plan")?, limited(worker, &mut fields, false)?);
    fields.finish()?;
    // Run lengths would let a few bytes ask for much memory.
    if plan.as_ref().is_some_and(|plan| !plan.bytes().all(|letter| b"UDLRudlr".contains(&letter))) {
        return Err(Refusal::malformed("plan: give only the blank's letters U, D, L and R"));
    }
    let plan = plan.map(|plan| Notation::Blank.read(&case.start, &plan)).transpose().map_err(Refusal::malformed)?;
    let hint = solver
        .hint(&case.start, &case.goal, plan.as_deref())
        .map_err(|error| Refusal::malformed(format!("plan: {error}")))?;
    Ok(line(&HintRecord::new(&case, &hint)))
}

fn trace(worker: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let (case, steps) = (fields.case()?, fields.take("steps")?.unwrap_or(trace::DEFAULT_STEPS.into()));
    within(case.start.size(), MAX_TEXTBOOK_CELLS)?;
    if !(1..=MAX_TRACE_STEPS).contains(&steps) {
        return Err(Refusal::past_bound(format!("steps: give a number from 1 to {MAX_TRACE_STEPS}")));
    }
    let chosen = MethodArguments {
        algorithm: fields.one_of("algorithm", Algorithm::ALL)?,
        heuristic: fields.one_of("heuristic", Estimate::ALL)?,
        weight: fields
            .take::<f64>("weight")?
            .map(|weight| crate::method::weight(&weight.to_string()))
            .transpose()
            .map_err(|cause| Refusal::malformed(format!("weight: {cause}")))?,
    };
    let method =
        chosen.method().map_err(|failure| Refusal::malformed(failure.message.replace("--", "")))?.unwrap_or_default();
    let time_limit = fields.time_limit(worker.max_time)?;
    fields.finish()?;
    let limits = Limits {
        time_limit: time_limit.or(Some(worker.max_time)),
        node_limit: time_limit.is_none().then_some(trace::DEFAULT_NODE_LIMIT),
    };
    let lab = method.lab(&limits, worker.memory, worker.cancel.clone());
    let trace = lab
        .trace(&case.start, &case.goal, Heuristics::default().get(&method, &case.goal), steps)
        .map_err(Refusal::malformed)?;
    Ok(line(&trace_record(&case, &method, &trace)))
}

fn compare(worker: &Worker, body: &[u8]) -> Answer {
    let mut fields = Fields::new(body)?;
    let (case, methods) = (fields.case()?, Method::combinations(Algorithm::ALL, Estimate::ALL, &[]));
    within(case.start.size(), MAX_TEXTBOOK_CELLS)?;
    let most = worker.max_time / methods.len() as u32;
    let limits = Limits {
        time_limit: Some(fields.time_limit(most)?.unwrap_or(comparison::DEFAULT_TIME.min(most))),
        node_limit: None,
    };
    fields.finish()?;
    let (mut heuristics, mut rows) = (Heuristics::default(), Vec::new());
    for method in methods.iter().take_while(|_| !worker.cancel.is_cancelled()) {
        worker.report(&json!({ "stage": "comparing", "done": rows.len() as f64 / methods.len() as f64 }));
        let lab = method.lab(&limits, worker.memory, worker.cancel.clone());
        let mut tally = Tally::new(*method);
        match heuristics.solve(method, &lab, &case.start, &case.goal).map_err(Refusal::malformed)? {
            outcome @ jiugong::Outcome::Unsolvable(_) => return Ok(line(&Record::new(&case, &outcome))),
            outcome => tally.add(outcome),
        }
        rows.push(tally.row(1));
    }
    Ok(line(&json!({ "rows": rows })))
}
