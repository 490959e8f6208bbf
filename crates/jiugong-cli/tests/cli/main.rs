//! The `jiugong` binary, run as users run it.

mod check;
#[cfg(unix)]
mod faults;
mod judge;
mod lab;
mod program;
mod solve;
mod tables;
