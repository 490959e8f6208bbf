//! Ctrl-C and SIGTERM. During a search the first cancels, so that what is known gets printed and saved. At any other
//! time, or the second time, they end the program.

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
        #[cfg(not(unix))]
        let _ = flag::register_conditional_shutdown(signal, Exit::Interrupted as i32, Arc::clone(&flags.cancelled));
        let _ = flag::register(signal, Arc::clone(&flags.cancelled));
    }
    // `timeout` sends its one signal twice, so the second leaves a moment to print and save.
    #[cfg(unix)]
    let _ = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).map(|mut signals| {
        std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
            signals.forever().nth(1);
            std::thread::sleep(std::time::Duration::from_millis(500));
            signal_hook::low_level::exit(Exit::Interrupted as i32)
        })
    });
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
