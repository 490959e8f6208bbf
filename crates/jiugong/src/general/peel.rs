//! A solution of a general board of any size: finish the cells that are farthest from the blank's home, a few at a time.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;

use super::graph::{FAR, Graph};
use super::parts::Parts;
use super::search::Search;
use crate::limits::{Budget, Counts, Limit};
use crate::puzzle::{Cell, Metric, Problem, Slide};

/// With equal tiles told apart: each of `homes` is a tile's cell and the cell where it is to end. Parity is then settled
/// from the start, and no part can leave the wrong one of two equal tiles to a later part.
pub(super) fn with_homes(problem: &Problem, homes: &[[usize; 2]]) -> Problem {
    let size = problem.start.size();
    let mut numbers = vec![size.cells() + 1; size.cells()];
    homes.iter().for_each(|&[cell, home]| numbers[cell] = home + 1);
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
    let (mut parts, mut cells, unlimited) = (Parts::new(problem), Vec::new(), AtomicUsize::new(usize::MAX));
    while !parts.rest.start.meets(&parts.rest.goal) {
        if !add_outermost(&parts.rest, 1 + 3 * effort as usize, &mut cells) {
            return Ok(None);
        }
        let mut search = Search::new(&parts.only(&cells), Metric::SingleTile, 2 << (2 * effort), None, budget.memory);
        let slides = loop {
            let Some(pass) = search.pass(&unlimited, false, budget.after(counts.expanded)) else { return Ok(None) };
            *counts += pass.counts;
            match (pass.solution, pass.limit) {
                (Some(slides), _) => break slides,
                (None, Some(limit)) => return Err(limit),
                (None, None) if pass.floor == usize::MAX => return Ok(None),
                (None, None) => {}
            }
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

/// Adds at least `count` cells if there are so many, and says whether there were any. A cell that they would leave as a dead
/// end comes with them, since its tile could not be brought in later.
fn add_outermost(problem: &Problem, count: usize, cells: &mut Vec<usize>) -> bool {
    let graph = Graph::new(&problem.start);
    let (goal, mut distances) = (graph.contents(&problem.goal), vec![FAR; graph.len()]);
    for wanted in [Cell::Free, Cell::Blank] {
        for root in graph.vertices().rev().filter(|&vertex| goal[usize::from(vertex)] == wanted) {
            if distances[usize::from(root)] == FAR {
                distances.iter_mut().zip(graph.distances(root)).for_each(|(least, own)| *least = own.min(*least));
            }
        }
    }
    let mut is_taken: Vec<bool> = graph.vertices().map(|vertex| cells.contains(&graph.cell(vertex))).collect();
    let (before, is_target) = (cells.len(), |index: usize| goal[index] != Cell::Free);
    while cells.len() < before + count {
        let left = graph.vertices().filter(|&vertex| !is_taken[usize::from(vertex)] && is_target(vertex.into()));
        let Some(farthest) = left.min_by_key(|&vertex| Reverse(distances[usize::from(vertex)])) else { break };
        let mut waiting = vec![farthest];
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[usize::from(vertex)], true) {
                cells.push(graph.cell(vertex));
                let is_dead_end = |next| graph.neighbours(next).filter(|&it| !is_taken[usize::from(it)]).count() < 2;
                waiting.extend(graph.neighbours(vertex).filter(|&next| is_target(next.into()) && is_dead_end(next)));
            }
        }
    }
    cells.len() > before
}
