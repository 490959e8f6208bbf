//! A solution of a general board of any size: finish the cells that are farthest from the blank's home, a few at a time.

use std::sync::atomic::AtomicUsize;

use super::ears::next_ear;
use super::parts::Parts;
use super::search::Search;
use crate::anytime::Query;
use crate::limits::{Budget, Counts, Limit};
use crate::pebble::{Verdict, decide};
use crate::puzzle::{Cell, Metric, Problem, Slide};
use crate::report::Listener;
use crate::store::Store;

/// An ear of this many cells is filled a tile at a time.
const LONG_EAR: usize = 4;
/// Each level of effort finishes about this many more cells at a time.
const CELLS_PER_EFFORT: usize = 3;

/// More `effort` takes more cells at a time, and a wider beam. `None` if it has run into a part without a solution.
pub(super) fn peel(
    query: Query,
    problem: &Problem,
    effort: u32,
    budget: Budget,
    counts: &mut Counts,
) -> Result<Option<Vec<Slide>>, Limit> {
    let mut parts = Parts::new(&with_homes(problem));
    let mut searcher = PartSearcher { query, first_width: 2 << (2 * effort), budget, counts };
    // The cells to finish next. If the rest could not be solved after them, they stay, and more are added.
    let mut cells = Vec::new();
    while !parts.rest.start.meets(&parts.rest.goal) {
        budget.check()?;
        let before = cells.len();
        while cells.len() <= before + CELLS_PER_EFFORT * effort as usize
            && let Some(ear) = next_ear(&parts.rest, &cells)
        {
            if ear.len() < LONG_EAR {
                cells.extend(ear);
                continue;
            }
            // A long ear goes alone.
            if cells.is_empty() {
                line_up(&mut parts, &ear, &mut searcher)?;
            }
            if cells.len() == before {
                cells.extend(ear);
            }
            break;
        }
        if cells.len() == before {
            return Ok(None);
        }
        let Some(slides) = searcher.solve(&parts.only(&cells))? else { return Ok(None) };
        if parts.finish(&cells, &slides) {
            cells.clear();
        }
    }
    Ok(Some(without_reversals(parts.slides)))
}

struct PartSearcher<'a> {
    query: Query<'a>,
    first_width: usize,
    budget: Budget<'a>,
    counts: &'a mut Counts,
}

impl PartSearcher<'_> {
    /// The first solution that ever wider beams find. `None` if there is none.
    fn solve(&mut self, part: &Problem) -> Result<Option<Vec<Slide>>, Limit> {
        let no_ceiling = AtomicUsize::new(usize::MAX);
        // No other board has this part, so its tables are neither kept nor announced.
        let store = &Store::default();
        let listener = &Listener::default();
        let query = Query { store, listener, metric: Metric::SingleTile, boards_after: 0, ..self.query };
        let mut search = Search::new(query, part, self.first_width);
        while let Some(beam) = search.next_beam(&no_ceiling, false, self.budget.after(self.counts.expanded)) {
            *self.counts += beam.counts;
            if let Some(limit) = beam.limit {
                return Err(limit);
            }
            if beam.solution.is_some() || beam.floor == usize::MAX {
                return Ok(beam.solution);
            }
        }
        Ok(None)
    }
}

/// With equal tiles told apart, each by a cell where it can end. Parity is then settled from the start, and no part
/// can leave the wrong one of two equal tiles to a later part.
fn with_homes(problem: &Problem) -> Problem {
    let Verdict::Solvable(homes) = decide(problem) else { return problem.clone() };
    let size = problem.start.size();
    let mut numbers = vec![size.cells() + 1; size.cells()];
    for &[cell, home] in homes.iter().filter(|&&[_, home]| problem.goal.at(home) != Cell::Free) {
        numbers[cell] = home + 1;
    }
    let renamed = |held: Cell, number: usize| if let Cell::Tile(_) = held { Cell::Tile(number as u32) } else { held };
    let start = problem.start.map(|cell, held| renamed(held, numbers[cell]));
    Problem::fitting(start, problem.goal.map(|cell, wanted| renamed(wanted, cell + 1)))
}

/// Brings the tiles of a long ear into it as a train, which grows a tile at a time.
fn line_up(parts: &mut Parts, ear: &[usize], searcher: &mut PartSearcher) -> Result<(), Limit> {
    for count in 1..=ear.len() {
        for step in [out_of_the_ear, as_a_train] {
            let part = step(parts, ear, count);
            if let Verdict::Solvable(_) = decide(&part)
                && let Some(slides) = searcher.solve(&part)?
            {
                parts.slide(&slides);
            }
        }
    }
    Ok(())
}

/// The problem of taking the tile that is to join the train out of the ear. If it lies ahead of the train, both must
/// go the wrong way for longer than a search for the whole train would try.
fn out_of_the_ear(parts: &Parts, ear: &[usize], count: usize) -> Problem {
    let tile = parts.rest.goal.at(ear[ear.len() - count]);
    let Problem { start, goal } = parts.only(&[]);
    let is_inside = start.holding(tile).any(|cell| ear[count - 1..].contains(&cell));
    let outside = if is_inside { parts.rest.goal.holding(Cell::Blank).next_back() } else { None };
    Problem::fitting(start, goal.map(|cell, held| if Some(cell) == outside { tile } else { held }))
}

/// The problem of lining up the last `count` tiles of an ear at its beginning, from where they can go in together.
fn as_a_train(parts: &Parts, ear: &[usize], count: usize) -> Problem {
    let beginning = &ear[..count];
    let end = &ear[ear.len() - count..];
    let Problem { start, goal } = parts.only(beginning);
    let goal = goal.map(|cell, held| match beginning.iter().position(|&other| other == cell) {
        Some(place) => parts.rest.goal.at(end[place]),
        None => held,
    });
    Problem::fitting(start, goal)
}

/// Where one part ends and the next begins, a slide may take back the one before.
fn without_reversals(slides: Vec<Slide>) -> Vec<Slide> {
    let mut kept = Vec::new();
    for slide in slides {
        if kept.last() == Some(&slide.undone()) {
            kept.pop();
        } else {
            kept.push(slide);
        }
    }
    kept
}
