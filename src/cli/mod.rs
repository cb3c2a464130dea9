//! The `pjuliac` command: reads the arguments, calls the driver, and turns the outcome into an exit
//! status: 0, 1 for a fault in the user's program, files or arguments, 2 for a fault of the compiler.

mod arguments;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;
use mimalloc::MiMalloc;
use pjuliac_passes::PASSES;
use pjuliac_runtime::host::{OrExit, leave_interrupts_to_others};
use pjuliac_specialise::World;

use crate::diagnostics;
use crate::driver::{Bundle, Driver, Failure, Options, Recognised, Unstated, is_assembly, is_ir, print};
use crate::limits::STACK_BYTES;
use arguments::{Arguments, Check, Command, Processor, Run};

const USER_FAULT: u8 = 1;
const COMPILER_FAULT: u8 = 2;

/// What messages call the code of `run -e`.
const EVALUATED_NAME: &str = "-e";

#[global_allocator]
static ALLOCATOR: OrExit<MiMalloc> = OrExit::new(
    MiMalloc,
    "error: there is not enough memory to compile this program\n\
     hint: raise the limit (see `ulimit -v`), or make the program smaller\n",
);

/// Runs the command with these words, the first being its name.
pub fn main(words: Vec<OsString>) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        diagnostics::say(format_args!(
            "internal error: this is a fault in pjuliac, not in your program\n{panic}"
        ));
    }));
    // The allocator forbids huge pages to the whole process, but the heap of a program that we run wants them.
    let _ = rustix::thread::disable_transparent_huge_pages(false);
    on_compiler_stack(|| dispatch(words))
}

/// Runs `job` on a stack large enough for any accepted program. A panic is a fault of the compiler.
fn on_compiler_stack(job: impl FnOnce() -> ExitCode + Send + 'static) -> ExitCode {
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(job) {
        Ok(thread) => {
            leave_interrupts_to_others();
            thread.join().unwrap_or(COMPILER_FAULT.into())
        }
        Err(cause) => complain(format_args!("cannot reserve the compiler's stack: {cause}")),
    }
}

fn complain(message: impl std::fmt::Display) -> ExitCode {
    diagnostics::say(format_args!("error: {message}"));
    USER_FAULT.into()
}

fn dispatch(words: Vec<OsString>) -> ExitCode {
    match Bundle::own() {
        Ok(None) => {}
        Ok(Some(bundle)) => return run_bundle(bundle, words),
        Err(cause) => return complain(format_args!("this executable is damaged: {cause}")),
    }
    let mut arguments = match Arguments::read(words) {
        Ok(arguments) => arguments,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() { USER_FAULT.into() } else { ExitCode::SUCCESS };
        }
    };
    match (arguments.command.take(), &arguments.file) {
        (Some(Command::Repl { language }), _) => {
            ALLOCATOR.stop_exiting();
            crate::repl::run(language)
        }
        (Some(Command::Run(run)), _) => {
            drive(run.build.options(Processor::Native), |driver| compile_and_run(driver, &run))
        }
        (Some(Command::Check(Check { file, build })), _) => {
            drive(build.options(Processor::Baseline), |driver| check(driver, &file))
        }
        (Some(Command::Pkg(command)), _) => {
            crate::pkg::run(command).map_or_else(complain, |()| ExitCode::SUCCESS)
        }
        (Some(Command::Completions { shell }), _) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "pjuliac", &mut script);
            print(&String::from_utf8_lossy(&script)).map_or_else(complain, |()| ExitCode::SUCCESS)
        }
        (None, Some(file)) if !arguments.list_passes => {
            let is_executable = arguments.output.as_ref().is_some_and(|path| !is_assembly(path));
            let default_cpu = if is_executable { Processor::Any } else { Processor::Baseline };
            let mut options = arguments.build.options(default_cpu);
            let needs_whole_ir =
                arguments.explore.is_some() || arguments.output.as_deref().is_some_and(is_ir);
            if options.world == World::ClosedIfPossible && (!is_executable || needs_whole_ir) {
                options.world = World::Closed;
            }
            drive(options, |driver| compile(driver, file, &arguments))
        }
        (None, _) => print(&pass_table()).map_or_else(complain, |()| ExitCode::SUCCESS),
    }
}

/// Runs the program that this executable carries. Every word is for the program.
fn run_bundle(bundle: Bundle, words: Vec<OsString>) -> ExitCode {
    drive(Options { level: bundle.level, ..Options::default() }, |driver| {
        let main = driver.load_bundle(bundle);
        ALLOCATOR.stop_exiting();
        crate::hosting::set_arguments(words.into_iter());
        Ok(driver.run_open(&main, false)?.into())
    })
}

/// Runs `job` with a driver, and reports its failure.
fn drive(options: Options, job: impl FnOnce(&mut Driver) -> Result<ExitCode, Failure>) -> ExitCode {
    let mut driver = Driver::new(options);
    match job(&mut driver) {
        Ok(status) => status,
        Err(Failure::Refused(errors)) => {
            diagnostics::report(&errors, &driver.sources);
            if let Some(advice) = driver.advice {
                diagnostics::say(format_args!("\nhint: {advice}"));
            }
            USER_FAULT.into()
        }
        Err(Failure::System(cause)) => complain(cause),
        Err(Failure::NeedsOpenWorld(obstacle)) => {
            let message =
                format!("this code may need {}, and so can only be compiled while it runs", obstacle.message);
            let error = diagnostics::Diagnostic::error(
                crate::source::Span::new(obstacle.span.start, obstacle.span.end),
                message,
            );
            diagnostics::report(
                &[error.hint("use `pjuliac run`, or make an executable without `--world closed`")],
                &driver.sources,
            );
            USER_FAULT.into()
        }
    }
}

fn compile(driver: &mut Driver, file: &Path, arguments: &Arguments) -> Result<ExitCode, Failure> {
    if arguments.parse_only {
        driver.parse(file)?;
    } else if arguments.type_only {
        match driver.recognise(file, Unstated::IsPetit)? {
            Recognised::Petit { checked, .. } => driver.warn(&checked.warnings),
            Recognised::Julia => driver.check_julia(file)?,
            Recognised::Ir => _ = driver.read_ir(file)?,
        }
    } else {
        let output = arguments.output.clone().unwrap_or_else(|| file.with_extension("s"));
        if let Some(page) = &arguments.explore {
            if std::path::absolute(page)? == std::path::absolute(&output)? {
                return Ok(complain(format_args!(
                    "`{}` cannot be both the page and the output",
                    page.display()
                )));
            }
            driver.start_recording();
        }
        let unstated = if is_assembly(&output) { Unstated::IsPetit } else { Unstated::IsInferred };
        let program = driver.recognise(file, unstated)?;
        let program = match driver.compile(file, program) {
            Err(Failure::NeedsOpenWorld(obstacle)) if driver.may_open(&output) => {
                driver.note_open_world(&obstacle);
                driver.write_bundle(file, &output)?;
                driver.report_analytics()?;
                return Ok(ExitCode::SUCCESS);
            }
            compiled => compiled?,
        };
        let module = driver.generate(&program);
        driver.dump_machine(&program, &module)?;
        if let Some(page) = &arguments.explore {
            driver.write_page(&program, &module, page)?;
        }
        if is_ir(&output) {
            driver.write_ir(&program, &output)?;
        } else {
            driver.write(&module, &output)?;
        }
    }
    driver.report_analytics()?;
    if arguments.show_file_name {
        print(&format!("{}\n", file.display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn check(driver: &mut Driver, file: &Path) -> Result<ExitCode, Failure> {
    match driver.recognise(file, Unstated::IsInferred)? {
        Recognised::Julia => driver.check_julia(file)?,
        // Petit Julia's last warnings come from type inference.
        other => _ = driver.compile(file, other)?,
    }
    driver.report_analytics()?;
    Ok(ExitCode::SUCCESS)
}

fn compile_and_run(driver: &mut Driver, run: &Run) -> Result<ExitCode, Failure> {
    let (file, arguments) = match &run.eval {
        Some(code) => {
            driver.sources.add(EVALUATED_NAME, code);
            (Path::new(EVALUATED_NAME), &run.words[..])
        }
        None => (Path::new(&run.words[0]), &run.words[1..]),
    };
    crate::hosting::set_arguments([file.into()].into_iter().chain(arguments.iter().cloned()));
    let program = driver.recognise(file, Unstated::IsInferred)?;
    let program = match driver.compile(file, program) {
        Err(Failure::NeedsOpenWorld(_))
            if !matches!(run.build.world, Some(arguments::WorldChoice::Closed)) =>
        {
            driver.report_analytics()?;
            ALLOCATOR.stop_exiting();
            return Ok(driver.run_open(file, run.interpret)?.into());
        }
        compiled => compiled?,
    };
    if run.interpret {
        driver.report_analytics()?;
        ALLOCATOR.stop_exiting();
        // SAFETY: the front ends put in every check. A text is its author's to get right, as assembly is.
        #[allow(unsafe_code)]
        return Ok(unsafe { crate::interpret::run(&program) }.into());
    }
    let module = driver.generate(&program);
    driver.dump_machine(&program, &module)?;
    match driver.execute(&module, file, arguments)? {}
}

fn pass_table() -> String {
    let width = PASSES.iter().map(|pass| pass.name.len()).max().unwrap_or_default();
    let row = |name: &str, level: &str, summary: &str| format!("{name:width$}  {level:4}  {summary}\n");
    let rows = PASSES.iter().map(|pass| row(pass.name, &format!("-O{}", pass.level), pass.summary));
    [row("pass", "from", "what it does")].into_iter().chain(rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_exits_with_two() {
        assert_eq!(on_compiler_stack(|| panic!("a broken invariant")), ExitCode::from(2));
        assert_eq!(on_compiler_stack(|| USER_FAULT.into()), ExitCode::from(1));
    }
}
