//! A general table, and the place of a placement in it.

use super::pattern::{GeneralPattern, MAX_MEMBERS, Shape, choices};
use crate::pebble::Vertex;
use crate::sys::Buffer;

/// An entry: one byte, or with costs two, in the machine's order.
pub(super) trait Value: bytemuck::Pod + Ord + Into<u32> + TryFrom<u32> {
    /// That of a placement that cannot reach the goal.
    const DEAD: Self;
}

impl Value for u8 {
    const DEAD: Self = Self::MAX;
}

impl Value for u16 {
    const DEAD: Self = Self::MAX;
}

#[inline]
fn live<V: Value>(value: V) -> Option<u32> {
    (value != V::DEAD).then(|| value.into())
}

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
    pub(super) has_costs: bool,
}

impl GeneralTable {
    /// `None` unless the bytes can be this table.
    pub(crate) fn new(pattern: &GeneralPattern, values: Buffer) -> Option<Self> {
        let shape = &pattern.shape;
        let fits = values.len() as u64 == shape.bytes();
        fits.then(|| Self { index: Index::new(shape), values, has_costs: shape.has_costs })
    }

    /// `None` if the placement cannot reach the goal. See [`Index::of`].
    #[inline]
    pub(crate) fn value(&self, vertices: impl Iterator<Item = Vertex>) -> Option<u32> {
        let index = self.index.of(vertices);
        if self.has_costs {
            live(bytemuck::cast_slice::<u8, u16>(&self.values)[index])
        } else {
            live(self.values[index])
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.values
    }
}
