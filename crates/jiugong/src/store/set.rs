//! A set: the tables that one search reads together.

use std::cmp::Reverse;
use std::sync::Arc;

use super::table::{Table, TableId, TableSpec};
use crate::pdb::general::{GeneralPattern, GeneralTable};
use crate::pdb::multi_tile::{Colouring, SlideTable};
use crate::pdb::{Additive, Catalogue, MAX_VIEWS, Partition, SearchTables, Tier};
use crate::puzzle::Size;

// The length of the longest duplicates that a set's automaton knows. A deeper automaton prunes more, but takes longer
// to learn and more cache to read, so it goes with the dearer tables.
/// With true distances there is no search to prune, so this only forbids undoing a move.
const EXACT_DEPTH: usize = 2;
const SMALL_DEPTH: usize = 6;
const MEDIUM_DEPTH: usize = 11;
const LARGE_DEPTH: usize = 14;

/// The tables that a general search would read together.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct GeneralLevel {
    pub(crate) patterns: Vec<Arc<GeneralPattern>>,
    /// For the search, by pattern: which of its classes that has, and the partition that it is in.
    pub(crate) roles: Vec<(Vec<usize>, Option<usize>)>,
    /// Whether they give true distances.
    pub(crate) is_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum SetKind {
    Tier(Tier),
    Custom(Vec<Partition>),
    /// For multi-tile moves, with this many colours.
    Colours(usize),
    General(Arc<GeneralLevel>),
}

impl SetKind {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Tier(tier) => tier.name(),
            Self::Custom(_) => "custom",
            Self::Colours(_) => "multi-tile",
            Self::General(_) => "general",
        }
    }

    pub(super) fn is_catalogue(&self, size: Size) -> bool {
        matches!(self, Self::Tier(tier) if tier.is_catalogue(size))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SetId {
    pub(super) size: Size,
    pub(super) blank_home: usize,
    pub(super) kind: SetKind,
}

/// A set that is ready to be searched with.
#[derive(Clone)]
pub(crate) enum TableSet {
    SingleTile(Arc<SearchTables>),
    Catalogue(Arc<Catalogue>),
    /// For [`Colouring::pair`].
    MultiTile([Arc<SlideTable>; 2]),
    /// One for each of the level's patterns.
    General {
        level: Arc<GeneralLevel>,
        tables: Vec<Arc<GeneralTable>>,
    },
}

impl TableSet {
    /// For single-tile searches that choose no views of their own.
    pub(crate) fn fixed_views(&self) -> Option<&Arc<SearchTables>> {
        match self {
            Self::SingleTile(tables) => Some(tables),
            Self::Catalogue(catalogue) => Some(&catalogue.first_views),
            Self::MultiTile(_) | Self::General { .. } => None,
        }
    }
}

impl SetId {
    fn views(&self) -> Vec<Partition> {
        match &self.kind {
            SetKind::Tier(tier) => tier.views(self.size, self.blank_home),
            SetKind::Custom(views) => views.clone(),
            SetKind::Colours(_) | SetKind::General(_) => Vec::new(),
        }
    }

    pub(super) fn specs(&self) -> Arc<[TableSpec]> {
        let Self { size, blank_home, .. } = *self;
        if let SetKind::Colours(colours) = self.kind {
            return Colouring::pair(size, blank_home, colours).map(|each| TableId::MultiTile(each).spec()).into();
        }
        if let SetKind::General(level) = &self.kind {
            return level.patterns.iter().map(|pattern| TableId::General(Arc::clone(pattern)).spec()).collect();
        }
        let patterns = Additive::patterns(size, blank_home, &self.views()).into_iter().map(TableId::Pattern);
        let automaton = TableId::Automaton { size, depth: self.automaton_depth() };
        let mut specs: Vec<_> = patterns.chain([automaton]).map(TableId::spec).collect();
        // The largest first, while the others are not yet in memory beside its scratch space.
        specs.sort_by_key(|spec| Reverse(spec.cost.scratch_bytes));
        specs.into()
    }

    fn automaton_depth(&self) -> usize {
        if Tier::is_exact(self.size) {
            return EXACT_DEPTH;
        }
        let depth = match self.kind {
            SetKind::Tier(Tier::Small) => SMALL_DEPTH,
            SetKind::Tier(Tier::Medium) if self.size.cells() <= 16 => MEDIUM_DEPTH,
            _ => LARGE_DEPTH,
        };
        // Narrow boards branch less, so the same effort reaches deeper.
        if self.size.width().min(self.size.height()) == 2 { depth * 3 / 2 } else { depth }
    }

    /// `tables` are those of [`specs`](Self::specs), in that order. `None` if there is no memory.
    pub(super) fn assemble(&self, tables: &[Table]) -> Option<TableSet> {
        fn of_kind<T: Send + Sync + 'static>(tables: &[Table]) -> Vec<Arc<T>> {
            tables.iter().filter_map(|table| Arc::clone(table).downcast().ok()).collect()
        }
        if let SetKind::Colours(_) = self.kind {
            return of_kind(tables).try_into().ok().map(TableSet::MultiTile);
        }
        if let SetKind::General(level) = &self.kind {
            return Some(TableSet::General { level: Arc::clone(level), tables: of_kind(tables) });
        }
        let heuristic = Additive::new(self.size, self.blank_home, &self.views(), &of_kind(tables));
        let first_views = heuristic.only(0..heuristic.views.len().min(MAX_VIEWS));
        let automaton = of_kind(tables).pop()?;
        let first_views = Arc::new(SearchTables::new(first_views, automaton)?);
        if self.kind.is_catalogue(self.size) {
            return Some(TableSet::Catalogue(Arc::new(Catalogue { candidates: heuristic, first_views })));
        }
        Some(TableSet::SingleTile(first_views))
    }
}
