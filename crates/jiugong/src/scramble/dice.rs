//! Random numbers that no library update can change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Debug)]
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Each of `0..count` is equally likely.
    pub(super) fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        let fair = u64::MAX - u64::MAX % count;
        loop {
            let drawn = self.0.next_u64();
            if drawn < fair {
                return (drawn % count) as usize;
            }
        }
    }

    /// Removes one of `choices` and returns it.
    pub(super) fn take<T>(&mut self, choices: &mut Vec<T>) -> Option<T> {
        (!choices.is_empty()).then(|| choices.remove(self.below(choices.len())))
    }
}
