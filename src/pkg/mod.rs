//! The package manager. It works on `packages/` and `pjulia.lock` in the current folder.
//!
//! Each command turns the old lock file into a new one (`resolve`), then makes the folder agree with it
//! (`sync`). Whatever comes from a registry is untrusted, and none of it is ever run.

mod commands;
mod fetch;
mod files;
mod index;
mod listing;
mod location;
mod lockfile;
mod logins;
mod messages;
mod project;
mod proxy;
mod release;
mod resolve;
mod sync;
mod turn;
mod web;

pub use location::hide_login;
pub use messages::Error;
use project::Project;

type Result<T> = std::result::Result<T, Error>;

/// What follows `pjuliac pkg` on the command line.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Refresh the index of packages, changing no installed package
    Update {
        /// The URL or path of an index.json; remembered for later commands
        registry: Option<String>,
    },
    /// Show the packages whose name or description holds a word
    Search { word: String },
    /// Show the installed, available and built-in packages
    List,
    /// Install packages and what they need; with no name, restore what pjulia.lock records
    Install {
        #[arg(value_name = "NAME[@REQUIREMENT]")]
        packages: Vec<String>,
        #[command(flatten)]
        force: Force,
    },
    /// Move one package, or all, to the newest versions that the requirements allow
    Upgrade {
        name: Option<String>,
        #[command(flatten)]
        force: Force,
    },
    /// Remove a package, and those that only it needed
    Remove {
        name: String,
        #[command(flatten)]
        force: Force,
    },
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
struct Force {
    /// Replace or remove files even if you wrote or edited them
    #[arg(long = "force")]
    given: bool,
}

/// Runs a command, reporting on standard output what it did.
pub fn run(arguments: Arguments) -> Result<()> {
    execute(arguments.command)?;
    messages::check_output()
}

fn execute(command: Command) -> Result<()> {
    let project = &Project::open()?;
    match command {
        Command::Update { registry } => commands::update(project, registry.as_deref()),
        Command::Search { word } => listing::show(project, Some(&word)),
        Command::List => listing::show(project, None),
        Command::Install { packages, force } if packages.is_empty() => commands::restore(project, force),
        Command::Install { packages, force } => commands::install(project, &packages, force),
        Command::Upgrade { name, force } => commands::upgrade(project, name.as_deref(), force),
        Command::Remove { name, force } => commands::remove(project, &name, force),
    }
}
