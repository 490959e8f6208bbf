//! A whole solution, from direct routes and exchanges.

use super::graph::{Edge, FAR, NONE, Vertex};
use super::orbits::blocks;
use super::pebbles::{Pebbles, undone};
use crate::limits::Limit;
use crate::puzzle::swaps_to_sort;

impl Pebbles<'_> {
    /// Makes the vertices of `order` right, and cares for no others. It says whether it did, which it does if all
    /// tiles can reach their homes. The solution is short if what is left of the order stays connected.
    pub(crate) fn construct(&mut self, order: &[Vertex]) -> Result<bool, Limit> {
        for &home in order {
            self.finish(home)?;
        }
        self.settle(order)
    }

    /// Makes one vertex right and locks it, if that can be done with the blanks where they are now.
    pub(crate) fn finish(&mut self, home: Vertex) -> Result<bool, Limit> {
        self.check()?;
        let is_locked = self.is_locked.clone();
        let is_open = |vertex: Vertex| !is_locked[usize::from(vertex)];
        let is_finished = if self.place_of(home) == NONE {
            // The last blank is needed for the tiles that are left.
            let mut blanks = self.graph.vertices().filter(|&vertex| self.is_blank(vertex) && is_open(vertex));
            blanks.nth(1).is_some() && self.fetch_blank(home, is_open)
        } else {
            self.bring(home, home, is_open) || self.fill(home) && self.exchange(home)?
        };
        if is_finished {
            self.lock(home);
        }
        Ok(is_finished)
    }

    /// An exchange needs a tile, any tile, in the vertex. Says whether there is one.
    fn fill(&mut self, vertex: Vertex) -> bool {
        let can_slide = |&next: &Vertex| !self.is_blank(next) && !self.is_locked[usize::from(next)];
        if self.is_blank(vertex)
            && let Some(next) = self.graph.neighbours(vertex).find(can_slide)
        {
            self.slide(next, vertex);
        }
        !self.is_blank(vertex)
    }

    /// As [`construct`](Self::construct), by exchanges alone. That is short where few tiles are wrong.
    pub(crate) fn settle(&mut self, order: &[Vertex]) -> Result<bool, Limit> {
        if order.iter().all(|&home| self.is_right(home)) {
            return Ok(true);
        }
        // With the blanks at their homes, each tile is in the same orbit as the one that it must replace.
        self.send_blanks_home();
        if !self.graph.is_chequered() {
            self.mend_parity();
        }
        self.is_locked.fill(false);
        for &home in order {
            self.is_locked[usize::from(home)] = self.is_right(home);
        }
        for &home in order {
            if !self.is_right(home) {
                self.check()?;
                if self.is_blank(home)
                    || self.place_of(home) == NONE
                    || !self.exchange(home)? && !self.turn_ring(home)?
                {
                    return Ok(false);
                }
                for &other in order {
                    self.is_locked[usize::from(other)] = self.is_right(other);
                }
            }
        }
        Ok(order.iter().all(|&home| self.is_right(home)))
    }

    /// A lone blank's exchanges are all even. So it first goes round an odd cycle of each block whose tiles are odd.
    fn mend_parity(&mut self) {
        let graph = self.graph;
        for block in blocks(graph) {
            let distances = graph.distances(block[0]);
            let blanks = graph.vertices().filter(|&at| self.is_blank(at) && distances[usize::from(at)] != FAR);
            let [blank] = blanks.collect::<Vec<_>>()[..] else { continue };
            let Some(way_in) = graph.path(blank, |_| true, |vertex| block.contains(&vertex)) else { continue };
            let door = way_in[way_in.len() - 1];
            let tiles: Vec<Vertex> = block.into_iter().filter(|&vertex| vertex != door).collect();
            let homes = tiles.iter().map(|&vertex| Some(tiles.binary_search(&self.tile_at(vertex)).ok()? as u32));
            if homes.collect::<Option<Vec<u32>>>().is_some_and(|mut homes| swaps_to_sort(&mut homes) % 2 == 1)
                && let Some(round) = graph.odd_walk(&[&[door], &tiles[..]].concat())
            {
                let along = |path: &[Vertex]| path.windows(2).map(|step| Edge { from: step[1], to: step[0] }).collect();
                let [way_in, round]: [Vec<Edge>; 2] = [along(&way_in), along(&round)];
                self.play(way_in.iter().copied().chain(round).chain(undone(&way_in)));
            }
        }
    }

    fn send_blanks_home(&mut self) {
        let graph = self.graph;
        for home in graph.vertices() {
            if self.place_of(home) == NONE && !self.is_blank(home) {
                let is_astray = |vertex| self.is_blank(vertex) && !self.is_right(vertex);
                let unlocked = graph.path(home, |vertex| !self.is_locked[usize::from(vertex)], is_astray);
                if let Some(path) = unlocked.or_else(|| graph.path(home, |_| true, is_astray)) {
                    self.pull_blank(&path);
                }
            }
        }
    }
}
