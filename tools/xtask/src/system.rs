//! Finds the system's programs and fonts that the tests need, and installs them where it may.

use std::path::PathBuf;

use anyhow::{Context as _, Result};

use crate::shell::{Run as _, command, find};

/// Does nothing unless it needs no password, as in a container.
fn install(packages: &[&str]) -> Result<()> {
    if find("apt-get").is_some() && command("id", &["-u"]).answer().as_deref() == Some("0") {
        command("apt-get", &["update", "-qq"]).run()?;
        command("apt-get", &["install", "-y", "-qq", "--no-install-recommends"])
            .args(packages)
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    Ok(())
}

/// The first of these programs that is installed, or else the one in Debian's `packages`.
pub fn need(programs: &[&str], packages: &[&str]) -> Result<PathBuf> {
    let look = || programs.iter().find_map(|program| find(program));
    if look().is_none() {
        install(packages)?;
    }
    look().with_context(|| {
        let packages = packages.join(" ");
        format!("install {} (Debian: `sudo apt install {packages}`)", programs.join(" or "))
    })
}

/// Tests look at Chinese text and at emoji, which the page leaves to the computer's fonts.
pub fn install_fonts() {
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

pub fn find_chromium() -> Result<PathBuf> {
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
