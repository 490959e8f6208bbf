//! Test input for a judge, with the cases that programs get wrong.

use std::io::Write;

use clap::ValueEnum;
use jiugong::{Board, Fault, Goal, ScrambleError, Scrambler, Solver};
use jiugong_api::Error;
use jiugong_api::jobs::fresh_seed;
use jiugong_api::messages::{Cause, Notice};

use super::answer::shortest;
use super::rules::{Cases, Rules};
use super::traps::{self, Mistake};
use crate::output::stderr::notice;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// The start is the goal
    Solved,
    /// There is no way
    Unsolvable,
    /// As far from the goal as the judge's boards can be
    Longest,
    /// A* goes wrong here if its estimate counts the blank
    CountsBlank,
    /// A* goes wrong here if it closes boards when it generates them
    ClosesEarly,
    /// Any solvable board
    Random,
}

#[derive(Clone, Copy)]
pub struct Wish {
    pub kind: Option<Kind>,
    pub count: Option<u32>,
    pub seed: Option<u64>,
}

const DEFAULT_COUNT: u32 = 20;
/// Boards tried in search of one that springs a trap.
const TRAP_ATTEMPTS: usize = 400;

pub fn run(rules: &Rules, solver: &Solver, wish: Wish, out: &mut impl Write) -> Result<(), Error> {
    let mut kinds: Vec<Kind> = wish.kind.map_or_else(|| Kind::value_variants().to_vec(), |kind| vec![kind]);
    kinds.retain(|&kind| kind != Kind::Unsolvable || rules.unsolvable.is_some());
    if kinds.is_empty() || wish.kind == Some(Kind::Unsolvable) && !rules.asks_unsolvable {
        return Err(Cause::NeverUnsolvable.into());
    }
    if rules.cases == Cases::One && wish.count.is_some_and(|count| count > 1) {
        return Err(Cause::OneCaseOnly.into());
    }
    let seed = wish.seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        notice(&Notice::SeedWas { number: seed });
        seed
    });
    let count = if rules.cases == Cases::One { 1 } else { wish.count.unwrap_or(DEFAULT_COUNT) as usize };
    if rules.cases == Cases::Counted {
        writeln!(out, "{count}")?;
    }
    let mut maker =
        Maker { rules, solver, seed, goals: Scrambler::new(&Goal::Standard.board(rules.size), !seed), fixed: None };
    for index in 0..count {
        let kind = match rules.cases {
            Cases::One => kinds[(seed % kinds.len() as u64) as usize],
            // Each kind comes three times; traps are slow to find, so a long input is filled up at random.
            _ if index < 3 * kinds.len() || kinds.len() == 1 => kinds[index % kinds.len()],
            _ => Kind::Random,
        };
        let (start, goal) = maker.case(kind, index)?;
        writeln!(out, "{}{}", if rules.spaced { "\n" } else { "" }, rules.layout.write(&start))?;
        if rules.goal.is_none() {
            writeln!(out, "{}", rules.layout.write(&goal))?;
        }
    }
    Ok(())
}

struct Maker<'a> {
    rules: &'a Rules,
    solver: &'a Solver,
    seed: u64,
    goals: Scrambler,
    /// Kept where the goal is always the same, since it remembers the distances.
    fixed: Option<Scrambler>,
}

impl Maker<'_> {
    fn case(&mut self, kind: Kind, index: usize) -> Result<(Board, Board), Error> {
        let goal = self.rules.goal.map_or_else(|| self.goals.uniform(), |goal| goal.board(self.rules.size));
        let seed = self.seed.wrapping_add((index as u64) << 32);
        let mut scrambler = self.fixed.take().unwrap_or_else(|| Scrambler::new(&goal, seed));
        let start = match kind {
            Kind::Solved => goal.clone(),
            Kind::Unsolvable if !self.rules.asks_unsolvable => scrambler.uniform(),
            Kind::Unsolvable => {
                let swapped = scrambler
                    .uniform()
                    .tiles()
                    .iter()
                    .map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile })
                    .collect::<Vec<_>>();
                Board::new(goal.size(), swapped).map_err(Fault::Board)?
            }
            Kind::Longest => self.at_most(self.rules.longest, &mut scrambler)?,
            Kind::CountsBlank => self.trap(Mistake::CountsBlank, &goal, &mut scrambler)?,
            Kind::ClosesEarly => self.trap(Mistake::ClosesEarly, &goal, &mut scrambler)?,
            Kind::Random => self.solvable(self.rules.longest - index % 20, &mut scrambler)?,
        };
        self.fixed = self.rules.goal.map(|_| scrambler);
        Ok((start, goal))
    }

    fn at_most(&self, distance: usize, scrambler: &mut Scrambler) -> Result<Board, Error> {
        match scrambler.at_distance(distance, self.solver) {
            Err(ScrambleError::TooFar { most, .. }) => self.at_most(most, scrambler),
            found => found.map_err(|error| Cause::NoScramble { error }.into()),
        }
    }

    /// Most 4x4 boards are farther than their judges allow, so those are made at `distance`.
    fn solvable(&self, distance: usize, scrambler: &mut Scrambler) -> Result<Board, Error> {
        if self.rules.size.cells() <= 9 { Ok(scrambler.uniform()) } else { self.at_most(distance, scrambler) }
    }

    /// Best is a board that catches the mistake under both rules for ties; next best, under one.
    fn trap(&self, mistake: Mistake, goal: &Board, scrambler: &mut Scrambler) -> Result<Board, Error> {
        let mut next_best = None;
        for attempt in 0..TRAP_ATTEMPTS {
            let board = self.solvable(20 + attempt % 8, scrambler)?;
            let length = shortest(self.solver, &board, goal)?.map_or(0, |moves| moves.len());
            match traps::catches(mistake, &board, goal, length) {
                [true, true] => return Ok(board),
                [false, false] => {}
                _ if attempt > TRAP_ATTEMPTS / 10 => return Ok(board),
                _ => next_best = Some(board),
            }
        }
        next_best.map_or_else(
            || {
                notice(&Notice::NoTrap);
                self.at_most(self.rules.longest, scrambler)
            },
            Ok,
        )
    }
}
