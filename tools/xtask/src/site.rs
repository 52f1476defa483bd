//! Builds the static site.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::Value;

use crate::shell::{Run as _, command};
use crate::tools::{BINARYEN, Tools, WASM};
use crate::{npm, player, split, wasm};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Quick,
    Release,
}

impl Profile {
    /// Cargo's name for it. `release` is its name for the release build of this part of the site.
    fn cargo_name(self, release: &str) -> &str {
        if self == Self::Quick { "quick" } else { release }
    }
}

/// Gives the folder that holds the site.
pub fn build(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let folder = match profile {
        Profile::Quick => crate::target().join("site"),
        Profile::Release => crate::root().join("dist"),
    };
    npm::install_shipped()?;
    tools.command("cargo", &["fetch", "--locked"])?.run()?;
    run_trunk(tools, profile, "web", "index.html", &folder)?;
    if profile == Profile::Release {
        let is_split = split::split(tools, &folder)?;
        command("node", &["tools/shrink-scripts.js"])
            .arg(&folder)
            .args(is_split.then_some("split"))
            .run()?;
    }
    build_codecs(tools, profile, &folder)?;
    let built_player = crate::target().join("player").join(profile.cargo_name("release"));
    run_trunk(tools, profile, "player", "web/player/trunk.html", &built_player)?;
    player::add(&built_player, &folder)?;
    if profile == Profile::Release {
        let player = folder.join("player.wasm");
        wasm::Module::open(&player)?.write_in_order(tools, &player, &BTreeSet::new())?;
    }
    copy_video_library(&folder)?;
    command("node", &["tools/build-manual.js"]).arg(&folder).run()?;
    runaway_catalog::refresh(&folder)?;
    Ok(folder)
}

/// Replaces what is in `folder` with what `page` asks for.
fn run_trunk(
    tools: &Tools,
    profile: Profile,
    release: &str,
    page: &str,
    folder: &Path,
) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut trunk = tools.command("trunk", &["build", page, "--skip-version-check", "--locked"])?;
    if profile == Profile::Quick || tools.has_wasm_opt() {
        trunk.arg("--offline");
    } else {
        // Trunk then fetches this one. Unless told a version, it would use an old one on the PATH.
        trunk.env("TRUNK_TOOLS_WASM_OPT", format!("version_{BINARYEN}"));
    }
    trunk.args((profile == Profile::Release).then_some("--release"));
    trunk.args(["--cargo-profile", profile.cargo_name(release), "--dist"]).arg(folder);
    trunk.env_remove("NO_COLOR").run()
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
    let name = profile.cargo_name("web");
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
