//! Installs npm's packages, unless those in the lock file are there already.

use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use crate::shell::{Run as _, command, find};

const LEAST_NODE: u32 = 20;
/// Copies of the lock file, in `node_modules`, that say which packages were installed from it.
const ALL_STAMP: &str = ".installed-lock";
const SHIPPED_STAMP: &str = ".installed-shipped-lock";

/// Every package of the `package.json` in `folder`.
pub fn install_all(folder: &Path) -> Result<()> {
    need_node()?;
    if is_installed(folder, ALL_STAMP)? {
        return Ok(());
    }
    install(folder, ALL_STAMP, &[])
}

/// Only what goes into the site, without the linters and the test tools.
pub fn install_shipped() -> Result<()> {
    let folder = crate::root();
    if is_installed(folder, ALL_STAMP)? || is_installed(folder, SHIPPED_STAMP)? {
        return Ok(());
    }
    install(folder, SHIPPED_STAMP, &["--omit=dev"])
}

fn is_installed(folder: &Path, stamp: &str) -> Result<bool> {
    let lock = fs::read(folder.join("package-lock.json"))?;
    let stamp = fs::read(folder.join("node_modules").join(stamp));
    Ok(stamp.is_ok_and(|stamp| stamp == lock))
}

fn install(folder: &Path, stamp: &str, options: &[&str]) -> Result<()> {
    let npm = find("npm").with_context(advice)?;
    command(npm, &["ci", "--no-audit", "--no-fund", "--ignore-scripts"])
        .args(options)
        .current_dir(folder)
        .run()?;
    fs::copy(folder.join("package-lock.json"), folder.join("node_modules").join(stamp))?;
    Ok(())
}

fn need_node() -> Result<()> {
    let version = command("node", &["--version"]).answer().unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next();
    ensure!(major.and_then(|major| major.parse().ok()) >= Some(LEAST_NODE), advice());
    Ok(())
}

fn advice() -> String {
    format!(
        "install Node.js {LEAST_NODE} or later, with npm \
         (Debian and Ubuntu: `sudo apt install nodejs npm`; macOS: `brew install node`)"
    )
}
