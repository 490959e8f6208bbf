//! Numbering the orders of a pattern's tiles.
//!
//! The rank of an order is the sum over tiles `t` of `t!` times the number of lower tiles after `t`.
//! So `rank % 24` is the relative order of tiles 0 to 3, and `rank / 24`, the *group*, says where the
//! others stand. A move maps whole groups to whole groups, which lets the builder move 24 entries at once.

/// The most tiles in a pattern: 8! ranks just fit 16 bits.
pub(crate) const MAX_TILES: usize = 8;
/// The entries in a group: the orders of its `GROUP_TILES` lowest tiles.
pub(crate) const GROUP: usize = 24;
const GROUP_TILES: usize = 4;
/// The bits that name one of the 24 ways to shuffle a group.
pub(super) const SHUFFLE_BITS: usize = 5;
/// Tables of shuffles have this many rows, so that masking replaces bounds checks.
pub(super) const SHUFFLES: usize = 1 << SHUFFLE_BITS;
const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// The number of orders of so many tiles.
pub(super) fn count(tiles: usize) -> usize {
    FACTORIALS[tiles]
}

/// The number of groups that those orders fill.
pub(super) fn groups(tiles: usize) -> usize {
    count(tiles).div_ceil(GROUP)
}

#[inline]
pub(super) fn rank(order: &[u8]) -> usize {
    let mut rank = 0;
    // Four bits for each tile: how many lower ones come after this place.
    let mut lower = 0_u32;
    for &tile in order.iter().rev() {
        rank += FACTORIALS[usize::from(tile)] * (lower >> (4 * tile) & 15) as usize;
        lower += 0x1111_1110 << (4 * tile);
    }
    rank
}

/// The order with this rank. Places past `tiles` hold their own numbers.
pub(super) fn unrank(tiles: usize, mut rank: usize) -> [u8; MAX_TILES] {
    let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
    for tile in 1..tiles {
        order[tile - rank % (tile + 1)..=tile].rotate_right(1);
        rank /= tile + 1;
    }
    order
}

/// A rank as its group and its entry in the group.
pub(crate) type SplitRank = (usize, usize);

/// What each move does to an order: the tile in one place is taken out and put back in another.
pub(crate) struct Reorderings {
    groups: usize,
    /// By id and group: the new group, above `SHUFFLE_BITS` that name the shuffle that all its entries undergo.
    targets: Vec<u16>,
    /// `[shuffle][entry]`: where an entry goes. A shuffle is named for where it takes entry 0.
    pub(super) shuffles: [[u8; SHUFFLES]; SHUFFLES],
}

impl Reorderings {
    pub(super) const IDS: usize = MAX_TILES * MAX_TILES;

    /// All moves that keep the order share number 0.
    #[inline]
    pub(crate) fn id(from_place: usize, to_place: usize) -> usize {
        (from_place * MAX_TILES + to_place) * usize::from(from_place != to_place)
    }

    /// The places that a move can join: a vertical one passes the other cells of one row at most.
    pub(super) fn moves(tiles: usize, width: usize) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..tiles).flat_map(move |from| (0..tiles).map(move |to| (from, to)));
        pairs.filter(move |&(from, to)| from.abs_diff(to) < width)
    }

    pub(super) fn new(tiles: usize, width: usize) -> Self {
        let groups = groups(tiles);
        let firsts: Vec<_> = (0..groups).map(|group| unrank(tiles, group * GROUP)).collect();
        let mut targets = vec![0; Self::IDS * groups];
        // The moves that keep the order share an id, so one of them is enough.
        for (from, to) in Self::moves(tiles, width).filter(|&(from, to)| from != to || from == 0) {
            for (target, &(mut order)) in targets[Self::id(from, to) * groups..].iter_mut().zip(&firsts) {
                let tile = order[from];
                if from < to {
                    order.copy_within(from + 1..=to, from);
                } else {
                    order.copy_within(to..from, to + 1);
                }
                order[to] = tile;
                let rank = rank(&order[..tiles]);
                *target = ((rank / GROUP) << SHUFFLE_BITS | (rank % GROUP)) as u16;
            }
        }
        Self { groups, targets, shuffles: shuffles() }
    }

    #[inline]
    pub(crate) fn targets(&self, id: usize) -> &[u16] {
        &self.targets[id * self.groups..][..self.groups]
    }

    /// Where a rank goes, given the [`targets`](Self::targets) of a move.
    #[inline]
    pub(crate) fn apply(&self, targets: &[u16], (group, entry): SplitRank) -> SplitRank {
        let target = usize::from(targets[group]);
        (target >> SHUFFLE_BITS, self.shuffles[target % SHUFFLES][entry % SHUFFLES].into())
    }

    /// The same for a move that is applied to one rank only.
    #[inline]
    pub(crate) fn apply_one(&self, id: usize, (group, entry): SplitRank) -> SplitRank {
        self.apply(&self.targets, (id * self.groups + group, entry))
    }

    #[inline]
    pub(super) fn new_rank(&self, from_place: usize, to_place: usize, rank: usize) -> usize {
        let (group, entry) = self.apply_one(Self::id(from_place, to_place), (rank / GROUP, rank % GROUP));
        group * GROUP + entry
    }
}

/// The table for [`Reorderings::shuffles`]: each order of four tiles, rearranged by each other.
fn shuffles() -> [[u8; SHUFFLES]; SHUFFLES] {
    let mut shuffles = [[0; SHUFFLES]; SHUFFLES];
    for (shuffle, targets) in shuffles.iter_mut().enumerate().take(GROUP) {
        let places = unrank(GROUP_TILES, shuffle);
        for (entry, target) in targets.iter_mut().enumerate().take(GROUP) {
            let order = unrank(GROUP_TILES, entry);
            let shuffled = places.map(|place| order[usize::from(place)]);
            *target = rank(&shuffled[..GROUP_TILES]) as u8;
        }
    }
    shuffles
}
