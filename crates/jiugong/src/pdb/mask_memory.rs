//! How much memory a search on move masks takes.

/// A mask cache's least size. An entry holds only part of its key, and its index gives the rest, so a smaller cache
/// could take one key for another.
pub(super) const MIN_CACHE: u64 = 64 << 20;
/// A larger cache misses a little less, but measured no faster.
const MAX_CACHE: u64 = 512 << 20;
/// The transposition table is this many times smaller than the cache.
const TRANSPOSITIONS_DIVISOR: u64 = 8;
/// What the lists of neighbours take, for patterns of six tiles on 5x5.
const NEIGHBOUR_LISTS: u64 = 19 << 20;
/// This is left free, for shortening a solution meanwhile.
const LEFT_OVER: u64 = 32 << 20;

/// The bytes of a search's mask cache, from which the rest follows. The default is no cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct MaskMemory {
    pub(crate) cache: u64,
}

impl MaskMemory {
    /// The least spare memory that a search can do with.
    pub(crate) const MIN_SPARE: u64 = Self::needed(MIN_CACHE);

    /// For a pass of about so many `nodes`, and the next. A cache that is too large is slow to clear and to read.
    /// It is the least size even if that does not fit, so callers check [`Self::MIN_SPARE`] first.
    pub(crate) fn for_tree(nodes: u64, spare_bytes: u64) -> Self {
        let mut cache = nodes.saturating_mul(2).clamp(2 * MIN_CACHE, MAX_CACHE).next_power_of_two();
        while cache > MIN_CACHE && Self::needed(cache) > spare_bytes {
            cache /= 2;
        }
        Self { cache }
    }

    const fn needed(cache: u64) -> u64 {
        cache + cache / TRANSPOSITIONS_DIVISOR + NEIGHBOUR_LISTS + LEFT_OVER
    }

    pub(crate) fn transpositions(self) -> u64 {
        self.cache / TRANSPOSITIONS_DIVISOR
    }

    pub(crate) fn bytes(self) -> u64 {
        if self.cache == 0 { 0 } else { Self::needed(self.cache) - LEFT_OVER }
    }
}
