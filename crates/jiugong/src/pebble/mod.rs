//! Pebble motion on a graph: whether a board with any neighbours and any number of blanks can be solved, and a
//! construction that solves it.
//!
//! [`Pebbles::construct`] takes each tile home by a direct route, and leaves it there. Where finished tiles are in the
//! way, it makes an [`exchange`] instead, which moves two or three tiles and puts all others back. Exchanges alone solve
//! every board that can be solved, so the direct routes only keep the solution short.

mod construct;
mod exchange;
mod graph;
mod matching;
mod orbits;
mod pairs;
mod pebbles;
mod solvability;
mod theta;

pub(crate) use graph::{Edge, FAR, Graph, NONE, Vertex, Way, for_each_choice};
pub(crate) use matching::assign;
pub(crate) use orbits::{Orbits, blocks};
pub(crate) use pebbles::{GoOn, Pebbles};
pub(crate) use solvability::{Verdict, decide, orbits_of};
