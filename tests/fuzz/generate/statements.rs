//! Statements and blocks. Each statement has its own lines, which the shrinker relies on.

use super::literals::spell;
use super::types::Type;
use super::{Generator, grammar};

/// The most times that a statement may run for each run of its function.
const MOST_REPEATS: usize = 300;
const DEEPEST_BLOCK: usize = 4;

impl Generator {
    pub fn statement(&mut self) -> String {
        let (table, subject) = match self.rng.usize(..20) {
            0..=4 if self.is_quiet => (grammar::UPDATE, Type::Int),
            0..=9 => (grammar::SIMPLE, self.useful_type()),
            10..=12 => (grammar::UPDATE, Type::Int),
            13..=17 => (grammar::CONTROL, self.useful_type()),
            _ => {
                let subject = self.member_of(&Type::Any);
                // Scenarios make arrays of their subject, and Julia's arrays of Char are not strings.
                let fits = subject.is_exact() && (self.is_petit() || subject != Type::Char);
                (grammar::SCENARIO, if fits { subject } else { Type::Int })
            }
        };
        self.apply(&[table], &subject).unwrap_or_else(|| self.write("println({T})", &subject))
    }

    pub fn statements(&mut self, count: usize) -> String {
        (0..count).map(|_| self.statement() + "\n").collect()
    }

    /// Prints the variables declared since there were `visible`, so that a wrong value shows.
    pub fn print_variables_from(&self, visible: usize) -> String {
        let names: Vec<_> = self.variables[visible..].iter().map(|it| it.name.as_str()).collect();
        names.chunks(6).map(|names| format!("println({})\n", names.join(", ' ', "))).collect()
    }

    pub fn fill_statement_hole(&mut self, words: &[&str], subject: &Type) -> Option<String> {
        let typed = |letter| Type::named(letter, subject).expect("a type's letter");
        match *words {
            ["new", name, letter] => {
                self.declare(name, typed(letter), true);
                Some(String::new())
            }
            ["block"] => self.block(&[]),
            ["block", name, letter] => self.block(&[(name, typed(letter))]),
            ["loop", trips, ref variables @ ..] => {
                let variables: Vec<_> = variables.chunks(2).map(|pair| (pair[0], typed(pair[1]))).collect();
                self.repeated(trips.parse().expect("a count"), |this| this.block(&variables))
            }
            ["repeated", trips, letter] => {
                self.repeated(trips.parse().expect("a count"), |this| Some(this.expression(&typed(letter))))
            }
            ["pressure"] => self.register_pressure(),
            ["zoo", array] => Some(
                (0..11).map(|index| format!("{array}[{index}] = {}\n", self.literal(&Type::Any))).collect(),
            ),
            ["relay"] => self.relay(),
            ["switch"] => self.switch(),
            _ => panic!("unknown hole {words:?}"),
        }
    }

    /// Writes part of the body of a loop that goes round at most `trips` times.
    fn repeated(&mut self, trips: usize, write: impl FnOnce(&mut Self) -> Option<String>) -> Option<String> {
        let outer = (self.repeats, self.is_local, self.is_quiet);
        if self.repeats * trips > MOST_REPEATS {
            return None;
        }
        (self.repeats, self.is_local) = (self.repeats * trips, true);
        self.is_quiet |= self.result.is_some() && self.chance(60);
        let text = write(self);
        (self.repeats, self.is_local, self.is_quiet) = outer;
        text
    }

    /// A few statements that may read, but not assign, some more variables.
    fn block(&mut self, variables: &[(&str, Type)]) -> Option<String> {
        if self.block_depth >= DEEPEST_BLOCK {
            return None;
        }
        let visible = self.variables.len();
        variables.iter().for_each(|(name, ty)| self.declare(name, ty.clone(), false));
        self.block_depth += 1;
        let count = self.rng.usize(1..=(4 - self.block_depth).max(1));
        let mut text = self.statements(count);
        if !self.is_quiet && self.chance(25) {
            text += &self.print_variables_from(visible);
        }
        self.block_depth -= 1;
        self.variables.truncate(visible);
        Some(text.trim_end().to_owned())
    }

    /// More live values than there are registers, passed round in a loop.
    fn register_pressure(&mut self) -> Option<String> {
        if self.repeats > 10 || self.block_depth > 1 {
            return None;
        }
        let visible = self.variables.len();
        let types =
            [self.useful_type(), self.pick(&[Type::Int, Type::Float]), self.pick(&[Type::Int, Type::Number])];
        let mut text = String::new();
        for _ in 0..if self.chance(25) { 130 } else { self.rng.usize(10..36) } {
            let ty = self.pick(&types);
            text += &self.write("w~ = (if nought == 0; {T}; else; {literal T}; end){new w~ T}\n", &ty);
        }
        let crowd = self.variables[visible..].to_vec();
        let body = self.repeated(3, |this| {
            let mut body = this.block(&[])?;
            for variable in &crowd {
                let value = this.pick(&["{variable}", "{T}"]);
                body += &this.write(&format!("\n{} = {value}", variable.name), &variable.ty);
            }
            Some(body)
        })?;
        text += &format!("for {} = 1:(3 + nought)\n{body}\nend\n", self.fresh("i"));
        Some(text + self.print_variables_from(visible).trim_end())
    }

    /// A value that takes more steps to reach a test than range analysis takes rounds.
    fn relay(&mut self) -> Option<String> {
        let names: Vec<_> = (0..self.pick(&[3, 10, 20])).map(|_| self.fresh("relay")).collect();
        let (declaration, place) = self.pick(&[("0", ""), ("newarray(1, 0)", "[0]")]);
        let declarations: String = names.iter().map(|name| format!("{name} = {declaration}\n")).collect();
        let steps: String =
            names.windows(2).map(|pair| format!("{}{place} = {}{place}\n", pair[0], pair[1])).collect();
        let (first, last) = (&names[0], &names[names.len() - 1]);
        let probe = format!("print({first}{place} < 0, div({first}{place}, 4))");
        let template =
            format!("{declarations}for i~ = 1:24\n{steps}{last}{place} = {{repeated 24 I}}\n{probe}\nend");
        self.expand(&template, &Type::Int)
    }

    /// A chain of tests of one value, dense enough for a jump table.
    fn switch(&mut self) -> Option<String> {
        let key = self.fresh("key");
        let on_characters = self.chance(30);
        let first = if on_characters { 97 } else { self.integer() };
        let offset = format!("{} + ({{variable I}} + {{I}}) % 17", spell(first));
        let value = if on_characters { format!("char({offset})") } else { offset };
        let mut text = format!("{key} = {}\n", self.write(&value, &Type::Int));
        for arm in 0..self.rng.u8(3..16) {
            let offset = if self.chance(80) { arm } else { self.rng.u8(..20) };
            let case = if on_characters {
                format!("'{}'", char::from(b'a' + offset))
            } else {
                spell(first.wrapping_add(offset.into()))
            };
            let body =
                if self.is_quiet || self.chance(20) { self.block(&[])? } else { format!("print({arm})") };
            text += &format!("{} {key} == {case}\n{body}\n", if arm == 0 { "if" } else { "elseif" });
        }
        Some(text + self.pick(&["end", "else\nprint('-')\nend"]))
    }
}
