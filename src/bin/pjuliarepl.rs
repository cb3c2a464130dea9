//! The `pjuliarepl` command, which is `pjuliac repl` under its own name.

fn main() -> std::process::ExitCode {
    let words = ["pjuliac".into(), "repl".into()].into_iter().chain(std::env::args_os().skip(1));
    pjuliac::cli::main(words.collect())
}
