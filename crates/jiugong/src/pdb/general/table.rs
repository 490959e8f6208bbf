//! A general table, and the place of a placement in it.

use super::pattern::{GeneralPattern, MAX_MEMBERS, Shape, choices};
use crate::pebble::Vertex;
use crate::sys::Buffer;

/// The value of a placement that cannot reach the goal.
pub(crate) const DEAD: u8 = u8::MAX;

/// An index has a digit for each class, the last lowest. The digit is the rank of its members' vertices as a combination.
pub(super) struct Index {
    /// By vertex: what each member adds there.
    weights: Vec<[u32; MAX_MEMBERS]>,
    /// For each member, whether it is the first of its class.
    begins_class: [bool; MAX_MEMBERS],
    pub(super) is_dense: bool,
}

impl Index {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut weights = vec![[0; MAX_MEMBERS]; shape.vertices];
        let mut begins_class = [false; MAX_MEMBERS];
        let mut stride = shape.entries();
        let mut member = 0;
        for (count, values) in shape.digits() {
            stride /= values;
            for nth in 1..=count {
                begins_class[member] = nth == 1;
                for (vertex, weights) in weights.iter_mut().enumerate() {
                    weights[member] = (choices(vertex, nth) * stride) as u32;
                }
                member += 1;
            }
        }
        Self { weights, begins_class, is_dense: shape.is_dense() }
    }

    #[inline]
    pub(super) fn weight(&self, member: usize, vertex: Vertex) -> usize {
        self.weights[usize::from(vertex)][member] as usize
    }

    /// The members' vertices come class by class, and in rising order within each.
    #[inline]
    pub(super) fn of(&self, vertices: impl Iterator<Item = Vertex>) -> usize {
        let members = (0..MAX_MEMBERS).zip(vertices);
        if !self.is_dense {
            return members.map(|(member, vertex)| self.weight(member, vertex)).sum();
        }
        let mut index = 0;
        let mut taken = 0_u64;
        let mut by_earlier_classes = 0;
        for (member, vertex) in members {
            if self.begins_class[member] {
                by_earlier_classes = taken;
            }
            let bit = 1 << vertex;
            let skipped = if by_earlier_classes == 0 { 0 } else { (by_earlier_classes & (bit - 1)).count_ones() };
            index += self.weight(member, vertex - skipped as Vertex);
            taken |= bit;
        }
        index
    }
}

pub(crate) struct GeneralTable {
    pub(super) index: Index,
    pub(super) values: Buffer,
}

impl GeneralTable {
    /// `None` unless the bytes can be this table.
    pub(crate) fn new(pattern: &GeneralPattern, values: Buffer) -> Option<Self> {
        (values.len() as u64 == pattern.shape.entries()).then(|| Self { index: Index::new(&pattern.shape), values })
    }

    /// See [`Index::of`].
    #[inline]
    pub(crate) fn value(&self, vertices: impl Iterator<Item = Vertex>) -> u8 {
        self.values[self.index.of(vertices)]
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.values
    }
}
