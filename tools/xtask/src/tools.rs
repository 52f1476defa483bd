//! Finds or installs what builds the page: Rust's wasm target, Trunk and wasm-bindgen.
//!
//! It uses what is installed; else conda-forge, if micromamba or conda is on the PATH; else rustup
//! and `cargo install`. All that it installs goes in a cache outside the clone.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};

use crate::shell::{Run as _, cargo, command, find, find_in, path_folders};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.21.14";
/// conda-forge's compiler and its wasm library must be the same version.
const CONDA_RUST: &str = "1.96.0";
pub const BINARYEN: &str = "121";
/// An older wasm-opt refuses the options in `index.html`.
const LEAST_WASM_OPT: u32 = 115;
const GECKODRIVER: &str = "0.37.1";
/// Trunk's lock file has a libdeflate whose AVX-512 code GCC 16 refuses. These leave that code out.
const WITHOUT_AVX512: &str = "-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI \
                              -DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ";

pub struct Tools {
    /// Searched before the PATH.
    folders: Vec<PathBuf>,
}

fn cache() -> Result<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let system = || {
        set("XDG_CACHE_HOME")
            .or_else(|| set("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".cache")))
    };
    set("RUNAWAY_TOOLS")
        .or_else(|| Some(system()?.join("runaway")))
        .context("set RUNAWAY_TOOLS to a folder for Runaway's tools")
}

/// The command line must be the very version of the library in `Cargo.lock`.
fn locked_bindgen() -> Result<String> {
    let lock = std::fs::read_to_string(crate::root().join("Cargo.lock"))?;
    let line = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#).nth(1);
    Ok(line
        .and_then(|line| line.split('"').nth(1))
        .context("Cargo.lock has no wasm-bindgen")?
        .to_owned())
}

/// Does nothing unless micromamba or conda is on the PATH. If it fails, there are other ways.
fn install_from_conda(prefix: &Path, packages: &[String]) {
    let Some(manager) = ["micromamba", "mamba", "conda"].into_iter().find_map(find) else { return };
    command(manager, &["create", "--yes", "--quiet"])
        .args(["--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .args(packages)
        .run()
        .unwrap_or_else(|error| eprintln!("{error}; trying another way"));
}

fn cargo_install(arguments: &[&str]) -> Result<()> {
    let own_flags = env::var("CFLAGS").unwrap_or_default();
    cargo(&["install", "--debug", "--force", "--root"])
        .arg(cache()?.join("cargo"))
        .args(arguments)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CFLAGS", format!("{own_flags} {WITHOUT_AVX512}"))
        .current_dir(env::temp_dir())
        .run()
}

/// Firefox's WebDriver server, which Debian does not have.
pub fn geckodriver() -> Result<PathBuf> {
    let cache = cache()?;
    let conda = cache.join("geckodriver");
    let folders = [conda.join("bin"), cache.join("cargo").join("bin")];
    let look = || find("geckodriver").or_else(|| find_in(folders.clone(), "geckodriver"));
    if look().is_none() {
        install_from_conda(&conda, &[format!("geckodriver={GECKODRIVER}")]);
    }
    if look().is_none() {
        cargo_install(&["geckodriver", "--locked", "--version", GECKODRIVER])?;
    }
    look().context("install geckodriver")
}

/// From what `wasm-opt --version` prints, such as `wasm-opt version 121 (version_121)`.
fn is_usable_wasm_opt(answer: &str) -> bool {
    let version = answer.split_whitespace().find_map(|word| word.parse::<u32>().ok());
    version >= Some(LEAST_WASM_OPT)
}

impl Tools {
    pub fn set_up() -> Result<Self> {
        let cache = cache()?;
        let bindgen = locked_bindgen()?;
        let conda = cache.join("conda");
        let mut tools = Self { folders: vec![cache.join("cargo").join("bin")] };
        let is_complete =
            |tools: &Self| tools.has_wasm() && tools.has("trunk", "0.21.") && tools.has_wasm_opt();
        if !is_complete(&tools) {
            tools.folders.extend([conda.join("bin"), conda.join("Library").join("bin")]);
        }
        if !is_complete(&tools) {
            let packages = [
                format!("rust={CONDA_RUST}"),
                format!("rust-std-{WASM}={CONDA_RUST}"),
                format!("trunk={TRUNK}"),
                format!("binaryen={BINARYEN}"),
            ];
            install_from_conda(&conda, &packages);
        }
        if !tools.has_wasm() {
            let added = command("rustup", &["target", "add", WASM]).run();
            added.with_context(|| {
                format!("install Rust's {WASM} target, or put micromamba on the PATH")
            })?;
        }
        if !tools.has("trunk", "0.21.") {
            cargo_install(&["trunk", "--locked", "--version", TRUNK])?;
        }
        if !tools.has("wasm-bindgen", &bindgen) {
            // Its default features are only TLS for its test runner, which takes a minute to build.
            cargo_install(&[
                "wasm-bindgen-cli",
                "--no-default-features",
                "--bin",
                "wasm-bindgen",
                "--version",
                &bindgen,
            ])?;
        }
        Ok(tools)
    }

    /// A command that finds these tools before any others.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Result<Command> {
        let folders: Vec<_> = self.folders.iter().cloned().chain(path_folders()).collect();
        let mut command = command(
            find_in(folders.clone(), program)
                .with_context(|| format!("{program} is not installed"))?,
            arguments,
        );
        // `CARGO` names the toolchain that built xtask, which may not be the one with the wasm
        // target.
        command
            .env("PATH", env::join_paths(folders)?)
            .env_remove("CARGO")
            .env_remove("LD_LIBRARY_PATH");
        Ok(command)
    }

    fn answer(&self, program: &str, arguments: &[&str]) -> Option<String> {
        self.command(program, arguments).ok()?.answer()
    }

    fn has(&self, program: &str, version: &str) -> bool {
        self.answer(program, &["--version"]).is_some_and(|answer| answer.contains(version))
    }

    pub fn has_wasm_opt(&self) -> bool {
        self.answer("wasm-opt", &["--version"]).is_some_and(|answer| is_usable_wasm_opt(&answer))
    }

    fn has_wasm(&self) -> bool {
        self.answer("rustc", &["--print", "target-libdir", "--target", WASM])
            .is_some_and(|folder| Path::new(&folder).is_dir())
    }
}

pub fn need_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cargo(&[subcommand, "--version"]).answer().is_none() {
            command("rustup", &["component", "add", component])
                .run()
                .with_context(|| format!("install {component}"))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_wasm_opt_is_passed_over() {
        assert!(is_usable_wasm_opt("wasm-opt version 115"));
        assert!(is_usable_wasm_opt("wasm-opt version 121 (version_121)"));
        assert!(!is_usable_wasm_opt("wasm-opt version 108"));
        assert!(!is_usable_wasm_opt("wasm-opt 1.38.32"));
    }
}
