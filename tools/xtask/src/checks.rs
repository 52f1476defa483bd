//! Every linter and test.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context as _, Result, anyhow};

use crate::phases::Phases;
use crate::shell::{Run as _, cargo, command};
use crate::site::{self, Profile};
use crate::tools::{self, Tools, WASM};
use crate::{browser, engines, npm, system};

/// For clippy.
const STRICT: [&str; 3] = ["--", "-D", "warnings"];

/// Prints how long each phase took, even if one fails.
pub fn all() -> Result<()> {
    let phases = Phases::start();
    let result = run_phases(&phases);
    phases.print_table();
    result
}

/// Runs the native tests. `arguments` go to `cargo test`, as a filter of their names or `--test
/// NAME`.
pub fn native(arguments: &[&str]) -> Result<()> {
    cargo_test().args(arguments).run()
}

/// Cargo chooses features by the packages that it is asked for, so `cargo test -p NAME` builds many
/// crates again. Asking for the whole workspace every time keeps to one build.
pub fn cargo_test() -> Command {
    cargo(&["test", "--locked", "--workspace"])
}

fn run_phases(phases: &Phases) -> Result<()> {
    // All that might be missing is found first, and the quickest checks come before the slowest.
    let tools = phases.run("Set-up", set_up)?;
    phases.run("rustfmt and Prettier", check_formatting)?;
    phases.run("ESLint and tsc", lint_javascript)?;
    // Much of each half can use only one core, so the two go side by side.
    let (site, native) = std::thread::scope(|scope| {
        let site = scope.spawn(|| check_page(phases, &tools));
        let native = check_native(phases);
        (site.join(), native)
    });
    native?;
    let site = site.map_err(|_| anyhow!("the site's build panicked"))??;
    // These are of the build that ships, which is also the one whose size has a budget.
    phases.run("Browser tests and download size", || browser::test(&site, Profile::Release, &[]))
}

fn set_up() -> Result<Tools> {
    let tools = Tools::set_up()?;
    tools::need_linters()?;
    command("python3", &["--version"])
        .run()
        .context("install Python 3, which a test compares the language with")?;
    npm::install_all(crate::root())?;
    system::find_test_browser()?;
    engines::set_up()?;
    system::need(&["nats-server", "/usr/sbin/nats-server"], &["nats-server"])?;
    Ok(tools)
}

fn check_formatting() -> Result<()> {
    cargo(&["fmt", "--all", "--check"]).run()?;
    cargo(&["fmt", "--manifest-path", "fuzz/Cargo.toml", "--check"]).run()?;
    command("node", &["node_modules/prettier/bin/prettier.cjs", "--check", "."]).run()
}

fn lint_javascript() -> Result<()> {
    command("node", &["node_modules/eslint/bin/eslint.js", "--max-warnings", "0", "."]).run()?;
    for project in [".", "web"] {
        command("node", &["node_modules/typescript/bin/tsc", "--project", project]).run()?;
    }
    Ok(())
}

fn check_native(phases: &Phases) -> Result<()> {
    phases.run("Clippy, native", || {
        cargo(&["clippy", "--locked", "--workspace", "--all-targets"]).args(STRICT).run()
    })?;
    phases.run("Building the native tests", || native(&["--no-run"]))?;
    phases.run("Native tests", || native(&[]))?;
    phases.run("Clippy, fuzz targets", lint_fuzz_targets)
}

/// They are a workspace of their own, which nothing else here compiles.
fn lint_fuzz_targets() -> Result<()> {
    cargo(&["clippy", "--locked", "--manifest-path", "fuzz/Cargo.toml", "--target-dir"])
        .arg(crate::target().join("fuzz"))
        // Nothing is linked, so libFuzzer's C++ need not be compiled.
        .arg("--no-default-features")
        .args(STRICT)
        .run()
}

/// Gives the folder that holds the site.
fn check_page(phases: &Phases, tools: &Tools) -> Result<PathBuf> {
    let site = phases.run("Release build of the site", || site::build(tools, Profile::Release))?;
    phases.run("Clippy, wasm", || {
        // With the page's own profile, it uses the build scripts and macros of the page's build.
        tools
            .command("cargo", &["clippy", "--locked", "--target", WASM, "--profile", "web"])?
            .args(["--package", "runaway-web", "--package", "runaway-web-codecs"])
            .args(["--package", "runaway-web-player", "--package", "runaway-web-platform"])
            .args(STRICT)
            .run()
    })?;
    Ok(site)
}
