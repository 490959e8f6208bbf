//! When to prove and when to shorten.

use std::time::Duration;

use super::bracket::Bracket;
use crate::limits::Limit;

/// Where a proof is insisted on, a known solution still saves its last iteration, and is something to show
/// if it is cut short. One is looked for after this many expansions, and after each eight times as many.
const FIRST_SHORTENING: u64 = 1 << 24;
const SHORTENING_DIVISOR: u64 = 128;
/// Between long passes the proof's memory is free for a wider beam, and much is at stake: if the best solution is
/// as long as the new bound, the next pass is not needed. There, shortening gets this fraction of the work so far.
const BETWEEN_PASSES_DIVISOR: u64 = 32;

/// Where the two need only come near each other, they take turns of about equal time, each four times the last. The proof
/// makes about this many expansions in the time of one of shortening.
const PROOF_NODES_PER_SHORTENING: u64 = 32;
const FIRST_TURN: u64 = 1 << 8;

/// Otherwise the proof has this share of the limits first, which settles the easy boards.
const OPENING: f64 = 1.0 / 64.0;
const LONGEST_OPENING: Duration = Duration::from_millis(250);
/// It has this much more unless it is `HOPELESS` times out of reach, to raise the bound and to learn its cost.
const SAMPLE_SHARE: f64 = 1.0 / 20.0;
const HOPELESS: f64 = 3000.0;
/// A shorter solution may bring a proof that is this many times too dear within reach.
const WITHIN_REACH: f64 = 20.0;
/// Each round of shortening takes this many times as much as the one before.
const ROUND_GROWTH: f64 = 16.0;
const SHORTEST_ROUND: Duration = Duration::from_millis(40);

impl Bracket<'_> {
    /// The share of the time or of the nodes that has been spent, whichever is more.
    fn spent(&self) -> f64 {
        let time = self
            .query
            .time_limit
            .zip(self.budget.time_left())
            .map_or(0.0, |(all, left)| 1.0 - left.div_duration_f64(all));
        let nodes = self.query.limits.nodes.map_or(0.0, |all| 1.0 - self.budget.nodes as f64 / all as f64);
        if time.is_nan() || nodes.is_nan() { 1.0 } else { time.max(nodes) }
    }

    /// What proving the best solution is likely to take, as a share of what is left of the limits.
    fn price(&self) -> Option<f64> {
        Some(self.proof.expected(self.best.as_ref()?.length())? as f64 / self.affordable())
    }

    /// For proving the best solution, if it is `excess` moves too long.
    fn upgrade_for_the_proof(&mut self, excess: usize) {
        let length = self.best.as_ref().map(|best| best.length().saturating_sub(excess));
        if let Some(expected) = length.and_then(|length| self.proof.expected(length)) {
            self.upgrade_tables(expected);
        }
    }

    /// Where only a proven solution is an answer.
    pub(super) fn until_proven(&mut self) -> Result<(), Limit> {
        let (mut shorten_at, mut halfway) = (FIRST_SHORTENING, self.query.time_limit.map(|limit| limit / 2));
        loop {
            let is_early = |this: &Self| halfway.is_none_or(|halfway| this.budget.time_left() > Some(halfway));
            let is_due = |this: &Self| this.proof_nodes >= shorten_at || this.proof.is_outgrown() || !is_early(this);
            self.prove(|this| this.proof_nodes == 0 || !is_due(this))?;
            if self.is_proven() {
                return Ok(());
            }
            if self.proof.is_outgrown() {
                self.proof.pause();
                self.shorten(0.125, self.proof.expanded() / BETWEEN_PASSES_DIVISOR)?;
                shorten_at = u64::MAX;
            } else if self.proof_nodes >= shorten_at {
                self.shorten(0.125, shorten_at / SHORTENING_DIVISOR)?;
                // The first solution found is often a little too long, which would overstate the proof.
                self.upgrade_for_the_proof(if shorten_at == FIRST_SHORTENING { 2 } else { 0 });
                shorten_at = shorten_at.saturating_mul(8);
            } else {
                self.shorten(0.125, u64::MAX)?;
                halfway = None;
            }
        }
    }

    /// Where a solution must be proven to be within some factor of the shortest.
    pub(super) fn until_within(&mut self) -> Result<(), Limit> {
        let mut nodes = FIRST_TURN;
        while !self.is_proven() {
            self.prove(|this| this.proof_nodes / PROOF_NODES_PER_SHORTENING < nodes)?;
            self.proof.pause();
            self.shorten(0.5, nodes)?;
            nodes = nodes.saturating_mul(4);
        }
        Ok(())
    }

    /// Where the best solution found in time will do.
    pub(super) fn best_effort(&mut self) -> Result<(), Limit> {
        self.prove(|this| this.proof_nodes == 0 || this.spent() < OPENING && this.proof.time() < LONGEST_OPENING)?;
        let mut share = 1.0 / ROUND_GROWTH;
        while self.query.time_limit.is_some_and(|limit| limit.mul_f64(share / ROUND_GROWTH) >= SHORTEST_ROUND) {
            share /= ROUND_GROWTH;
        }
        self.shorten(share, u64::MAX)?;
        self.upgrade_for_the_proof(0);
        let sampled = self.spent() + SAMPLE_SHARE;
        self.prove(|this| this.spent() < sampled && this.price().is_none_or(|price| price < HOPELESS))?;
        self.upgrade_for_the_proof(0);
        while !self.is_proven() {
            share = (share * ROUND_GROWTH).min(1.0);
            let price = self.price().unwrap_or(f64::MAX);
            // A proof that is within reach may need all that is left, but a shorter solution would make it cheaper.
            if price < 0.3 {
                self.prove(|this| this.price().is_none_or(|price| price < 0.6))?;
            } else if price < WITHIN_REACH && share >= 1.0 {
                self.shorten(0.45, u64::MAX)?;
                self.prove(|this| this.price().is_some_and(|price| price < 1.2))?;
            }
            self.shorten(share, u64::MAX)?;
            // What a shortening of all that was left did not use is the proof's.
            self.prove(|_| share >= 1.0)?;
        }
        Ok(())
    }
}
