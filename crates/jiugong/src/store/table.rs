//! One table of any kind: its name, its cost, and how to build it or to open its bytes.

use std::any::Any;
use std::sync::Arc;

use crate::pdb::multi_tile::{Colouring, SlideTable};
use crate::pdb::{self, Abandoned, Automaton, Cost, MAX_TILES, Pattern, PatternDb, Watcher};
use crate::puzzle::Size;
use crate::sys::Buffer;

/// A [`PatternDb`], an [`Automaton`] or a [`SlideTable`].
pub(super) type Table = Arc<dyn Any + Send + Sync>;

/// Something that is built, cached and shared on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TableId {
    Pattern(Pattern),
    Automaton { size: Size, depth: usize },
    MultiTile(Colouring),
}

/// What is known of a table before it is there.
#[derive(Clone)]
pub(super) struct TableSpec {
    pub(super) id: TableId,
    pub(super) name: String,
    pub(super) cost: Cost,
    pub(super) is_worth_caching: bool,
}

impl TableId {
    pub(super) fn spec(self) -> TableSpec {
        let (size, name, cost) = match self {
            Self::Pattern(pattern) => {
                (pattern.size, pattern.to_string(), Cost::of_pattern(pattern.size, pattern.homes.len()))
            }
            Self::Automaton { size, depth } => {
                (size, format!("{size}-automaton-{depth}"), Cost::of_automaton(size, depth))
            }
            Self::MultiTile(colouring) => (colouring.size, colouring.to_string(), Cost::of_colouring(colouring)),
        };
        TableSpec {
            id: self,
            name,
            cost,
            is_worth_caching: cost.build_nanos > 5_000_000 && size.cells() > MAX_TILES + 1,
        }
    }

    /// `None` unless the bytes can be this table.
    pub(super) fn open(self, bytes: Buffer) -> Option<Table> {
        Some(match self {
            Self::Pattern(pattern) => Arc::new(PatternDb::new(pattern, bytes)?),
            Self::Automaton { size, .. } => Arc::new(Automaton::from_bytes(size, &bytes)?),
            Self::MultiTile(colouring) => Arc::new(SlideTable::new(colouring, bytes)?),
        })
    }

    /// `save` is shown the bytes that [`open`](Self::open) takes.
    pub(super) fn build(self, threads: usize, watch: Watcher, save: impl FnOnce(&[u8])) -> Result<Table, Abandoned> {
        Ok(match self {
            Self::Pattern(pattern) => {
                Arc::new(pdb::build(pattern, threads, watch).inspect(|table| save(table.bits()))?)
            }
            Self::MultiTile(colouring) => {
                Arc::new(SlideTable::build(colouring, threads, watch).inspect(|table| save(table.bits()))?)
            }
            Self::Automaton { size, depth } => {
                let bytes = Automaton::learn(size, depth, || watch(0.0)).ok_or(Abandoned::Stopped)?;
                save(&bytes);
                Arc::new(Automaton::from_bytes(size, &bytes).expect("it was just learnt"))
            }
        })
    }
}
