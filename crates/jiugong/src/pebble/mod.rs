//! A construction for any board with walls and any number of blanks. The literature calls this pebble motion on a graph.
//!
//! [`Pebbles::construct`] takes each tile home by a direct route, and leaves it there. Where finished tiles are in the
//! way, it makes an [`exchange`] instead, which moves two or three tiles and puts all others back. Exchanges alone solve
//! every board that can be solved, so the direct routes only keep the solution short.

mod construct;
mod exchange;
mod graph;
mod orbits;
mod pairs;
mod pebbles;
mod theta;

pub(crate) use graph::{Edge, FAR, Graph, NONE, Vertex, for_each_choice};
pub(crate) use orbits::Orbits;
pub(crate) use pebbles::{GoOn, Pebbles};
