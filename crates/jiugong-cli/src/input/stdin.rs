//! Standard input that says when its writer has paused, so that a person, or a program at the other end
//! of a pipe, gets each answer before sending the next board. A thread reads, since only Unix can poll a pipe.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

const BLOCK_BYTES: usize = 64 << 10;
/// The reading thread needs little, and a default stack would count against a limit on address space.
const STACK_BYTES: usize = 256 << 10;
/// Silence for this long is a pause. A person does not notice the wait.
const PAUSE: Duration = Duration::from_millis(30);
/// After a full block more is all but sure to come, however busy the machine is.
const PAUSE_AFTER_FULL_BLOCK: Duration = Duration::from_secs(1);
/// Between tries at a pipe that the parent has left non-blocking. It is short, so as not to look like a pause.
const RETRY_DELAY: Duration = Duration::from_millis(3);

pub struct PatientStdin {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl PatientStdin {
    pub fn new() -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(1);
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || send_blocks(&sender))?;
        Ok(Self { blocks, block: Cursor::default() })
    }
}

/// Reads until the input ends or fails, or nobody listens any more.
fn send_blocks(sender: &SyncSender<io::Result<Vec<u8>>>) {
    let mut buffer = vec![0; BLOCK_BYTES];
    loop {
        match io::stdin().read(&mut buffer) {
            Ok(0) => return,
            Ok(count) => {
                if sender.send(Ok(buffer[..count].to_vec())).is_err() {
                    return;
                }
            }
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                std::thread::sleep(RETRY_DELAY);
            }
            Err(error) => {
                _ = sender.send(Err(error));
                return;
            }
        }
    }
}

impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let finished = std::mem::take(&mut self.block).into_inner();
            let next = match finished.len() {
                // There is no pause to report before the first block, or when one has just been reported.
                0 => self.blocks.recv().map_err(RecvTimeoutError::from),
                BLOCK_BYTES => self.blocks.recv_timeout(PAUSE_AFTER_FULL_BLOCK),
                _ => self.blocks.recv_timeout(PAUSE),
            };
            match next {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.block.read(buffer)
    }
}
