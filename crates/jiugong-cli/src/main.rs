//! The `jiugong` command.

fn main() -> std::process::ExitCode {
    jiugong_cli::main(std::env::args_os()).into()
}
