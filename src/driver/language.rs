//! Finds which language a program is in, and runs as much of that front end as the answer took.

use std::path::Path;

use pjuliac_ir as ir;

use super::{Driver, Failure};
use crate::language::{self, HOW_TO_CHOOSE_JULIA, InJulia, Language};
use crate::petit::check::Checked;
use crate::petit::syntax;

/// What happens to a file whose language is not stated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unstated {
    /// It is Petit Julia, as the course's protocol expects.
    IsPetit,
    IsInferred,
}

/// A program whose language is known.
pub enum Recognised {
    Ir,
    Julia,
    Petit {
        checked: Box<Checked>,
        /// Whether nothing in it, or said about it, rules out Julia.
        could_be_julia: bool,
    },
}

impl Driver {
    /// The language that the options or the file's comments name.
    pub fn stated_language(&mut self, path: &Path) -> Result<Option<Language>, Failure> {
        self.read_once(path)?;
        match self.options.language {
            None => Ok(language::declared(&self.sources.files()[0])?),
            stated => Ok(stated),
        }
    }

    pub fn recognise(&mut self, path: &Path, unstated: Unstated) -> Result<Recognised, Failure> {
        if super::is_ir(path) {
            return Ok(Recognised::Ir);
        }
        match self.stated_language(path)? {
            Some(Language::Julia) => return Ok(Recognised::Julia),
            Some(Language::Petit) => {
                return Ok(Recognised::Petit { checked: self.check(path)?.into(), could_be_julia: false });
            }
            None => {}
        }
        let is_inferred = unstated == Unstated::IsInferred;
        // Most Julia programs stop here, before any of Petit Julia's errors are worded.
        if is_inferred
            && !self.timed("language", |sources| syntax::is_valid(&sources.files()[0]))
            && self.may_be_julia()
        {
            return Ok(Recognised::Julia);
        }
        let (units, mut checked) = match self.analyse(path) {
            Ok(analysed) => analysed,
            Err(Failure::Refused(_)) if is_inferred && self.may_be_julia() => {
                self.sources.forget_included();
                return Ok(Recognised::Julia);
            }
            Err(failure) => {
                self.suggest_julia(&failure);
                return Err(failure);
            }
        };
        let in_julia =
            self.timed("language", |sources| language::in_julia(&checked.program, &units, sources));
        match &in_julia {
            InJulia::Differs(difference) if unstated == Unstated::IsPetit => {
                checked.warnings.push(difference.warning())
            }
            InJulia::Differs(difference) => return Err(vec![difference.error()].into()),
            InJulia::Fails | InJulia::Agrees => {}
        }
        Ok(Recognised::Petit { checked: checked.into(), could_be_julia: !matches!(in_julia, InJulia::Fails) })
    }

    fn may_be_julia(&mut self) -> bool {
        self.timed("language", |sources| !language::uses_petit_words(&sources.files()[0]))
    }

    /// Notes the way to Julia, if Petit Julia refused a file that seems to be in it.
    pub(super) fn suggest_julia(&mut self, failure: &Failure) {
        if let Failure::Refused(errors) = failure
            && language::looks_like_julia(errors, &self.sources)
        {
            self.advice = Some(HOW_TO_CHOOSE_JULIA);
        }
    }

    /// Takes a program of either language to optimised IR.
    pub fn compile(&mut self, path: &Path, program: Recognised) -> Result<ir::Program, Failure> {
        if let Recognised::Ir = program {
            return self.compile_ir(path);
        }
        let Recognised::Petit { checked, could_be_julia } = program else {
            self.dump_julia()?;
            return self.compile_julia(path);
        };
        let mut program = self.optimise(*checked)?;
        for failure in program.failures.values_mut() {
            if could_be_julia && failure.name == "MethodError" {
                failure.template += &format!("\nhint: {HOW_TO_CHOOSE_JULIA}");
            }
        }
        Ok(program)
    }

    /// Parses the main file as Julia, without its includes.
    pub(super) fn parse_julia(&mut self) -> Result<(), Failure> {
        let file = &self.sources.files()[0];
        crate::julia::syntax::parse(&file.text, file.start).map_err(Box::new)?;
        self.dump_julia()
    }

    fn dump_julia(&self) -> Result<(), Failure> {
        let dumps = &self.options.dumps;
        if dumps.tokens || dumps.typed_ast.is_some() || matches!(dumps.ast, Some(super::TreeFormat::Dot)) {
            let message = "of a Julia program's syntax, only `--dump-ast` as an s-expression can be shown";
            return Err(std::io::Error::other(message).into());
        }
        if dumps.ast.is_some() {
            let file = &self.sources.files()[0];
            for statement in crate::julia::syntax::parse(&file.text, file.start).map_err(Box::new)? {
                super::print(&format!("{statement}\n"))?;
            }
        }
        Ok(())
    }
}
