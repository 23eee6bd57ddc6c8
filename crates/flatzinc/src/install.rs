//! Writes what MiniZinc needs to find the solver: a configuration, and a library of its constraints.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cli::{Failure, print, write_file};
use serde_json::json;

macro_rules! library {
    ($($name:literal),* $(,)?) => {
        [$((concat!($name, ".mzn"), include_str!(concat!("../library/", $name, ".mzn")))),*]
    };
}

const LIBRARY: &[(&str, &str)] = &library![
    "constraints_natives",
    "fzn_all_different_int",
    "fzn_alldifferent_except_0",
    "fzn_circuit",
    "fzn_circuit_reif",
    "fzn_connected",
    "fzn_count_eq",
    "fzn_cumulative",
    "fzn_disjunctive",
    "fzn_global_cardinality",
    "fzn_global_cardinality_low_up",
    "fzn_inverse",
    "fzn_lex_lesseq_bool",
    "fzn_lex_lesseq_int",
    "fzn_regular",
    "fzn_subcircuit",
    "fzn_table_bool",
    "fzn_table_int",
    "fzn_tree_int",
    "redefinitions-2.0",
    "redefinitions",
];

/// Writes them into a folder, or by default where MiniZinc looks for a user's solvers.
pub fn install(folder: Option<PathBuf>) -> Result<(), Failure> {
    let usual = || env::home_dir().map(|home| home.join(".minizinc").join("solvers"));
    let no_home = || Failure::Other("there is no home folder, so name one after --install".into());
    let folder = folder.or_else(usual).ok_or_else(no_home)?;
    let library = folder.join("constraints");
    fs::create_dir_all(&library).map_err(|it| failure("make", &library, it))?;
    for (name, text) in LIBRARY {
        write_file(&library.join(name), text.trim_end())?;
    }
    let command =
        env::current_exe().map_err(|it| failure("find", "fzn-constraints".as_ref(), it))?;
    let configuration = json!({
        "id": "grid.constraints",
        "name": "constraints",
        "description": "Lazy clause generation, with flows and a linear relaxation",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": command.to_string_lossy(),
        "mznlib": "constraints",
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let path = folder.join("constraints.msc");
    write_file(&path, format_args!("{configuration:#}"))?;
    print(format_args!("Wrote {} and its library.", path.display()))
}

fn failure(verb: &str, path: &Path, cause: io::Error) -> Failure {
    Failure::Other(format!("cannot {verb} {}: {cause}", path.display()))
}
