//! The passes where a slide of several tiles in one line is one move.
//!
//! The [`tabled`] search reads two colourings, and the higher value holds. Boards too large for tables have the
//! [`plain`] search, on a weak bound. A shortest solution never slides twice running along one axis, so both let
//! the axes alternate.

mod plain;
mod tabled;
#[cfg(test)]
mod tests;

pub(super) use plain::PlainSearcher;
pub(super) use tabled::TabledSearcher;
