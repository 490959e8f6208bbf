//! A solution that always exists: finish one outer line of the board at a time, and turn the last 2x2.
//!
//! Lines are taken from whichever side does not hold the blank's home, so any goal will do. The time is
//! linear in the moves made.

use std::collections::VecDeque;

use super::extent::Place;
use super::instance::Instance;
use crate::puzzle::{Move, extend_path};

/// By move.
const HEADINGS: [Place; 4] = [[1, 0], [0, -1], [0, 1], [-1, 0]];
/// The blank plans its way around obstacles from this near; farther off there is always a direct step.
const NEAR: i32 = 3;

fn plus(place: Place, way: Place, times: i32) -> Place {
    [place[0] + way[0] * times, place[1] + way[1] * times]
}

fn apart(one: Place, other: Place) -> i32 {
    (one[0] - other[0]).abs() + (one[1] - other[1]).abs()
}

/// One side of the unfinished rectangle.
#[derive(Clone, Copy)]
struct Line {
    first: Place,
    along: Place,
    inward: Place,
    length: i32,
}

impl Line {
    fn at(self, along: i32, inward: i32) -> Place {
        plus(plus(self.first, self.along, along), self.inward, inward)
    }
}

struct Builder {
    /// These three have a frame of one cell around the board, which is locked.
    homes: Vec<Place>,
    places: Vec<Place>,
    locked: Vec<bool>,
    stride: usize,
    blank: Place,
    blank_home: Place,
    moves: Vec<Move>,
}

/// Adds a solution of `instance` to `moves`. `go_on` is asked now and then, with the number of moves so far.
pub(super) fn finish<E>(
    instance: &Instance,
    moves: &mut Vec<Move>,
    go_on: impl Fn(usize) -> Result<(), E>,
) -> Result<(), E> {
    let mut builder = Builder::new(instance, std::mem::take(moves));
    let mut corners = [[1, 1], plus(instance.size.place(instance.size.cells() - 1), [1, 1], 1)];
    if instance.size.is_line() {
        builder.bring_blank(builder.blank_home);
    } else {
        while let Some(line) = builder.next_line(&mut corners) {
            for along in 0..line.length - 2 {
                go_on(builder.moves.len())?;
                builder.bring_tile(line.at(along, 0), line.at(along, 0), |_| false);
                builder.lock(line.at(along, 0), true);
            }
            go_on(builder.moves.len())?;
            builder.finish_line(line);
        }
        builder.turn_last_square(corners[0]);
    }
    *moves = builder.moves;
    Ok(())
}

impl Builder {
    fn new(instance: &Instance, moves: Vec<Move>) -> Self {
        let place = |cell| plus(instance.size.place(cell), [1, 1], 1);
        let stride = instance.size.width() + 2;
        let framed = stride * (instance.size.height() + 2);
        let mut builder = Self {
            homes: vec![[0; 2]; framed],
            places: vec![[0; 2]; framed],
            locked: vec![true; framed],
            stride,
            blank: place(instance.blank),
            blank_home: place(instance.blank_home()),
            moves,
        };
        for (cell, &home) in instance.homes.iter().enumerate() {
            builder.put(place(home as usize), place(cell));
            builder.lock(place(cell), false);
        }
        builder
    }

    fn index(&self, [row, column]: Place) -> usize {
        row as usize * self.stride + column as usize
    }

    fn put(&mut self, home: Place, place: Place) {
        let (home_index, place_index) = (self.index(home), self.index(place));
        (self.homes[place_index], self.places[home_index]) = (home, place);
    }

    fn lock(&mut self, place: Place, locked: bool) {
        let index = self.index(place);
        self.locked[index] = locked;
    }

    fn is_free(&self, place: Place) -> bool {
        !self.locked[self.index(place)]
    }

    fn place_of(&self, home: Place) -> Place {
        self.places[self.index(home)]
    }

    fn slide(&mut self, step: usize) {
        let from = plus(self.blank, HEADINGS[step], 1);
        self.put(self.homes[self.index(from)], self.blank);
        self.blank = from;
        extend_path(&mut self.moves, [Move::ALL[step]]);
    }

    /// Takes a line off the rectangle between `corners`, the shorter kind first. `None` once that is 2x2.
    fn next_line(&self, corners: &mut [Place; 2]) -> Option<Line> {
        let [low, high] = *corners;
        let extent = |axis: usize| high[axis] - low[axis] + 1;
        let (axis, other) = if extent(0) >= extent(1) { (0, 1) } else { (1, 0) };
        if extent(axis) == 2 {
            return None;
        }
        let end = usize::from(self.blank_home[axis] - low[axis] < high[axis] - self.blank_home[axis]);
        let start = usize::from(self.blank[other] - low[other] > high[other] - self.blank[other]);
        let mut line = Line { first: low, along: [0; 2], inward: [0; 2], length: extent(other) };
        (line.first[axis], line.inward[axis]) = (corners[end][axis], [1, -1][end]);
        (line.first[other], line.along[other]) = (corners[start][other], [1, -1][start]);
        corners[end][axis] += line.inward[axis];
        Some(line)
    }

    /// Takes the tile that belongs at `home` to `target`, or until it is `near_enough`.
    fn bring_tile(&mut self, home: Place, target: Place, near_enough: impl Fn(Place) -> bool) {
        loop {
            let tile = self.place_of(home);
            if tile == target || near_enough(tile) {
                return;
            }
            // A step costs three moves after a turn and five without, so the long way goes first and turns are kept.
            let cost = |&step: &usize| {
                let (next, behind) = (plus(tile, HEADINGS[step], 1), plus(tile, HEADINGS[step], -1));
                let around = if self.blank == behind { 4 } else { apart(self.blank, next) };
                (around, (next[0] - target[0]).abs().max((next[1] - target[1]).abs()))
            };
            let leads_there = |&step: &usize| {
                let next = plus(tile, HEADINGS[step], 1);
                apart(next, target) < apart(tile, target) && self.is_free(next)
            };
            let step = (0..4).filter(leads_there).min_by_key(cost).expect("only finished cells are locked");
            self.lock(tile, true);
            self.bring_blank(plus(tile, HEADINGS[step], 1));
            self.lock(tile, false);
            self.slide(3 - step);
        }
    }

    /// How much good it does to the tile at `from` when the blank comes there by `step`.
    fn gain(&self, from: Place, step: usize) -> i32 {
        let (home, [down, right]) = (self.homes[self.index(from)], HEADINGS[step]);
        (from[0] - home[0]) * down + (from[1] - home[1]) * right
    }

    fn bring_blank(&mut self, target: Place) {
        while apart(self.blank, target) > NEAR {
            let next = |step: usize| plus(self.blank, HEADINGS[step], 1);
            let direct =
                |&step: &usize| apart(next(step), target) < apart(self.blank, target) && self.is_free(next(step));
            let step = (0..4).filter(direct).max_by_key(|&step| self.gain(next(step), step));
            self.slide(step.expect("one of two direct steps is free"));
        }
        let mut lengths = (apart(self.blank, target)..16).step_by(2);
        let shortest = lengths.find_map(|length| Some((length, self.best_route(self.blank, target, length)?.1)));
        let (length, route) = shortest.expect("the free cells are connected");
        (0..length).for_each(|nth| self.slide((route >> (2 * nth) & 3) as usize));
    }

    /// Of the routes of this length, the one that does other tiles most good: that good, and two bits a step.
    fn best_route(&self, from: Place, target: Place, length: i32) -> Option<(i32, u32)> {
        if length == 0 {
            return Some((0, 0));
        }
        let by = |step: usize| {
            let next = Some(plus(from, HEADINGS[step], 1))
                .filter(|&next| apart(next, target) < length && self.is_free(next))?;
            let (gain, rest) = self.best_route(next, target, length - 1)?;
            Some((gain + self.gain(next, step), rest << 2 | step as u32))
        };
        (0..4).filter_map(by).max()
    }

    /// A line's last two tiles cannot be placed one after the other. Both are brought into the block of
    /// six cells in that corner, where a search finds the moves.
    fn finish_line(&mut self, line: Line) {
        let block: [Place; 6] =
            std::array::from_fn(|cell| line.at(line.length - 2 + [0, 1][cell % 2], [0, 1, 2][cell / 2]));
        let inside = |place| block.contains(&place);
        if block[..2].iter().any(|&home| self.place_of(home) != home) {
            self.bring_tile(block[1], block[1], |_| false);
            self.lock(block[1], true);
            self.bring_tile(block[0], block[2], inside);
            let second = self.place_of(block[0]);
            if !inside(self.blank) {
                let doors = [block[2], block[4], block[5]].into_iter().skip(usize::from(line.length == 2));
                let door = doors.filter(|&door| door != second).min_by_key(|&door| apart(door, self.blank));
                self.lock(second, true);
                self.bring_blank(door.expect("one tile cannot stand in two doors"));
                self.lock(second, false);
            }
            self.lock(block[1], false);
            self.sort_block(&block);
        }
        block[..2].iter().for_each(|&home| self.lock(home, true));
    }

    /// Breadth first over where the blank and the two tiles are in the block.
    fn sort_block(&mut self, block: &[Place; 6]) {
        let cell_of = |place| block.iter().position(|&each| each == place);
        let start = [self.blank, self.place_of(block[0]), self.place_of(block[1])];
        let mut queue =
            VecDeque::from([(start.map(|place| cell_of(place).expect("all three are in the block")), 0_u64, 0)]);
        let mut seen = [[[false; 6]; 6]; 6];
        loop {
            let ([blank, first, second], route, length) =
                queue.pop_front().expect("two tiles can go anywhere in a 2x3");
            if (first, second) == (0, 1) {
                return (0..length).for_each(|nth| self.slide((route >> (2 * nth) & 3) as usize));
            }
            for (step, next) in (0..4).filter_map(|step| Some((step, cell_of(plus(block[blank], HEADINGS[step], 1))?)))
            {
                let [first, second] = [first, second].map(|tile| if tile == next { blank } else { tile });
                if !std::mem::replace(&mut seen[next][first][second], true) {
                    queue.push_back(([next, first, second], route | (step as u64) << (2 * length), length + 1));
                }
            }
        }
    }

    /// The twelve boards of a 2x2 form a ring, so the blank goes round until all is home, the shorter way.
    fn turn_last_square(&mut self, corner: Place) {
        let clockwise =
            |blank: Place| [[2, 0], [3, 1]][(blank[0] - corner[0]) as usize][(blank[1] - corner[1]) as usize];
        let square = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|way| plus(corner, way, 1));
        let mut steps = 0;
        while square.iter().any(|&home| home != self.blank_home && self.place_of(home) != home) {
            self.slide(clockwise(self.blank));
            steps += 1;
            assert!(steps < 12, "the instance is solvable");
        }
    }
}
