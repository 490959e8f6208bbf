//! The passes where each tile's step is a move: [`batched`] through the [`kernel`] where there are tables, and
//! [`manhattan`] where there are none. Up to 9 cells, the tables are [`exact`] and no search is needed.

mod batched;
mod exact;
mod in_order;
mod kernel;
mod manhattan;
mod node;
mod race;
#[cfg(test)]
mod tests;

pub(super) use batched::batched;
pub(crate) use exact::Walker;
pub(super) use in_order::InOrder;
pub(super) use manhattan::Manhattan;
