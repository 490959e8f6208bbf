//! Results on stdout and in files, and everything else on stderr.

pub mod answers;
mod listing;
pub mod pictures;
pub mod stderr;
pub mod stdout;
mod terminal;
