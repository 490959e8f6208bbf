//! Standard input that says when its writer has paused, so that a person, or a program at the other end
//! of a pipe, gets each answer before sending the next board. A thread reads, since only Unix can poll a pipe.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const BLOCK_BYTES: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_millis(30);
/// After a full block more is all but sure to come, however busy the machine is.
const LONG_PATIENCE: Duration = Duration::from_secs(1);

pub struct PatientStdin {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl PatientStdin {
    pub fn new() -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(1);
        std::thread::Builder::new().stack_size(4 * BLOCK_BYTES).spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                match io::stdin().read(&mut buffer).map(|count| buffer[..count].to_vec()) {
                    // The parent may have left its pipe non-blocking.
                    Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                        std::thread::sleep(PATIENCE / 10);
                    }
                    Ok(block) if block.is_empty() => break,
                    Ok(block) if sender.send(Ok(block.clone())).is_ok() => {}
                    last => break drop(sender.send(last)),
                }
            }
        })?;
        Ok(Self { blocks, block: Cursor::default() })
    }
}

impl Read for PatientStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            // The block is empty at first, and again once a pause has been reported.
            let next = match std::mem::take(&mut self.block).get_ref().len() {
                0 => self.blocks.recv().map_err(RecvTimeoutError::from),
                length => self.blocks.recv_timeout(if length < BLOCK_BYTES { PATIENCE } else { LONG_PATIENCE }),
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
