//! The proof in multi-tile moves. As with the engine's tables, more colours are taken once they pay.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Proof;
use crate::engine::Iteration;
use crate::puzzle::{Board, Move};
use crate::slides::{self, Colouring, Pass, Searcher, SlideTable};
use crate::solver::job::Job;
use crate::solver::recipe::{Costed, Piece};
use crate::solver::shelf::Made;
use crate::solver::{Budget, Limit, SolveError, Solver, supply};

const SET: &str = "multi-tile";
const NANOS_PER_EXPANSION: f64 = 30.0;
/// About how many times faster a board is solved with each further colour.
const SPEED_A_COLOUR: f64 = 40.0;

pub(in crate::solver) struct SlideProof<'a> {
    job: Job<'a>,
    /// 1 without tables.
    colours: usize,
    searcher: Box<dyn Searcher>,
    bound: usize,
    pass: Option<Box<dyn Pass>>,
    /// The expansions of the present pass, and of the last two that ended with these tables.
    passes: [u64; 3],
    iterations: Vec<Iteration>,
    time: Duration,
}

impl<'a> SlideProof<'a> {
    /// With the best tables that are in memory already.
    pub(in crate::solver) fn new(job: Job<'a>) -> Self {
        let searcher = slides::searcher(job.start, job.goal, None);
        let bound = searcher.estimate();
        let mut proof = Self {
            job,
            colours: 1,
            searcher,
            bound,
            pass: None,
            passes: [0; 3],
            iterations: Vec::new(),
            time: Duration::ZERO,
        };
        let ready = |colours| {
            let shelf = job.solver.shelf.lock();
            Some((
                colours,
                proof
                    .pair(colours)
                    .map(|each| shelf.piece(Piece::Slides(each)))
                    .into_iter()
                    .collect::<Option<Vec<_>>>()?,
            ))
        };
        if let Some((colours, made)) = proof.ladder().rev().find_map(ready) {
            proof.take(colours, &made);
        }
        proof
    }

    /// The counts of colours that would be a step up.
    fn ladder(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let (size, present) = (self.job.goal.size(), self.colours);
        Colouring::COLOURS.filter(move |&colours| colours > present && Colouring::serves(size))
    }

    fn pair(&self, colours: usize) -> [Colouring; 2] {
        Colouring::pair(self.job.goal.size(), self.job.goal.blank(), colours)
    }

    fn pieces(&self, colours: usize) -> [Costed; 2] {
        self.pair(colours).map(|each| Piece::Slides(each).costed())
    }

    fn take(&mut self, colours: usize, made: &[Arc<Made>]) {
        let table = |made: &Arc<Made>| -> Arc<SlideTable> {
            let Made::Slides(table) = &**made else { unreachable!("these pieces are slide tables") };
            Arc::clone(table)
        };
        let began = Instant::now();
        self.searcher = slides::searcher(self.job.start, self.job.goal, Some(&[table(&made[0]), table(&made[1])]));
        (self.colours, self.pass, self.passes) = (colours, None, [0; 3]);
        self.bound = self.bound.max(self.searcher.estimate());
        self.time += began.elapsed();
    }

    fn speed(colours: usize) -> f64 {
        SPEED_A_COLOUR.powf(colours as f64)
    }

    /// A pass over all solutions of `length` moves, which is the least.
    pub(in crate::solver) fn open(&self, length: usize) -> Box<dyn Pass> {
        self.searcher.open(length)
    }
}

/// As [`Solver::prepare`].
pub(in crate::solver) fn prepare_slides(solver: &Solver, goal: &Board) -> Result<Vec<String>, SolveError> {
    let (proof, mut names) = (SlideProof::new(Job::alone(solver, goal, goal)), Vec::new());
    for colours in Colouring::COLOURS.filter(|_| Colouring::serves(goal.size())) {
        let pieces = proof.pieces(colours);
        match supply::kept(solver, &pieces.each_ref(), (goal.size(), SET), Budget::new(&solver.cancel, None)) {
            Err(Limit::Memory) if colours > *Colouring::COLOURS.start() => break,
            made => made.map_err(SolveError::Unprepared)?,
        };
        names.extend(pieces.into_iter().filter(|piece| piece.worth_caching).map(|piece| piece.name));
    }
    names.dedup();
    Ok(names)
}

impl Proof for SlideProof<'_> {
    fn equip(&mut self, _: Budget) -> Result<(), Limit> {
        Ok(())
    }

    fn reconsider(&mut self, expansions: u64, budget: Budget) {
        let (solver, size) = (self.job.solver, self.job.goal.size());
        let mut shelf = solver.shelf.lock();
        let ledger = *shelf.ledgers.entry((size, self.job.metric)).or_default();
        let work = ledger.work / Self::speed(self.colours) + expansions as f64 * NANOS_PER_EXPANSION;
        let sharing = (solver.threads / self.job.threads) as f64;
        let projected = work * (1.0 + self.job.boards_after as f64 / (ledger.boards + 2) as f64) / sharing;
        let pays = |&colours: &usize| {
            let quote = supply::quote(solver, &mut shelf, &self.pieces(colours).each_ref());
            let cost = quote.load_nanos as f64 + quote.build_nanos as f64 / solver.threads.min(2) as f64;
            cost <= projected && budget.has_time_for_tables(cost) && quote.peak_bytes <= solver.memory
        };
        let Some(colours) = self.ladder().rfind(pays) else { return };
        drop(shelf);
        // Whatever stopped the supply stops the search too, or rules these tables out next time.
        if let Ok(made) = supply::kept(solver, &self.pieces(colours).each_ref(), (size, SET), budget) {
            self.take(colours, &made);
        }
    }

    fn advance(&mut self, expansions: u64) -> Option<Vec<Move>> {
        let (began, mut left, mut found) = (Instant::now(), expansions, (self.bound == 0).then(Vec::new));
        while left > 0 && found.is_none() {
            let (pass, mut counts) = (self.pass.get_or_insert_with(|| self.searcher.open(self.bound)), [0; 2]);
            found = pass.advance(left, &mut counts);
            left -= counts[0];
            self.passes[0] += counts[0];
            Iteration::count(&mut self.iterations, self.bound, counts);
            if found.is_none() && pass.is_over() {
                (self.bound, self.pass, self.passes) = (self.bound + 1, None, [0, self.passes[0], self.passes[1]]);
            }
        }
        self.time += began.elapsed();
        let mut shelf = self.job.solver.shelf.lock();
        let ledger = shelf.ledgers.entry((self.job.goal.size(), self.job.metric)).or_default();
        ledger.work += (expansions - left) as f64 * NANOS_PER_EXPANSION * Self::speed(self.colours);
        ledger.boards += u64::from(found.is_some());
        found
    }

    fn lower_bound(&mut self) -> usize {
        self.bound
    }

    fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    fn time(&self) -> Duration {
        self.time
    }

    fn expected(&self, length: usize) -> Option<u64> {
        let [done, last, before] = self.passes.map(|expanded| expanded as f64);
        let growth = (before >= 10.0).then(|| (last / before).clamp(2.0, 10.0))?;
        let passes = length.saturating_sub(self.bound) as f64;
        ((last * growth * (growth.powf(passes) - 1.0) / (growth - 1.0)) as u64).checked_sub(done as u64)
    }
}
