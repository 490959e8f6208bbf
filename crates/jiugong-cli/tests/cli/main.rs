//! The `jiugong` binary, run as users run it.

mod check;
#[cfg(unix)]
mod faults;
mod judge;
mod lab;
mod manual;
mod program;
mod solve;
mod tables;
