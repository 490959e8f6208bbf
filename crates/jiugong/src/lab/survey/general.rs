//! The true distance, or cost, of every board of a small problem of any kind.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::audit::Audit;
use super::layers::SurveyError;
use crate::lab::goal_boards::goal_boards;
use crate::limits::{Cancel, Limit};
use crate::puzzle::{Cell, Grid, Problem, Slide};

/// A state has four bits for each cell that is no wall.
const MAX_CELLS: usize = 16;
/// All arrangements of ten different things.
const MAX_BOARDS: usize = 3_628_800;
/// With so many cells, those are never too many.
const ALWAYS_ENOUGH_CELLS: usize = 10;
/// What a board takes, in a table that is growing and in a queue.
const BYTES_PER_BOARD: u64 = 100;

/// For each cell that is no wall, the first lowest: the place of what it holds among all that the board has.
type State = u64;

/// A way between two of those cells, by their places in a state.
struct Edge {
    slide: Slide,
    from: usize,
    to: usize,
    /// The way's factor, and that of the way back.
    out: u32,
    back: u32,
}

/// As [`Distances`](super::Distances), for any [`Problem`] whose tiles have few enough arrangements. Only the start's
/// tiles matter, not where they are. Under costs, a board's distance is the cost of its cheapest solution.
pub struct GeneralDistances {
    start: Grid,
    open_cells: Vec<usize>,
    /// In rising order, so the blank is first.
    contents: Vec<Cell>,
    factors: Vec<u32>,
    edges: Vec<Edge>,
    /// Nearest first.
    states: Vec<(State, u32)>,
}

fn symbol(state: State, place: usize) -> usize {
    (state >> (4 * place) & 15) as usize
}

/// How many different boards these cells make, or `None` if that is more than can be visited.
fn arrangements(board: &Grid) -> Option<usize> {
    let mut seen = BTreeMap::<Cell, usize>::new();
    let mut count = 1;
    for (nth, held) in (1..).zip(board.cells().filter(|&held| held != Cell::Wall)) {
        let equal = seen.entry(held).or_default();
        *equal += 1;
        count = count * nth / *equal;
        if count > MAX_BOARDS || nth > MAX_CELLS {
            return None;
        }
    }
    Some(count)
}

impl GeneralDistances {
    /// About the most memory that it takes. `None` if the boards are too many.
    pub fn bytes(problem: &Problem) -> Option<u64> {
        let per_goal = (size_of::<Grid>() + size_of_val(problem.start().codes())) as u64;
        let has_free_cells = problem.goal().goals().iter().any(|goal| goal.holding(Cell::Free).next().is_some());
        Some(arrangements(problem.start())? as u64 * (BYTES_PER_BOARD + if has_free_cells { per_goal } else { 0 }))
    }

    /// Searches every board, cheapest first.
    ///
    /// # Errors
    /// If the boards are too many, or `cancel` is set.
    pub fn new(problem: &Problem, cancel: &Cancel) -> Result<Self, SurveyError> {
        let start = problem.start();
        let goals = arrangements(start).and_then(|most| goal_boards(problem, most));
        let goals = goals.ok_or(SurveyError::TooLarge { most_cells: ALWAYS_ENOUGH_CELLS })?;
        let mut all = Self::without_states(start);
        let mut waiting = BTreeMap::from([(0, goals.iter().map(|goal| all.state_of(goal)).collect::<Vec<_>>())]);
        let mut least: FxHashMap<State, u32> = waiting[&0].iter().map(|&state| (state, 0)).collect();
        while let Some((distance, states)) = waiting.pop_first() {
            if cancel.is_cancelled() {
                return Err(SurveyError::Stopped(Limit::Cancelled));
            }
            for state in states {
                if least[&state] < distance {
                    continue;
                }
                all.states.push((state, distance));
                for (edge, factor, before) in all.moves(state) {
                    let farther = distance.saturating_add(factor * edge.back);
                    if least.get(&before).is_none_or(|&known| farther < known) {
                        least.insert(before, farther);
                        waiting.entry(farther).or_default().push(before);
                    }
                }
            }
        }
        Ok(all)
    }

    fn without_states(start: &Grid) -> Self {
        let open_cells: Vec<usize> = (0..start.size().cells()).filter(|&cell| start.at(cell) != Cell::Wall).collect();
        let mut contents: Vec<Cell> = open_cells.iter().map(|&cell| start.at(cell)).collect();
        contents.sort_unstable();
        contents.dedup();
        let mut edges = Vec::new();
        for (to, &blank) in open_cells.iter().enumerate() {
            for way in start.ways(blank) {
                let back = start.ways(way.cell).iter().find(|back| back.cell == blank).map_or(1, |back| back.factor);
                let from = open_cells.partition_point(|&cell| cell < way.cell);
                edges.push(Edge { slide: Slide { from: way.cell, to: blank }, from, to, out: way.factor, back });
            }
        }
        let factors = contents.iter().map(|&held| start.factor(held)).collect();
        Self { start: start.clone(), open_cells, contents, factors, edges, states: Vec::new() }
    }

    fn state_of(&self, board: &Grid) -> State {
        let symbol = |&cell: &usize| self.contents.partition_point(|&held| held < board.at(cell)) as State;
        self.open_cells.iter().map(symbol).enumerate().map(|(place, symbol)| symbol << (4 * place)).sum()
    }

    fn board_of(&self, state: State) -> Grid {
        let mut symbols = (0..).map(|place| symbol(state, place));
        self.start.map(|_, held| if held == Cell::Wall { held } else { self.contents[symbols.next().unwrap_or(0)] })
    }

    /// Each legal move, with its tile's factor and the state after it.
    fn moves(&self, state: State) -> impl Iterator<Item = (&Edge, u32, State)> + use<'_> {
        let legal = self.edges.iter().filter(move |edge| symbol(state, edge.to) == 0 && symbol(state, edge.from) != 0);
        legal.map(move |edge| {
            let tile = symbol(state, edge.from);
            (edge, self.factors[tile], state ^ (tile as State) << (4 * edge.from) ^ (tile as State) << (4 * edge.to))
        })
    }

    /// Every board that can reach a goal, the nearest first, with its distance.
    pub fn boards(&self) -> impl Iterator<Item = (Grid, usize)> {
        self.states.iter().map(|&(state, distance)| (self.board_of(state), distance as usize))
    }

    /// Asks `value` once for each of those boards. It may leave some out.
    pub fn audit(&self, mut value: impl FnMut(&Grid) -> Option<f64>) -> Audit {
        let mut values = FxHashMap::default();
        let mut audit = Audit::default();
        for &(state, distance) in &self.states {
            let board = self.board_of(state);
            let Some(ours) = value(&board) else {
                audit.missing += 1;
                continue;
            };
            audit.add_board(|| board.clone(), ours, distance as usize);
            for (edge, factor, next) in self.moves(state) {
                if let Some(&theirs) = values.get(&next) {
                    audit.add_move(
                        || board.clone(),
                        edge.slide,
                        [ours, theirs],
                        [factor * edge.out, factor * edge.back],
                    );
                }
            }
            values.insert(state, ours);
        }
        audit.with_means()
    }
}

impl std::fmt::Debug for GeneralDistances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GeneralDistances").field("boards", &self.states.len()).finish_non_exhaustive()
    }
}
