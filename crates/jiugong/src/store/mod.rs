//! Getting tables: which are worth having, and where they come from.
//!
//! The [`policy`] decides which [`level`] a board should use, and so which [`set`]s. The [`loader`] gets each [`table`]
//! of a set: from the [`pool`] in memory, else from a [`TableStore`] such as the cache [`folder`], else by building it.

mod backend;
mod choice;
mod folder;
pub(crate) mod format;
mod level;
mod loader;
mod policy;
mod pool;
mod set;
mod table;

pub(crate) use backend::RECENT_PLANS;
pub use backend::TableStore;
pub use choice::Tables;
pub use folder::{CachedTable, TableCache};
pub(crate) use loader::Store;
pub(crate) use policy::{Outlook, TablePolicy, TablesInUse};
pub(crate) use set::{GeneralLevel, TableSet};
