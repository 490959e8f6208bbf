//! `jiugong completions`.

use std::io::Write;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::exit::{Ending, Exit};

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong completions bash > ~/.local/share/bash-completion/completions/jiugong
  jiugong completions fish > ~/.config/fish/completions/jiugong.fish
  jiugong completions zsh > ~/.zfunc/_jiugong")]
pub struct Arguments {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: Command) -> Ending {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "jiugong", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
