//! What the compiler can be asked to show of its work.

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use pjuliac_passes::PASSES;

use crate::syntax::tree::Tree;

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

    /// Print the final IR; or the IR after PASS, after `lower`, or after `all` of them
    #[arg(long = "dump-ir", value_name = "PASS")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = FINAL)]
    #[arg(hide_possible_values = true, value_parser = stages())]
    pub ir: Option<String>,

    /// Print the final control-flow graphs, for Graphviz
    #[arg(long = "dump-cfg")]
    pub cfg: bool,

    /// Print counts of constructs, the time of each stage and pass, and peak memory (also -analytics)
    #[arg(long)]
    pub analytics: bool,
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

fn stages() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [LOWERED, FINAL, EVERY_STAGE].into_iter().chain(PASSES.iter().map(|pass| pass.name)),
    )
}
