//! Writes the compiler's result to a file, or runs it without one.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use pjuliac_backend_x86::{Module, link};
use pjuliac_ir as ir;

use super::launch::launch;
use super::{Driver, Failure};
use crate::diagnostics::Diagnostic;

const STANDARD_OUTPUT: &str = "-";

impl Driver {
    fn link(&mut self, module: &Module) -> io::Result<Vec<u8>> {
        let folder = self.options.debug.then(std::env::current_dir).transpose()?;
        let folder = folder.as_deref().map(Path::to_string_lossy);
        Ok(self.timed("link", |_| link::executable(&module.object(), folder.as_deref())))
    }

    /// Writes assembly text if `path` ends in `.s` or is `-`, and otherwise an executable.
    pub fn write(&mut self, module: &Module, path: &Path) -> Result<(), Failure> {
        let is_assembly = is_assembly(path);
        let contents = if is_assembly {
            self.timed("assembly text", |_| module.assembly().into_bytes())
        } else {
            self.link(module)?
        };
        if path.as_os_str() == STANDARD_OUTPUT {
            return Ok(super::print(&String::from_utf8_lossy(&contents))?);
        }
        self.save(path, "-o", &contents, !is_assembly)
    }

    /// Writes the page that shows the stages recorded.
    pub fn write_page(&mut self, program: &ir::Program, module: &Module, path: &Path) -> Result<(), Failure> {
        let recorder = self.recorder.take().expect("recording starts before the lowering");
        let remarks = std::mem::take(&mut self.remarks);
        let page = self.timed("page", |sources| {
            recorder.page(&sources.files()[0].name, program, module.listing(), &remarks)
        });
        self.save(path, "--explore", page.as_bytes(), false)
    }

    /// Writes the file that `option` names, unless it is a source.
    pub(super) fn save(
        &mut self,
        path: &Path,
        option: &str,
        contents: &[u8],
        executable: bool,
    ) -> Result<(), Failure> {
        let name = path.display();
        if is_source(path, &self.inputs) {
            let error = Diagnostic::about_file(
                &mut self.sources,
                path,
                format!("the output `{name}` is a source file"),
            );
            return Err(vec![error.hint(format!("choose another name with `{option}`"))].into());
        }
        self.timed("write", |_| replace(path, contents, executable)).map_err(|cause| {
            vec![Diagnostic::about_file(&mut self.sources, path, format!("cannot write `{name}`: {cause}"))]
                .into()
        })
    }

    /// Becomes the compiled program, under the name `name`. Returns only on failure.
    pub fn execute(
        &mut self,
        module: &Module,
        name: &Path,
        arguments: &[OsString],
    ) -> Result<std::convert::Infallible, Failure> {
        let executable = self.link(module)?;
        self.report_analytics()?;
        let failed =
            |cause: io::Error| io::Error::new(cause.kind(), format!("cannot start the program: {cause}"));
        Ok(launch(&executable, name, arguments, self.options.debug).map_err(failed)?)
    }
}

pub fn is_assembly(output: &Path) -> bool {
    output.as_os_str().as_encoded_bytes().ends_with(b".s") || output.as_os_str() == STANDARD_OUTPUT
}

/// Whether writing to `output` could destroy a program: one of `inputs`, by any link, or another.
fn is_source(output: &Path, inputs: &[PathBuf]) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let is_input =
        identity(output).is_some_and(|file| inputs.iter().any(|input| identity(input) == Some(file)));
    is_input || followed(output).extension().is_some_and(|extension| extension == "jl")
}

/// The file that `path` leads to if it is a symbolic link.
fn followed(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Replaces the file at `path` in one step, so that it is never seen half written.
pub(super) fn replace(path: &Path, contents: &[u8], executable: bool) -> io::Result<()> {
    match fs::metadata(path) {
        // A device or a pipe, such as /dev/null, must be written to and not renamed over.
        Ok(existing) if !existing.is_file() => return fs::write(path, contents),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let path = followed(path);
    let permissions = Permissions::from_mode(if executable { 0o777 } else { 0o666 });
    let folder = Path::new(".").join(path.parent().unwrap_or(&path)).canonicalize()?;
    // The library's error names the temporary file, which means nothing to the user.
    let plain = |cause: io::Error| io::Error::from(cause.kind());
    let mut temporary =
        tempfile::Builder::new().permissions(permissions).tempfile_in(folder).map_err(plain)?;
    temporary.write_all(contents).map_err(plain)?;
    temporary.persist(&path)?;
    Ok(())
}
