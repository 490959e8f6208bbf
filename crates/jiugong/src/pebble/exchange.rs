//! Taking a tile home while all finished tiles and all blanks end where they are.
//!
//! Each way is a *conjugate*: some moves set a few tiles up, a short sequence permutes just those, and the first moves
//! are taken back. With one blank, that permutation is a cycle of three tiles (Wilson, 1974). With two or more, it can be a
//! swap at a junction (Kornhauser, Miller and Spirakis, 1984). Tiles on a ring can only be turned.

use super::graph::{Edge, FAR, Vertex};
use super::orbits::Orbits;
use super::pairs::Situation;
use super::pebbles::{Pebbles, undone};
use super::theta::ThreeCycle;
use crate::limits::Limit;

/// Of the squares near a home, so many are tried.
const MAX_SQUARES: usize = 6;
/// No more ways are tried after this many moves of trials, or the second number if none has worked.
const MAX_TRIAL_MOVES: usize = 1500;
const MAX_FAILED_MOVES: usize = 20_000;

/// Moves that take the tile at each vertex to the next one, and the last to the first.
struct Cycle {
    vertices: [Vertex; 3],
    moves: Vec<Edge>,
}

impl Cycle {
    fn reversed(&self) -> Self {
        let [first, second, third] = self.vertices;
        Self { vertices: [first, third, second], moves: undone(&self.moves).collect() }
    }

    fn image(&self, vertex: Vertex) -> Vertex {
        match self.vertices.iter().position(|&each| each == vertex) {
            Some(place) => self.vertices[(place + 1) % 3],
            None => vertex,
        }
    }
}

impl Pebbles<'_> {
    /// Takes a tile to its `home`, which holds another. Says whether it could.
    pub(super) fn exchange(&mut self, home: Vertex) -> Result<bool, Limit> {
        let from = self.place_of(home);
        if from == home {
            return Ok(true);
        }
        let is_spare = |vertex: Vertex| {
            vertex != from && vertex != home && !self.is_blank(vertex) && !self.is_locked[usize::from(vertex)]
        };
        let distances = self.graph.distances(home);
        let distance = |vertex: Vertex| distances[usize::from(vertex)];
        let mut nearest: Vec<Vertex> = self.graph.vertices().filter(|&vertex| distance(vertex) != FAR).collect();
        nearest.sort_by_key(|&vertex| distance(vertex));
        let spares: Vec<Vertex> = nearest.iter().copied().filter(|&vertex| is_spare(vertex)).collect();
        if distance(from) == FAR {
            return Ok(false);
        }
        if let Some(&spare) = spares.first()
            && self.cycle_on_a_square([from, home, spare], &nearest)
        {
            return Ok(true);
        }

        let blanks: Vec<Vertex> = nearest.iter().copied().filter(|&vertex| self.is_blank(vertex)).collect();
        let orbit = self.orbit(home, &blanks);
        if orbit.is_none() || self.orbit(from, &blanks) != orbit {
            return Ok(false);
        }
        if blanks.len() > 1 {
            return self.swap([from, home]);
        }
        let Some(spare) = spares.into_iter().find(|&spare| self.orbit(spare, &blanks) == orbit) else {
            return Ok(false);
        };
        for &junction in &nearest {
            if self.graph.neighbours(junction).count() > 2
                && self.orbit_beside(junction, orbit)
                && let Some(base) = ThreeCycle::at(self.graph, junction)
                && self.orbit(base.vertices[0], &[junction]) == orbit
            {
                return self.cycle_on_a_theta([from, home, spare], &base);
            }
        }
        Ok(false)
    }

    fn orbit(&mut self, vertex: Vertex, blanks: &[Vertex]) -> Option<usize> {
        self.orbits.get_or_insert_with(|| Orbits::new(self.graph)).of(vertex, blanks)
    }

    /// Whether a tile of this orbit is beside a lone blank at `vertex`.
    fn orbit_beside(&mut self, vertex: Vertex, orbit: Option<usize>) -> bool {
        self.graph.neighbours(vertex).any(|next| self.orbit(next, &[vertex]) == orbit)
    }

    /// Makes `moves`, and then takes back those that were made after the first `before`.
    fn conjugate(&mut self, before: usize, moves: impl IntoIterator<Item = Edge>) {
        let setup = self.moves[before..].to_vec();
        self.play(moves);
        self.play(undone(&setup));
    }

    /// The usual way: three tiles are brought to a square of four vertices, and a blank goes round it once.
    fn cycle_on_a_square(&mut self, vertices: [Vertex; 3], nearest: &[Vertex]) -> bool {
        let before = self.moves.len();
        let mut tiles = vertices.map(|vertex| self.tile_at(vertex));
        let mut best: Option<Vec<Edge>> = None;
        let mut tried = 0;
        let graph = self.graph;
        for mut square in nearest.iter().filter_map(|&corner| graph.square(corner)).take(MAX_SQUARES) {
            // Every way to lay the cycle on the square.
            for nth in 0..24 {
                tiles.rotate_left(1);
                square.rotate_left(1);
                if nth == 12 {
                    square.reverse();
                }
                if tried > if best.is_some() { MAX_TRIAL_MOVES } else { MAX_FAILED_MOVES } {
                    break;
                }
                let is_set_up = (0..3)
                    .all(|nth| self.bring(tiles[nth], square[nth], |at| !square[..nth].contains(&at)))
                    && self.fetch_blank(square[3], |at| !square[..3].contains(&at));
                if is_set_up {
                    let round = [(2, 3), (1, 2), (0, 1), (3, 0)];
                    self.conjugate(before, round.map(|(from, to)| Edge { from: square[from], to: square[to] }));
                }
                let moves = self.take_back(before);
                tried += moves.len();
                if is_set_up && best.as_ref().is_none_or(|best| moves.len() < best.len()) {
                    best = Some(moves);
                }
            }
        }
        best.map(|moves| self.play(moves)).is_some()
    }

    /// One tile stands on a junction with the other beside it, and they pass each other in two blanks there.
    fn swap(&mut self, pair: [Vertex; 2]) -> Result<bool, Limit> {
        let graph = self.graph;
        let passing_place = |situation: &Situation| {
            let [one, other] = situation.pair;
            [[one, other], [other, one]].into_iter().find_map(|[junction, beside]| {
                graph.neighbours(junction).find(|&next| next == beside)?;
                let exits = graph.neighbours(junction).filter(|&next| next != beside);
                let [first, second] = situation.two_blanks_among(exits)?;
                Some([junction, beside, first, second])
            })
        };
        let before = self.moves.len();
        let Some([junction, beside, first, second]) = self.route_pair(pair, pair[1], passing_place)? else {
            return Ok(false);
        };
        for exit in [first, second] {
            let is_source = |vertex| self.is_blank(vertex) && (vertex == exit || ![first, second].contains(&vertex));
            let path = graph.path(exit, |vertex| vertex != junction && vertex != beside, is_source);
            self.pull_blank(&path.expect("that side has the blanks"));
        }
        let passing = [
            (junction, first),
            (beside, junction),
            (junction, second),
            (first, junction),
            (junction, beside),
            (second, junction),
        ];
        self.conjugate(before, passing.map(|(from, to)| Edge { from, to }));
        Ok(true)
    }

    /// Takes the tile at `from` to `home`, and moves no other finished tile. Only two tiles can be steered into the
    /// `base`, and the third is whichever stands there. But two such cycles that meet in `home` make all even
    /// permutations of their vertices, so a few of them in a row will do.
    fn cycle_on_a_theta(&mut self, [from, home, spare]: [Vertex; 3], base: &ThreeCycle) -> Result<bool, Limit> {
        let Some(first) = self.cycle_through([from, home], base)? else { return Ok(false) };
        let Some(second) = self.cycle_through([home, spare], base)? else { return Ok(false) };
        let locked = [first.vertices[2], second.vertices[2]].into_iter().filter(|&at| self.is_locked[usize::from(at)]);
        let locked: Vec<Vertex> = locked.collect();
        let cycles = [first.reversed(), second.reversed(), first, second];
        for length in 1.. {
            for number in 0..cycles.len().pow(length) {
                let word = || (0..length).map(|place| &cycles[number / cycles.len().pow(place) % cycles.len()]);
                let image = |vertex| word().fold(vertex, |vertex, cycle| cycle.image(vertex));
                if image(from) == home && locked.iter().all(|&vertex| image(vertex) == vertex) {
                    self.play(word().flat_map(|cycle| cycle.moves.iter().copied()));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A cycle that begins with these two vertices. Its moves are not made.
    fn cycle_through(&mut self, pair: [Vertex; 2], base: &ThreeCycle) -> Result<Option<Cycle>, Limit> {
        let before = self.moves.len();
        let [first, second, third] = base.vertices;
        let is_set_up = |situation: &Situation| {
            (situation.pair == [first, second] && situation.blanks_with(base.junction) > 0).then_some(())
        };
        if self.route_pair(pair, first, is_set_up)?.is_none() {
            return Ok(None);
        }
        self.fetch_blank(base.junction, |vertex| vertex != first && vertex != second);
        let third_tile = self.tile_at(third);
        self.conjugate(before, base.moves.iter().copied());
        let moves = self.take_back(before);
        Ok(Some(Cycle { vertices: [pair[0], pair[1], self.place_of(third_tile)], moves }))
    }

    /// Turns the ring that a tile is on until it is at its `home`. Says whether there is such a ring.
    pub(super) fn turn_ring(&mut self, home: Vertex) -> Result<bool, Limit> {
        let graph = self.graph;
        let from = self.place_of(home);
        let Some(to_blank) = graph.path(from, |_| true, |vertex| self.is_blank(vertex)) else { return Ok(false) };
        let closes = |vertex| vertex != to_blank[1] && graph.neighbours(from).any(|next| next == vertex);
        let Some(mut ring) = graph.path(to_blank[1], |vertex| vertex != from, closes) else { return Ok(false) };
        ring.insert(0, from);
        if !ring.contains(&home) {
            return Ok(false);
        }
        let before = self.moves.len();
        self.fetch_blank_into(from, |vertex| ring.contains(&vertex));
        let setup = self.moves[before..].to_vec();

        let tiles: Vec<Vertex> = ring.iter().copied().filter(|&vertex| !self.is_blank(vertex)).collect();
        let mut turns = tiles.iter().position(|&vertex| vertex == home).unwrap_or(0);
        if 2 * turns > tiles.len() {
            turns = tiles.len() - turns;
            ring.reverse();
        }
        for _ in 0..turns {
            self.check()?;
            self.turn_once(&mut ring);
        }
        self.play(undone(&setup));
        Ok(true)
    }

    /// Each tile takes the place of the next.
    fn turn_once(&mut self, ring: &mut [Vertex]) {
        while !self.is_blank(ring[0]) || self.is_blank(ring[ring.len() - 1]) {
            ring.rotate_left(1);
        }
        let places: Vec<usize> = (0..ring.len()).filter(|&place| !self.is_blank(ring[place])).collect();
        self.slide(ring[ring.len() - 1], ring[0]);
        let stretches = places.windows(2).rev().map(|pair| pair[0]..pair[1]).chain(std::iter::once(0..places[0]));
        for place in stretches.flatten() {
            self.slide(ring[place], ring[place + 1]);
        }
    }
}
