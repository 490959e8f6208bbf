//! Running a job without the GIL, while the calling thread listens for Ctrl-C and reports progress.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use jiugong::{Cancel, Solver};
use jiugong_api::messages::Lang;
use jiugong_api::{Context, Error, Progress, routes};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::exception;

const POLL: Duration = Duration::from_millis(50);
/// As much as a main thread has, since the user's heuristic runs on it.
const STACK_BYTES: usize = 16 << 20;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The solver whose tables all calls share, and the default memory. A forked process makes its own, since a thread
/// that did not come along may have held one of the solver's locks.
fn shared() -> (Solver, u64) {
    static SHARED: Mutex<Option<(u32, Solver, u64)>> = Mutex::new(None);
    let mut shared = lock(&SHARED);
    let process = std::process::id();
    std::mem::forget(shared.take_if(|(owner, ..)| *owner != process));
    let fresh = || (process, jiugong_cli::solver(), jiugong_cli::memory_for_work(None, |_| ()));
    let (_, solver, memory) = shared.get_or_insert_with(fresh);
    (solver.clone(), *memory)
}

/// Ends the work, and keeps the first exception for the caller.
#[derive(Clone, Default)]
pub struct Stop {
    pub cancel: Cancel,
    /// Whether the work calls Python.
    pub has_heuristic: Arc<AtomicBool>,
    error: Arc<Mutex<Option<PyErr>>>,
}

impl Stop {
    pub fn raise(&self, error: PyErr) {
        lock(&self.error).get_or_insert(error);
        self.cancel.cancel();
    }
}

pub struct Work<'py> {
    py: Python<'py>,
    context: Context,
    on_progress: Option<Bound<'py, PyAny>>,
    latest: Arc<Mutex<Option<Progress>>>,
    stop: Stop,
    lang: Lang,
}

impl<'py> Work<'py> {
    pub fn new(
        py: Python<'py>,
        threads: Option<usize>,
        memory: Option<u64>,
        on_progress: Option<Bound<'py, PyAny>>,
        stop: Stop,
        lang: Lang,
    ) -> Self {
        let (mut solver, default_memory) = shared();
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        let memory = match memory {
            Some(_) => jiugong_cli::memory_for_work(memory, |_| ()),
            None => default_memory,
        };
        let latest = Arc::<Mutex<_>>::default();
        let mut context = Context::new(solver, memory);
        context.cancel = stop.cancel.clone();
        if on_progress.is_some() {
            let latest = Arc::clone(&latest);
            context = context.watch(move |progress| *lock(&latest) = Some(progress), |_| ());
        }
        Self { py, context, on_progress, latest, stop, lang }
    }

    /// Runs the job on a thread of its own.
    pub fn run<T: Send>(self, job: impl FnOnce(&Context) -> Result<T, Error> + Send) -> PyResult<T> {
        let context = &self.context;
        let ended = self.beside(|| catch_unwind(AssertUnwindSafe(|| job(context))))?;
        self.result(ended)
    }

    /// For a job that ends within milliseconds, where starting a thread would be most of the time.
    pub fn run_quick<T: Send>(self, job: impl FnOnce(&Context) -> Result<T, Error> + Send) -> PyResult<T> {
        let context = &self.context;
        let ended = self.py.detach(|| catch_unwind(AssertUnwindSafe(|| job(context))));
        self.result(ended)
    }

    /// An exception from Python's side, such as Ctrl-C, comes before whatever the job says.
    fn result<T>(&self, result: thread::Result<Result<T, Error>>) -> PyResult<T> {
        match (lock(&self.stop.error).take(), result) {
            (Some(error), _) => Err(error),
            (None, Ok(result)) => result.map_err(|error| exception(error, self.lang)),
            (None, Err(_)) => Err(PyRuntimeError::new_err("jiugong has met a bug of its own; stderr says where")),
        }
    }

    fn beside<T: Send>(&self, job: impl FnOnce() -> T + Send) -> PyResult<T> {
        thread::scope(|scope| {
            let (sender, mut receiver) = mpsc::channel();
            let run = move || _ = sender.send(job());
            // Attached once, the thread keeps its Python state from one call of a heuristic to the next.
            let has_heuristic = self.stop.has_heuristic.load(Ordering::Relaxed);
            let run = move || if has_heuristic { Python::attach(|py| py.detach(run)) } else { run() };
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run)?;
            loop {
                let received;
                (received, receiver) = self.py.detach(move || (receiver.recv_timeout(POLL), receiver));
                if !matches!(received, Err(RecvTimeoutError::Timeout)) {
                    // The worker may need the GIL once more to end.
                    drop(self.py.detach(|| worker.join()));
                    return received.map_err(|error| PyRuntimeError::new_err(error.to_string()));
                }
                if let Err(error) = self.py.check_signals().and_then(|()| self.report()) {
                    self.stop.raise(error);
                }
            }
        })
    }

    fn report(&self) -> PyResult<()> {
        let latest = lock(&self.latest).take();
        if let (Some(listener), Some(progress)) = (&self.on_progress, latest) {
            listener.call1((routes::json_line(&progress),))?;
        }
        Ok(())
    }
}
