//! Sets up, builds, serves and tests Runaway. It depends on none of the product's crates but the catalog, so that it builds quickly.

mod browser;
mod package;
mod serve;
mod shell;
mod site;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::shell::{Run as _, cargo, command};
use crate::site::Profile;
use crate::tools::{Tools, WASM};

const USAGE: &str = "\
cargo xtask serve [--release] [--port N]   build the editor and serve it on this computer
cargo xtask test                           every linter and test
cargo xtask build                          the site in dist/, the command line in target/release/
cargo xtask package                        both of those, gathered for a release in target/package/
cargo xtask bench [NAME...]                measure the release build in Chromium
cargo xtask browser [FILE...]              only the browser tests, on the quick build
cargo xtask site                           only the quick build of the editor, in target/site/
cargo xtask pictures                       take the pictures of the examples and the editor again
cargo xtask fonts                          cut assets/fonts/ down from their packages again";

/// For clippy.
const STRICT: [&str; 3] = ["--", "-D", "warnings"];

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
        ["test"] => test(),
        ["build"] => package::build(&Tools::set_up()?).map(drop),
        ["package"] => package::package(&Tools::set_up()?),
        ["browser", files @ ..] => {
            browser::test(&site::build(&Tools::set_up()?, Profile::Quick)?, Profile::Quick, files)
        }
        ["bench", names @ ..] => browser::bench(&Tools::set_up()?, names),
        ["site"] => site::build(&Tools::set_up()?, Profile::Quick).map(drop),
        ["pictures"] => browser::take_pictures(&Tools::set_up()?),
        ["fonts"] => browser::install_packages(root()).and_then(|()| command("node", &["tools/cut-fonts.js"]).run()),
        _ => bail!("usage:\n{USAGE}"),
    }
}

fn serve(mut options: &[&str]) -> Result<()> {
    let (mut profile, mut port) = (Profile::Quick, None);
    loop {
        match options {
            [] => return serve::serve(&site::build(&Tools::set_up()?, profile)?, port),
            ["--release", rest @ ..] => (profile, options) = (Profile::Release, rest),
            ["--port", number, rest @ ..] if let Ok(number) = number.parse() => (port, options) = (Some(number), rest),
            _ => bail!("usage:\n{USAGE}"),
        }
    }
}

fn test() -> Result<()> {
    // Everything that might be missing is found first, and the quickest checks come before the slowest.
    let tools = Tools::set_up()?;
    tools::need_linters()?;
    browser::install_packages(root())?;
    browser::find_test_browser()?;
    cargo(&["fmt", "--all", "--check"]).run()?;
    cargo(&["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]).run()?;
    command("node", &["node_modules/eslint/bin/eslint.js", "--max-warnings", "0", "."]).run()?;
    for project in [".", "web"] {
        command("node", &["node_modules/typescript/bin/tsc", "--project", project]).run()?;
    }
    // Much of each half can use only one core, so the two go side by side.
    let (site, native) = std::thread::scope(|scope| {
        let site = scope.spawn(|| build_and_lint_page(&tools));
        let native = test_rust();
        (site.join(), native)
    });
    native?;
    // The browser tests are of the build that ships, which is also the one whose size has a budget.
    browser::test(&site.map_err(|_| anyhow!("the site's build panicked"))??, Profile::Release, &[])
}

fn test_rust() -> Result<()> {
    cargo(&["clippy", "--locked", "--workspace", "--all-targets"]).args(STRICT).run()?;
    cargo(&["test", "--locked", "--workspace"]).run()
}

/// Gives the folder that holds the site.
fn build_and_lint_page(tools: &Tools) -> Result<PathBuf> {
    let site = site::build(tools, Profile::Release)?;
    // With the page's own profile, it uses the build scripts and macros that the page's build has made.
    let mut clippy = tools.command("cargo", &["clippy", "--locked", "--target", WASM, "--profile", "web"])?;
    clippy.args(["--package", "runaway-web", "--package", "runaway-web-codecs"]).args(STRICT).run()?;
    Ok(site)
}
