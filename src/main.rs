//! The `pjuliac` command.

fn main() -> std::process::ExitCode {
    pjuliac::cli::main(std::env::args_os().collect())
}
