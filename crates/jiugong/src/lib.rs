//! Solves sliding-tile puzzles, from any start to any goal: the 8-, 15- and 24-puzzle in the fewest moves, and
//! any size in few.
//!
//! ```
//! use jiugong::{Board, Goal, Notation, Outcome, Solver};
//!
//! let start: Board = "1 2 3/4 0 6/7 5 8".parse()?;
//! let goal = Goal::Standard.board(start.size());
//! match Solver::new().solve(&start, &goal)? {
//!     Outcome::Solved(solution) => {
//!         assert!(solution.is_optimal());
//!         assert_eq!(Notation::Blank.write(&start, solution.moves()), "DR");
//!     }
//!     Outcome::Unsolvable(unsolvable) => println!("no way: {}", unsolvable.obstacle),
//!     _ => println!("a limit was reached"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Solver`] finds solutions, [hints](Solver::hint), [reviews](Solver::review) and
//!   [every shortest solution](Solver::all_shortest), with limits, threads, cached tables and checkpoints as options.
//! - [`Reader`] reads boards in the forms that people have them in, and [`Notation`] reads and writes moves.
//! - [`Scrambler`] draws random boards.
//! - [`Grid`] is a board that may have walls, equal tiles, several blanks or, as a goal, free cells. It can carry
//!   [`Rules`], such as costs or wrap-around, and letters for its tiles.
//! - [`units`] cuts hard proofs into pieces for other processes and machines.
//! - [`lab`] has the textbook algorithms and heuristics, to run, trace and audit.
//!
//! The library prints nothing and reads no environment. It touches files and starts threads only when asked to.

mod anytime;
mod approx;
mod checkpoint;
mod general;
pub mod lab;
mod limits;
mod notation;
mod optimal;
mod pdb;
mod pebble;
mod puzzle;
mod report;
mod scramble;
mod solver;
mod store;
mod sys;
pub mod units;

#[cfg(feature = "training")]
#[doc(hidden)]
pub use approx::training;
pub use checkpoint::Checkpoint;
pub use limits::{Cancel, Iteration, Limit, Stats};
pub use notation::{Encoding, Entry, Marks, MovesError, Notation, Reader, Skipped, read_text};
pub use puzzle::{
    Board, BoardError, Cell, Costs, Goal, Grid, IllegalMove, Link, Metric, Move, Obstacle, Position, Problem,
    ProblemError, Rules, RulesError, Size, SizeError, Slide, Stage, Stages, Unsolvable,
};
pub use report::{
    CheckpointError, Damage, Event, Fault, Outcome, ParseError, ReadError, Solution, SolveError, Stopped, TablesError,
};
pub use scramble::{Difficulty, ScrambleError, Scrambler};
pub use solver::{AllShortest, Hint, Mistake, PlayedStage, Review, Solver};
pub use store::{CachedTable, TableCache, TableStore, Tables};
