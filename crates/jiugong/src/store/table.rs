//! One table of any kind: its name, its cost, and how to build it or to open its bytes.

use std::any::Any;
use std::sync::Arc;

use crate::pdb::general::{GeneralPattern, GeneralTable};
use crate::pdb::multi_tile::{Colouring, SlideTable};
use crate::pdb::{self, Abandoned, Automaton, Cost, Pattern, PatternDb, Tier, Watcher};
use crate::puzzle::Size;
use crate::sys::Buffer;

/// A table that is built faster than this is not worth a file.
const MIN_CACHED_BUILD_NANOS: u64 = 5_000_000;

/// A [`PatternDb`], an [`Automaton`], a [`SlideTable`] or a [`GeneralTable`].
pub(super) type Table = Arc<dyn Any + Send + Sync>;

/// Something that is built, cached and shared on its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum TableId {
    Pattern(Pattern),
    Automaton { size: Size, depth: usize },
    MultiTile(Colouring),
    General(Arc<GeneralPattern>),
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
        let cost = self.cost();
        let is_worth_caching = cost.build_nanos > MIN_CACHED_BUILD_NANOS && !Tier::is_exact(self.size());
        TableSpec { name: self.name(), id: self, cost, is_worth_caching }
    }

    fn size(&self) -> Size {
        match *self {
            Self::Pattern(pattern) => pattern.size,
            Self::Automaton { size, .. } => size,
            Self::MultiTile(colouring) => colouring.size,
            Self::General(ref pattern) => pattern.graph.size,
        }
    }

    fn name(&self) -> String {
        match *self {
            Self::Pattern(pattern) => pattern.to_string(),
            Self::Automaton { size, depth } => format!("{size}-automaton-{depth}"),
            Self::MultiTile(colouring) => colouring.to_string(),
            Self::General(ref pattern) => pattern.to_string(),
        }
    }

    fn cost(&self) -> Cost {
        match *self {
            Self::Pattern(pattern) => Cost::of_pattern(pattern.size, pattern.homes.len()),
            Self::Automaton { size, depth } => Cost::of_automaton(size, depth),
            Self::MultiTile(colouring) => Cost::of_colouring(colouring),
            Self::General(ref pattern) => pattern.shape.cost(),
        }
    }

    /// `None` unless the bytes can be this table.
    pub(super) fn open(&self, bytes: Buffer) -> Option<Table> {
        Some(match *self {
            Self::Pattern(pattern) => Arc::new(PatternDb::new(pattern, bytes)?),
            Self::Automaton { size, .. } => Arc::new(Automaton::from_bytes(size, &bytes)?),
            Self::MultiTile(colouring) => Arc::new(SlideTable::new(colouring, bytes)?),
            Self::General(ref pattern) => Arc::new(GeneralTable::new(pattern, bytes)?),
        })
    }

    /// `save` is shown the bytes that [`open`](Self::open) takes.
    pub(super) fn build(&self, threads: usize, watch: Watcher, save: impl FnOnce(&[u8])) -> Result<Table, Abandoned> {
        Ok(match *self {
            Self::Pattern(pattern) => {
                let table = pdb::build(pattern, threads, watch)?;
                save(table.bits());
                Arc::new(table)
            }
            Self::MultiTile(colouring) => {
                let table = SlideTable::build(colouring, threads, watch)?;
                save(table.bits());
                Arc::new(table)
            }
            Self::General(ref pattern) => {
                let table = GeneralTable::build(pattern, watch)?;
                save(table.bytes());
                Arc::new(table)
            }
            Self::Automaton { size, depth } => {
                let bytes = Automaton::learn(size, depth, || watch(0.0)).ok_or(Abandoned::Stopped)?;
                save(&bytes);
                Arc::new(Automaton::from_bytes(size, &bytes).expect("it was just learnt"))
            }
        })
    }
}
