//! What the tests in WebKit and Firefox need. They run on Linux, on a display of their own.

use std::path::PathBuf;

use anyhow::{Context as _, Result};

use crate::browser::install;
use crate::shell::find;
use crate::tools;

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

/// Gives the variables that name the programs to the tests.
pub fn set_up() -> Result<Vec<(&'static str, PathBuf)>> {
    need(&["ffprobe"], &["ffmpeg"])?;
    if !cfg!(target_os = "linux") {
        return Ok(Vec::new());
    }
    need(&["Xvfb"], &["xvfb", "libgl1-mesa-dri"])?;
    need(&["pulseaudio"], &["pulseaudio"])?;
    Ok(vec![
        ("WEBKIT_DRIVER", need(&["WebKitWebDriver"], &["webkit2gtk-driver"])?),
        ("FIREFOX", need(&["firefox-esr", "firefox"], &["firefox-esr"])?),
        ("GECKODRIVER", tools::geckodriver()?),
    ])
}
