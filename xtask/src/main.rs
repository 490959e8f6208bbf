//! Chores of this repository.

mod train;
mod wasm;

use std::error::Error;
use std::path::Path;
use std::process::Command;

use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Learn the beam's weights anew, and write weights.bin
    Train {
        /// The seed of the boards. The default makes the weights that are in the repository
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Build the WebAssembly module and its JavaScript bindings, in target/wasm
    Wasm,
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Chore::parse() {
        // The alias builds without full optimisation, and training takes long enough with it.
        Chore::Train { seed } if cfg!(debug_assertions) => {
            let arguments = ["run", "--release", "--package", "xtask", "--", "train", "--seed", &seed.to_string()];
            if !Command::new(env!("CARGO")).args(arguments).current_dir(&root).status()?.success() {
                return Err("the training failed".into());
            }
        }
        Chore::Train { seed } => {
            let bytes: Vec<u8> = train::weights(seed).iter().flat_map(|weight| weight.to_le_bytes()).collect();
            std::fs::write(root.join("crates/jiugong/src/approx/beam/weights.bin"), bytes)?;
        }
        Chore::Wasm => wasm::build(&root)?,
    }
    Ok(())
}
