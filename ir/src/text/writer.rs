//! Writes a whole program: its declarations, its functions in order, and last its sites.

use std::fmt::{Result, Write};

use super::Stage;
use super::labels::Labels;
use crate::print::Printer;
use crate::{Position, Program, SiteData};

pub fn write(program: &Program, stage: Stage) -> String {
    let mut text = format!("stage {}\n", stage.name());
    let labels = Labels::new(program);
    declarations(&mut text, program, &labels)
        .and_then(|()| functions(&mut text, program, &labels))
        .and_then(|()| sites(&mut text, program, &labels))
        .expect("a string takes any text");
    text
}

fn declarations(text: &mut String, program: &Program, labels: &Labels) -> Result {
    let printer = Printer::new(program, Program::ENTRY, Some(labels));
    for id in program.structs.keys() {
        writeln!(text, "{}", printer.structure(id))?;
    }
    for id in program.globals.keys() {
        writeln!(text, "global {}", labels.globals[id])?;
    }
    for &id in &labels.used_failures {
        writeln!(text, "failure {} {:?}", labels.failures[id], program.failures[id].template)?;
    }
    Ok(())
}

fn functions(text: &mut String, program: &Program, labels: &Labels) -> Result {
    for (id, func) in &program.functions {
        writeln!(text)?;
        for line in Printer::new(program, id, Some(labels)).lines() {
            let is_instruction = line.text.starts_with("    ");
            match line.site.and_then(|site| labels.sites[site]) {
                Some(site) => writeln!(text, "{} @{site}", line.text)?,
                None if is_instruction && !func.is_primitive() => writeln!(text, "{} @none", line.text)?,
                None => writeln!(text, "{}", line.text)?,
            }
        }
    }
    Ok(())
}

fn sites(text: &mut String, program: &Program, labels: &Labels) -> Result {
    writeln!(text)?;
    for (number, &site) in labels.used_sites.iter().enumerate() {
        let SiteData { position, function, caller } = program.sites[site];
        let Position { file, line, start, end } = position;
        let path = &program.files[file].path;
        write!(text, "site {number} {path:?} {line}:{start}:{end} {:?}", program.names[function])?;
        match caller.and_then(|caller| labels.sites[caller]) {
            Some(caller) => writeln!(text, " @{caller}")?,
            None => writeln!(text)?,
        }
    }
    Ok(())
}
