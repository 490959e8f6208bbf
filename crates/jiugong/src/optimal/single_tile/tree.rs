//! What the nodes of both kernels have in common.

use crate::puzzle::Move;

/// The bits that the move at `depth` adds to its byte of [`Node::packed_path`].
#[inline]
pub(super) fn packed_step(depth: usize, step_number: usize) -> u8 {
    (step_number << (depth % 4 * 2)) as u8
}

/// A board within the bound.
pub(crate) trait Node: Copy + Send {
    /// The moves that a node remembers. A longer solution is finished by a second, tiny search.
    const PATH_MOVES: usize;

    fn depth(&self) -> usize;

    /// What a probe compares with its reserve.
    fn slack(&self) -> u32;

    /// Two bits a move, the first in the lowest. Moves past `PATH_MOVES` all fall into a last byte that is never read.
    fn packed_path(&self) -> &[u8];

    /// The same board with the same slack, and its path forgotten.
    fn as_root(&self) -> Self;

    /// The moves from the root, up to `PATH_MOVES` of them.
    fn path(&self) -> Vec<Move> {
        let step = |depth: usize| Move::ALL[usize::from((self.packed_path()[depth / 4] >> (depth % 4 * 2)) & 3)];
        (0..self.depth().min(Self::PATH_MOVES)).map(step).collect()
    }
}

/// A start and its tables, evaluated once for all its passes.
pub(crate) trait Tree: Send + Sync + 'static {
    type Node: Node;

    /// The highest of the views' sums.
    fn estimate(&self) -> u32;

    /// `None` if the start itself is past the bound.
    fn root(&self, bound: u32) -> Option<Self::Node>;

    /// The plain, checked twin of the kernel. `None` if the move is illegal, a duplicate, or past the bound.
    fn child(&self, node: &Self::Node, step: Move) -> Option<Self::Node>;

    fn descendant(&self, mut node: Self::Node, moves: &[Move]) -> Option<Self::Node> {
        for &step in moves {
            node = self.child(&node, step)?;
        }
        Some(node)
    }
}
