//! The `jiugong` binary, run as users run it.

mod advice;
mod check;
#[cfg(unix)]
mod faults;
mod general;
mod golden;
mod judge;
mod lab;
mod language;
mod manual;
mod memory;
mod pictures;
mod program;
mod report;
mod requests;
mod rules;
mod serve;
mod server;
mod solve;
mod tables;
