//! The boards that meet a goal, for a search that sets out from there.

use std::collections::BTreeMap;

use crate::puzzle::{Cell, Grid, Problem};

/// Every board of the start's tiles that meets one of the goals, each once. `None` if they are more than `most`.
pub(super) fn goal_boards(problem: &Problem, most: usize) -> Option<Vec<Grid>> {
    let mut boards = Vec::new();
    let goals = problem.goal().goals();
    for (nth, goal) in goals.iter().enumerate() {
        let mut counts = BTreeMap::<Cell, usize>::new();
        for held in problem.start().cells() {
            *counts.entry(held).or_default() += 1;
        }
        for wanted in goal.cells() {
            counts.entry(wanted).and_modify(|count| *count -= 1);
        }
        let mut spare: Vec<Cell> = counts.into_iter().flat_map(|(held, count)| vec![held; count]).collect();
        loop {
            let mut filling = spare.iter().copied();
            let board =
                goal.map(|_, wanted| if wanted == Cell::Free { filling.next().unwrap_or(wanted) } else { wanted });
            if !goals[..nth].iter().any(|earlier| board.meets(earlier)) {
                boards.push(board);
            }
            if boards.len() > most {
                return None;
            }
            if !next_permutation(&mut spare) {
                break;
            }
        }
    }
    Some(boards)
}

/// Goes on to the next in rising order. False after the last.
fn next_permutation(cells: &mut [Cell]) -> bool {
    let Some(pivot) = cells.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let above = cells.iter().rposition(|&cell| cell > cells[pivot]).unwrap_or(pivot);
    cells.swap(pivot, above);
    cells[pivot + 1..].reverse();
    true
}
