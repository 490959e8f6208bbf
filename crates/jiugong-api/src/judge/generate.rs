//! Test input for a judge, with the cases that programs get wrong.

use std::io::Write;

use jiugong::{Board, Fault, Goal, ScrambleError, Scrambler, Solver};

use super::answer::shortest;
use super::rules::{CaseCount, Judge, Rules};
use super::traps::{self, Caught, Mistake};
use crate::error::Error;
use crate::jobs::fresh_seed;
use crate::messages::{Cause, Notice};

const DEFAULT_COUNT: u32 = 20;
/// How often each kind comes. Traps are slow to find, so the rest of a long input is random.
const CASES_OF_EACH_KIND: usize = 3;
/// On a larger board, most positions are farther from the goal than the judges allow.
const MAX_CELLS_FOR_UNIFORM: usize = 9;
/// There, random cases go through this many distances, from the judge's greatest down.
const RANDOM_DISTANCES: usize = 20;
/// There too, traps are sought at these few distances, where the faulty A* still finishes.
const MIN_TRAP_DISTANCE: usize = 20;
const TRAP_DISTANCES: usize = 8;
/// Boards tried in search of a trap.
const MAX_TRAP_ATTEMPTS: usize = 400;
/// After these, a trap that works under only one tie-break will do.
const MAX_STRICT_TRAP_ATTEMPTS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseKind {
    Solved,
    Unsolvable,
    /// As far from the goal as the judge's boards can be.
    Longest,
    /// A trap for an A* whose estimate counts the blank.
    CountsBlank,
    /// A trap for an A* that closes boards when it generates them.
    ClosesEarly,
    Random,
}

impl CaseKind {
    const ALL: [Self; 6] =
        [Self::Solved, Self::Unsolvable, Self::Longest, Self::CountsBlank, Self::ClosesEarly, Self::Random];
}

#[derive(Clone, Copy, Debug)]
pub struct GenerateRequest {
    pub judge: Judge,
    /// `None` for every kind in turn.
    pub kind: Option<CaseKind>,
    pub count: Option<u32>,
    pub seed: Option<u64>,
}

/// Writes a test input. `notice` hears of a seed that was chosen here, and of a trap that was not found.
pub fn generate(
    request: GenerateRequest,
    solver: &Solver,
    notice: &dyn Fn(&Notice),
    out: &mut impl Write,
) -> Result<(), Error> {
    let rules = request.judge.rules();
    let kinds = kinds(&rules, request.kind)?;
    let count = case_count(&rules, request.count)?;
    let seed = request.seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        notice(&Notice::SeedWas { number: seed });
        seed
    });
    if rules.case_count == CaseCount::OnFirstLine {
        writeln!(out, "{count}")?;
    }
    let goals = Scrambler::new(&Goal::Standard.board(rules.size), !seed);
    let mut generator = Generator { rules: &rules, solver, notice, seed, goals, kept_scrambler: None };
    for index in 0..count {
        let kind = if rules.case_count == CaseCount::One {
            kinds[(seed % kinds.len() as u64) as usize]
        } else if index < CASES_OF_EACH_KIND * kinds.len() || kinds.len() == 1 {
            kinds[index % kinds.len()]
        } else {
            CaseKind::Random
        };
        let goal = generator.goal();
        let start = generator.start(kind, index, &goal)?;
        if rules.is_spaced {
            writeln!(out)?;
        }
        writeln!(out, "{}", rules.layout.write(&start))?;
        if rules.goal.is_none() {
            writeln!(out, "{}", rules.layout.write(&goal))?;
        }
    }
    Ok(())
}

/// The kinds to go through.
fn kinds(rules: &Rules, asked: Option<CaseKind>) -> Result<Vec<CaseKind>, Error> {
    let has_unsolvable_answer = rules.unsolvable_answer.is_some();
    match asked {
        Some(CaseKind::Unsolvable) if !has_unsolvable_answer || !rules.asks_unsolvable => {
            Err(Cause::NeverUnsolvable.into())
        }
        Some(kind) => Ok(vec![kind]),
        None => Ok(CaseKind::ALL
            .into_iter()
            .filter(|&kind| kind != CaseKind::Unsolvable || has_unsolvable_answer)
            .collect()),
    }
}

fn case_count(rules: &Rules, asked: Option<u32>) -> Result<usize, Error> {
    if rules.case_count != CaseCount::One {
        return Ok(asked.unwrap_or(DEFAULT_COUNT) as usize);
    }
    if asked.is_some_and(|count| count > 1) {
        return Err(Cause::OneCaseOnly.into());
    }
    Ok(1)
}

struct Generator<'a> {
    rules: &'a Rules,
    solver: &'a Solver,
    notice: &'a dyn Fn(&Notice),
    seed: u64,
    /// Makes the goals, where each case has its own.
    goals: Scrambler,
    /// Where the goal is always the same, one scrambler makes every start, since it remembers the distances.
    kept_scrambler: Option<Scrambler>,
}

impl Generator<'_> {
    fn goal(&mut self) -> Board {
        match self.rules.goal {
            Some(goal) => goal.board(self.rules.size),
            None => self.goals.uniform(),
        }
    }

    fn start(&mut self, kind: CaseKind, index: usize, goal: &Board) -> Result<Board, Error> {
        // The index goes into the upper half, so that neighbouring seeds share no cases.
        let seed = self.seed.wrapping_add((index as u64) << 32);
        let mut scrambler = self.kept_scrambler.take().unwrap_or_else(|| Scrambler::new(goal, seed));
        let start = match kind {
            CaseKind::Solved => goal.clone(),
            CaseKind::Unsolvable if self.rules.asks_unsolvable => with_other_parity(&scrambler.uniform())?,
            CaseKind::Unsolvable => scrambler.uniform(),
            CaseKind::Longest => self.at_distance(self.rules.max_distance, &mut scrambler)?,
            CaseKind::CountsBlank => self.trap(Mistake::CountsBlank, goal, &mut scrambler)?,
            CaseKind::ClosesEarly => self.trap(Mistake::ClosesEarly, goal, &mut scrambler)?,
            CaseKind::Random => self.solvable(self.rules.max_distance - index % RANDOM_DISTANCES, &mut scrambler)?,
        };
        if self.rules.goal.is_some() {
            self.kept_scrambler = Some(scrambler);
        }
        Ok(start)
    }

    /// If no board is that far from this goal, it gives one of the farthest.
    fn at_distance(&self, distance: usize, scrambler: &mut Scrambler) -> Result<Board, Error> {
        match scrambler.at_distance(distance, self.solver) {
            Ok(board) => Ok(board),
            Err(ScrambleError::TooFar { most, .. }) => self.at_distance(most, scrambler),
            Err(error) => Err(Cause::NoScramble { error }.into()),
        }
    }

    /// Any solvable board if the size is small, and otherwise one at `distance`.
    fn solvable(&self, distance: usize, scrambler: &mut Scrambler) -> Result<Board, Error> {
        if self.rules.size.cells() <= MAX_CELLS_FOR_UNIFORM {
            Ok(scrambler.uniform())
        } else {
            self.at_distance(distance, scrambler)
        }
    }

    /// Best is a board that catches the mistake under both tie-breaks; next best, under one.
    fn trap(&self, mistake: Mistake, goal: &Board, scrambler: &mut Scrambler) -> Result<Board, Error> {
        let mut next_best = None;
        for attempt in 0..MAX_TRAP_ATTEMPTS {
            let board = self.solvable(MIN_TRAP_DISTANCE + attempt % TRAP_DISTANCES, scrambler)?;
            let Some(moves) = shortest(self.solver, &board, goal)? else { continue };
            match traps::caught(mistake, &board, goal, moves.len()) {
                Caught::Both => return Ok(board),
                Caught::One if attempt > MAX_STRICT_TRAP_ATTEMPTS => return Ok(board),
                Caught::One => next_best = Some(board),
                Caught::Neither => {}
            }
        }
        if let Some(board) = next_best {
            return Ok(board);
        }
        (self.notice)(&Notice::NoTrap);
        self.at_distance(self.rules.max_distance, scrambler)
    }
}

/// Swaps tiles 1 and 2, which makes a solvable board unsolvable.
fn with_other_parity(board: &Board) -> Result<Board, Error> {
    let swapped = |&tile: &u32| match tile {
        1 => 2,
        2 => 1,
        other => other,
    };
    let tiles: Vec<u32> = board.tiles().iter().map(swapped).collect();
    Ok(Board::new(board.size(), tiles).map_err(Fault::Board)?)
}
