//! Building the WebAssembly modules, with bindings that serve both a browser and Node.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(root: &Path) -> Result<(), Box<dyn Error>> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root).args(["build", "--locked", "--profile=wasm"]);
    cargo.args(["--package", "jiugong-wasm", "--package", "jiugong-image-wasm"]);
    if !cargo.args(["--target", TARGET, "--target-dir", "target"]).status()?.success() {
        return Err(format!("the build failed; it needs `rustup target add {TARGET}`").into());
    }
    for name in ["jiugong_wasm.wasm", "jiugong_image_wasm.wasm"] {
        let module = root.join("target").join(TARGET).join("wasm").join(name);
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
        bindgen.generate(root.join("target/wasm"))?;
    }
    Ok(())
}
