//! The nodes that a search keeps, with the way back from each.

use super::index::{Id, Index};
use super::space::{Node, Space};
use super::state::State;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::Move;
use crate::sys::prefetch;

pub(super) struct Tree<S> {
    /// Each with its parent.
    nodes: Vec<(Node<S>, Id)>,
    /// Each board's latest node.
    index: Index,
}

impl<S: State> Tree<S> {
    pub(super) fn new(root: Node<S>, cells: usize) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(2048), index: Index::new(cells) };
        tree.add_new(root, 0);
        tree
    }

    /// The most that one node takes, with its share of the open list and of an index that is doubling.
    pub(super) fn bytes_per_node(cells: usize) -> usize {
        size_of::<(Node<S>, Id)>() + S::heap_bytes(cells) + 56
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> &Node<S> {
        &self.nodes[id as usize].0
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
        if self.len() < 20_000 {
            return;
        }
        let children_of = |node: &Node<S>| space.next_states(node).for_each(|state| self.index.anticipate(&state));
        children_of(node);
        if space.is_incremental() {
            space.children(node).filter(|child| child.h < node.h).for_each(|child| children_of(&child));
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
        self.add_if(node, parent, |_| false).map(|(id, _)| id)
    }

    /// Keeps the node if its board is new or it `replaces` the board's latest node. Returns its id, and the one replaced.
    #[inline]
    pub(super) fn add_if(
        &mut self,
        node: Node<S>,
        parent: Id,
        replaces: impl Fn(&Node<S>) -> bool,
    ) -> Option<(Id, Option<Id>)> {
        let (id, place) = (self.len() as Id, self.index.find(&node.state, |id| self.node(id).state == node.state));
        if place.id.is_some_and(|old| !replaces(self.node(old))) {
            return None;
        }
        self.index.set(place, id);
        self.nodes.push((node, parent));
        Some((id, place.id))
    }

    /// The moves from the root to a node.
    pub(super) fn path_to(&self, id: Id) -> Vec<Move> {
        let ancestors = std::iter::successors(Some(id), |&id| Some(self.nodes[id as usize].1));
        let mut moves: Vec<Move> = ancestors.map_while(|id| self.node(id).step).collect();
        moves.reverse();
        moves
    }
}
