//! Sets up, builds, serves and tests Runaway.
//!
//! It depends on none of the product's crates but the catalog, so that it builds quickly.

mod browser;
mod checks;
mod engines;
mod likeness;
mod npm;
mod package;
mod phases;
mod player;
mod serve;
mod shell;
mod site;
mod split;
mod system;
mod tools;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::shell::{Run as _, command};
use crate::site::Profile;
use crate::tools::Tools;

const USAGE: &str = "\
cargo xtask serve [--release] [--port N]   build the editor and serve it, with a class, on this computer
cargo xtask test                           every linter and test, with the time of each phase
cargo xtask native [FILTER]                only the native tests, or those named like FILTER
cargo xtask build                          the site in dist/, the command line in target/release/
cargo xtask package                        both of those, gathered for a release in target/package/
cargo xtask bench [NAME...]                measure the release build in Chromium
cargo xtask browser [FILE...]              only the browser tests, on the quick build
cargo xtask site [--release]               only the site: a quick build in target/site/, or dist/
cargo xtask pictures                       take the pictures of the examples and the editor again
cargo xtask fonts                          cut assets/fonts/ down from their packages again";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new("."))
}

pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["serve", options @ ..] => serve(options),
        ["test"] => checks::all(),
        ["native", arguments @ ..] => checks::native(arguments),
        ["build"] => package::build(&Tools::set_up()?).map(drop),
        ["package"] => package::package(&Tools::set_up()?),
        ["browser", files @ ..] => {
            browser::test(&site::build(&Tools::set_up()?, Profile::Quick)?, Profile::Quick, files)
        }
        ["bench", names @ ..] => browser::bench(&Tools::set_up()?, names),
        ["site"] => site::build(&Tools::set_up()?, Profile::Quick).map(drop),
        ["site", "--release"] => site::build(&Tools::set_up()?, Profile::Release).map(drop),
        ["pictures"] => browser::take_pictures(&Tools::set_up()?),
        ["fonts"] => {
            npm::install_all(root()).and_then(|()| command("node", &["tools/cut-fonts.js"]).run())
        }
        _ => bail!("usage:\n{USAGE}"),
    }
}

fn serve(mut options: &[&str]) -> Result<()> {
    let mut profile = Profile::Quick;
    let mut port = None;
    loop {
        match options {
            [] => return serve::serve(&site::build(&Tools::set_up()?, profile)?, port),
            ["--release", rest @ ..] => {
                profile = Profile::Release;
                options = rest;
            }
            ["--port", number, rest @ ..] if let Ok(number) = number.parse() => {
                port = Some(number);
                options = rest;
            }
            _ => bail!("usage:\n{USAGE}"),
        }
    }
}
