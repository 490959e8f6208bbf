//! The `image` route as a WebAssembly module of its own, so that only those who read images download it.
//! `cargo xtask wasm` builds it.

use std::time::Duration;

use jiugong::Solver;
use jiugong_api::Context;
use jiugong_api::routes::{Route, refusal};
use wasm_bindgen::prelude::wasm_bindgen;

/// Takes and gives JSON, as the server does. `memory` is in bytes.
#[wasm_bindgen]
pub fn answer(body: &str, memory: u32) -> String {
    let answer = Route::IMAGE.answer(&Context::new(Solver::new(), memory.into()), body.as_bytes(), Duration::MAX);
    answer.unwrap_or_else(|(error, lang)| refusal(&error, lang))
}
