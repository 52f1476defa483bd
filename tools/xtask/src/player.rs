//! Puts the player in a site: its wasm, its script, and the template of an exported web page.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use runaway_catalog::integrity;

use crate::shell::{Run as _, command};

/// `built` holds what Trunk has made of `web/player`.
pub fn add(built: &Path, site: &Path) -> Result<()> {
    command("node", &["tools/bundle-player.js"]).arg(built).run()?;
    fs::copy(built.join("runaway-web-player_bg.wasm"), site.join("player.wasm"))?;
    fs::copy(built.join("link.js"), site.join("player.js"))?;

    let script = fs::read_to_string(built.join("packed.js"))?;
    ensure!(
        !script.contains("<!--") && !script.contains("</script"),
        "the script cannot be inline"
    );
    // A browser hashes the text after it has made every line end alike.
    let style = fs::read_to_string(crate::root().join("web/page.css"))?.replace('\r', "");
    let template = fs::read_to_string(crate::root().join("web/player/page.html"))?
        .replace("{script hash}", &integrity(script.as_bytes()))
        .replace("{style hash}", &integrity(style.as_bytes()))
        .replace("{style}", &style)
        .replace("{script}", &script);
    // Not `.html`: it is no page by itself, and some hosts add their own scripts to those.
    fs::write(site.join("player-page.txt"), template)?;
    Ok(())
}
