//! A whole solution, from direct routes and exchanges.

use super::graph::{NONE, Vertex};
use super::pebbles::Pebbles;
use crate::limits::Limit;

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
