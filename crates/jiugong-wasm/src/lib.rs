//! The routes as a WebAssembly module. `cargo xtask wasm` builds it.

use std::io::{self, Read};
use std::time::Duration;

use jiugong::{Solver, TableStore};
use jiugong_api::Context;
use jiugong_api::messages::{Cause, Lang};
use jiugong_api::routes::{self, Route, json_line, refusal};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::wasm_bindgen;

/// The caller is the user, so no request is too long.
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[wasm_bindgen]
extern "C" {
    /// Keeps the tables, and hears of progress. See `web/package/worker.js`.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn size(host: &Host, name: &str) -> Option<usize>;
    #[wasm_bindgen(method, catch)]
    fn read(host: &Host, name: &str, offset: usize, into: &mut [u8]) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    fn save(host: &Host, name: &str, chunks: Vec<Uint8Array>) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method)]
    fn report(host: &Host, progress: &str);
}

fn failure(error: &js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

/// A table is read piece by piece, since a module's memory never shrinks after holding a second copy.
struct TableReader {
    host: Host,
    name: String,
    offset: usize,
    size: usize,
}

impl Read for TableReader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = into.len().min(self.size - self.offset);
        self.host.read(&self.name, self.offset, &mut into[..count]).map_err(|error| failure(&error))?;
        self.offset += count;
        Ok(count)
    }
}

impl TableStore for Host {
    fn holds(&self, name: &str) -> bool {
        self.size(name).is_some()
    }

    fn open(&self, name: &str) -> io::Result<Option<(u64, Box<dyn Read>)>> {
        let reader = |size| Box::new(TableReader { host: self.clone(), name: name.to_owned(), offset: 0, size });
        Ok(self.size(name).map(|size| (size as u64, reader(size) as _)))
    }

    fn save(&self, name: &str, chunks: &[&[u8]]) -> io::Result<()> {
        // Every general goal has tables of its own, and a host has no way to drop the old ones.
        if name.contains("-general-") {
            return Ok(());
        }
        Host::save(self, name, chunks.iter().map(|&chunk| chunk.into()).collect()).map_err(|error| failure(&error))
    }
}

/// Answers requests, and keeps its tables loaded between them.
#[wasm_bindgen]
pub struct Engine(Context);

#[wasm_bindgen]
impl Engine {
    /// `memory` is in bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, memory: u32) -> Self {
        let context = Context::new(Solver::new().table_store(host.clone()), memory.into());
        Self(context.watch(move |progress| host.report(&json_line(&progress)), |_| ()))
    }

    /// Takes and gives JSON, as the server does.
    pub fn answer(&self, route: &str, body: &str) -> String {
        if route == "limits" {
            return json_line(&routes::limits(&self.0, MAX_TIME));
        }
        let route = Route::named(route).ok_or_else(|| (Cause::NoSuchRoute.into(), Lang::En));
        let answer = route.and_then(|route| route.answer(&self.0, body.as_bytes(), MAX_TIME));
        answer.unwrap_or_else(|(error, lang)| refusal(&error, lang))
    }
}
