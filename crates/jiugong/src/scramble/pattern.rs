//! Boards at a proven distance from a general goal, by a breadth-first search that follows only some of the tiles.
//!
//! Those tiles alone need as many moves as their layer says, so the whole board needs no fewer. It is made by so many
//! moves from the goal, so it needs no more.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::ScrambleError;
use super::dice::Dice;
use crate::limits::{Budget, Limit};
use crate::puzzle::{Cell, Grid, Problem, Slide};

/// These bound a search by counts, not by time, since seeds depend on how deep it gets. They never change. Every 3x3
/// goal fits.
const MAX_STATES: usize = 200_000;
const MAX_CELLS_HELD: usize = 1 << 21;

/// The cells of the followed tiles, class by class and then the blanks, in rising order within each.
type State = Box<[u16]>;

#[derive(Debug)]
pub(super) struct PatternLayers {
    solved: Problem,
    /// Each class's part of a state.
    classes: Vec<Range<usize>>,
    /// By distance from the goal.
    layers: Vec<BTreeSet<State>>,
    /// Whether it is known that no board is farther than the last layer.
    pub(super) is_complete: bool,
}

impl PatternLayers {
    /// Goes `depth` moves deep, or as deep as it can. Following all tiles gives the most varied boards, and following
    /// few gets farthest.
    pub(super) fn new(solved: &Problem, depth: usize, budget: Budget) -> Result<Self, Limit> {
        let mut by_number = BTreeMap::<Cell, Vec<u16>>::new();
        for (cell, wanted) in (0..).zip(solved.goal.cells()) {
            if let Cell::Tile(_) = wanted {
                by_number.entry(wanted).or_default().push(cell);
            }
        }
        let mut homes: Vec<Vec<u16>> = by_number.into_values().collect();
        homes.sort_by_key(Vec::len);
        let all = Self::search(solved, &homes, depth, budget)?;
        if all.is_complete || all.depth() == depth {
            return Ok(all);
        }
        let few = Self::search(solved, &homes[..classes_that_fit(&solved.start, &homes)], depth, budget)?;
        Ok(if few.depth() > all.depth() { Self { is_complete: false, ..few } } else { all })
    }

    pub(super) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    fn search(solved: &Problem, homes: &[Vec<u16>], depth: usize, budget: Budget) -> Result<Self, Limit> {
        let cells_of = |held| solved.goal.holding(held).map(|cell| cell as u16).collect::<Vec<_>>();
        let blank_homes = cells_of(Cell::Blank);
        // A goal that names no blank has one, in any free cell.
        let blank_ends = match blank_homes[..] {
            [] => cells_of(Cell::Free).into_iter().map(|cell| vec![cell]).collect(),
            _ => vec![blank_homes],
        };
        let mut classes = Vec::new();
        let mut slots = 0;
        for class in homes.iter().chain([&blank_ends[0]]) {
            classes.push(slots..slots + class.len());
            slots += class.len();
        }
        let goals: BTreeSet<State> =
            blank_ends.into_iter().map(|ends| [homes.concat(), ends].concat().into()).collect();
        let mut room = MAX_STATES.min(MAX_CELLS_HELD / slots).saturating_sub(goals.len());
        let mut found = Self { solved: solved.clone(), classes, layers: vec![goals], is_complete: false };
        while found.depth() < depth {
            let recent = &found.layers[found.layers.len().saturating_sub(2)..];
            let mut next = BTreeSet::new();
            for state in &found.layers[found.depth()] {
                budget.check()?;
                let children = found.children(state).into_iter().map(|(child, _)| child);
                next.extend(children.filter(|child| recent.iter().all(|layer| !layer.contains(child))));
                if next.len() > room {
                    return Ok(found);
                }
            }
            if next.is_empty() {
                found.is_complete = true;
                break;
            }
            room -= next.len();
            found.layers.push(next);
        }
        Ok(found)
    }

    fn blanks(&self) -> Range<usize> {
        self.classes[self.classes.len() - 1].clone()
    }

    fn children(&self, state: &State) -> Vec<(State, Slide)> {
        let board = &self.solved.start;
        let blanks = self.blanks();
        let mut children = Vec::new();
        for blank in blanks.clone() {
            let to = usize::from(state[blank]);
            for from in board.ways(to).into_iter().map(|way| way.cell) {
                let member = state.iter().position(|&cell| usize::from(cell) == from);
                if member.is_some_and(|slot| blanks.contains(&slot)) {
                    continue;
                }
                let mut child = state.clone();
                child[blank] = from as u16;
                if let Some(slot) = member {
                    child[slot] = to as u16;
                }
                for class in &self.classes {
                    child[class.clone()].sort_unstable();
                }
                children.push((child, Slide { from, to }));
            }
        }
        children
    }

    pub(super) fn draw(&self, distance: usize, dice: &mut Dice) -> Result<Grid, ScrambleError> {
        let Some(layer) = self.layers.get(distance) else {
            let too_far = ScrambleError::TooFar { most: self.depth() };
            return Err(if self.is_complete { too_far } else { ScrambleError::NotFound(Limit::Nodes) });
        };
        let mut state = layer.iter().nth(dice.below(layer.len())).expect("no layer is empty").clone();
        let mut way_home = Vec::new();
        for nearer in self.layers[..distance].iter().rev() {
            let mut children = self.children(&state);
            children.retain(|(child, _)| nearer.contains(child));
            let (child, slide) = dice.take(&mut children).expect("each state was reached from the layer before");
            state = child;
            way_home.push(slide.undone());
        }
        way_home.reverse();
        Ok(self.solved_with_blanks_at(&state[self.blanks()]).after(&way_home).expect("every move can be taken back"))
    }

    fn solved_with_blanks_at(&self, ends: &[u16]) -> Grid {
        let start = &self.solved.start;
        let mut cells: Vec<Cell> = start.cells().collect();
        for (blank, &end) in start.holding(Cell::Blank).zip(ends) {
            cells.swap(blank, end.into());
        }
        start.with_cells(cells)
    }
}

/// How many of the classes have few enough placements, with the blanks, to be searched through. It is at least one.
fn classes_that_fit(board: &Grid, homes: &[Vec<u16>]) -> usize {
    let mut cells_left = board.cells().filter(|&cell| cell != Cell::Wall).count();
    let mut placements = 1;
    let sizes = std::iter::once(board.holding(Cell::Blank).count()).chain(homes.iter().map(Vec::len));
    for (classes_before, size) in sizes.enumerate() {
        for nth in 1..=size {
            placements = placements * cells_left / nth;
            cells_left -= 1;
            if placements > MAX_STATES {
                // The blanks are no class of tiles.
                return classes_before.saturating_sub(1).max(1);
            }
        }
    }
    homes.len()
}
