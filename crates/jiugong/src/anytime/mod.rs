//! Answering one board within its limits, with the best that is known at any time.
//!
//! Every search, for ordinary and general boards alike, is handed a [`Query`] and keeps an [`Incumbent`].
//!
//! For ordinary boards, [`solve`] settles what needs no search. Otherwise an anytime [`search`] closes in on the
//! shortest length: a proof raises a lower bound while a known solution is shortened, and the [`strategy`] shares the
//! budget between them.

mod incumbent;
mod query;
mod run;
mod search;
mod strategy;

pub(crate) use incumbent::{Candidate, Incumbent};
pub(crate) use query::Query;
pub(crate) use run::solve;
