//! When to prove and when to shorten. There are three strategies, one for each thing that a caller may ask for.

use std::time::Duration;

use super::search::AnytimeSearch;
use crate::limits::Limit;

// For `until_proven`. A known solution saves the proof its last iteration, and is something to show if it is cut short.

/// A solution is first looked for after this many expansions. Most proofs have ended by then.
const FIRST_SHORTENING: u64 = 1 << 24;
/// The next look comes after this many times as many.
const SHORTENING_GROWTH: u64 = 8;
/// Each look gets the proof's expansions so far, divided by this.
const SHORTENING_DIVISOR: u64 = 128;
/// Between long iterations it gets more. The proof's memory is then free for a wider beam, and much is at stake: if the
/// best solution is as long as the new bound, the next iteration is not needed.
const BETWEEN_ITERATIONS_DIVISOR: u64 = 32;
/// No look takes more than this share of what is left of the limits.
const MAX_SHORTENING_SHARE: f64 = 0.125;
/// The first solution found is often this much too long, which would overstate the cost of the proof.
const FIRST_EXCESS: usize = 2;

// For `until_within`. Proof and shortening take turns of about equal time.

/// The proof makes about this many expansions in the time of one of shortening.
const PROOF_NODES_PER_SHORTENING: u64 = 32;
/// In expansions of shortening.
const FIRST_TURN: u64 = 1 << 8;
const TURN_GROWTH: u64 = 4;
/// A turn of shortening leaves the proof at least half of what is left of the limits.
const MAX_TURN_SHARE: f64 = 0.5;

// For `best_effort`. A proof's cost is what it is likely to take, as a share of what is left of the limits.

/// The proof has this share of the limits first, which settles the easy boards.
const OPENING: f64 = 1.0 / 64.0;
const MAX_OPENING: Duration = Duration::from_millis(250);
/// It then has this much more, to raise the bound and to learn its cost.
const SAMPLE_SHARE: f64 = 1.0 / 20.0;
/// At this cost, even that sample is a waste.
const HOPELESS_COST: f64 = 3000.0;
/// Below this cost the proof is begun at once. The cost is a guess, so it goes on until that has doubled.
const CHEAP_COST: f64 = 0.3;
/// A shorter solution may bring a proof of this cost within reach.
const REACHABLE_COST: f64 = 20.0;
/// Shortening gets this share to do so, which leaves the proof the larger part.
const LAST_CHANCE_SHARE: f64 = 0.45;
/// The proof is then tried even if it seems a little too dear.
const LAST_CHANCE_COST: f64 = 1.2;
/// Each round of shortening takes this many times as much as the one before.
const ROUND_GROWTH: f64 = 16.0;
/// A shorter round would go mostly on setting up.
const MIN_ROUND: Duration = Duration::from_millis(40);

impl AnytimeSearch<'_> {
    /// Where only a proven solution is an answer.
    pub(super) fn until_proven(&mut self) -> Result<(), Limit> {
        let mut shorten_at = FIRST_SHORTENING;
        let mut halfway = self.query.time_limit.map(|limit| limit / 2);
        loop {
            let should_shorten = |search: &Self| {
                let is_halfway = halfway.is_some_and(|halfway| search.budget.time_left() <= Some(halfway));
                search.proof_nodes >= shorten_at || search.proof.is_outgrown() || is_halfway
            };
            self.prove(|search| search.proof_nodes == 0 || !should_shorten(search))?;
            if self.is_proven() {
                return Ok(());
            }
            if self.proof.is_outgrown() {
                self.proof.pause();
                self.shorten(MAX_SHORTENING_SHARE, self.proof.expanded() / BETWEEN_ITERATIONS_DIVISOR)?;
                shorten_at = u64::MAX;
            } else if self.proof_nodes >= shorten_at {
                self.shorten(MAX_SHORTENING_SHARE, shorten_at / SHORTENING_DIVISOR)?;
                self.upgrade_for_the_proof(if shorten_at == FIRST_SHORTENING { FIRST_EXCESS } else { 0 });
                shorten_at = shorten_at.saturating_mul(SHORTENING_GROWTH);
            } else {
                self.shorten(MAX_SHORTENING_SHARE, u64::MAX)?;
                halfway = None;
            }
        }
    }

    /// Where a solution must be proven to be within some factor of the shortest.
    pub(super) fn until_within(&mut self) -> Result<(), Limit> {
        let mut nodes = FIRST_TURN;
        while !self.is_proven() {
            self.prove(|search| search.proof_nodes / PROOF_NODES_PER_SHORTENING < nodes)?;
            self.proof.pause();
            self.shorten(MAX_TURN_SHARE, nodes)?;
            nodes = nodes.saturating_mul(TURN_GROWTH);
        }
        Ok(())
    }

    /// Where the best solution found in time will do.
    pub(super) fn best_effort(&mut self) -> Result<(), Limit> {
        self.prove(|search| search.proof_nodes == 0 || search.spent() < OPENING && search.proof.time() < MAX_OPENING)?;
        let mut share = 1.0 / ROUND_GROWTH;
        while self.query.time_limit.is_some_and(|limit| limit.mul_f64(share / ROUND_GROWTH) >= MIN_ROUND) {
            share /= ROUND_GROWTH;
        }
        self.shorten(share, u64::MAX)?;
        self.upgrade_for_the_proof(0);
        let sampled = self.spent() + SAMPLE_SHARE;
        self.prove(|search| search.spent() < sampled && search.proof_cost().is_none_or(|cost| cost < HOPELESS_COST))?;
        self.upgrade_for_the_proof(0);
        while !self.is_proven() {
            share = (share * ROUND_GROWTH).min(1.0);
            let is_last_round = share >= 1.0;
            let cost = self.proof_cost().unwrap_or(f64::MAX);
            if cost < CHEAP_COST {
                self.prove(|search| search.proof_cost().is_none_or(|cost| cost < 2.0 * CHEAP_COST))?;
            } else if cost < REACHABLE_COST && is_last_round {
                self.shorten(LAST_CHANCE_SHARE, u64::MAX)?;
                self.prove(|search| search.proof_cost().is_some_and(|cost| cost < LAST_CHANCE_COST))?;
            }
            self.shorten(share, u64::MAX)?;
            // The proof gets whatever the last round has left over.
            self.prove(|_| is_last_round)?;
        }
        Ok(())
    }

    /// The share of the time or of the nodes that has been spent, whichever is more.
    fn spent(&self) -> f64 {
        let time = match (self.query.time_limit, self.budget.time_left()) {
            (Some(all), Some(left)) => 1.0 - left.div_duration_f64(all),
            _ => 0.0,
        };
        let nodes = match self.query.limits.nodes {
            Some(all) => 1.0 - self.budget.nodes as f64 / all as f64,
            None => 0.0,
        };
        // A limit of 0 is spent from the start.
        if time.is_nan() || nodes.is_nan() { 1.0 } else { time.max(nodes) }
    }

    /// What proving the best solution is likely to take, as a share of what is left of the limits.
    fn proof_cost(&self) -> Option<f64> {
        let expected = self.proof.expected(self.incumbent.length()?)?;
        Some(expected as f64 / self.affordable())
    }

    /// Gets the tables that would pay for proving the best solution, if it is `excess` moves too long.
    fn upgrade_for_the_proof(&mut self, excess: usize) {
        if let Some(length) = self.incumbent.length()
            && let Some(expected) = self.proof.expected(length.saturating_sub(excess))
        {
            self.upgrade_tables(expected);
        }
    }
}
