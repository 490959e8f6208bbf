//! `jiugong solve`.

mod flags;
mod session;

use std::io::{self, IsTerminal};

use jiugong_api::jobs::SolveJob;
use jiugong_api::messages::{Cause, Lang, Notice, Setting};
use jiugong_api::{Context, Error};

use crate::exit::{Ending, Exit};
use crate::input::{Cases, Chunk};
use crate::output::answers::Format;
use crate::output::stderr::notice;
use crate::{interrupt, setup};
pub use flags::Arguments;
use session::Session;

/// What a checkpoint holds for a board, besides its cells and moves.
const BYTES_PER_RESULT: u64 = 1000;

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let request = arguments.request()?;
    let mut search = SolveJob::new(&context, &request)?;
    if let Some(flag) = arguments.pictures.text_flag()
        && arguments.format != Format::Text
    {
        return Err(Cause::OnlyText { setting: Setting(flag) }.into());
    }
    if arguments.inputs.is_empty() && io::stdin().is_terminal() {
        notice(&Notice::Keyboard);
    }
    let mut cases =
        Cases::new(&arguments.inputs, &arguments.puzzle, arguments.rules.rules(), arguments.pairs, context.memory)?;
    let mut session = Session::new(arguments, search.method().cloned(), lang);
    if arguments.checkpoint.is_some() {
        // This leaves no cases for the loop below.
        let (all, context) = whole_list(&mut cases, &context)?;
        interrupt::deferred(|| session.answer(&mut SolveJob::new(&context, &request)?, &all))?;
    }
    while session.exit != Exit::Interrupted {
        let chunk = cases.next_chunk();
        if chunk.is_empty() {
            break;
        }
        interrupt::deferred(|| {
            if arguments.all { session.list(&search, &chunk) } else { session.answer(&mut search, &chunk) }
        })?;
    }
    session.tell_unproven();
    if cases.looked_like_a_pair() {
        notice(&Notice::MaybeAPair);
    }
    Ok(session.exit)
}

/// A checkpoint belongs to the whole list of boards, and holds every result. The search gets the memory that is left.
fn whole_list(cases: &mut Cases, context: &Context) -> Result<(Chunk, Context), Error> {
    let mut all = Vec::new();
    let mut bytes = 0;
    for case in cases {
        bytes += BYTES_PER_RESULT;
        if let Ok(case) = &case {
            // A solution has up to some three moves for each cell and each row or column, and is held three times.
            let size = case.size();
            bytes += (size.cells() * (8 + 4 * (size.width() + size.height()))) as u64;
        }
        if bytes > context.memory / 2 {
            return Err(Cause::TooManyToSave { most: all.len() }.into());
        }
        all.push(case);
    }
    Ok((all, context.after_spending(bytes)?))
}
