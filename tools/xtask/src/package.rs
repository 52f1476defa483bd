//! Makes a release: the static site, and the command line with that site inside it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell::{Run as _, cargo};
use crate::site::{self, Profile};
use crate::tools::Tools;

/// Gives the site's folder, and the program.
pub fn build(tools: &Tools) -> Result<(PathBuf, PathBuf)> {
    let site = site::build(tools, Profile::Release)?;
    cargo(&["build", "--locked", "--release", "--package", "runaway-cli"])
        .env("RUNAWAY_EDITOR", &site)
        .run()?;
    Ok((site, crate::target().join(format!("release/runaway{EXE_SUFFIX}"))))
}

pub fn package(tools: &Tools) -> Result<()> {
    let (site, program) = build(tools)?;
    let folder = crate::target().join("package");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    copy_folder(&site, &folder.join("site"))?;
    fs::copy(program, folder.join(format!("runaway{EXE_SUFFIX}")))?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(crate::root().join(licence), folder.join(licence))?;
        fs::copy(crate::root().join(licence), folder.join("site").join(licence))?;
    }
    println!("The site and the program are in {}", folder.display());
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
