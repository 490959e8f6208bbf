//! The library, through its public API.

mod advice;
mod anytime;
mod cache;
mod checkpoint;
mod general;
mod lab;
mod letters;
mod limits;
mod mazes;
mod misreads;
mod moves;
mod mutations;
mod oracle;
mod reader;
mod rules;
mod scramble;
mod shortest;
mod signature;
#[path = "../../benches/speed/textbook.rs"]
mod textbook;
mod units;
