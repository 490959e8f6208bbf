//! The routes as a WebAssembly module. `cargo xtask wasm` builds it.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use jiugong::{Solver, TableStore};
use jiugong_api::Context;
use jiugong_api::catalogue::{Cause, Lang};
use jiugong_api::routes::{Route, refusal};
use wasm_bindgen::prelude::wasm_bindgen;

/// The caller is the user, so no request is too long.
const MOST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[wasm_bindgen]
extern "C" {
    /// Keeps tables by name, as a `Map` does.
    pub type Store;

    #[wasm_bindgen(method)]
    fn has(store: &Store, name: &str) -> bool;
    #[wasm_bindgen(method)]
    fn get(store: &Store, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn set(store: &Store, name: &str, bytes: Vec<u8>);
}

impl TableStore for Store {
    fn holds(&self, name: &str) -> bool {
        self.has(name)
    }

    fn open(&self, name: &str) -> io::Result<Option<(u64, Box<dyn Read>)>> {
        Ok(self.get(name).map(|bytes| (bytes.len() as u64, Box::new(Cursor::new(bytes)) as _)))
    }

    fn save(&self, name: &str, chunks: &[&[u8]]) -> io::Result<()> {
        self.set(name, chunks.concat());
        Ok(())
    }
}

/// Answers requests, and keeps its tables loaded between them.
#[wasm_bindgen]
pub struct Engine(Context);

#[wasm_bindgen]
impl Engine {
    /// `memory` is in bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(store: Store, memory: u32) -> Self {
        Self(Context::new(Solver::new().table_store(store), memory.into()))
    }

    /// Takes and gives JSON, as the server does.
    pub fn answer(&self, route: &str, body: &str) -> String {
        let route = Route::named(route).ok_or_else(|| (Cause::NoSuchRoute.into(), Lang::En));
        let answer = route.and_then(|route| route.answer(&self.0, body.as_bytes(), MOST_TIME));
        answer.unwrap_or_else(|(error, lang)| refusal(&error, lang))
    }
}
