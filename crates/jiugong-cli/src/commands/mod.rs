//! A file a command.

pub mod audit;
pub mod census;
pub mod check;
pub mod compare;
pub mod completions;
pub mod estimate;
pub mod exercise;
pub mod hint;
pub mod judge;
pub mod read;
pub mod review;
pub mod scramble;
pub mod serve;
pub mod solve;
pub mod tables;
pub mod trace;
