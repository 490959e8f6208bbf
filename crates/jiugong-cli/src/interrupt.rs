//! Ctrl-C. During a search it cancels, so that what is known gets printed and saved; at any other
//! time it ends the program at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use jiugong::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

struct Flags {
    cancelled: Arc<AtomicBool>,
    idle: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { cancelled: Arc::default(), idle: Arc::new(AtomicBool::new(true)) };
    // Where a handler cannot be set, the signal keeps its usual effect.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, Arc::clone(&flags.idle));
        let _ = flag::register(signal, Arc::clone(&flags.cancelled));
    }
    // Caught, a file-size limit is an error in writing a table, which the solver lives with.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flags
});

pub fn cancel() -> Cancel {
    Arc::clone(&FLAGS.cancelled).into()
}

/// The least exit code that is due.
pub fn exit() -> Exit {
    if cancel().is_cancelled() { Exit::Interrupted } else { Exit::Answered }
}

/// Runs `work`, which must soon end if [`cancel`] is set, and must flush what it prints.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    FLAGS.idle.store(false, Ordering::SeqCst);
    let result = work();
    FLAGS.idle.store(true, Ordering::SeqCst);
    result
}
