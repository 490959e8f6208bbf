//! Boards with walls, equal tiles, several blanks and partial goals, and solutions in stages.
//!
//! ```
//! use jiugong::Solver;
//! use jiugong::general::{Grid, NamedGoal, Problem};
//!
//! let start: Grid = "4 1 2/7 = 3/8 0 6".parse()?;
//! let goal = NamedGoal::FirstRow.grid(&start)?;
//! assert_eq!(goal.to_string(), "1 2 3/? = ?/? ? ?");
//! let outcome = Solver::new().solve_general(&Problem::new(start, &goal)?);
//! assert_eq!(outcome.solution().map(|solution| solution.length()), Some(6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All four kinds are one to the search: tiles have classes, and cells have neighbours.

mod anytime;
mod beam;
mod ears;
mod graph;
mod heuristic;
mod matching;
mod orbits;
mod parts;
mod patterns;
mod peel;
mod search;
mod seen;
mod solvability;
mod space;
mod staged;
mod table;

pub use crate::notation::Grids;
pub use crate::puzzle::{Cell, Grid, NamedGoal, Problem, ProblemError, Slide, Stage, Stages};
pub use crate::report::Barrier;
pub(crate) use anytime::Request;
pub(crate) use search::KeptTables;
pub(crate) use solvability::{Verdict, decide, orbits_of};
