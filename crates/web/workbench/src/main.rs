//! Compiles `web` to WebAssembly, puts it in one folder with the page, and serves that folder.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";

/// The files that make up the page, by their endings.
const MEDIA_TYPES: [(&str, &str); 5] = [
    ("html", "text/html"),
    ("css", "text/css"),
    ("js", "text/javascript"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

/// Builds the workbench into target/workbench/site, and serves it to this machine.
#[derive(Parser)]
struct Args {
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8047)]
    port: u16,

    /// Only build, such as to copy the folder to a web server
    #[arg(long, conflicts_with = "port")]
    build: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let outcome = build().and_then(|site| {
        println!("The page is in {}.", site.display());
        if args.build { Ok(()) } else { serve(&site, args.port) }
    });
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| 0.into())
}

fn build() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).ok_or("no workspace")?;
    let work = root.join("target/workbench");
    add_target()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--package", "web", "--profile", "web", "--target", TARGET]);
    if !cargo.arg("--target-dir").arg(&work).current_dir(root).status()?.success() {
        Err("the page could not be compiled")?;
    }

    let site = work.join("site");
    let compiled = work.join(TARGET).join("web/web.wasm");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).web(true)?.typescript(true).remove_name_section(true);
    bindgen.generate(&site)?;
    for entry in fs::read_dir(root.join("crates/web/page"))? {
        let entry = entry?;
        fs::copy(entry.path(), site.join(entry.file_name()))?;
    }
    Ok(site)
}

/// Has rustup fetch the standard library for WebAssembly, unless it is there.
fn add_target() -> Result<()> {
    let folder =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let add = || Command::new("rustup").args(["target", "add", TARGET]).status();
    if Path::new(String::from_utf8(folder.stdout)?.trim()).is_dir()
        || add().is_ok_and(|it| it.success())
    {
        return Ok(());
    }
    Err(format!(
        "Rust's target {TARGET} is missing, and rustup could not add it; \
         conda-forge has it as rust-std-{TARGET}"
    ))?
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|cause| {
        format!("cannot serve on port {port}: {cause}; choose another with --port")
    })?;
    println!("Open http://{}/ in a browser. Ctrl-C stops the server.", server.server_addr());
    for request in server.incoming_requests() {
        // Only the last part of the path counts, so nothing outside the folder can be named.
        let path = request.url().split('?').next().unwrap_or_default();
        let name = Path::new(path).file_name().map_or(Path::new("index.html"), Path::new);
        let known = MEDIA_TYPES.iter().find(|it| name.extension().is_some_and(|own| own == it.0));
        let response = match known.zip(File::open(site.join(name)).ok()) {
            Some(((_, media_type), file)) => {
                let header = Header::from_bytes("Content-Type", *media_type).expect("it is ASCII");
                Response::from_file(file).with_header(header).boxed()
            }
            None => Response::empty(404).boxed(),
        };
        // A browser that has gone away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(())
}
