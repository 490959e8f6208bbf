//! A file a command.

pub mod check;
pub mod exercise;
pub mod judge;
pub mod scramble;
pub mod solve;
pub mod tables;
