//! The tests that drive the real page, and what they need: Node, its packages, and Chromium.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use crate::shell::{Run as _, command, find};
use crate::site::{self, Profile};
use crate::tools::Tools;
use crate::{checks, engines, npm};

/// Does nothing unless it needs no password, as in a container.
pub fn install(packages: &[&str]) -> Result<()> {
    if find("apt-get").is_some() && command("id", &["-u"]).answer().as_deref() == Some("0") {
        command("apt-get", &["update", "-qq"]).run()?;
        command("apt-get", &["install", "-y", "-qq", "--no-install-recommends"])
            .args(packages)
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    Ok(())
}

/// Tests look at Chinese text and at emoji, which the page leaves to the computer's fonts.
fn install_fonts() {
    for (pattern, package) in
        [(":lang=zh", "fonts-wqy-microhei"), (":color=true", "fonts-noto-color-emoji")]
    {
        if command("fc-list", &[pattern]).answer().is_none_or(|fonts| fonts.is_empty()) {
            install(&[package, "fontconfig"])
                .unwrap_or_else(|error| eprintln!("{error}; going on without {package}"));
        }
    }
}

/// Chromium without its own windows and toolbars, if it can be had: the tests take a quarter less
/// time in it.
pub fn find_test_browser() -> Result<PathBuf> {
    const SHELL: &str = "chromium-headless-shell";
    if std::env::var_os("CHROMIUM").is_some() {
        return find_chromium();
    }
    if find(SHELL).is_none() {
        install(&[SHELL])
            .unwrap_or_else(|error| eprintln!("{error}; looking for Chromium itself instead"));
    }
    find(SHELL).map_or_else(find_chromium, Ok)
}

fn find_chromium() -> Result<PathBuf> {
    let look = || {
        let usual = [
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        ];
        let on_path = ["chromium", "chromium-browser", "google-chrome", "chrome"]
            .into_iter()
            .filter_map(find);
        std::env::var_os("CHROMIUM")
            .map(PathBuf::from)
            .into_iter()
            .chain(on_path)
            .chain(usual.map(PathBuf::from))
            .find(|path| path.is_file())
    };
    if look().is_none() {
        install(&["chromium"])?;
    }
    look().context(
        "install Chromium or Chrome (Debian: `sudo apt install chromium`), or set \
         CHROMIUM to its path",
    )
}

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
    let mut node = command("node", &["--test", "--test-concurrency=2", "--test-reporter=spec"]);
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
