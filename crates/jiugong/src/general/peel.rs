//! A solution of a general board of any size: finish the cells that are farthest from the blank's home, a few at a time.

use std::sync::atomic::AtomicUsize;

use super::ears::next_ear;
use super::parts::Parts;
use super::search::Search;
use super::solvability::{Verdict, decide};
use crate::limits::{Budget, Counts, Limit};
use crate::puzzle::{Cell, Metric, Problem, Slide};

/// An ear of this many cells is filled a tile at a time.
const LONG_EAR: usize = 4;

/// With equal tiles told apart, each by a cell where it can end. Parity is then settled from the start, and no part
/// can leave the wrong one of two equal tiles to a later part.
fn with_homes(problem: &Problem) -> Problem {
    let Verdict::Solvable(homes) = decide(problem) else { return problem.clone() };
    let size = problem.start.size();
    let mut numbers = vec![size.cells() + 1; size.cells()];
    for &[cell, home] in &homes {
        numbers[cell] = home + 1;
    }
    let renamed = |held: Cell, number: usize| if let Cell::Tile(_) = held { Cell::Tile(number as u32) } else { held };
    let start = problem.start.map(|cell, held| renamed(held, numbers[cell]));
    Problem { start, goal: problem.goal.map(|cell, wanted| renamed(wanted, cell + 1)) }
}

/// More `effort` takes more cells at a time, and a wider beam. `None` if it has run into a part without a solution.
pub(super) fn peel(
    problem: &Problem,
    effort: u32,
    budget: Budget,
    counts: &mut Counts,
) -> Result<Option<Vec<Slide>>, Limit> {
    let (mut parts, mut cells, unlimited) =
        (Parts::new(&with_homes(problem)), Vec::new(), AtomicUsize::new(usize::MAX));
    let mut solve = |part: &Problem| {
        let mut search = Search::new(part, Metric::SingleTile, 2 << (2 * effort), None, budget.memory);
        while let Some(pass) = search.pass(&unlimited, false, budget.after(counts.expanded)) {
            *counts += pass.counts;
            if pass.solution.is_some() || pass.limit.is_some() || pass.floor == usize::MAX {
                return pass.limit.map_or(Ok(pass.solution), Err);
            }
        }
        Ok(None)
    };
    while !parts.rest.start.meets(&parts.rest.goal) {
        let before = cells.len();
        while cells.len() <= before + 3 * effort as usize
            && let Some(ear) = next_ear(&parts.rest, &cells).filter(|ear| ear.len() < LONG_EAR || cells.len() == before)
        {
            for count in (1..=ear.len()).filter(|_| ear.len() >= LONG_EAR && cells.is_empty()) {
                for step in [out_of_the_ear, as_a_train] {
                    let part = step(&parts, &ear, count);
                    if let Verdict::Solvable(_) = decide(&part) {
                        parts.slide(&solve(&part)?.unwrap_or_default());
                    }
                }
            }
            cells.extend(&ear);
            if ear.len() >= LONG_EAR {
                break;
            }
        }
        let Some(slides) = (cells.len() > before).then(|| solve(&parts.only(&cells))).transpose()?.flatten() else {
            return Ok(None);
        };
        if parts.finish(&cells, &slides) {
            cells.clear();
        }
    }
    let mut slides = Vec::new();
    for slide in parts.slides {
        if slides.pop_if(|last| *last == slide.undone()).is_none() {
            slides.push(slide);
        }
    }
    Ok(Some(slides))
}

/// The problem of taking the tile that is to join the train out of the ear. If it lies ahead of the train, both must
/// go the wrong way for longer than a search for the whole train would try.
fn out_of_the_ear(parts: &Parts, ear: &[usize], count: usize) -> Problem {
    let (tile, Problem { start, goal }) = (parts.rest.goal.at(ear[ear.len() - count]), parts.only(&[]));
    let is_inside = start.holding(tile).any(|cell| ear[count - 1..].contains(&cell));
    let outside = parts.rest.goal.holding(Cell::Blank).last().filter(|_| is_inside);
    Problem { start, goal: goal.map(|cell, held| if Some(cell) == outside { tile } else { held }) }
}

/// The problem of lining up the last `count` tiles of an ear at its beginning, from where they can go in together.
fn as_a_train(parts: &Parts, ear: &[usize], count: usize) -> Problem {
    let Problem { start, goal } = parts.only(&ear[..count]);
    let wanted = |cell: usize| {
        Some(parts.rest.goal.at(ear[ear.len() - count + ear[..count].iter().position(|&it| it == cell)?]))
    };
    Problem { start, goal: goal.map(|cell, held| wanted(cell).unwrap_or(held)) }
}
