//! Runs the scripts that drive the real page: its tests, its benchmarks and its photographs.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{Run as _, command};
use crate::site::{self, Profile};
use crate::system::{find_chromium, find_test_browser, install_fonts};
use crate::tools::Tools;
use crate::{checks, engines, npm};

/// Runs the named test files, or all of them.
pub fn test(site: &Path, profile: Profile, files: &[&str]) -> Result<()> {
    npm::install_all(crate::root())?;
    let chromium = find_test_browser()?;
    let engines = engines::set_up()?;
    install_fonts();
    // Some tests run the command line, which is built along with any test of it.
    checks::cargo_test().args(["--no-run", "--test", "cases"]).run()?;
    let mut all: Vec<_> = fs::read_dir(crate::root().join("tests/browser"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    all.retain(|path| {
        path.to_string_lossy().ends_with(".test.js")
            && (files.is_empty() || files.iter().any(|file| path.to_string_lossy().contains(file)))
    });
    all.sort();
    ensure!(!all.is_empty(), "no browser test is called {files:?}");
    // A test waits for frames much of the time, so it takes three to keep two cores busy. Node
    // starts them in the order of their names, so a long file should not have a late one.
    let mut node = command("node", &["--test", "--test-concurrency=3", "--test-reporter=spec"]);
    node.args(all)
        .envs(engines)
        .env("CHROMIUM", chromium)
        .env("RUNAWAY_SITE", site)
        .envs((profile == Profile::Release).then_some(("RUNAWAY_RELEASE", "1")))
        .env("RUNAWAY_COMMAND", crate::target().join("debug/runaway"))
        .run()
}

/// Runs the named benchmarks, or all of them, on the release build.
pub fn bench(tools: &Tools, names: &[&str]) -> Result<()> {
    npm::install_all(crate::root())?;
    npm::install_all(&crate::root().join("bench"))?;
    let chromium = find_chromium()?;
    let (site, runaway) = crate::package::build(tools)?;
    command("node", &["bench/main.js"])
        .args(names)
        .env("RUNAWAY_COMMAND", runaway)
        .env("CHROMIUM", chromium)
        .env("RUNAWAY_SITE", site)
        .run()
}

pub fn take_pictures(tools: &Tools) -> Result<()> {
    npm::install_all(crate::root())?;
    let chromium = find_chromium()?;
    let site = site::build(tools, Profile::Quick)?;
    checks::cargo_test().args(["--no-run", "--test", "cases"]).run()?;
    let scripts = [
        "tools/take-pictures.js",
        "tools/photograph-class.js",
        "tools/photograph-lessons.js",
        "tools/photograph-manual.js",
    ];
    scripts.into_iter().try_for_each(|script| {
        command("node", &[script])
            .env("CHROMIUM", &chromium)
            .env("RUNAWAY_SITE", &site)
            .env("RUNAWAY_COMMAND", crate::target().join("debug/runaway"))
            .run()
    })
}
