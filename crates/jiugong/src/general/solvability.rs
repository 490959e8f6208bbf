//! Whether a general start can reach its goal, decided without search.
//!
//! A tile never leaves its [orbit](super::orbits), so each orbit must hold the tiles that the goal wants in it. What else
//! it takes depends on the orbit:
//!
//! - On a ring, the tiles keep their order.
//! - Otherwise one blank makes just the even permutations, since a grid has no odd cycle (Wilson, 1974). Two equal tiles
//!   or two free cells hide an odd one.
//! - Two or more blanks make any permutation (Kornhauser, Miller and Spirakis, 1984).

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::graph::{Graph, Vertex, for_each_choice};
use super::matching::assign;
use super::orbits::Orbits;
use crate::puzzle::{Cell, Grid, Problem, swaps_to_sort};
use crate::report::Barrier;

/// Where the goal leaves open where the blanks end, each end is tried, while ends times cells times blanks is below this.
const MAX_WORK: usize = 1 << 22;

pub(crate) enum Verdict {
    /// With the cell of each tile that the goal needs, and a cell where that very tile can end.
    Solvable(Vec<[usize; 2]>),
    Barred(Barrier),
    Unknown,
}

pub(crate) fn decide(problem: &Problem) -> Verdict {
    let graph = &Graph::new(&problem.start);
    let (mut orbits, start, goal) = (Orbits::new(graph), graph.contents(&problem.start), graph.contents(&problem.goal));
    let (mut homes, mut is_known) = (Vec::new(), true);
    for vertices in &std::mem::take(&mut orbits.components) {
        match (Component { graph, vertices, start: &start, goal: &goal }).decide(&mut orbits) {
            Verdict::Solvable(found) => homes.extend(found),
            Verdict::Unknown => is_known = false,
            barred @ Verdict::Barred(_) => return barred,
        }
    }
    if is_known { Verdict::Solvable(homes) } else { Verdict::Unknown }
}

/// The cells of the tiles, in sets whose tiles can take each other's places. Some may be missing, in a large maze.
pub(crate) fn orbits_of(grid: &Grid) -> Vec<Vec<usize>> {
    let graph = Graph::new(grid);
    let (mut orbits, mut all) = (Orbits::new(&graph), BTreeMap::<usize, Vec<usize>>::new());
    for component in std::mem::take(&mut orbits.components) {
        let (blanks, tiles): (Vec<_>, Vec<_>) =
            component.iter().partition(|&&vertex| grid.at(graph.cell(vertex)) == Cell::Blank);
        for (orbit, tile) in tiles.into_iter().map_while(|tile| Some((orbits.of(tile, &blanks)?, tile))) {
            all.entry(orbit).or_default().push(graph.cell(tile));
        }
    }
    all.into_values().collect()
}

struct Component<'a> {
    graph: &'a Graph,
    vertices: &'a [Vertex],
    start: &'a [Cell],
    goal: &'a [Cell],
}

#[derive(Clone, Copy)]
struct Tile {
    class: Cell,
    origin: Vertex,
    /// Where it is once a lone blank has gone to its end.
    now: Vertex,
}

/// Each tile with the vertex where it ends.
type Ends = Vec<(Tile, Vertex)>;

impl Component<'_> {
    fn holding(&self, cells: &[Cell], wanted: Cell) -> Vec<Vertex> {
        self.vertices.iter().copied().filter(|&vertex| cells[usize::from(vertex)] == wanted).collect()
    }

    fn wanted(&self, vertex: Vertex) -> Cell {
        self.goal[usize::from(vertex)]
    }

    fn place(&self, vertex: Vertex) -> (usize, usize) {
        let (row, column) = self.graph.size.row_and_column(self.graph.cell(vertex));
        (row + 1, column + 1)
    }

    /// The first of the `homes` for which none of `classes` is left.
    fn shortage(&self, classes: impl Iterator<Item = Cell>, homes: &[Vertex]) -> Result<(), Barrier> {
        let mut left = rustc_hash::FxHashMap::<Cell, usize>::default();
        classes.for_each(|class| *left.entry(class).or_default() += 1);
        for (&home, tile) in homes.iter().filter_map(|home| Some((home, self.wanted(*home).number()?))) {
            let (count, (row, column)) = (left.entry(self.wanted(home)).or_default(), self.place(home));
            *count = count.checked_sub(1).ok_or(Barrier::OutOfReach { tile, row, column })?;
        }
        Ok(())
    }

    fn decide(&self, orbits: &mut Orbits) -> Verdict {
        if let Err(barrier) = self.shortage(self.vertices.iter().map(|&it| self.start[usize::from(it)]), self.vertices)
        {
            return Verdict::Barred(barrier);
        }
        let (blanks, mut fixed) = (self.holding(self.start, Cell::Blank), self.holding(self.goal, Cell::Blank));
        let (mut barrier, mut work) = (None, 0);
        let mut try_ends = |ends: &[Vertex]| {
            work += self.vertices.len() * blanks.len();
            match self.ending_at(&blanks, ends, orbits).filter(|_| work <= MAX_WORK) {
                None => return ControlFlow::Break(Verdict::Unknown),
                Some(Err(found)) => barrier = barrier.max(Some(found)),
                Some(Ok(ends)) => {
                    let needed = ends.into_iter().filter(|&(_, end)| self.wanted(end) != Cell::Free);
                    let cells = needed.map(|(tile, end)| [tile.origin, end].map(|vertex| self.graph.cell(vertex)));
                    return ControlFlow::Break(Verdict::Solvable(cells.collect()));
                }
            }
            ControlFlow::Continue(())
        };
        let (free, spare) = (self.holding(self.goal, Cell::Free), blanks.len() - fixed.len());
        let found = for_each_choice(&free, spare, &mut fixed, &mut try_ends).break_value();
        found.or(barrier.map(Verdict::Barred)).unwrap_or(Verdict::Unknown)
    }

    /// Decides for one choice of the blanks' `ends`.
    fn ending_at(&self, blanks: &[Vertex], ends: &[Vertex], orbits: &mut Orbits) -> Option<Result<Ends, Barrier>> {
        let mut moved: Vec<Vertex> = self.graph.vertices().collect();
        if let (&[mut blank], &[end]) = (blanks, ends) {
            let distances = self.graph.distances(end);
            let distance = |vertex: Vertex| distances[usize::from(vertex)];
            while let Some(next) = self.graph.neighbours(blank).find(|&next| distance(next) < distance(blank)) {
                moved[usize::from(next)] = std::mem::replace(&mut blank, next);
            }
        }
        let mut by_orbit = BTreeMap::<usize, (Vec<Tile>, Vec<Vertex>)>::new();
        for &vertex in self.vertices {
            let tile = Tile { class: self.start[usize::from(vertex)], origin: vertex, now: moved[usize::from(vertex)] };
            if tile.class != Cell::Blank {
                by_orbit.entry(orbits.of(vertex, blanks)?).or_default().0.push(tile);
            }
            if !ends.contains(&vertex) {
                by_orbit.entry(orbits.of(vertex, ends)?).or_default().1.push(vertex);
            }
        }
        let each = by_orbit.into_values().map(|(tiles, homes)| self.arrange(tiles, homes, blanks.len() == 1));
        Some(each.collect::<Result<Vec<_>, _>>().map(|all| all.concat()))
    }

    /// Gives each tile of an orbit one of its `homes`.
    fn arrange(&self, mut tiles: Vec<Tile>, mut homes: Vec<Vertex>, has_one_blank: bool) -> Result<Ends, Barrier> {
        self.shortage(tiles.iter().map(|tile| tile.class), &homes)?;
        let (row, column) = self.place(homes.iter().copied().min().unwrap_or_default());
        if let Some(ring) = (homes.len() > 1).then(|| self.ring(&homes, has_one_blank)).flatten() {
            tiles.sort_by_key(|tile| ring[usize::from(tile.now)]);
            homes.sort_by_key(|&home| ring[usize::from(home)]);
            let turned = |by: usize| tiles.iter().copied().cycle().skip(by).zip(homes.iter().copied());
            let fits = |(tile, home): (Tile, Vertex)| [tile.class, Cell::Free].contains(&self.wanted(home));
            let by = (0..tiles.len()).find(|&by| turned(by).all(fits)).ok_or(Barrier::Ring { row, column })?;
            return Ok(turned(by).collect());
        }
        let mut ends = self.nearest(tiles, homes);
        let mut homes: Vec<u32> = self.graph.vertices().map(u32::from).collect();
        if has_one_blank {
            for &(tile, end) in &ends {
                homes[usize::from(tile.now)] = end.into();
            }
        }
        if swaps_to_sort(&mut homes) % 2 == 1 {
            let is_free = |index: usize| self.wanted(ends[index].1) == Cell::Free;
            let mut free = (0..ends.len()).filter(|&index| is_free(index));
            let equal = (1..ends.len()).find(|&index| ends[index - 1].0.class == ends[index].0.class);
            let (one, other) = free
                .next()
                .zip(free.next())
                .or(equal.map(|index| (index - 1, index)))
                .ok_or(Barrier::Parity { row, column })?;
            (ends[one].1, ends[other].1) = (ends[other].1, ends[one].1);
        }
        Ok(ends)
    }

    /// Equal tiles get the homes that are nearest in all, and those left over get the free cells. They come in class order.
    fn nearest(&self, mut tiles: Vec<Tile>, mut homes: Vec<Vertex>) -> Ends {
        tiles.sort_by_key(|tile| tile.class);
        homes.sort_by_key(|&home| self.wanted(home));
        let from = |class: Cell| &homes[homes.partition_point(|&home| self.wanted(home) < class)..];
        let (mut free, mut ends) = (from(Cell::Free).iter().copied(), Vec::new());
        for equal in tiles.chunk_by(|one, other| one.class == other.class) {
            let homes: Vec<Vertex> =
                from(equal[0].class).iter().copied().take_while(|&it| self.wanted(it) == equal[0].class).collect();
            let mut home_of = vec![None; equal.len()];
            let matched = assign(homes.len(), equal.len(), |home, tile| {
                self.graph.manhattan(homes[home], equal[tile].origin).pow(2)
            });
            matched.into_iter().zip(homes).for_each(|(tile, home)| home_of[tile] = Some(home));
            ends.extend(
                equal.iter().zip(home_of).filter_map(|(&tile, home)| Some((tile, home.or_else(|| free.next())?))),
            );
        }
        ends
    }

    /// Each vertex's place on the ring that the orbit's tiles go round, if they do. One blank turns a ring that
    /// hangs on the rest of the board. With a second, a tile can step off it, so only a whole component is one.
    fn ring(&self, homes: &[Vertex], has_one_blank: bool) -> Option<Vec<usize>> {
        let mut touches = vec![0; self.graph.len()];
        let members = if has_one_blank { homes } else { self.vertices };
        for &member in members {
            touches[usize::from(member)] += 2;
            self.graph.neighbours(member).for_each(|next| touches[usize::from(next)] += 1);
        }
        // A vertex that touches two members is the one by which the blank comes in.
        let on_ring = |vertex: Vertex| self.graph.neighbours(vertex).filter(|&next| touches[usize::from(next)] >= 2);
        let (mut places, mut before, mut vertex) = (vec![0; self.graph.len()], None, members[0]);
        for place in 1.. {
            places[usize::from(vertex)] = place;
            let next = on_ring(vertex).find(|&next| Some(next) != before).filter(|_| on_ring(vertex).count() == 2)?;
            before = Some(std::mem::replace(&mut vertex, next));
            if vertex == members[0] {
                break;
            }
        }
        Some(places)
    }
}
