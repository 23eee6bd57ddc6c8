//! Where puzzles come from, and where pictures go.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use gridtext::{Error, Source};
use same_file::Handle;

use crate::Failure;

/// Where a puzzle comes from.
#[derive(Debug)]
pub enum Input {
    /// Standard input.
    Stdin,
    /// A named file.
    File(PathBuf),
}

impl Input {
    /// The inputs that the arguments name.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let input =
            |path: &PathBuf| if is_dash(path) { Self::Stdin } else { Self::File(path.clone()) };
        if paths.is_empty() { vec![Self::Stdin] } else { paths.iter().map(input).collect() }
    }

    /// The name as the user would type it.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::Stdin => "-".into(),
            Self::File(path) => path.to_string_lossy(),
        }
    }

    /// Reads it to its end.
    pub fn read(&self) -> Result<Source, Error> {
        match self {
            Self::Stdin => Source::read("<stdin>", io::stdin().lock()),
            Self::File(path) => Source::open(path),
        }
    }

    /// Whether `path` is this input, under any name.
    fn is(&self, path: &Path) -> bool {
        let own = match self {
            Self::Stdin => Handle::stdin().ok(),
            Self::File(path) => identity(path),
        };
        own.is_some() && own == identity(path)
    }
}

/// Refuses, before any work is done, output files that would destroy an input or each other.
///
/// Each output is a flag, and the path that it was given, if any.
pub fn check_outputs(inputs: &[Input], outputs: &[(&str, Option<&Path>)]) -> Result<(), Failure> {
    let given = outputs.iter().filter_map(|&(flag, path)| Some((flag, path?)));
    for (index, (flag, path)) in given.clone().enumerate() {
        let mut later = given.clone().skip(index + 1);
        let fault = if inputs.len() > 1 {
            format!("takes one puzzle, but {} were given", inputs.len())
        } else if is_dash(path) {
            "needs the name of a file, because standard output carries the answer".to_owned()
        } else if path.to_string_lossy().ends_with(path::is_separator) {
            format!("needs the name of a file, but {} names a folder", path.display())
        } else if is_printed_to(path) {
            format!("would replace what is printed to {}; name another file", path.display())
        } else if inputs.iter().any(|input| input.is(path)) {
            format!("would overwrite the input {}; name another file", path.display())
        } else if let Some((other, _)) = later.find(|(_, other)| resolve(other) == resolve(path)) {
            format!("and {other} both name {}; give each its own file", path.display())
        } else {
            continue;
        };
        return Err(Failure::Other(format!("{flag} {fault}")));
    }
    Ok(())
}

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, contents: impl Display) -> Result<(), Failure> {
    let text = format!("{}\n", contents.to_string().trim_end());
    // A device or a pipe must be written to, not replaced.
    let outcome = if path.exists() && !path.is_file() {
        fs::write(path, text)
    } else {
        replace(&resolve(path), &text)
    };
    outcome.map_err(|cause| Failure::Other(format!("cannot write {}: {cause}", path.display())))
}

/// Fills a draft beside `path` and renames it, which the file system does in one step.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut draft =
        tempfile::Builder::new().make_in(folder(path), |name| File::create_new(name))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// `path` without links or dots, whether or not the file exists yet.
fn resolve(path: &Path) -> PathBuf {
    let in_folder = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Only ordinary files are opened, since opening a named pipe would wait for its other end.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether `path` is an ordinary file that standard output or standard error is redirected to.
fn is_printed_to(path: &Path) -> bool {
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    identity(path).is_some_and(|file| streams.any(|stream| stream == file))
}

fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}
