//! `jiugong completions`.

use std::io::Write;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::exit::{Ending, Exit};
use crate::language::either;

#[derive(Args)]
#[command(about = either(
    "Print a script that lets a shell complete commands and flags",
    "输出一段脚本，让 shell 能补全命令和选项"
))]
#[command(after_help = "\
Examples:
  jiugong completions bash > ~/.local/share/bash-completion/completions/jiugong
  jiugong completions fish > ~/.config/fish/completions/jiugong.fish
  jiugong completions zsh > ~/.zfunc/_jiugong")]
pub struct Arguments {
    #[arg(help = either("The shell to write it for", "为哪种 shell 生成"))]
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut command: Command) -> Ending {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "jiugong", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
