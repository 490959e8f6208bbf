//! Boards with walls, equal tiles, several blanks, partial goals and other rules, and solutions in stages.
//!
//! All are one to the search: tiles have classes, cells have neighbours, and moves have costs.

mod beam;
mod depth_first;
mod ears;
mod heuristic;
mod listing;
mod parts;
mod patterns;
mod peel;
mod portfolio;
mod search;
mod seen;
mod short;
mod space;
mod staged;
mod tables;

pub(crate) use listing::Listing;
pub(crate) use portfolio::solve;
pub(crate) use search::prepare;
pub(crate) use staged::solve_in_stages;
