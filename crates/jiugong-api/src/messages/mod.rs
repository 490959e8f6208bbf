//! Every error and notice, in English and Chinese. Each is a typed value until a front end asks for its words.

mod causes;
mod library;
mod notices;
mod voice;

pub use causes::Cause;
pub use notices::Notice;
pub use voice::{Bytes, CellList, Lang, Setting, Voice, Worded};
