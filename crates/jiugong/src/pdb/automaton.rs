//! The automaton that prunes duplicate move sequences (Taylor and Korf, 1993), as the search reads it.

use super::duplicates::{self, FORBIDDEN};
use crate::puzzle::{Move, Size};

/// A move that the automaton allows, with everything that the search needs to know after it.
///
/// ```text
/// | 22 the new state | 3 the number of links out of it | 2 the move | 5 the blank's new cell |
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Link(u32);

impl Link {
    /// The bits that hold the blank's new cell.
    pub(crate) const BLANK: u32 = 31;
    /// The bits that hold that cell and the move.
    pub(crate) const SLIDE: u32 = 127;
    const STEP_SHIFT: usize = 5;
    const ONWARD_SHIFT: usize = 7;
    const STATE_SHIFT: usize = 10;

    fn new(state: usize, onward_links: usize, step: Move, blank: usize) -> Self {
        let slide = (step as usize) << Self::STEP_SHIFT | blank;
        Self((state << Self::STATE_SHIFT | onward_links << Self::ONWARD_SHIFT | slide) as u32)
    }

    #[inline]
    pub(crate) fn step(self) -> Move {
        Move::ALL[self.step_number()]
    }

    #[inline]
    pub(crate) fn step_number(self) -> usize {
        self.0 as usize >> Self::STEP_SHIFT & 3
    }

    #[inline]
    pub(crate) fn blank(self) -> usize {
        (self.0 & Self::BLANK) as usize
    }

    #[inline]
    pub(crate) fn onward_links(self) -> usize {
        self.0 as usize >> Self::ONWARD_SHIFT & 7
    }

    /// The same move, with none allowed after it.
    pub(crate) fn dead_end(self) -> Self {
        Self(self.0 & !(7 << Self::ONWARD_SHIFT))
    }

    #[inline]
    pub(crate) fn state(self) -> usize {
        self.0 as usize >> Self::STATE_SHIFT
    }
}

/// As many as a link has room to number.
const MAX_STATES: usize = 1 << (32 - Link::STATE_SHIFT);

pub(crate) struct Automaton {
    size: Size,
    /// The links out of each state, at the front of its row. Each leads to a state that exists and
    /// to a cell next to the blank: the search reads tables unchecked and relies on that.
    rows: Vec<[Link; 4]>,
    /// By the blank's cell: a link into the state in which no move has been made.
    starts: Vec<Link>,
}

impl Automaton {
    /// The cacheable form of the automaton that knows every duplicate of up to `depth` moves.
    pub(crate) fn learn(size: Size, depth: usize, go_on: impl Fn() -> bool) -> Option<Vec<u8>> {
        let transitions = duplicates::learn(size, depth, go_on)?;
        Some(transitions.as_flattened().iter().flat_map(|state| state.to_le_bytes()).collect())
    }

    /// `None` unless the bytes describe legal moves on this size.
    pub(crate) fn from_bytes(size: Size, bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks::<4>() else { return None };
        let (states, []) = words.as_chunks::<4>() else { return None };
        if !(size.cells()..=MAX_STATES).contains(&states.len()) {
            return None;
        }
        let allowed = |state: usize| {
            let targets = Move::ALL.into_iter().zip(states[state].map(u32::from_le_bytes));
            targets.filter(|&(_, target)| target != FORBIDDEN).map(|(step, target)| (step, target as usize))
        };
        let link = |step: Move, blank: usize, state: usize| Link::new(state, allowed(state).count(), step, blank);
        // The blank's cell in each state. The first states are the starts, one for each cell.
        let mut blanks: Vec<Option<usize>> = (0..size.cells()).map(Some).collect();
        blanks.resize(states.len(), None);
        let mut rows = vec![[Link::default(); 4]; states.len()];
        // States are numbered in order of discovery, so each one's cell is known before its turn.
        for (state, row) in rows.iter_mut().enumerate() {
            for (slot, (step, target)) in row.iter_mut().zip(allowed(state)) {
                let blank = size.neighbour(blanks[state]?, step)?;
                let known_blank = *blanks.get_mut(target)?.get_or_insert(blank);
                if known_blank != blank {
                    return None;
                }
                *slot = link(step, blank, target);
            }
        }
        let starts = (0..size.cells()).map(|cell| link(Move::Down, cell, cell)).collect();
        Some(Self { size, rows, starts })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn rows(&self) -> &[[Link; 4]] {
        &self.rows
    }

    pub(crate) fn start(&self, blank: usize) -> Link {
        self.starts[blank]
    }

    /// `None` if `step` is illegal here or makes a duplicate.
    pub(crate) fn follow(&self, link: Link, step: Move) -> Option<Link> {
        self.rows[link.state()][..link.onward_links()].iter().copied().find(|next| next.step() == step)
    }
}
