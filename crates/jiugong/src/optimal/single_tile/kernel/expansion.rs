//! What an inner loop is asked to do.

use crate::limits::Counts;
use crate::optimal::single_tile::tree::Tree;
use crate::sys::lanes::Instructions;

/// Expands up to `expansions` nodes off the top of `open`. Only this module can make one, and its nodes are all
/// real boards of `tree`, less deep than the bound.
pub(crate) struct Expansion<'a, T: Tree> {
    pub(super) tree: &'a T,
    /// For each depth up to the bound, the least slack that a node must have.
    pub(super) reserves: &'a [u16],
    pub(super) open: &'a mut Vec<T::Node>,
    pub(super) expansions: u64,
    pub(super) counts: &'a mut Counts,
}

/// A tree that has an inner loop.
pub(crate) trait Kernel: Tree + Sized {
    /// For a pass that has made so many expansions. All sets visit the same nodes, so this changes nothing but speed.
    fn instructions(_expanded: u64) -> Instructions {
        Instructions::likely_fastest()
    }

    /// Returns the goal, if it turns up.
    fn expand(expansion: Expansion<Self>, instructions: Instructions) -> Option<Self::Node>;
}
