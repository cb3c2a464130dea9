//! Files, and the structs and functions in them.

use super::types::{Struct, Type};
use super::{Function, Generator, grammar};

/// The most work that the calls of one recursion may add up to.
const RECURSION_WORK: usize = 40_000;

impl Generator {
    /// Definitions, each followed by top-level code that uses it.
    pub fn file(&mut self, size: usize) -> String {
        let mut text = grammar::PRELUDE.to_owned();
        let visible = self.variables.len();
        self.declare("nought", Type::Int, false);
        text += &self.write(grammar::INPUTS, &Type::Int);
        // Field names start again in each file, so that packages share some.
        let mut fields = 0;
        for _ in 0..if self.chance(3) { 60 } else { self.rng.usize(..4) } {
            text += &self.define_struct(&mut fields);
        }
        for _ in 0..size {
            let known = self.functions.len();
            text += &match self.rng.usize(..14) {
                0 => self.statements(2),
                1 | 2 => {
                    let ty = self.some_type();
                    self.write("g~ = {T}{new g~ T}\n", &ty)
                }
                3 | 4 => self.define_methods(),
                5 | 6 => self.define_recursion(),
                7 | 8 => self.kernel(false),
                9 if self.is_petit() && self.chance(60) => self.nest(false),
                9 | 10 => self.idiom(),
                _ => self.define_function(),
            };
            // Many calls with arguments of many types exhaust a function's share of specialisations.
            let is_generic = self
                .functions
                .get(known)
                .is_some_and(|it| it.parameters.starts_with(&[Type::Any, Type::Any]));
            let calls = if is_generic && self.chance(20) { 50 } else { self.rng.usize(1..4) };
            for _ in 0..if self.functions.len() > known { calls } else { 0 } {
                text += &format!("println({})\n", self.call_of(known));
            }
        }
        text + &self.print_variables_from(visible)
    }

    /// Often, code that fails or nearly does, put last so that it hides nothing.
    pub fn finale(&mut self) -> String {
        match self.rng.usize(..10) {
            _ if !self.is_petit() => String::new(),
            0 if self.is_petit() && self.chance(40) => self.nest(true),
            0 | 1 => self.kernel(true),
            3..=6 => self.hazardous_loop(),
            2 => {
                self.risk = 120;
                let definition = self.define_function();
                self.risk = 0;
                let calls: String = (0..3)
                    .map(|_| format!("println({})\n", self.call_of(self.functions.len() - 1)))
                    .collect();
                definition + &calls
            }
            _ => String::new(),
        }
    }

    fn define_struct(&mut self, field_count: &mut usize) -> String {
        let name = self.fresh("S");
        let is_mutable = self.rng.bool();
        let mut types: Vec<_> =
            (0..self.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 5])).map(|_| self.some_type()).collect();
        // Structs within structs without end would make values of any size.
        if self.structs.len() > 5 {
            types.retain(|ty| matches!(ty, Type::Int | Type::Float | Type::String | Type::Number));
        }
        if self.chance(25) {
            types.push(Type::Optional(Box::new(Type::Struct(self.structs.len()))));
        }
        let mut text = format!("{}struct {name}\n", if is_mutable { "mutable " } else { "" });
        let mut fields = Vec::new();
        for ty in types {
            *field_count += 1;
            text += &format!("f{field_count}{}\n", self.annotation(&ty));
            fields.push((format!("f{field_count}"), ty));
        }
        let holds_any = fields.iter().any(|(_, ty)| self.holds_any(ty));
        self.structs.push(Struct { name, is_mutable, fields, holds_any });
        text + "end\n"
    }

    /// Writes one method, and says how much work a call of it is. A parameter is a type, if the body may use
    /// it, and an annotation.
    fn method(
        &mut self,
        head: &str,
        parameters: &[(Option<Type>, String)],
        result: &Type,
        body: impl FnOnce(&mut Self, usize) -> String,
    ) -> (String, usize) {
        let visible = self.variables.len();
        (self.is_local, self.result, self.work) = (true, Some(result.clone()), 1);
        let mut list = Vec::new();
        for (ty, annotation) in parameters {
            let name = self.fresh("p");
            ty.iter().for_each(|ty| self.declare(&name, ty.clone(), true));
            list.push(name + annotation);
        }
        let body = body(self, visible);
        let tally = if body.contains("tally") { "tally = 0\n" } else { "" };
        let text =
            format!("function {head}{}){}\n{tally}{body}\nend\n", list.join(", "), self.annotation(result));
        (self.is_local, self.result) = (false, None);
        self.variables.truncate(visible);
        (text, self.work)
    }

    fn annotated(&mut self, types: &[Type]) -> Vec<(Option<Type>, String)> {
        types.iter().map(|ty| (Some(ty.clone()), self.annotation(ty))).collect()
    }

    fn define_function(&mut self) -> String {
        let name = self.fresh("f");
        let count = self.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4, 7, 12, 24]);
        let parameters: Vec<_> = (0..count).map(|_| self.useful_type()).collect();
        let result = self.useful_type();
        let annotated = self.annotated(&parameters);
        let (text, work) = self.method(&format!("{name}("), &annotated, &result, |this, visible| {
            let count = this.pick(&[0, 1, 2, 2, 4, 6, 9]);
            let mut body = this.statements(count);
            if body.contains("tally") {
                body += "println(tally)\n";
            }
            if count > 2 && this.chance(70) {
                body += &this.print_variables_from(visible);
            }
            let ending = this.pick(&["return {T}", "{T}"]);
            body + &this.write(ending, &result)
        });
        self.functions.push(Function { name, depth: None, parameters, result, work });
        text
    }

    /// Methods of one function, among which some method is the best for any arguments.
    fn define_methods(&mut self) -> String {
        let name = self.fresh("m");
        let arity = self.pick(&[1, 1, 2, 2, 3]);
        let mut choices = vec![Type::Any, Type::Int, Type::Float, Type::Bool, Type::Char, Type::String];
        choices.extend((0..self.structs.len()).map(Type::Struct));
        if self.is_petit() {
            choices.push(Type::Any.array());
        }
        let mut signatures = vec![vec![Type::Any; arity]];
        for _ in 0..self.rng.usize(1..6) {
            let added: Vec<_> = (0..arity)
                .map(|_| if arity > 1 && self.chance(35) { Type::Any } else { self.pick(&choices) })
                .collect();
            for earlier in signatures.clone() {
                let overlap =
                    earlier.iter().zip(&added).map(|(a, b)| overlap(a, b)).collect::<Option<Vec<_>>>();
                signatures.extend(overlap.filter(|it| !signatures.contains(it)));
            }
        }
        self.rng.shuffle(&mut signatures);
        let result = self.some_type();
        let (mut text, mut work) = (String::new(), 0);
        for (number, signature) in signatures.iter().enumerate() {
            let usable = |ty: &Type| Some(ty.clone()).filter(|ty| !matches!(ty, Type::Array(_)));
            let parameters: Vec<_> =
                signature.iter().map(|ty| (usable(ty), format!("::{}", self.type_name(ty)))).collect();
            let (method, its_work) = self.method(&format!("{name}("), &parameters, &result, |this, _| {
                let trace = if this.rng.bool() { format!("print({number})\n") } else { String::new() };
                trace + &this.expression(&result)
            });
            text += &method;
            work = its_work.max(work);
        }
        self.functions.push(Function { name, depth: None, parameters: vec![Type::Any; arity], result, work });
        text
    }

    /// One function that calls itself, or a few that call each other in a ring.
    fn define_recursion(&mut self) -> String {
        let names: Vec<_> = (0..self.pick(&[1, 1, 1, 2, 3])).map(|_| self.fresh("r")).collect();
        let parameters: Vec<_> = (0..self.pick(&[0, 1, 1, 2, 3, 9])).map(|_| self.useful_type()).collect();
        let result = if self.rng.bool() { Type::Int } else { self.useful_type() };
        let shapes = match result {
            Type::Int => grammar::INT_RECURSION,
            Type::Float | Type::Number => grammar::NUMBER_RECURSION,
            _ => &[],
        };
        let shape = self.pick(&[shapes, grammar::RECURSION].concat());
        let (mut text, mut work) = (String::new(), 0);
        for (name, callee) in names.iter().zip(names.iter().cycle().skip(1)) {
            let annotated = self.annotated(&parameters);
            let depth = self.fresh("d");
            let head = format!(
                "{name}({depth}{}{}",
                self.annotation(&Type::Int),
                if parameters.is_empty() { "" } else { ", " }
            );
            let (method, its_work) = self.method(&head, &annotated, &result, |this, _| {
                this.repeats = 20;
                this.declare(&depth, Type::Int, false);
                let mut body =
                    this.write(&format!("if {depth} {{one <= <}} {{one 0 1}}\nreturn {{T}}\nend\n"), &result);
                let count = this.pick(&[0, 0, names.len() - 1, 1, 2]);
                body += &this.statements(count);
                let mut rest = this.write(shape, &result);
                while rest.contains("SELF") {
                    let arguments: String =
                        parameters.iter().map(|ty| format!(", {}", this.expression(ty))).collect();
                    rest = rest.replacen(
                        "SELF",
                        &format!("{callee}({depth} - {}{arguments})", this.pick(&[1, 1, 2])),
                        1,
                    );
                }
                this.repeats = 1;
                body + &rest
            });
            text += &method;
            work = work.max(its_work / 20 + 1);
        }
        let calls =
            |depth: usize| if shape.matches("SELF").count() > 1 { 2 << depth.min(20) } else { depth + 1 };
        let deepest = self.pick(&[3, 6, 9, 40, 200]);
        let depth = (2..=deepest).rev().find(|&depth| calls(depth) * work <= RECURSION_WORK).unwrap_or(2);
        let work = calls(depth) * work;
        self.functions.push(Function {
            name: names[0].clone(),
            depth: Some(depth),
            parameters,
            result,
            work,
        });
        text
    }
}

/// The type of the values that fit both parameter types.
fn overlap(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Any, other) | (other, Type::Any) => Some(other.clone()),
        (Type::String, Type::Array(_)) | (Type::Array(_), Type::String) => Some(Type::String),
        _ => (a == b).then(|| a.clone()),
    }
}
