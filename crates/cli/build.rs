//! The built-in models and lessons are inside the binary, and so is the site that `RUNAWAY_EDITOR`
//! names. If that is not set, `cargo install --git` builds the site here, and other builds go
//! without it. Set it to nothing to install without the site.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Cargo leaves this in each checkout that it makes.
const CHECKOUT_MARK: &str = ".cargo-ok";

fn main() {
    println!("cargo::rerun-if-changed=../../assets/models");
    println!("cargo::rerun-if-changed=../../assets/lessons");
    println!("cargo::rerun-if-env-changed=RUNAWAY_EDITOR");
    println!("cargo::rustc-check-cfg=cfg(has_editor)");
    let root = Path::new("../..");
    let site = match env::var_os("RUNAWAY_EDITOR") {
        Some(named) => (!named.is_empty()).then(|| named.into()),
        None if root.join(CHECKOUT_MARK).exists() => build_site(root)
            .inspect_err(|reason| {
                println!("cargo::warning=The editor could not be built, so `serve` needs --site.");
                println!("cargo::warning={reason}");
            })
            .ok(),
        None => None,
    };
    if let Some(site) = site {
        println!("cargo::rerun-if-changed={}", site.display());
        println!("cargo::rustc-env=RUNAWAY_EDITOR={}", site.display());
        println!("cargo::rustc-cfg=has_editor");
    }
}

/// In a copy of the source, since a build script may write only to `OUT_DIR`.
fn build_site(root: &Path) -> io::Result<PathBuf> {
    let set = |name| env::var_os(name).ok_or(io::ErrorKind::NotFound);
    let source = PathBuf::from(set("OUT_DIR")?).join("source");
    copy_folder(root, &source)?;
    let mut command = Command::new(set("CARGO")?);
    command.args(["xtask", "site", "--release"]).current_dir(&source);
    // These are about this build. The site has a compiler, flags and a target folder of its own.
    for name in ["RUSTC", "RUSTDOC", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET"] {
        command.env_remove(name);
    }
    let output = command.env("CARGO_TARGET_DIR", source.join("target")).output()?;
    if output.status.success() {
        return Ok(source.join("dist"));
    }
    let log = String::from_utf8_lossy(&output.stderr);
    let reason = log.lines().rfind(|line| line.starts_with("Error")).or(log.lines().last());
    Err(io::Error::other(reason.unwrap_or_default()))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        match entry.file_name().to_str() {
            Some(".git" | "target" | CHECKOUT_MARK) => {}
            _ if entry.file_type()?.is_dir() => copy_folder(&entry.path(), &copy)?,
            _ => _ = fs::copy(entry.path(), copy)?,
        }
    }
    Ok(())
}
