//! Boards with walls, equal tiles, several blanks and partial goals, and solutions in stages.
//!
//! All four kinds are one to the search: tiles have classes, and cells have neighbours.

mod beam;
mod ears;
mod heuristic;
mod listing;
mod matching;
mod parts;
mod patterns;
mod peel;
mod portfolio;
mod search;
mod seen;
mod short;
mod solvability;
mod space;
mod staged;
mod tables;

pub(crate) use listing::Listing;
pub(crate) use portfolio::solve;
pub(crate) use search::prepare;
pub(crate) use solvability::{Verdict, decide, orbits_of};
pub(crate) use staged::solve_in_stages;
