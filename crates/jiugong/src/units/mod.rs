//! Proofs that are cut into pieces, for many processes or machines to work on.
//!
//! A [`Driver`] splits the work into [`WorkUnit`]s and merges their [`WorkResult`]s. Any
//! [`Solver`](crate::Solver) can [run](crate::Solver::run_unit) any unit. Both travel as one line of text, by whatever
//! means you have. A unit that gets lost is simply run again.
//!
//! ```
//! use jiugong::units::{Driver, WorkResult, WorkUnit};
//! use jiugong::Solver;
//!
//! let mut driver = Driver::new(vec![("13524678.".parse()?, "46758123.".parse()?)])?;
//! let worker = Solver::new();
//! while let Some(unit) = driver.split(1) {
//!     let sent: WorkUnit = unit.to_string().parse()?;
//!     let received: WorkResult = worker.run_unit(&sent)?.to_string().parse()?;
//!     driver.merge(&received);
//! }
//! assert_eq!(driver.outcome(0).solution().map(|solution| solution.length()), Some(22));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
mod ledger;
mod message;
mod shared;
mod worker;

pub use driver::Driver;
pub use message::{MessageError, WorkResult, WorkUnit};
pub(crate) use worker::Worker;
