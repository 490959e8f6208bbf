//! Running a job without the GIL, while the calling thread listens for Ctrl-C and reports progress.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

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
    let fresh = || (process, jiugong_cli::solver(), jiugong_cli::memory_for_work(None, 0, |_| ()));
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

    /// Attached once, a thread keeps its Python state from one call of a heuristic to the next.
    fn on_new_thread<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        if self.has_heuristic.load(Ordering::Relaxed) { Python::attach(|py| py.detach(job)) } else { job() }
    }
}

pub struct Work<'py> {
    py: Python<'py>,
    context: Context,
    watch: Watch,
}

/// The caller's side of a job.
struct Watch {
    on_progress: Option<Py<PyAny>>,
    latest: Arc<Mutex<Option<Progress>>>,
    stop: Stop,
    lang: Lang,
}

/// How a job has ended, if not by a panic.
type Ended<T> = thread::Result<Result<T, Error>>;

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
            Some(_) => jiugong_cli::memory_for_work(memory, solver.memory_held(), |_| ()),
            None => default_memory,
        };
        let latest = Arc::<Mutex<_>>::default();
        let mut context = Context::new(solver, memory);
        context.cancel = stop.cancel.clone();
        if on_progress.is_some() {
            let latest = Arc::clone(&latest);
            context = context.watch(move |progress| *lock(&latest) = Some(progress), |_| ());
        }
        Self { py, context, watch: Watch { on_progress: on_progress.map(Bound::unbind), latest, stop, lang } }
    }

    /// Runs the job on a thread of its own.
    pub fn run<T: Send>(self, job: impl FnOnce(&Context) -> Result<T, Error> + Send) -> PyResult<T> {
        let Self { py, context, watch } = &self;
        thread::scope(|scope| {
            // Nothing is sent. The channel closes when the job ends.
            let (sender, mut receiver) = mpsc::channel::<()>();
            let run = move || {
                let _sender = sender;
                watch.stop.on_new_thread(|| job(context))
            };
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run)?;
            watch.wait(*py, &mut receiver);
            watch.result(py.detach(|| worker.join()))
        })
    }

    /// Runs the job on this thread, since starting another may take longer than the job. Ctrl-C is heard whenever the
    /// job looks at its `cancel`, so it must do that here and not only on its helpers. No progress is reported.
    pub fn run_here<T: Send>(self, job: impl FnOnce(&Context) -> Result<T, Error> + Send) -> PyResult<T> {
        let Self { py, mut context, watch } = self;
        let stop = watch.stop.clone();
        let caller = thread::current().id();
        let polled = Mutex::new(None);
        context.cancel = context.cancel.polling(move || {
            if thread::current().id() != caller || lock(&polled).get_or_insert_with(Instant::now).elapsed() < POLL {
                return;
            }
            #[allow(clippy::redundant_closure_for_method_calls, reason = "the method alone is tied to one lifetime")]
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                stop.raise(error);
            }
            *lock(&polled) = None;
        });
        watch.result(py.detach(|| catch_unwind(AssertUnwindSafe(|| job(&context)))))
    }

    pub fn has_listener(&self) -> bool {
        self.watch.on_progress.is_some()
    }

    /// Starts a job that hands over its results one by one.
    pub fn start<T: Send + 'static>(
        self,
        job: impl FnOnce(&Context, &dyn Fn(T)) -> Result<(), Error> + Send + 'static,
    ) -> PyResult<Started<T>> {
        let Self { context, watch, .. } = self;
        let (sender, receiver) = mpsc::channel();
        let stop = watch.stop.clone();
        let run = move || {
            // What comes after a stop was cut short by it.
            let hand_over = |result| {
                if !context.cancel.is_cancelled() {
                    let _ = sender.send(result);
                }
            };
            stop.on_new_thread(|| job(&context, &hand_over))
        };
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
        Ok(Started { receiver, worker: Some(worker), watch })
    }
}

impl Watch {
    /// The next that a job sends, or `None` once it has ended. Meanwhile this listens for Ctrl-C and reports progress.
    fn wait<T: Send>(&self, py: Python<'_>, receiver: &mut Receiver<T>) -> Option<T> {
        loop {
            let borrowed = &mut *receiver;
            match py.detach(move || borrowed.recv_timeout(POLL)) {
                Ok(sent) => return Some(sent),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(error) = py.check_signals().and_then(|()| self.report(py)) {
                        self.stop.raise(error);
                    }
                }
            }
        }
    }

    fn report(&self, py: Python<'_>) -> PyResult<()> {
        let latest = lock(&self.latest).take();
        if let (Some(listener), Some(progress)) = (&self.on_progress, latest) {
            listener.call1(py, (routes::json_line(&progress),))?;
        }
        Ok(())
    }

    /// An exception from Python's side, such as Ctrl-C, comes before whatever the job says.
    fn result<T>(&self, ended: Ended<T>) -> PyResult<T> {
        match (lock(&self.stop.error).take(), ended) {
            (Some(error), _) => Err(error),
            (None, Ok(result)) => result.map_err(|error| exception(error, self.lang)),
            (None, Err(_)) => Err(PyRuntimeError::new_err("jiugong has met a bug of its own; stderr says where")),
        }
    }
}

/// A job that goes on between calls from Python.
pub struct Started<T> {
    receiver: Receiver<T>,
    worker: Option<JoinHandle<Result<(), Error>>>,
    watch: Watch,
}

impl<T: Send> Started<T> {
    /// Waits for a result, and gives all that are ready. After the last comes the job's error, or else an empty list.
    pub fn take(&mut self, py: Python<'_>) -> PyResult<Vec<T>> {
        if let Some(first) = self.watch.wait(py, &mut self.receiver) {
            return Ok(std::iter::once(first).chain(self.receiver.try_iter()).collect());
        }
        if let Some(worker) = self.worker.take() {
            self.watch.result(py.detach(|| worker.join()))?;
        }
        Ok(Vec::new())
    }

    /// Stops the job, and waits until it has saved its checkpoint.
    pub fn close(&mut self, py: Python<'_>) {
        self.watch.stop.cancel.cancel();
        // A job that calls Python has no checkpoint, and would never end once the interpreter is shutting down.
        if let Some(worker) = self.worker.take()
            && !self.watch.stop.has_heuristic.load(Ordering::Relaxed)
        {
            drop(py.detach(|| worker.join()));
        }
    }
}
