//! What the tests in WebKit and Firefox need. They run on Linux, on a display of their own.

use std::path::PathBuf;

use anyhow::Result;

use crate::system::need;
use crate::tools;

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
