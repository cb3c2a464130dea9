//! A seeded generator of programs that compile and end.
//!
//! Text grows from the templates of `grammar`, whose holes are filled by type. Three rules keep programs
//! running: a function calls only earlier ones, or itself with a smaller depth; every array and string has
//! from 4 to about 100 elements; and an estimate of the work done bounds loops and calls.

mod definitions;
mod expressions;
mod grammar;
mod hazards;
mod idioms;
mod kernels;
mod literals;
mod nests;
mod statements;
mod types;

use fastrand::Rng;

use self::grammar::{Needs, Rule};
use self::types::{Struct, Type};
use crate::program::Program;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// The whole language.
    Petit,
    /// Programs that never fail, and mean the same to Julia once it has the built-ins it lacks.
    SharedWithJulia,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
    is_global: bool,
    is_assignable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    /// For a recursive function, the most that its first argument may be.
    depth: Option<usize>,
    parameters: Vec<Type>,
    result: Type,
    work: usize,
}

struct Generator {
    rng: Rng,
    dialect: Dialect,
    /// Decides which rules this program favours and which it lacks, so that programs differ in kind.
    taste: u64,
    /// Of a thousand choices, how many may take a rule that can fail.
    risk: u32,
    names: usize,
    structs: Vec<Struct>,
    functions: Vec<Function>,
    variables: Vec<Variable>,
    /// The result type of the function being written.
    result: Option<Type>,
    /// Whether assignments make locals: in a function or a loop.
    is_local: bool,
    /// Whether to write only tight code, with no calls and no output.
    is_quiet: bool,
    /// How often the code being written runs, at most, for each run of its function.
    repeats: usize,
    work: usize,
    expression_depth: usize,
    block_depth: usize,
}

pub fn generate(seed: u64, dialect: Dialect) -> Program {
    let mut rng = Rng::with_seed(seed);
    let is_petit = dialect == Dialect::Petit;
    let mut generator = Generator {
        dialect,
        taste: rng.u64(..),
        risk: if is_petit { [0, 0, 0, 0, 3, 15][rng.usize(..6)] } else { 0 },
        rng,
        names: 0,
        structs: Vec::new(),
        functions: Vec::new(),
        variables: Vec::new(),
        result: None,
        is_local: false,
        is_quiet: false,
        repeats: 1,
        work: 0,
        expression_depth: 0,
        block_depth: 0,
    };
    let packages = if is_petit && generator.chance(15) { generator.rng.usize(1..=2) } else { 0 };
    let mut program = Program::default();
    let mut header = String::new();
    for name in &["inner", "outer"][..packages] {
        let text = generator.file(3);
        program.add(&format!("{name}.jl"), header + &text);
        generator.enter_includer_of(name);
        header = format!("include(\"{name}.jl\")\n");
    }
    let size = generator.rng.usize(3..14);
    let text = header + &generator.file(size) + &generator.finale();
    program.add(Program::MAIN, text);
    // Each file reads a zero, which no optimiser can see through, and three other numbers.
    let input = (0..=packages).map(|_| {
        let [a, b, c] = [(); 3].map(|()| generator.integer());
        format!("0 {a} {b} {c}\n")
    });
    program.input = input.collect();
    program
}

impl Generator {
    fn is_petit(&self) -> bool {
        self.dialect == Dialect::Petit
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn declare(&mut self, name: &str, ty: Type, is_assignable: bool) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_global: !self.is_local, is_assignable });
    }

    /// Makes everything defined so far belong to a package.
    fn enter_includer_of(&mut self, package: &str) {
        let structs = self.structs.iter_mut().map(|it| &mut it.name);
        let functions = self.functions.iter_mut().map(|it| &mut it.name);
        for name in structs.chain(functions).chain(self.variables.iter_mut().map(|it| &mut it.name)) {
            *name = format!("{package}::{name}");
        }
    }

    /// Expands one of the rules; `subject` is the type that its `{T}` holes stand for.
    fn apply(&mut self, tables: &[&[Rule]], subject: &Type) -> Option<String> {
        let may_fail = self.rng.u32(..1000) < self.risk;
        let rules: Vec<_> =
            tables.iter().copied().flatten().map(|rule| (self.weight(rule, may_fail), rule)).collect();
        let total: u32 = rules.iter().map(|(weight, _)| weight).sum();
        (0..if total == 0 { 0 } else { 8 }).find_map(|_| {
            let mut draw = self.rng.u32(..total);
            let (_, rule) = rules.iter().find(|(weight, _)| {
                let is_drawn = draw < *weight;
                draw = draw.saturating_sub(*weight);
                is_drawn
            })?;
            self.expand(rule.template, subject)
        })
    }

    fn weight(&self, rule: &Rule, may_fail: bool) -> u32 {
        let is_allowed = match rule.needs {
            _ if self.is_quiet && rule.is_loud() => false,
            Needs::Nothing => true,
            Needs::Petit => self.is_petit(),
            Needs::Locals => self.is_local,
            Needs::PetitLocals => self.is_petit() && self.is_local,
            Needs::Risk => return if may_fail { 30 * rule.weight } else { 0 },
        };
        let liking = Rng::with_seed(self.taste ^ rule.identity()).usize(..6);
        u32::from(is_allowed) * rule.weight * [0, 1, 1, 1, 2, 5][liking]
    }

    /// Fills a template's holes in order. Gives up, declaring nothing, if one cannot be filled here.
    fn expand(&mut self, template: &str, subject: &Type) -> Option<String> {
        let template =
            if template.contains('~') { template.replace('~', &self.fresh("_")) } else { template.into() };
        let visible = self.variables.len();
        let mut text = String::new();
        let mut rest = template.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            let (hole, after) = after.split_once('}').expect("a hole is closed");
            let Some(filling) = self.fill(hole, subject) else {
                self.variables.truncate(visible);
                return None;
            };
            text = text + before + &filling;
            rest = after;
        }
        Some(text + rest)
    }

    /// Expands a template whose holes can always be filled.
    fn write(&mut self, template: &str, subject: &Type) -> String {
        self.expand(template, subject).expect("the template fits anywhere")
    }

    fn fill(&mut self, hole: &str, subject: &Type) -> Option<String> {
        self.work += self.repeats;
        if let Some(ty) = Type::named(hole, subject) {
            return Some(self.expression(&ty));
        }
        let words: Vec<_> = hole.split(' ').collect();
        let ty = || words.get(1).and_then(|letter| Type::named(letter, subject)).unwrap_or(subject.clone());
        match words[..] {
            ["one", ..] => Some(self.pick(&words[1..]).to_owned()),
            ["variable", ..] => self.variable(&ty(), false),
            ["target", ..] => self.variable(&ty(), true),
            ["atom", ..] => Some(self.atom(&ty())),
            ["literal", ..] => Some(self.literal(&ty())),
            ["tally"] => self.result.is_some().then(|| "tally".to_owned()),
            ["divisor"] => Some(self.divisor()),
            ["call"] => self.call(subject),
            ["field"] => self.field(subject, false),
            ["element"] => self.element(subject),
            ["place"] => self.place(subject),
            ["something"] => {
                let ty = self.some_type();
                Some(self.expression(&ty))
            }
            ["wrong"] => {
                let value = self.expression(&Type::Any);
                Some(format!("same({value})"))
            }
            ["result"] => self.result.clone().map(|ty| self.expression(&ty)),
            _ => self.fill_statement_hole(&words, subject),
        }
    }
}
