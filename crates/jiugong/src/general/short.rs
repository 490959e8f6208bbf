//! A short solution of a general board of any size, without proof.
//!
//! Every tile has a home of its own from the [verdict](crate::pebble::Verdict). The learnt beam solves each *room*: a large
//! part of the board that no one cell can cut, and that is open enough. It takes all blanks there but one for tiles,
//! whose moves are then left out. It knows of no other ways than the plain ones, and of no costs. The construction does whatever that leaves.

use crate::anytime::Query;
use crate::approx::{self, Instance, Shortener};
use crate::limits::{Budget, Counts, Limit};
use crate::pebble::{Edge, Graph, NONE, Pebbles, Vertex, assign, blocks};
use crate::puzzle::{Cell, Grid, Metric, Problem, Slide};

/// The search of the whole problem does better on a smaller room.
const MIN_ROOM: usize = 20;
/// The beam is lost in corridors. So this share of a room's cells must lie in a 2x2.
const MIN_OPEN_SHARE: f64 = 0.7;
/// It also takes every tile to a home. So at most this share of a room may be blanks and free cells.
const MAX_LOOSE_SHARE: f64 = 0.5;
/// If the rooms leave more than the cells divided by this, the construction alone may be shorter.
const LEFT_OVER_DIVISOR: usize = 16;
/// A slide of a solution is held in several forms.
const BYTES_PER_SLIDE: u64 = 64;
/// A solution of up to this many slides is made whatever the memory limit is, and cannot be cancelled.
const SHORT: usize = 10_000;

pub(super) struct Planner<'a> {
    query: Query<'a>,
    start: &'a Grid,
    graph: Graph,
    /// By vertex: the home of its tile at the start, or `NONE` for a blank.
    tiles: Vec<Vertex>,
    /// The vertices that the goal names, in the order in which they are finished.
    order: Vec<Vertex>,
    rooms: Vec<Vec<Vertex>>,
}

impl<'a> Planner<'a> {
    /// `ends` has each tile's cell, and the cell where it is to end.
    pub(super) fn new(query: Query<'a>, problem: &'a Problem, ends: &[[usize; 2]]) -> Self {
        let graph = Graph::new(&problem.start);
        let mut tiles = vec![NONE; graph.len()];
        for &[cell, end] in ends {
            tiles[usize::from(graph.vertex(cell))] = graph.vertex(end);
        }
        let goal = graph.contents(&problem.goal);
        let last_holding = |wanted| graph.vertices().rfind(|&vertex| goal[usize::from(vertex)] == wanted);
        let last = last_holding(Cell::Blank).or(last_holding(Cell::Free)).unwrap_or(0);
        let blank = problem.start.holding(Cell::Blank).next().unwrap_or(0);
        let mut order = approx::order(&graph, blank, last);
        order.retain(|&vertex| goal[usize::from(vertex)] != Cell::Free);

        let is_room = |block: &Vec<Vertex>| {
            let squares = block.iter().filter_map(|&corner| graph.square(corner));
            let open: std::collections::BTreeSet<Vertex> = squares.flatten().collect();
            let loose = block.iter().filter(|&&vertex| matches!(goal[usize::from(vertex)], Cell::Blank | Cell::Free));
            block.len() >= MIN_ROOM
                && open.len() as f64 >= MIN_OPEN_SHARE * block.len() as f64
                && loose.count() as f64 <= MAX_LOOSE_SHARE * block.len() as f64
        };
        let rooms = blocks(&Graph::without_rules(&problem.start)).into_iter().filter(is_room).collect();
        Self { query, start: &problem.start, graph, tiles, order, rooms }
    }

    /// The cells that the beam can work on.
    pub(super) fn cells_in_rooms(&self) -> usize {
        self.rooms.iter().map(Vec::len).sum()
    }

    /// No limit on time or nodes stops it. `None` only if the ends were a guess, or links make a tiny block.
    pub(super) fn first(&self, budget: Budget) -> Result<Option<Vec<Slide>>, Limit> {
        let go_on = |slides| self.go_on(slides, budget);
        let mut pebbles = Pebbles::new(&self.graph, self.tiles.clone(), &go_on);
        let mut no_search = budget;
        no_search.nodes = 0;
        self.solve_rooms(&mut pebbles, no_search, &mut Counts::default())?;
        let left_over = self.order.iter().filter(|&&home| !pebbles.is_right(home)).count();
        let by_rooms = if self.rooms.is_empty() { None } else { self.settled(pebbles)? };
        if by_rooms.is_some() && left_over <= self.order.len() / LEFT_OVER_DIVISOR {
            return Ok(by_rooms);
        }
        let mut pebbles = Pebbles::new(&self.graph, self.tiles.clone(), &go_on);
        let constructed = pebbles.construct(&self.order)?.then(|| pebbles.into_slides());
        Ok(by_rooms.into_iter().chain(constructed).min_by_key(|slides| self.start.total(self.query.metric, slides)))
    }

    /// A solution by beams as wide as the budget pays for.
    pub(super) fn search(&self, budget: Budget, counts: &mut Counts) -> Result<Option<Vec<Slide>>, Limit> {
        let go_on = |slides| self.go_on(slides, budget);
        let mut pebbles = Pebbles::new(&self.graph, self.tiles.clone(), &go_on);
        self.solve_rooms(&mut pebbles, budget, counts)?;
        self.settled(pebbles)
    }

    fn go_on(&self, slides: usize, budget: Budget) -> Result<(), Limit> {
        if slides <= SHORT {
            Ok(())
        } else if self.query.limits.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if slides as u64 * BYTES_PER_SLIDE > budget.memory {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    fn settled(&self, mut pebbles: Pebbles) -> Result<Option<Vec<Slide>>, Limit> {
        Ok(pebbles.settle(&self.order)?.then(|| pebbles.into_slides()))
    }

    fn solve_rooms(&self, pebbles: &mut Pebbles, budget: Budget, counts: &mut Counts) -> Result<(), Limit> {
        // Several blanks can bring tiles into dead ends. That is cheap only while nothing else must be put back.
        if !self.rooms.is_empty() && self.tiles.iter().filter(|&&tile| tile == NONE).count() > 1 {
            let is_in_room = |home: &Vertex| self.rooms.iter().any(|room| room.binary_search(home).is_ok());
            for &home in self.order.iter().filter(|home| !is_in_room(home)) {
                pebbles.finish(home)?;
            }
        }
        let mut cells_left = self.cells_in_rooms();
        let expanded_before = counts.expanded;
        for room in &self.rooms {
            let share = budget.after(counts.expanded - expanded_before).part(room.len() as f64 / cells_left as f64);
            cells_left -= room.len();
            *counts += solve_room(pebbles, room, self.query.metric, share)?;
        }
        Ok(())
    }
}

fn solve_room(pebbles: &mut Pebbles, room: &[Vertex], metric: Metric, budget: Budget) -> Result<Counts, Limit> {
    let graph = pebbles.graph;
    let is_inside = |vertex: Vertex| room.binary_search(&vertex).is_ok();
    // The beam needs a blank in the room, at its start and at its goal.
    let mut goal = pebbles.solved();
    if !goal.fetch_blank_into(room[0], is_inside) || !pebbles.fetch_blank_into(room[0], is_inside) {
        return Ok(Counts::default());
    }
    let instance = instance_of(pebbles, &goal, room);
    let mut blank = instance.blank;
    let mut shortener = Shortener::first_of(instance, metric, budget)?;
    let counts = shortener.shorten(0, budget, &|_, _| ());

    let way_out = goal.moves().iter().rev().map(|edge| edge.reversed());
    let in_room = shortener.into_moves().into_iter().map(|step| {
        let to = blank;
        blank = to.wrapping_add_signed(graph.size.offset(step));
        Edge { from: graph.vertex(blank), to: graph.vertex(to) }
    });
    for Edge { from, to } in in_room.chain(way_out) {
        if pebbles.is_blank(to) && !pebbles.is_blank(from) {
            pebbles.slide(from, to);
        }
    }
    Ok(counts)
}

/// The room as a board with one blank, where all else is wall. Its other blanks, and tiles that belong outside, are
/// *loose*: they get the nearest of the homes that are left.
fn instance_of(start: &Pebbles, goal: &Pebbles, room: &[Vertex]) -> Instance {
    let graph = start.graph;
    let last_blank = |board: &Pebbles| room.iter().copied().rfind(|&at| board.is_blank(at)).expect("one was fetched");
    let blank = last_blank(start);
    let blank_home = last_blank(goal);
    let mut homes: Vec<Vertex> = graph.vertices().collect();
    let mut homes_left: Vec<Vertex> = room.iter().copied().filter(|&vertex| vertex != blank_home).collect();
    let mut loose = Vec::new();
    for &vertex in room.iter().filter(|&&vertex| vertex != blank) {
        let home = if start.is_blank(vertex) { NONE } else { goal.place_of(start.tile_at(vertex)) };
        match homes_left.binary_search(&home) {
            Ok(place) => homes[usize::from(vertex)] = homes_left.remove(place),
            Err(_) => loose.push(vertex),
        }
    }
    homes[usize::from(blank)] = blank_home;
    let cost = |home: usize, nth: usize| graph.manhattan(homes_left[home], loose[nth]).pow(2);
    for (home, nth) in assign(loose.len(), loose.len(), cost).into_iter().enumerate() {
        homes[usize::from(loose[nth])] = homes_left[home];
    }

    let instance = |homes: &[Vertex]| {
        let tiles = room.iter().map(|&vertex| (graph.cell(vertex), graph.cell(homes[usize::from(vertex)])));
        Instance::with_walls(graph.size, tiles, graph.cell(blank))
    };
    if instance(&homes).is_odd() {
        // Two loose ones mend the parity for nothing. Any other two are swapped back later, so they end near the blank.
        let mut others = if loose.len() > 1 { loose } else { room.iter().copied().filter(|&at| at != blank).collect() };
        others.sort_by_key(|&vertex| graph.manhattan(homes[usize::from(vertex)], blank_home));
        homes.swap(others[0].into(), others[1].into());
    }
    instance(&homes)
}
