//! Standard input that says when its writer has paused, so that a person, or a program at the other end
//! of a pipe, gets each answer before sending the next board.

use std::io::{self, Read};

#[derive(Default)]
pub struct PatientStdin {
    /// True once some input has come and until the pause after it has been reported.
    flowing: bool,
}

impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.flowing) && !more_is_coming() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let count = read_unbuffered(buffer)?;
        self.flowing = true;
        Ok(count)
    }
}

/// Bytes that waited in the standard library's buffer would not show when polling.
#[cfg(unix)]
fn read_unbuffered(buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match rustix::io::read(io::stdin(), &mut *buffer) {
            // The parent has left its pipe non-blocking.
            Err(rustix::io::Errno::AGAIN) => _ = more_is_coming(),
            result => return Ok(result?),
        }
    }
}

#[cfg(not(unix))]
fn read_unbuffered(buffer: &mut [u8]) -> io::Result<usize> {
    io::stdin().read(buffer)
}

#[cfg(unix)]
fn more_is_coming() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 30_000_000 };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&PATIENCE)) != Ok(0)
}

#[cfg(not(unix))]
fn more_is_coming() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}
