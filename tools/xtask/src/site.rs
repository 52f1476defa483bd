//! Builds the static site.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::Value;

use crate::npm;
use crate::shell::Run as _;
use crate::tools::{BINARYEN, Tools, WASM};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Quick,
    Release,
}

/// Gives the folder that holds the site.
pub fn build(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let (folder, options): (_, &[&str]) = match profile {
        Profile::Quick => (crate::target().join("site"), &["--cargo-profile", "quick"]),
        Profile::Release => (crate::root().join("dist"), &["--release", "--cargo-profile", "web"]),
    };
    npm::install_shipped()?;
    fs::create_dir_all(&folder)?;
    let mut trunk = tools.command("trunk", &["build", "--skip-version-check", "--locked"])?;
    if profile == Profile::Quick || tools.has_wasm_opt() {
        trunk.arg("--offline");
    } else {
        // Trunk then fetches this one. Unless told a version, it would use an old one on the PATH.
        trunk.env("TRUNK_TOOLS_WASM_OPT", format!("version_{BINARYEN}"));
    }
    trunk.args(options).arg("--dist").arg(&folder).env_remove("NO_COLOR");
    tools.command("cargo", &["fetch", "--locked"])?.run()?;
    trunk.run()?;
    build_codecs(tools, profile, &folder)?;
    copy_video_library(&folder)?;
    runaway_catalog::refresh(&folder)?;
    Ok(folder)
}

/// Mediabunny's own bundle, unchanged, and the notice that its licence asks for.
fn copy_video_library(site: &Path) -> Result<()> {
    let package = crate::root().join("node_modules/mediabunny");
    let vendor = site.join("js/vendor");
    fs::create_dir_all(&vendor)?;
    // Not every host knows that `.mjs` is JavaScript.
    fs::copy(package.join("dist/bundles/mediabunny.min.mjs"), vendor.join("mediabunny.js"))?;

    let manifest: Value = serde_json::from_slice(&fs::read(package.join("package.json"))?)?;
    let version = manifest["version"].as_str().context("Mediabunny has no version")?;
    let licence = fs::read_to_string(package.join("LICENSE"))?;
    let notice = format!(
        "mediabunny.js is Mediabunny {version}, by Vanilagy and contributors, unchanged.\n\
         Its source is at https://github.com/Vanilagy/mediabunny, under this licence.\n\n{licence}"
    );
    fs::write(vendor.join("LICENSE-Mediabunny.txt"), notice)?;
    Ok(())
}

fn build_codecs(tools: &Tools, profile: Profile, site: &Path) -> Result<()> {
    let name = if profile == Profile::Quick { "quick" } else { "web" };
    tools
        .command(
            "cargo",
            &[
                "build",
                "--locked",
                "--package",
                "runaway-web-codecs",
                "--target",
                WASM,
                "--profile",
                name,
            ],
        )?
        .run()?;
    fs::copy(
        crate::target().join(WASM).join(name).join("runaway_web_codecs.wasm"),
        site.join("codecs.wasm"),
    )?;
    Ok(())
}
