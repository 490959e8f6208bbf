//! Tables for the metric in which a slide of several tiles in one line is one move.
//!
//! Additive tables overestimate here, since one slide moves tiles of several patterns. These tell tiles apart
//! only by a few *colours* instead, and count every slide.

mod build;
mod colouring;
mod frame;
mod ranks;
mod table;

pub(crate) use colouring::Colouring;
pub(crate) use table::SlideTable;
