//! A solution that always exists: finish one outer line of the board at a time, and turn the last 2x2.
//!
//! Lines are taken from whichever side does not hold the blank's home, so any goal will do. The time is
//! linear in the moves made. On a board with walls, [`Pebbles`] finishes each cell instead.

use std::collections::VecDeque;

use super::extent::{HEADINGS, Place, apart, plus};
use super::instance::Instance;
use super::lines::{Line, lines};
use super::order::order;
use crate::pebble::{Graph, NONE, Pebbles, Vertex};
use crate::puzzle::{Move, extend_path};

/// The blank plans its way around obstacles from this near; farther off there is always a direct step.
const NEAR: i32 = 3;
/// From that near, a way around the obstacles is never longer than this. It fits a `u32`, at two bits a step.
const MAX_ROUTE: i32 = 15;
/// The blank takes this many moves from behind a tile to the cell ahead of it.
const MOVES_AROUND_TILE: i32 = 4;
/// The rank of the frame, and of a cell that the blank must keep out of for a while.
const LOCKED: u32 = 0;
const SQUARE: [Place; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];
/// The boards of a 2x2 form a ring of this length.
const RING: usize = 12;
/// By its row and column in a 2x2, the move that takes the blank round.
const CLOCKWISE: [[Move; 2]; 2] = [[Move::Right, Move::Down], [Move::Up, Move::Left]];
const ANTICLOCKWISE: [[Move; 2]; 2] = [[Move::Down, Move::Left], [Move::Right, Move::Up]];

/// A board that is finished cell by cell. Other moves may be made on it in between.
///
/// Its places count a frame of one cell around the board. A cell's *rank* is its turn to be finished, from 1.
pub(super) struct Construction {
    /// By cell: the home of the tile in it.
    homes: Vec<Place>,
    /// By cell: where the tile that belongs in it is.
    places: Vec<Place>,
    /// By cell.
    ranks: Vec<u32>,
    stride: usize,
    /// The cells by rank.
    order: Vec<Place>,
    /// Each with the rank of its first cell.
    lines: Vec<(usize, Line)>,
    /// Where there are walls. There are then no lines.
    graph: Option<Graph>,
    /// Every cell of a lower rank holds its tile.
    next_rank: usize,
    blank: Place,
    blank_home: Place,
    manhattan: usize,
    moves: Vec<Move>,
}

/// A short way for the blank. Of two, the greater does the tiles more good.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    gain: i32,
    /// Two bits a step, the first lowest.
    steps: u32,
}

/// Where the blank and a line's last two tiles are among the six cells of a block, and how they got there.
#[derive(Clone, Copy)]
struct BlockState {
    blank: usize,
    tiles: [usize; 2],
    /// Two bits a step, the first lowest.
    steps: u64,
    length: i32,
}

#[inline]
fn neighbour(place: Place, step: Move) -> Place {
    plus(place, HEADINGS[step as usize], 1)
}

/// The only solution of a single row or column.
pub(super) fn along_line(instance: &Instance) -> Vec<Move> {
    let way = instance.size.way(instance.blank, instance.blank_home());
    let step = HEADINGS.iter().position(|&heading| heading == way.map(i32::signum)).unwrap_or(0);
    vec![Move::ALL[step]; apart(way, [0; 2]) as usize]
}

impl Construction {
    /// The board is no single row or column.
    pub(super) fn new(instance: &Instance) -> Self {
        let size = instance.size;
        let place = |cell| plus(size.place(cell), [1, 1], 1);
        let stride = size.width() + 2;
        let framed = stride * (size.height() + 2);
        let mut this = Self {
            homes: vec![[0; 2]; framed],
            places: vec![[0; 2]; framed],
            ranks: vec![LOCKED; framed],
            stride,
            order: vec![[0; 2]],
            lines: Vec::new(),
            graph: None,
            next_rank: 1,
            blank: place(instance.blank),
            blank_home: place(instance.blank_home()),
            manhattan: instance.manhattan(),
            moves: Vec::new(),
        };
        if instance.walls > 0 {
            let graph = instance.graph();
            let vertices = order(&graph, instance.blank, graph.vertex(instance.blank_home()));
            this.order.extend(vertices.into_iter().map(|vertex| place(graph.cell(vertex))));
            this.graph = Some(graph);
        } else {
            let (lines, corner) = lines(place(0), place(size.cells() - 1), this.blank, this.blank_home);
            for line in lines {
                this.lines.push((this.order.len(), line));
                this.order.extend((0..line.length).map(|along| line.at(along, 0)));
            }
            this.order.extend(SQUARE.map(|way| plus(corner, way, 1)));
        }
        for (cell, home) in instance.tiles() {
            this.put(place(home), place(cell));
        }
        for rank in 1..this.order.len() {
            this.set_rank(this.order[rank], rank as u32);
        }
        this
    }

    pub(super) fn manhattan(&self) -> usize {
        self.manhattan
    }

    /// Makes a legal move that is no part of the construction.
    pub(super) fn follow(&mut self, step: Move) {
        self.shift(step);
        self.next_rank = self.next_rank.min(self.ranks[self.index(self.blank)] as usize);
    }

    /// How many cells hold their tiles, in order from the first. The last 2x2 does not count.
    pub(super) fn finished(&mut self) -> usize {
        while self.next_rank + SQUARE.len() < self.order.len() && !self.lacks_tile(self.order[self.next_rank]) {
            self.next_rank += 1;
        }
        self.next_rank - 1
    }

    /// Those of the `count` cells after the last [`Self::finished`] that lack their tiles, as places without the frame.
    pub(super) fn unfinished(&self, count: usize) -> impl Iterator<Item = Place> {
        let next = self.order[self.next_rank..].iter().take(count);
        next.filter(|&&home| self.lacks_tile(home)).map(|&home| plus(home, [1, 1], -1))
    }

    /// Finishes the next cell, or a line's last two, or the last 2x2, and adds the moves to `moves`.
    pub(super) fn finish_next(&mut self, moves: &mut Vec<Move>) {
        std::mem::swap(&mut self.moves, moves);
        let is_at_the_end = self.finished() + 1 + SQUARE.len() == self.order.len();
        if let Some(graph) = &self.graph {
            for step in self.steps_round_walls(graph, is_at_the_end) {
                self.slide(step);
            }
        } else if is_at_the_end {
            self.turn_last_square(self.order[self.next_rank]);
        } else {
            let (first, line) = self.lines[self.lines.partition_point(|&(first, _)| first <= self.next_rank) - 1];
            let last_two = first + line.length as usize - 2;
            if self.next_rank < last_two {
                self.bring_tile(self.order[self.next_rank], self.order[self.next_rank], |_| false);
            } else {
                self.next_rank = last_two;
                self.finish_line(line);
            }
        }
        std::mem::swap(&mut self.moves, moves);
    }

    fn steps_round_walls(&self, graph: &Graph, is_at_the_end: bool) -> Vec<Move> {
        let size = graph.size;
        let vertex = |[row, column]: Place| graph.vertex((row - 1) as usize * size.width() + (column - 1) as usize);
        let mut tiles = vec![NONE; graph.len()];
        for &place in self.order[1..].iter().filter(|&&place| place != self.blank) {
            tiles[usize::from(vertex(place))] = vertex(self.homes[self.index(place)]);
        }
        let order: Vec<Vertex> = self.order[1..].iter().map(|&place| vertex(place)).collect();
        let mut pebbles = Pebbles::new(graph, tiles, &|_| Ok(()));
        let (finished, rest) = order.split_at(self.next_rank - 1);
        for &home in finished {
            pebbles.lock(home);
        }
        if is_at_the_end || pebbles.finish(rest[0]) != Ok(true) {
            assert_eq!(pebbles.settle(&order), Ok(true), "the instance is solvable");
        }
        pebbles.into_slides().into_iter().map(|slide| slide.step(size)).collect()
    }

    fn index(&self, [row, column]: Place) -> usize {
        row as usize * self.stride + column as usize
    }

    fn put(&mut self, home: Place, place: Place) {
        let home_index = self.index(home);
        let place_index = self.index(place);
        self.homes[place_index] = home;
        self.places[home_index] = place;
    }

    /// Returns the rank that it had.
    fn set_rank(&mut self, place: Place, rank: u32) -> u32 {
        let index = self.index(place);
        std::mem::replace(&mut self.ranks[index], rank)
    }

    fn with_locked(&mut self, place: Place, work: impl FnOnce(&mut Self)) {
        let rank = self.set_rank(place, LOCKED);
        work(self);
        self.set_rank(place, rank);
    }

    fn is_free(&self, place: Place) -> bool {
        self.ranks[self.index(place)] as usize >= self.next_rank
    }

    fn place_of(&self, home: Place) -> Place {
        self.places[self.index(home)]
    }

    fn lacks_tile(&self, home: Place) -> bool {
        home != self.blank_home && self.place_of(home) != home
    }

    /// Makes a move without recording it.
    fn shift(&mut self, step: Move) {
        let from = neighbour(self.blank, step);
        self.manhattan = self.manhattan.wrapping_add_signed(if self.gain(from, step) > 0 { -1 } else { 1 });
        self.put(self.homes[self.index(from)], self.blank);
        self.blank = from;
    }

    fn slide(&mut self, step: Move) {
        self.shift(step);
        extend_path(&mut self.moves, [step]);
    }

    /// `steps` has two bits a step, the first lowest.
    fn slide_packed(&mut self, steps: u64, length: i32) {
        for nth in 0..length {
            self.slide(Move::ALL[(steps >> (2 * nth) & 3) as usize]);
        }
    }

    /// The steps from `from` to a free cell that is nearer to `target`.
    fn steps_towards(&self, from: Place, target: Place) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |&step| {
            let next = neighbour(from, step);
            apart(next, target) < apart(from, target) && self.is_free(next)
        })
    }

    /// Takes the tile that belongs at `home` to `target`, or until it is `near_enough`.
    fn bring_tile(&mut self, home: Place, target: Place, near_enough: impl Fn(Place) -> bool) {
        loop {
            let tile = self.place_of(home);
            if tile == target || near_enough(tile) {
                return;
            }
            // A step costs three moves after a turn and five without, so the long way goes first and turns are kept.
            let cost = |&step: &Move| {
                let next = neighbour(tile, step);
                let is_behind = self.blank == neighbour(tile, step.opposite());
                let blank_moves = if is_behind { MOVES_AROUND_TILE } else { apart(self.blank, next) };
                let longer_way = (next[0] - target[0]).abs().max((next[1] - target[1]).abs());
                (blank_moves, longer_way)
            };
            let step = self.steps_towards(tile, target).min_by_key(cost).expect("only finished cells are locked");
            self.with_locked(tile, |this| this.bring_blank(neighbour(tile, step)));
            self.slide(step.opposite());
        }
    }

    /// How much good it does to the tile at `from` when the blank comes there by `step`.
    fn gain(&self, from: Place, step: Move) -> i32 {
        let home = self.homes[self.index(from)];
        let [down, right] = HEADINGS[step as usize];
        (from[0] - home[0]) * down + (from[1] - home[1]) * right
    }

    fn bring_blank(&mut self, target: Place) {
        while apart(self.blank, target) > NEAR {
            let gain = |&step: &Move| self.gain(neighbour(self.blank, step), step);
            let step = self.steps_towards(self.blank, target).max_by_key(gain);
            self.slide(step.expect("one of two direct steps is free"));
        }
        for length in (apart(self.blank, target)..=MAX_ROUTE).step_by(2) {
            if let Some(route) = self.best_route(self.blank, target, length) {
                self.slide_packed(route.steps.into(), length);
                return;
            }
        }
        unreachable!("the free cells are connected");
    }

    /// Of the routes of this length, the one that does other tiles most good.
    fn best_route(&self, from: Place, target: Place, length: i32) -> Option<Route> {
        if length == 0 {
            return Some(Route::default());
        }
        let mut best = None;
        for step in Move::ALL {
            let next = neighbour(from, step);
            if apart(next, target) < length
                && self.is_free(next)
                && let Some(rest) = self.best_route(next, target, length - 1)
            {
                let route = Route { gain: rest.gain + self.gain(next, step), steps: rest.steps << 2 | step as u32 };
                best = best.max(Some(route));
            }
        }
        best
    }

    /// A line's last two tiles cannot be placed one after the other. Both are brought into the block of
    /// six cells in that corner, where a search finds the moves.
    ///
    /// ```text
    /// . . . 0 1   the line
    ///       2 3
    ///       4 5
    /// ```
    fn finish_line(&mut self, line: Line) {
        let block = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]]
            .map(|[inward, along]| line.at(line.length - 2 + along, inward));
        let inside = |place| block.contains(&place);
        self.bring_tile(block[1], block[1], |_| false);
        self.with_locked(block[1], |this| {
            this.bring_tile(block[0], block[2], inside);
            let second = this.place_of(block[0]);
            if !inside(this.blank) {
                // The blank comes in from the side, if the block has room there, or from below.
                let doors: &[Place] = if line.length == 2 { &block[4..] } else { &[block[2], block[4], block[5]] };
                let open = doors.iter().copied().filter(|&door| door != second);
                let door = open.min_by_key(|&door| apart(door, this.blank));
                this.with_locked(second, |this| this.bring_blank(door.expect("one tile cannot stand in two doors")));
            }
        });
        self.sort_block(&block);
    }

    /// Breadth first over where the blank and the two tiles are in the block.
    fn sort_block(&mut self, block: &[Place; 6]) {
        let cell_of = |place| block.iter().position(|&each| each == place);
        let [blank, first, second] = [self.blank, self.place_of(block[0]), self.place_of(block[1])]
            .map(|place| cell_of(place).expect("all three are in the block"));
        let mut queue = VecDeque::from([BlockState { blank, tiles: [first, second], steps: 0, length: 0 }]);
        let mut seen = [[[false; 6]; 6]; 6];
        loop {
            let state = queue.pop_front().expect("two tiles can go anywhere in a 2x3");
            if state.tiles == [0, 1] {
                self.slide_packed(state.steps, state.length);
                return;
            }
            for step in Move::ALL {
                let Some(blank) = cell_of(neighbour(block[state.blank], step)) else { continue };
                let tiles = state.tiles.map(|tile| if tile == blank { state.blank } else { tile });
                let is_seen = &mut seen[blank][tiles[0]][tiles[1]];
                if !*is_seen {
                    *is_seen = true;
                    let steps = state.steps | (step as u64) << (2 * state.length);
                    queue.push_back(BlockState { blank, tiles, steps, length: state.length + 1 });
                }
            }
        }
    }

    /// The boards of a 2x2 form a ring, so the blank goes round until all is home.
    fn turn_last_square(&mut self, corner: Place) {
        let turn = |this: &mut Self, steps: [[Move; 2]; 2]| {
            this.slide(steps[(this.blank[0] - corner[0]) as usize][(this.blank[1] - corner[1]) as usize]);
        };
        let mut steps = 0;
        while self.manhattan > 0 {
            turn(self, CLOCKWISE);
            steps += 1;
            assert!(steps < RING, "the instance is solvable");
        }
        // A whole round the other way takes those steps back, and leaves the shorter way.
        if steps > RING / 2 {
            for _ in 0..RING {
                turn(self, ANTICLOCKWISE);
            }
        }
    }
}
