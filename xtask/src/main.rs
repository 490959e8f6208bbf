//! Chores of this repository.

mod train;
mod wasm;

use std::error::Error;
use std::path::Path;

use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Learn the beam's weights anew, and write weights.bin
    Train,
    /// Build the WebAssembly module and its JavaScript bindings, in target/wasm
    Wasm,
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Chore::parse() {
        Chore::Train => {
            let bytes: Vec<u8> = train::weights().iter().flat_map(|weight| weight.to_le_bytes()).collect();
            std::fs::write(root.join("crates/jiugong/src/approx/beam/weights.bin"), bytes)?;
        }
        Chore::Wasm => wasm::build(&root)?,
    }
    Ok(())
}
