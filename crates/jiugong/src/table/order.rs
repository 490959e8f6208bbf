//! Numbering the orders of a pattern's tiles.
//!
//! The rank of an order is the sum over tiles `t` of `t!` times the number of lower tiles after `t`.
//! So `rank % 24` is the relative order of tiles 0 to 3, and `rank / 24`, the *group*, says where the
//! others stand. A move maps whole groups to whole groups, which lets the builder move 24 entries at once.

/// The most tiles in a pattern: 8! ranks just fit 16 bits.
pub(crate) const MAX_TILES: usize = 8;
pub(super) const GROUP: usize = 24;
const GROUP_TILES: usize = 4;
const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

pub(super) fn count(tiles: usize) -> usize {
    FACTORIALS[tiles]
}

pub(super) fn groups(tiles: usize) -> usize {
    count(tiles).div_ceil(GROUP)
}

pub(super) fn rank(order: &[u8]) -> usize {
    let (mut rank, mut later) = (0, 0_u32);
    for &tile in order.iter().rev() {
        rank += FACTORIALS[usize::from(tile)] * (later & ((1 << tile) - 1)).count_ones() as usize;
        later |= 1 << tile;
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

/// What one move does to an order: the tile in place `from` is taken out and put back in place `to`.
pub(super) struct Reordering {
    /// For each group, the rank to which its first entry goes: the new group, and in the remainder
    /// the shuffle that all of the group's entries undergo.
    pub(super) of_group: Vec<u16>,
}

impl Reordering {
    /// `firsts` holds the first order of each group.
    pub(super) fn new(tiles: usize, firsts: &[[u8; MAX_TILES]], from: usize, to: usize) -> Self {
        let moved = |&(mut order): &[u8; MAX_TILES]| {
            let tile = order[from];
            if from < to {
                order.copy_within(from + 1..=to, from);
            } else {
                order.copy_within(to..from, to + 1);
            }
            order[to] = tile;
            rank(&order[..tiles]) as u16
        };
        Self { of_group: firsts.iter().map(moved).collect() }
    }

    /// The new rank of every rank.
    pub(super) fn of_each_rank(&self, shuffles: &Shuffles) -> Vec<u16> {
        let whole_group = |&first: &u16| {
            let shuffle = first % GROUP as u16;
            shuffles[usize::from(shuffle)].map(|entry| first - shuffle + u16::from(entry))
        };
        self.of_group.iter().map(whole_group).collect::<Vec<_>>().into_flattened()
    }
}

/// `[shuffle][entry]`: where an entry of a group goes under the shuffle that takes entry 0 to `shuffle`.
pub(super) type Shuffles = [[u8; GROUP]; GROUP];

pub(super) fn shuffles() -> Shuffles {
    let orders: [_; GROUP] = std::array::from_fn(|rank| unrank(GROUP_TILES, rank));
    orders.map(|shuffle| orders.map(|order| rank(&shuffle.map(|place| order[usize::from(place)])[..GROUP_TILES]) as u8))
}
