//! A solution that always exists: finish one outer line of the board at a time, and turn the last 2x2.
//!
//! Lines are taken from whichever side does not hold the blank's home, so any goal will do. The time is
//! linear in the moves made.

use std::collections::VecDeque;

use super::extent::{HEADINGS, Place, apart, plus};
use super::instance::Instance;
use super::lines::{Line, lines};
use crate::puzzle::{Move, extend_path};

/// The blank plans its way around obstacles from this near; farther off there is always a direct step.
const NEAR: i32 = 3;
/// The rank of the frame, and of a cell that the blank must keep out of for a while.
const LOCKED: u32 = 0;
const SQUARE: [Place; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];

/// A board that is finished cell by cell. Other moves may be made on it in between.
pub(super) struct Builder {
    /// These three have a frame of one cell around the board.
    homes: Vec<Place>,
    places: Vec<Place>,
    ranks: Vec<u32>,
    stride: usize,
    /// The cells by rank, which begins at 1.
    order: Vec<Place>,
    /// Each with the rank of its first cell.
    lines: Vec<(usize, Line)>,
    /// Every cell of a lower rank holds its tile.
    due: usize,
    blank: Place,
    blank_home: Place,
    manhattan: usize,
    moves: Vec<Move>,
}

/// The only solution of a single row or column.
pub(super) fn along_line(instance: &Instance) -> Vec<Move> {
    let way = instance.size.way(instance.blank, instance.blank_home());
    let step = HEADINGS.iter().position(|&heading| heading == way.map(i32::signum)).unwrap_or(0);
    vec![Move::ALL[step]; apart(way, [0; 2]) as usize]
}

impl Builder {
    /// The board is no single row or column.
    pub(super) fn new(instance: &Instance) -> Self {
        let (size, place) = (instance.size, |cell| plus(instance.size.place(cell), [1, 1], 1));
        let stride = size.width() + 2;
        let framed = stride * (size.height() + 2);
        let mut builder = Self {
            homes: vec![[0; 2]; framed],
            places: vec![[0; 2]; framed],
            ranks: vec![LOCKED; framed],
            stride,
            order: vec![[0; 2]],
            lines: Vec::new(),
            due: 1,
            blank: place(instance.blank),
            blank_home: place(instance.blank_home()),
            manhattan: instance.manhattan(),
            moves: Vec::new(),
        };
        let (lines, corner) = lines([place(0), place(size.cells() - 1)], builder.blank, builder.blank_home);
        for line in lines {
            builder.lines.push((builder.order.len(), line));
            builder.order.extend((0..line.length).map(|along| line.at(along, 0)));
        }
        builder.order.extend(SQUARE.map(|way| plus(corner, way, 1)));
        for (cell, &home) in instance.homes.iter().enumerate() {
            builder.put(place(home as usize), place(cell));
            builder.set_rank(builder.order[cell + 1], cell as u32 + 1);
        }
        builder
    }

    pub(super) fn manhattan(&self) -> usize {
        self.manhattan
    }

    /// Makes a legal move that is no part of the construction.
    pub(super) fn follow(&mut self, step: Move) {
        self.shift(step as usize);
        self.due = self.due.min(self.ranks[self.index(self.blank)] as usize);
    }

    /// How many cells hold their tiles, in order from the first. The last 2x2 does not count.
    pub(super) fn finished(&mut self) -> usize {
        while self.due + SQUARE.len() < self.order.len() && !self.lacks_tile(self.order[self.due]) {
            self.due += 1;
        }
        self.due - 1
    }

    /// Those of the `count` cells after the last [`Self::finished`] that lack their tiles, as places without the frame.
    pub(super) fn unfinished(&self, count: usize) -> impl Iterator<Item = Place> {
        let next = self.order[self.due..].iter().take(count);
        next.filter(|&&home| self.lacks_tile(home)).map(|&home| plus(home, [1, 1], -1))
    }

    /// Finishes the next cell, or a line's last two, or the last 2x2, and adds the moves to `moves`.
    pub(super) fn finish_next(&mut self, moves: &mut Vec<Move>) {
        std::mem::swap(&mut self.moves, moves);
        if self.finished() + 1 + SQUARE.len() == self.order.len() {
            self.turn_last_square(self.order[self.due]);
        } else {
            let (first, line) = self.lines[self.lines.partition_point(|&(first, _)| first <= self.due) - 1];
            let last_two = first + line.length as usize - 2;
            if self.due < last_two {
                self.bring_tile(self.order[self.due], self.order[self.due], |_| false);
            } else {
                self.due = last_two;
                self.finish_line(line);
            }
        }
        std::mem::swap(&mut self.moves, moves);
    }

    fn index(&self, [row, column]: Place) -> usize {
        row as usize * self.stride + column as usize
    }

    fn put(&mut self, home: Place, place: Place) {
        let (home_index, place_index) = (self.index(home), self.index(place));
        (self.homes[place_index], self.places[home_index]) = (home, place);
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
        self.ranks[self.index(place)] as usize >= self.due
    }

    fn place_of(&self, home: Place) -> Place {
        self.places[self.index(home)]
    }

    fn lacks_tile(&self, home: Place) -> bool {
        home != self.blank_home && self.place_of(home) != home
    }

    fn shift(&mut self, step: usize) {
        let from = plus(self.blank, HEADINGS[step], 1);
        self.manhattan = self.manhattan.wrapping_add_signed(if self.gain(from, step) > 0 { -1 } else { 1 });
        self.put(self.homes[self.index(from)], self.blank);
        self.blank = from;
    }

    fn slide(&mut self, step: usize) {
        self.shift(step);
        extend_path(&mut self.moves, [Move::ALL[step]]);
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
            self.with_locked(tile, |this| this.bring_blank(plus(tile, HEADINGS[step], 1)));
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
        self.bring_tile(block[1], block[1], |_| false);
        self.with_locked(block[1], |this| {
            this.bring_tile(block[0], block[2], inside);
            let second = this.place_of(block[0]);
            if !inside(this.blank) {
                let doors = [block[2], block[4], block[5]].into_iter().skip(usize::from(line.length == 2));
                let door = doors.filter(|&door| door != second).min_by_key(|&door| apart(door, this.blank));
                this.with_locked(second, |this| this.bring_blank(door.expect("one tile cannot stand in two doors")));
            }
        });
        self.sort_block(&block);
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

    /// The twelve boards of a 2x2 form a ring, so the blank goes round until all is home.
    fn turn_last_square(&mut self, corner: Place) {
        let turn = |this: &mut Self, steps: [[usize; 2]; 2]| {
            this.slide(steps[(this.blank[0] - corner[0]) as usize][(this.blank[1] - corner[1]) as usize]);
        };
        let mut steps = 0;
        while self.manhattan > 0 {
            turn(self, [[2, 0], [3, 1]]);
            steps += 1;
            assert!(steps < 12, "the instance is solvable");
        }
        // A whole round the other way takes those steps back, and leaves the shorter way.
        if steps > 6 {
            (0..12).for_each(|_| turn(self, [[0, 1], [2, 3]]));
        }
    }
}
