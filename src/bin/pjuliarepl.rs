//! The `pjuliarepl` command, which is `pjuliac repl` under its own name.

fn main() -> std::process::ExitCode {
    let mut words: Vec<_> = ["pjuliac".into()].into_iter().chain(std::env::args_os().skip(1)).collect();
    // The REPL starts its own executable to run the package manager.
    if words.get(1).is_none_or(|word| word != "pkg") {
        words.insert(1, "repl".into());
    }
    pjuliac::cli::main(words)
}
