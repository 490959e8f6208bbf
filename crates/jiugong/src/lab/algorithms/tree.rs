//! The nodes that a search keeps, with the way back from each.

use super::index::{Id, Index};
use super::space::{Node, Space};
use super::state::State;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::Slide;
use crate::sys::prefetch;

/// Room for a short search, which then never has to move its nodes.
const FIRST_CAPACITY: usize = 2048;
/// The most that a node takes of the open list and of an index that is doubling.
const OVERHEAD_PER_NODE: usize = 60;
/// A smaller tree stays in the cache, so fetching ahead would only be more work.
const MIN_NODES_TO_ANTICIPATE: usize = 20_000;

/// A node that the tree has kept.
#[derive(Clone, Copy)]
pub(super) struct Added {
    pub(super) id: Id,
    /// The node that held the same board until now.
    pub(super) replaced: Option<Id>,
}

pub(super) struct Tree<S> {
    nodes: Vec<Node<S>>,
    /// Each board's latest node.
    index: Index,
}

impl<S: State> Tree<S> {
    /// The roots hold different boards.
    pub(super) fn new<H: Heuristic + ?Sized>(space: &Space<S, H>, roots: impl IntoIterator<Item = Node<S>>) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(FIRST_CAPACITY), index: Index::new(space.distinct_cells()) };
        for (id, root) in (0..).zip(roots) {
            tree.add_new(root, id);
        }
        tree
    }

    /// The most that one node takes in all.
    pub(super) fn bytes_per_node(cells: usize) -> usize {
        size_of::<Node<S>>() + S::heap_bytes(cells) + OVERHEAD_PER_NODE
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> &Node<S> {
        &self.nodes[id as usize]
    }

    /// Only for speed. In a large tree nearly every lookup misses the cache, so this asks early for what
    /// expanding `node`, its better children and the `upcoming` nodes will read.
    #[inline]
    pub(super) fn anticipate<H: Heuristic + ?Sized>(
        &self,
        space: &Space<S, H>,
        node: &Node<S>,
        upcoming: impl FnOnce() -> Option<[Id; 2]>,
    ) {
        if self.len() < MIN_NODES_TO_ANTICIPATE {
            return;
        }
        let children_of = |node: &Node<S>| {
            for state in space.next_states(node) {
                self.index.anticipate(&state);
            }
        };
        children_of(node);
        if space.is_incremental() {
            for child in space.children(node) {
                if child.h < node.h {
                    children_of(&child);
                }
            }
        }
        if let Some([next, after]) = upcoming() {
            prefetch(self.nodes.as_ptr().wrapping_add(after as usize));
            children_of(self.node(next));
        }
    }

    /// The latest node for a board.
    pub(super) fn find(&self, state: &S) -> Option<Id> {
        self.index.find(state, |id| self.node(id).state == *state).id
    }

    /// Keeps the node if its board is new. Returns its id if so.
    #[inline]
    pub(super) fn add_new(&mut self, node: Node<S>, parent: Id) -> Option<Id> {
        self.add_if(node, parent, |_| false).map(|added| added.id)
    }

    /// Keeps the node if its board is new or it `replaces` the board's latest node.
    #[inline]
    pub(super) fn add_if(
        &mut self,
        mut node: Node<S>,
        parent: Id,
        replaces: impl Fn(&Node<S>) -> bool,
    ) -> Option<Added> {
        let id = self.len() as Id;
        let place = self.index.find(&node.state, |id| self.node(id).state == node.state);
        if place.id.is_some_and(|old| !replaces(self.node(old))) {
            return None;
        }
        self.index.set(place, id);
        node.parent = parent;
        self.nodes.push(node);
        Some(Added { id, replaced: place.id })
    }

    /// The moves from its root to a node.
    pub(super) fn path_to<H: Heuristic + ?Sized>(&self, space: &Space<S, H>, mut id: Id) -> Vec<Slide> {
        let mut moves = Vec::new();
        while let Some(slide) = space.last_move(self.node(id)) {
            moves.push(slide);
            id = self.node(id).parent;
        }
        moves.reverse();
        moves
    }
}
