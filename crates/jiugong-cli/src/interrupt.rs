//! Ctrl-C and SIGTERM. During a search the first cancels, so that what is known gets printed and saved. At any other
//! time, or the second time, they end the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use jiugong::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

struct Flags {
    /// Set by the first signal.
    cancelled: Arc<AtomicBool>,
    /// Set while no search runs, when a signal ends the program at once.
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
    #[cfg(unix)]
    let _ = exit_after_second_signal();
    // With a handler, a file-size limit only makes the saving of a table fail, and the solver goes on.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flags
});

#[cfg(unix)]
fn exit_after_second_signal() -> std::io::Result<()> {
    /// `timeout` sends its one signal twice, so the second must leave a moment to print and save.
    const GRACE_PERIOD: std::time::Duration = std::time::Duration::from_millis(500);
    /// The thread only waits, and a default stack would count against a limit on address space.
    const STACK_BYTES: usize = 64 << 10;

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        signals.forever().nth(1);
        std::thread::sleep(GRACE_PERIOD);
        signal_hook::low_level::exit(Exit::Interrupted as i32)
    })?;
    Ok(())
}

pub fn cancel() -> Cancel {
    Arc::clone(&FLAGS.cancelled).into()
}

/// The lowest code that the program may now exit with.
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
