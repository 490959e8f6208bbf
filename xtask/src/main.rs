//! Chores of this repository.

mod digits;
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
        /// Learn only the weights for boards with walls, on which no others depend
        #[arg(long)]
        only_walls: bool,
    },
    /// Learn the network that reads numbers in images anew, and write its weights.bin
    TrainDigits {
        /// The seed of the drawings. The default makes the weights that are in the repository
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Build the WebAssembly modules and their JavaScript bindings, in target/wasm
    Wasm,
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Chore::parse() {
        // The alias builds without full optimisation, and training takes long enough with it.
        Chore::Train { .. } | Chore::TrainDigits { .. } if cfg!(debug_assertions) => {
            let arguments = ["run", "--release", "--package", "xtask", "--"].map(String::from);
            let arguments = arguments.into_iter().chain(std::env::args().skip(1));
            if !Command::new(env!("CARGO")).args(arguments).current_dir(&root).status()?.success() {
                return Err("the training failed".into());
            }
        }
        Chore::Train { seed, only_walls } => {
            let file = root.join("crates/jiugong/src/approx/beam/weights.bin");
            let stored: Vec<i16> =
                std::fs::read(&file)?.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
            let weights = train::weights(seed, only_walls.then_some(&stored));
            std::fs::write(file, weights.iter().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<u8>>())?;
        }
        Chore::TrainDigits { seed } => {
            let weights = digits::weights(seed, &root.join("target/fonts"))?;
            std::fs::write(root.join("crates/jiugong-image/src/numbers/weights.bin"), weights)?;
        }
        Chore::Wasm => wasm::build(&root)?,
    }
    Ok(())
}
