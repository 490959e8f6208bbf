//! Answering one board within its limits, with the best that is known at any time.
//!
//! A [`Query`] settles what needs no search. Otherwise a [`bracket`] closes in on the shortest length: a proof
//! raises a lower bound while a known solution is shortened, and the [`strategy`] shares the budget between them.

mod bracket;
mod query;
mod run;
mod strategy;

pub(crate) use query::Query;
