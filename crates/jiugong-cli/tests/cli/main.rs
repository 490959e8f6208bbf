//! The `jiugong` binary, run as users run it.

mod advice;
mod check;
#[path = "../../../jiugong-image/tests/reading/drawing.rs"]
#[allow(dead_code, reason = "the image crate's own tests use the rest")]
mod drawing;
#[cfg(unix)]
mod faults;
mod general;
mod golden;
mod images;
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
