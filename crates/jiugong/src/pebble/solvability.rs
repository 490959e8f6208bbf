//! Whether a general start can reach its goal, decided without search.
//!
//! A tile never leaves its [orbit](super::Orbits), so each orbit must hold the tiles that the goal wants in it. What else
//! it takes depends on the orbit:
//!
//! - On a ring, the tiles keep their order.
//! - Otherwise one blank makes just the even permutations (Wilson, 1974). Two equal tiles or two free cells hide an odd
//!   one. Where the rules make an odd cycle, it makes them all, except on one graph of seven vertices.
//! - Two or more blanks make any permutation (Kornhauser, Miller and Spirakis, 1984).

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::graph::{Graph, Vertex, for_each_choice};
use super::matching::assign;
use super::orbits::Orbits;
use super::theta::exceptional_group;
use crate::puzzle::{Cell, Grid, Obstacle, Problem, Unsolvable, swaps_to_sort};

/// Where the goal leaves open where the blanks end, each end is tried, while ends times cells times blanks is below this.
const MAX_WORK: usize = 1 << 22;

pub(crate) enum Verdict {
    /// With the cell of each tile, and a cell where that very tile can end.
    Solvable(Vec<[usize; 2]>),
    Unsolvable(Obstacle),
    /// With the nearest cells where the tiles would meet the goal, which they may or may not be able to reach.
    Unknown(Vec<[usize; 2]>),
}

impl Problem {
    /// Whether it is known, without search, that the start can reach the goal. Only a maze with many blanks can leave
    /// that open.
    ///
    /// # Errors
    /// If it is known that it cannot.
    pub fn solvability(&self) -> Result<bool, Unsolvable> {
        if let Some((start, goal)) = self.boards() {
            return Unsolvable::between(start, goal).map_or(Ok(true), Err);
        }
        let of_each: Vec<_> = self
            .each_goal()
            .iter()
            .map(|one| match one.boards() {
                Some((start, goal)) => Unsolvable::between(start, goal).map_or(Ok(true), |why| Err(why.obstacle)),
                None => match decide(one) {
                    Verdict::Unsolvable(obstacle) => Err(obstacle),
                    verdict => Ok(matches!(verdict, Verdict::Solvable(_))),
                },
            })
            .collect();
        match of_each.iter().flatten().max() {
            Some(&is_known) => Ok(is_known),
            None => of_each[0].map_err(Unsolvable::because),
        }
    }
}

/// Of several goals, it takes only the first.
pub(crate) fn decide(problem: &Problem) -> Verdict {
    let graph = &Graph::new(&problem.start);
    let mut orbits = Orbits::new(graph);
    let start = graph.contents(&problem.start);
    let goal = graph.contents(&problem.goal);
    let mut homes = Vec::new();
    let mut is_known = true;
    for vertices in &std::mem::take(&mut orbits.components) {
        match (Component { graph, vertices, start: &start, goal: &goal }).decide(&mut orbits) {
            Verdict::Solvable(found) => homes.extend(found),
            Verdict::Unknown(guessed) => {
                is_known = false;
                homes.extend(guessed);
            }
            unsolvable @ Verdict::Unsolvable(_) => return unsolvable,
        }
    }
    if is_known { Verdict::Solvable(homes) } else { Verdict::Unknown(homes) }
}

/// The cells of the tiles, in sets whose tiles can take each other's places. Some may be missing, in a large maze.
pub(crate) fn orbits_of(grid: &Grid) -> Vec<Vec<usize>> {
    let graph = Graph::new(grid);
    let mut orbits = Orbits::new(&graph);
    let mut all = BTreeMap::<usize, Vec<usize>>::new();
    for component in std::mem::take(&mut orbits.components) {
        let (blanks, tiles): (Vec<_>, Vec<_>) =
            component.iter().partition(|&&vertex| grid.at(graph.cell(vertex)) == Cell::Blank);
        for tile in tiles {
            let Some(orbit) = orbits.of(tile, &blanks) else { break };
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

/// Tiles that can take each other's places, and the vertices where they can end.
#[derive(Default)]
struct Orbit {
    tiles: Vec<Tile>,
    homes: Vec<Vertex>,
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

    /// Fails at the first of the `homes` for which none of `classes` is left.
    fn check_supply(&self, classes: impl Iterator<Item = Cell>, homes: &[Vertex]) -> Result<(), Obstacle> {
        let mut left = rustc_hash::FxHashMap::<Cell, usize>::default();
        for class in classes {
            *left.entry(class).or_default() += 1;
        }
        for &home in homes {
            let Some(tile) = self.wanted(home).number() else { continue };
            let (row, column) = self.place(home);
            let count = left.entry(self.wanted(home)).or_default();
            *count = count.checked_sub(1).ok_or(Obstacle::OutOfReach { tile, row, column })?;
        }
        Ok(())
    }

    fn decide(&self, orbits: &mut Orbits) -> Verdict {
        let held = self.vertices.iter().map(|&vertex| self.start[usize::from(vertex)]);
        if let Err(obstacle) = self.check_supply(held, self.vertices) {
            return Verdict::Unsolvable(obstacle);
        }
        let blanks = self.holding(self.start, Cell::Blank);
        let mut obstacle = None;
        let mut work = 0;
        let mut try_ends = |blank_ends: &[Vertex]| {
            work += self.vertices.len() * blanks.len();
            if work > MAX_WORK {
                return ControlFlow::Break(self.guess());
            }
            match self.ending_at(&blanks, blank_ends, orbits) {
                None => return ControlFlow::Break(self.guess()),
                Some(Err(found)) => obstacle = obstacle.max(Some(found)),
                Some(Ok(tile_ends)) => {
                    return ControlFlow::Break(Verdict::Solvable(self.cells_of(tile_ends)));
                }
            }
            ControlFlow::Continue(())
        };
        let free = self.holding(self.goal, Cell::Free);
        let mut fixed_ends = self.holding(self.goal, Cell::Blank);
        let open_ends = blanks.len() - fixed_ends.len();
        if let ControlFlow::Break(verdict) = for_each_choice(&free, open_ends, &mut fixed_ends, &mut try_ends) {
            return verdict;
        }
        match obstacle {
            Some(obstacle) => Verdict::Unsolvable(obstacle),
            None => self.guess(),
        }
    }

    fn guess(&self) -> Verdict {
        let tile = |&vertex: &Vertex| Tile { class: self.start[usize::from(vertex)], origin: vertex, now: vertex };
        let tiles = self.vertices.iter().map(tile).filter(|tile| tile.class != Cell::Blank).collect();
        Verdict::Unknown(self.cells_of(self.nearest(tiles, self.vertices.to_vec())))
    }

    fn cells_of(&self, ends: Ends) -> Vec<[usize; 2]> {
        ends.into_iter().map(|(tile, end)| [tile.origin, end].map(|vertex| self.graph.cell(vertex))).collect()
    }

    /// Decides for one choice of the blanks' `ends`. `None` if the orbits take too long to find.
    fn ending_at(&self, blanks: &[Vertex], ends: &[Vertex], orbits: &mut Orbits) -> Option<Result<Ends, Obstacle>> {
        let mut moved: Vec<Vertex> = self.graph.vertices().collect();
        if let (&[mut blank], &[end]) = (blanks, ends) {
            let distances = self.graph.distances(end);
            let distance = |vertex: Vertex| distances[usize::from(vertex)];
            while let Some(next) = self.graph.neighbours(blank).find(|&next| distance(next) < distance(blank)) {
                moved[usize::from(next)] = blank;
                blank = next;
            }
        }
        let mut by_orbit = BTreeMap::<usize, Orbit>::new();
        for &vertex in self.vertices {
            let tile = Tile { class: self.start[usize::from(vertex)], origin: vertex, now: moved[usize::from(vertex)] };
            if tile.class != Cell::Blank {
                by_orbit.entry(orbits.of(vertex, blanks)?).or_default().tiles.push(tile);
            }
            if !ends.contains(&vertex) {
                by_orbit.entry(orbits.of(vertex, ends)?).or_default().homes.push(vertex);
            }
        }
        let each = by_orbit.into_values().map(|orbit| self.arrange(orbit, blanks.len() == 1));
        Some(each.collect::<Result<Vec<_>, _>>().map(|all| all.concat()))
    }

    /// Gives each tile of an orbit one of its homes.
    fn arrange(&self, orbit: Orbit, has_one_blank: bool) -> Result<Ends, Obstacle> {
        let Orbit { mut tiles, mut homes } = orbit;
        self.check_supply(tiles.iter().map(|tile| tile.class), &homes)?;
        let (row, column) = self.place(homes.iter().copied().min().unwrap_or_default());
        if homes.len() > 1
            && let Some(ring) = self.ring(&homes, has_one_blank)
        {
            tiles.sort_by_key(|tile| ring[usize::from(tile.now)]);
            homes.sort_by_key(|&home| ring[usize::from(home)]);
            let turned = |by: usize| tiles.iter().copied().cycle().skip(by).zip(homes.iter().copied());
            let by = (0..tiles.len())
                .find(|&by| turned(by).all(|end| self.fits(end)))
                .ok_or(Obstacle::Ring { row, column })?;
            return Ok(turned(by).collect());
        }
        let door = if has_one_blank && !self.graph.is_plain { self.door(&homes) } else { None };
        let places: Vec<Vertex> = tiles.iter().map(|tile| tile.now).collect();
        if let Some(group) = door.and_then(|door| exceptional_group(self.graph, door, &places)) {
            let mut all = group.into_iter().map(|ends| tiles.iter().copied().zip(ends).collect::<Ends>());
            let found = all.find(|ends| ends.iter().all(|&end| self.fits(end)));
            return found.ok_or(Obstacle::Exceptional { row, column });
        }
        let has_odd_cycle = door.is_some_and(|door| self.graph.odd_walk(&[&homes[..], &[door]].concat()).is_some());
        let mut ends = self.nearest(tiles, homes);
        if has_one_blank && !has_odd_cycle && self.is_odd(&ends) {
            let (one, other) = self.interchangeable(&ends).ok_or(Obstacle::OrbitParity { row, column })?;
            (ends[one].1, ends[other].1) = (ends[other].1, ends[one].1);
        }
        Ok(ends)
    }

    fn fits(&self, (tile, home): (Tile, Vertex)) -> bool {
        [tile.class, Cell::Free].contains(&self.wanted(home))
    }

    /// The vertex by which a lone blank comes to the orbit that has these `homes`. It touches two of them.
    fn door(&self, homes: &[Vertex]) -> Option<Vertex> {
        let touched = |vertex| self.graph.neighbours(vertex).filter(|next| homes.contains(next)).count();
        self.vertices.iter().copied().find(|vertex| !homes.contains(vertex) && touched(*vertex) > 1)
    }

    /// Whether it takes an odd number of swaps to bring the tiles to their ends.
    fn is_odd(&self, ends: &Ends) -> bool {
        let mut permutation: Vec<u32> = self.graph.vertices().map(u32::from).collect();
        for &(tile, end) in ends {
            permutation[usize::from(tile.now)] = end.into();
        }
        swaps_to_sort(&mut permutation) % 2 == 1
    }

    /// The places in `ends` of two tiles that may swap their ends: both end in free cells, or they are equal.
    fn interchangeable(&self, ends: &Ends) -> Option<(usize, usize)> {
        let mut free = (0..ends.len()).filter(|&index| self.wanted(ends[index].1) == Cell::Free);
        if let (Some(one), Some(other)) = (free.next(), free.next()) {
            return Some((one, other));
        }
        let first = ends.windows(2).position(|pair| pair[0].0.class == pair[1].0.class)?;
        Some((first, first + 1))
    }

    /// Equal tiles get the homes that are nearest in all, and those left over get the free cells. They come in class order.
    fn nearest(&self, mut tiles: Vec<Tile>, mut homes: Vec<Vertex>) -> Ends {
        tiles.sort_by_key(|tile| tile.class);
        homes.sort_by_key(|&home| self.wanted(home));
        let homes_for = |class: Cell| {
            let first = homes.partition_point(|&home| self.wanted(home) < class);
            let end = homes.partition_point(|&home| self.wanted(home) <= class);
            &homes[first..end]
        };
        let mut free = homes_for(Cell::Free).iter().copied();
        let mut ends = Vec::new();
        for equal in tiles.chunk_by(|one, other| one.class == other.class) {
            let homes = homes_for(equal[0].class);
            let cost = |home: usize, tile: usize| self.graph.manhattan(homes[home], equal[tile].origin).pow(2);
            let mut home_of = vec![None; equal.len()];
            for (tile, &home) in assign(homes.len(), equal.len(), cost).into_iter().zip(homes) {
                home_of[tile] = Some(home);
            }
            for (&tile, home) in equal.iter().zip(home_of) {
                if let Some(end) = home.or_else(|| free.next()) {
                    ends.push((tile, end));
                }
            }
        }
        ends
    }

    /// Each vertex's place on the ring that the orbit's tiles go round, if they do. One blank turns a ring that
    /// hangs on the rest of the board. With a second, a tile can step off it, so only a whole component is one.
    fn ring(&self, homes: &[Vertex], has_one_blank: bool) -> Option<Vec<usize>> {
        let mut is_member = vec![false; self.graph.len()];
        let mut members_beside = vec![0; self.graph.len()];
        let members = if has_one_blank { homes } else { self.vertices };
        for &member in members {
            is_member[usize::from(member)] = true;
            for next in self.graph.neighbours(member) {
                members_beside[usize::from(next)] += 1;
            }
        }
        // A vertex that touches two members is the one by which the blank comes in.
        let is_on_ring = |vertex: &Vertex| is_member[usize::from(*vertex)] || members_beside[usize::from(*vertex)] >= 2;
        let on_ring = |vertex: Vertex| self.graph.neighbours(vertex).filter(is_on_ring);
        let mut places = vec![0; self.graph.len()];
        let mut before = None;
        let mut vertex = members[0];
        for place in 1.. {
            places[usize::from(vertex)] = place;
            if on_ring(vertex).count() != 2 {
                return None;
            }
            let next = on_ring(vertex).find(|&next| Some(next) != before)?;
            before = Some(vertex);
            vertex = next;
            if vertex == members[0] {
                break;
            }
        }
        Some(places)
    }
}
