//! When larger tables pay for themselves.
//!
//! The tables for a size form a ladder: none, then each tier in one direction and in both. As with
//! renting skis, the searching done so far stands in for the searching to come. The solver takes the
//! rung on which getting the tables, plus that searching, costs least.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::budget::Budget;
use super::recipe::{Order, Recipe, Set};
use super::shelf::Contents;
use super::supply::{self, Quote};
use super::{Event, Limit, SolveError, Solver};
use crate::engine::{Equipment, Machine};
use crate::heuristic::{Choice, Tier};
use crate::puzzle::{Board, Metric, Size};
use crate::table::MAX_TILES;

/// `None` below the lowest tier.
type Rung = Option<Step>;
type Step = (Tier, Directions);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Directions {
    Forward,
    Both,
}

fn is_exact(size: Size) -> bool {
    size.cells() <= MAX_TILES + 1
}

/// The rungs for a size, lowest first.
fn ladder(size: Size) -> impl DoubleEndedIterator<Item = Step> {
    let rungs = Tier::ladder(size).iter().flat_map(|&tier| [(tier, Directions::Forward), (tier, Directions::Both)]);
    rungs.filter(move |&(_, directions)| directions == Directions::Forward || !is_exact(size))
}

/// About how many times faster a hard board is solved on this rung than without tables.
fn speed(size: Size, rung: Rung) -> f64 {
    let Some((tier, directions)) = rung else { return 1.0 };
    let forward = if size.cells() <= 16 { [40.0, 400.0, 3000.0] } else { [100.0, 3000.0, 6000.0] }[tier as usize];
    if directions == Directions::Both { 1.4 * forward } else { forward }
}

const NANOS_PER_EXPANSION: f64 = 30.0;
/// A board that outlasts its first slice without tables is guessed to take this many nanoseconds to the
/// power of its bound. So rough a guess may lead to loading tables, but never to building them.
const GROWTH: f64 = 1.65;
const MAX_GUESSED_BOUND: u16 = 46;

/// One board's place on the ladder.
pub(super) struct Outfit<'a> {
    solver: &'a Solver,
    start: &'a Board,
    goal: &'a Board,
    rung: Rung,
    pub(super) equipment: Equipment,
}

/// What is known of the work to come.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Expansions that this board is likely still to take.
    pub(super) expansions: u64,
    /// Boards of the batch that come after it.
    pub(super) boards: usize,
    pub(super) threads: usize,
    /// The board's lower bound, from which its difficulty is guessed before much has been searched.
    pub(super) bound: usize,
}

impl<'a> Outfit<'a> {
    /// The best that is in memory already.
    pub(super) fn at_hand(solver: &'a Solver, start: &'a Board, goal: &'a Board) -> Self {
        let mut outfit = Self { solver, start, goal, rung: None, equipment: Equipment::default() };
        if solver.tables.0 == Choice::Auto {
            let shelf = solver.shelf.lock();
            let ready = |(tier, directions)| {
                let machines = outfit.orders(tier, directions).map(|order| shelf.machines.get(&order).cloned());
                Some(((tier, directions), machines.collect::<Option<Vec<_>>>()?))
            };
            if let Some((rung, machines)) = ladder(goal.size()).rev().find_map(ready) {
                outfit.take(Some(rung), rung.0.name(), machines);
            }
        }
        outfit
    }

    fn orders(&self, tier: Tier, directions: Directions) -> impl Iterator<Item = Order> + use<> {
        let size = self.goal.size();
        let homes = [self.goal.blank(), self.start.blank()].into_iter().take(directions as usize + 1);
        homes.map(move |blank_home| Order { size, blank_home, set: Set::Tier(tier) })
    }

    fn recipes(&self, shelf: &mut Contents, (tier, directions): Step) -> Vec<Arc<Recipe>> {
        self.orders(tier, directions).map(|order| shelf.recipe(order)).collect()
    }

    fn take(&mut self, rung: Rung, name: &'static str, machines: Vec<Arc<Machine>>) {
        let mut machines = machines.into_iter();
        (self.rung, self.equipment) = (rung, Equipment { name, forward: machines.next(), backward: machines.next() });
    }

    /// The machines that the caller named, if any.
    pub(super) fn named_orders(&self) -> Result<Vec<Order>, SolveError> {
        let size = self.goal.size();
        Ok(match &self.solver.tables.0 {
            Choice::Auto | Choice::None => Vec::new(),
            Choice::Tier(named) => match ladder(size).rfind(|(tier, _)| tier <= named) {
                Some((tier, directions)) => self.orders(tier, directions).collect(),
                None => Vec::new(),
            },
            Choice::Named(partitions) => {
                let set = Set::Custom(partitions.views(self.goal)?);
                // The partition leaves out the goal's blank, so it serves backwards only from the same cell.
                let directions = if self.start.blank() == self.goal.blank() { 2 } else { 1 };
                vec![Order { size, blank_home: self.goal.blank(), set }; directions]
            }
        })
    }

    pub(super) fn fetch(&mut self, orders: Vec<Order>, budget: Budget) -> Result<(), Limit> {
        let Some(name) = orders.first().map(|order| order.set.name()) else { return Ok(()) };
        let mut shelf = self.solver.shelf.lock();
        let ready: Option<Vec<_>> = orders.iter().map(|order| shelf.machines.get(order).cloned()).collect();
        let machines = if let Some(machines) = ready {
            machines
        } else {
            let recipes: Vec<_> = orders.into_iter().map(|order| shelf.recipe(order)).collect();
            drop(shelf);
            supply::machines(self.solver, &recipes, budget)?
        };
        self.take(None, name, machines);
        Ok(())
    }

    /// Enters work that was done on the present rung.
    pub(super) fn record(&self, expansions: u64, boards: u64) {
        self.record_on(self.rung, expansions, boards);
    }

    /// Enters the work of an earlier run, so that a resumed search goes straight back to its tables.
    pub(super) fn record_earlier(&self, tables: &str, expansions: u64) {
        let tier = Tier::ALL.into_iter().find(|tier| tier.name() == tables);
        self.record_on(tier.map(|tier| (tier, Directions::Both)), expansions, 0);
    }

    fn record_on(&self, rung: Rung, expansions: u64, boards: u64) {
        let size = self.goal.size();
        let mut shelf = self.solver.shelf.lock();
        let ledger = shelf.ledgers.entry((size, Metric::SingleTile)).or_default();
        ledger.work += expansions as f64 * NANOS_PER_EXPANSION * speed(size, rung);
        ledger.boards += boards;
    }

    /// Moves up if that pays and fits in the budget. True if the equipment has changed.
    pub(super) fn reconsider(&mut self, outlook: Outlook, budget: Budget) -> bool {
        if self.solver.tables.0 != Choice::Auto {
            return false;
        }
        let Some((rung, recipes)) = self.best_rung(outlook, budget) else { return false };
        // Whatever stopped the supply stops the search too, or rules this rung out next time.
        let Ok(machines) = supply::machines(self.solver, &recipes, budget) else { return false };
        self.take(Some(rung), rung.0.name(), machines);
        true
    }

    fn best_rung(&self, outlook: Outlook, budget: Budget) -> Option<(Step, Vec<Arc<Recipe>>)> {
        let size = self.goal.size();
        let mut shelf = self.solver.shelf.lock();
        let ledger = *shelf.ledgers.entry((size, Metric::SingleTile)).or_default();
        let present = speed(size, self.rung);
        let work = (ledger.work + outlook.expansions as f64 * NANOS_PER_EXPANSION * present) / outlook.threads as f64;
        let guess = if self.rung.is_none() && !is_exact(size) {
            GROWTH.powi(MAX_GUESSED_BOUND.min(outlook.bound.try_into().unwrap_or(u16::MAX)).into())
        } else {
            0.0
        };
        // One hard board early in a batch says little of the rest, so a build waits for more evidence than a load.
        let projected = |work: f64, doubt: u64| work * (1.0 + outlook.boards as f64 / (ledger.boards + doubt) as f64);
        let (mut best, mut best_gain, mut no_time) = (None, 0.0, false);
        for rung in ladder(size).filter(|&rung| Some(rung) > self.rung) {
            let saved_share = 1.0 / present - 1.0 / speed(size, Some(rung));
            let recipes = self.recipes(&mut shelf, rung);
            let quote = supply::quote(self.solver, &mut shelf, &supply::pieces_of(&recipes));
            let cost = self.nanos(quote);
            let gain = saved_share
                * if quote.build_nanos == 0 { 2.0 * projected(work.max(guess), 1) } else { projected(work, 4) }
                - cost;
            if gain <= best_gain || quote.peak_bytes > self.solver.memory {
                continue;
            }
            if budget.has_time_for_tables(cost) {
                (best, best_gain) = (Some((rung, recipes)), gain);
            } else {
                no_time |= quote.build_nanos > 0;
            }
        }
        if no_time && !ledger.told_no_time {
            shelf.ledgers.entry((size, Metric::SingleTile)).or_default().told_no_time = true;
            drop(shelf);
            self.solver.tell(&Event::NoTimeToBuild { size });
        }
        best
    }

    fn nanos(&self, quote: Quote) -> f64 {
        quote.load_nanos as f64 + quote.build_nanos as f64 / (self.solver.threads.min(8) as f64).powf(0.8)
    }
}

pub(super) fn prepare(solver: &Solver, goal: &Board) -> Result<Vec<String>, SolveError> {
    let size = goal.size();
    let every_start =
        |tier| (0..size.cells()).map(|blank_home| Order { size, blank_home, set: Set::Tier(tier) }).collect();
    let tiers = Tier::ladder(size).iter().copied().filter(|_| !is_exact(size));
    // Left to choose, the solver loads the lower tiers for easy boards, so it wants them all.
    let sets: Vec<Vec<Order>> = match &solver.tables.0 {
        Choice::None => Vec::new(),
        Choice::Auto => tiers.map(every_start).collect(),
        Choice::Tier(named) => tiers.filter(|tier| tier <= named).map(every_start).next_back().into_iter().collect(),
        Choice::Named(_) => vec![Outfit::at_hand(solver, goal, goal).named_orders()?],
    };
    let budget = Budget::new(&solver.cancel, None);
    let mut names = BTreeSet::new();
    for (index, orders) in sets.into_iter().enumerate() {
        let recipes: Vec<_> = orders.into_iter().map(|order| solver.shelf.lock().recipe(order)).collect();
        match supply::machines(solver, &recipes, budget) {
            Err(Limit::Memory) if index > 0 => break,
            made => made.map_err(SolveError::Unprepared)?,
        };
        let pieces = recipes.iter().flat_map(|recipe| &recipe.pieces);
        names.extend(pieces.filter(|piece| piece.worth_caching).map(|piece| piece.name.clone()));
    }
    Ok(names.into_iter().collect())
}
