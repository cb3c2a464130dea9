//! The names of things in assembly text.

use pjuliac_ir::{FuncId, Program};

use crate::emit::Label;
use crate::machine::Symbol;

const LONGEST_NAME: usize = 60;

pub fn label_name(func: FuncId, label: Label) -> String {
    format!(".L{}_{}", func.as_u32(), label.as_u32())
}

pub fn symbol_name(program: &Program, symbol: Symbol) -> String {
    match symbol {
        Symbol::Function(id) => function_name(&program.functions[id].name, id),
        Symbol::Runtime(symbol) => symbol.name().into(),
        Symbol::Globals => "pjl_globals".into(),
        Symbol::Scratch => "pjl_scratch".into(),
        Symbol::Data(id) => format!(".Ldata{}", id.as_u32()),
        Symbol::Word(bits) => format!(".Lword_{bits:x}"),
        Symbol::Splat(bits, copies) => format!(".Lsplat{copies}_{bits:x}"),
        Symbol::Table(func, index) => format!(".Ltable{}_{index}", func.as_u32()),
    }
}

/// The words of `name`, then a dot and the function's number. No register, keyword or symbol of the
/// runtime or the C library ends that way.
fn function_name(name: &str, id: FuncId) -> String {
    let spelled: String = name.chars().take(LONGEST_NAME).map(spell).collect();
    let name = spelled.split_whitespace().collect::<Vec<_>>().join(".");
    let prefix = if name.starts_with(|c: char| !c.is_ascii_digit()) { "" } else { "_" };
    let symbol = format!("{prefix}{name}.{}", id.as_u32());
    // LLVM's assembler takes other letters only between quotes.
    if symbol.is_ascii() { symbol } else { format!("\"{symbol}\"") }
}

/// A letter as itself, an operator's sign as a word, and anything else as a space.
fn spell(c: char) -> String {
    let word = match c {
        '+' => "plus",
        '-' => "minus",
        '*' => "times",
        '/' => "slash",
        '%' => "percent",
        '^' => "power",
        '<' => "less",
        '>' => "greater",
        '=' => "equal",
        '!' => "not",
        '&' => "and",
        '|' => "or",
        '@' => "at",
        _ if c.is_alphanumeric() || c == '_' => return c.into(),
        _ => "",
    };
    format!(" {word} ")
}

/// `text` as a string for the assembler.
pub fn quoted(text: &[u8]) -> String {
    let mut quoted = String::from('"');
    for &byte in text {
        match byte {
            b'\n' => quoted += "\\n",
            b'"' | b'\\' => quoted.extend(['\\', byte.into()]),
            b' '..=b'~' => quoted.push(byte.into()),
            _ => quoted += &format!("\\{byte:03o}"),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_plain_symbol() {
        let names = ["main", "rax", "é", "list::push(Int64, Any)", "<=", "3 elements", "a\"\n;b"];
        let symbols = names.map(|name| function_name(name, FuncId::from_u32(7)));
        assert_eq!(
            symbols,
            ["main.7", "rax.7", "\"é.7\"", "list.push.Int64.Any.7", "less.equal.7", "_3.elements.7", "a.b.7"]
        );
    }
}
