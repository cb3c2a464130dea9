//! What the compiler can be asked to show of its work.

use clap::builder::PossibleValuesParser;
use clap::{ArgAction, Args, ValueEnum};
use pjuliac_passes::PASSES;

use crate::petit::syntax::tree::Tree;

/// Stages of `--dump-ir` that are not passes.
pub const LOWERED: &str = "lower";
pub const FINAL: &str = "final";
pub const EVERY_STAGE: &str = "all";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Inspection")]
pub struct Dumps {
    /// Print the tokens of FILE
    #[arg(long = "dump-tokens")]
    pub tokens: bool,

    /// Print the syntax tree of FILE (also -print_abstract)
    #[arg(long = "dump-ast", value_name = "FORMAT")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "sexp")]
    pub ast: Option<TreeFormat>,

    /// Print the checked program, with names resolved and static types
    #[arg(long = "dump-typed-ast", value_name = "FORMAT")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "sexp")]
    pub typed_ast: Option<TreeFormat>,

    /// Print the final IR; or what some passes change, the IR after `lower`, or `all` of these
    #[arg(long = "dump-ir", value_name = "PASS,...", value_delimiter = ',', action = ArgAction::Append)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = FINAL)]
    #[arg(hide_possible_values = true, value_parser = stages(&[LOWERED, FINAL, EVERY_STAGE]))]
    pub ir: Vec<String>,

    /// Print the control-flow graphs for Graphviz: the final ones, or those after PASS or `lower`
    #[arg(long = "dump-cfg", value_name = "PASS")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = FINAL)]
    #[arg(hide_possible_values = true, value_parser = stages(&[LOWERED, FINAL]))]
    pub cfg: Option<String>,

    /// Print each function's machine code: as `selected`, before register allocation, or `final`
    #[arg(long = "dump-machine", value_name = "STAGE")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = FINAL)]
    pub machine: Option<MachineStage>,

    /// Say what was done with each loop and call, what was not, and why
    #[arg(long)]
    pub remarks: bool,

    /// Show only the functions of these names
    #[arg(long = "function", value_name = "NAME,...", value_delimiter = ',')]
    pub functions: Vec<String>,

    /// Show the library's functions and the primitives too
    #[arg(long = "show-library")]
    pub library: bool,

    /// Print counts of constructs, the time of each stage and pass, and peak memory (also -analytics)
    #[arg(long)]
    pub analytics: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MachineStage {
    Selected,
    Final,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TreeFormat {
    Sexp,
    Dot,
}

impl TreeFormat {
    pub fn show(self, tree: &Tree) -> String {
        match self {
            Self::Sexp => tree.to_s_expression(),
            Self::Dot => tree.to_dot(),
        }
    }
}

fn stages(others: &[&'static str]) -> PossibleValuesParser {
    PossibleValuesParser::new(others.iter().copied().chain(PASSES.iter().map(|pass| pass.name)))
}
