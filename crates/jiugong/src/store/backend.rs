//! Where tables are kept between runs.

use std::any::Any;
use std::io::{self, Read};

/// The one entry of a store that is no table: the plans of recent hints. It is saved again whenever they change.
pub(crate) const RECENT_PLANS: &str = "recent-plans";

/// Keeps tables by name, from one run to the next. [`TableCache`](crate::TableCache) is a folder of them; implement
/// this to keep them elsewhere, such as in a browser. The solver checks all that it reads, so a store may lose or
/// damage anything.
pub trait TableStore: Send + Sync {
    /// Whether there is a table of this name.
    fn holds(&self, name: &str) -> bool;

    /// The table's length and its bytes, or `None` if there is no such table.
    ///
    /// # Errors
    /// If it cannot be read. The solver then builds it again.
    fn open(&self, name: &str) -> io::Result<Option<(u64, Box<dyn Read>)>>;

    /// Keeps the `chunks`, joined, as this table, in place of any that has the name.
    ///
    /// # Errors
    /// If they cannot be kept. The solver then uses the table from memory.
    fn save(&self, name: &str, chunks: &[&[u8]]) -> io::Result<()>;

    /// Claims the building of a table, until the value is dropped. `None` while someone else is building it.
    ///
    /// # Errors
    /// If the table could not be saved afterwards.
    fn claim(&self, name: &str) -> io::Result<Option<Box<dyn Any>>> {
        let _ = name;
        Ok(Some(Box::new(())))
    }
}
