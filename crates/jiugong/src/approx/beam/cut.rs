//! Which children of a level go on, and which thread gets each.

use std::ops::Range;

use super::shard::Shard;

/// A cut is read from a sample of about this many children, since sorting them all would take too long.
const SAMPLE: usize = 1024;

pub(super) struct Cut {
    /// The worst rank that is kept.
    pub(super) max_rank: i32,
    /// For each thread, its range among the children of all shards, one shard after the other.
    pub(super) ranges: Vec<Range<usize>>,
}

impl Cut {
    /// Keeps about `width` children, which is at least 1, in `parts` of about equal size.
    pub(super) fn new(shards: &[Shard], width: usize, parts: usize) -> Self {
        let count: usize = shards.iter().map(|shard| shard.children.len()).sum();
        let stride = (count / SAMPLE) | 1;
        let mut sample = Vec::with_capacity(count / stride + 1);
        let mut skipped = 0;
        for shard in shards {
            sample.extend(shard.children.iter().skip(skipped).step_by(stride).map(|child| child.rank));
            skipped = (skipped + stride - shard.children.len() % stride) % stride;
        }
        let kept = width.div_ceil(stride).min(sample.len());
        let max_rank = if count <= width { i32::MAX } else { *sample.clone().select_nth_unstable(kept - 1).1 };

        let mut ranges = Vec::new();
        let mut start = 0;
        if parts > 1 {
            let kept_indices = (0..sample.len()).filter(|&nth| sample[nth] <= max_rank).map(|nth| nth * stride);
            for end in kept_indices.step_by(kept.div_ceil(parts).max(1)).take(parts).skip(1) {
                ranges.push(start..end);
                start = end;
            }
        }
        ranges.push(start..count);
        Self { max_rank, ranges }
    }
}
