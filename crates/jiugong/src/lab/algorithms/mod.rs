//! The textbook algorithms, a short file each, written to be read.
//!
//! They share these rules:
//!
//! - By default, moves are tried in the order down, left, right, up, and then the diagonals and links. The move that undoes the last is never made.
//! - By default, among open nodes of equal f, the one with the lowest h goes first, and then the newest.
//! - Under costs, g is the cost in the searches that use a heuristic. The others count moves.
//! - A node is tested for the goal when its turn comes. Only the two-way search stops sooner, where its halves meet.
//! - A node is *expanded* when its children are made, and every child made is *generated*, even if it
//!   is then dropped. *Stored* is the most nodes held at once.

mod algorithm;
mod astar;
mod bfs;
mod bidirectional;
mod dfs;
mod exits;
mod greedy;
mod idastar;
mod iddfs;
mod index;
mod lab;
mod meter;
mod open_list;
mod recorder;
mod space;
mod state;
mod ties;
mod trace;
mod tree;
mod weight;

pub use algorithm::Algorithm;
pub use lab::Lab;
pub use ties::Ties;
pub use trace::{Fate, Trace, TraceNode, TraceStep};
