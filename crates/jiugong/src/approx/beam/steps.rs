//! A list of steps that grows by short runs.
//!
//! A run's length cannot be predicted, and an ordinary copy branches on it. So a whole block is copied every time, and
//! what lies past the run's end is overwritten by the next.

use std::ops::{Deref, Range};

use crate::puzzle::Move;

/// Nearly every run is shorter.
const BLOCK: usize = 32;

#[derive(Default)]
pub(super) struct Steps {
    /// The steps, and then room for more.
    buffer: Vec<Move>,
    len: usize,
}

impl Steps {
    /// Keeps the first `kept` steps, and adds a run of `source`'s.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call would take as long as the copy")]
    pub(super) fn replace_tail(&mut self, kept: usize, source: &Self, run: Range<usize>) {
        debug_assert!(kept <= self.len && run.end <= source.len);
        let count = run.end - run.start;
        let room = self.buffer[kept..].first_chunk_mut::<BLOCK>();
        if let (Some(room), Some(block), ..=BLOCK) = (room, source.buffer[run.start..].first_chunk(), count) {
            *room = *block;
            self.len = kept + count;
        } else {
            self.len = kept;
            self.extend(&source[run]);
        }
    }

    /// Adds one step several times.
    #[inline]
    pub(super) fn repeat(&mut self, step: Move, times: usize) {
        if let (Some(room), ..=BLOCK) = (self.buffer[self.len..].first_chunk_mut(), times) {
            *room = [step; BLOCK];
            self.len += times;
        } else {
            self.extend(&vec![step; times]);
        }
    }

    #[cold]
    pub(super) fn extend(&mut self, steps: &[Move]) {
        let end = self.len + steps.len();
        if self.buffer.len() < end + BLOCK {
            self.buffer.resize(end + end / 4 + BLOCK, Move::Down);
        }
        self.buffer[self.len..end].copy_from_slice(steps);
        self.len = end;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn remove_first(&mut self, count: usize) {
        self.buffer.copy_within(count..self.len, 0);
        self.len -= count;
    }
}

impl Deref for Steps {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.buffer[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_holds_what_a_vector_would() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut source = Steps::default();
        source.extend(&(0..100).map(|_| Move::ALL[random.random_range(0..4)]).collect::<Vec<_>>());
        let mut steps = Steps::default();
        let mut plain = Vec::new();
        for _ in 0..2000 {
            let kept = plain.len() - random.random_range(0..=plain.len().min(50));
            let start = random.random_range(0..100);
            let run = start..random.random_range(start..=100.min(start + 2 * BLOCK));
            let (step, times) = (source[start], random.random_range(0..2 * BLOCK));
            steps.replace_tail(kept, &source, run.clone());
            steps.repeat(step, times);
            steps.remove_first(times / 2);
            plain = [&plain[..kept], &source[run], &vec![step; times]].concat().split_off(times / 2);
            assert_eq!(*steps, plain);
        }
    }
}
