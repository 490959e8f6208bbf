//! Results for people to read, in each language.

mod audit;
mod census;
mod check;
mod compare;
mod dot;
mod hint;
mod lists;
mod parity;
mod review;
mod solution;
mod stages;
mod table;
mod trace;

pub use audit::audit;
pub use census::{census_summary, census_table};
pub use check::check;
pub use compare::{comparison, comparison_table};
pub use dot::dot;
pub use hint::hint;
pub(crate) use lists::lists;
pub use review::{review, review_csv};
pub use solution::{
    grid, heading, length, marked_grid, moves, no_way, notation_meaning, slide, start_and_goal, stop, verdict,
};
pub(crate) use stages::stage_name;
pub use table::{Table, TableFormat, csv_line, field};
pub use trace::trace;
