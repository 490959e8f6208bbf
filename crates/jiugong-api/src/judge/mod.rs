//! Online judges: answering a judge's input, making test input for it, and marking a program's output.

mod answer;
mod generate;
mod questions;
mod rules;
mod traps;
mod verify;

pub use answer::answer;
pub use generate::{CaseKind, GenerateRequest, generate};
pub use questions::Input;
pub use rules::Judge;
pub use verify::{Verdict, VerifyRequest, verify};
