//! Serves a build while working on it, with a class server whose store is in the target folder.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::Result;

use crate::shell::{Run as _, cargo};

/// The browser keeps projects by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8080;

pub fn serve(folder: &Path, port: Option<u16>) -> Result<()> {
    let is_usual_free = TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).is_ok();
    let chosen = port.unwrap_or(if is_usual_free { USUAL_PORT } else { 0 });
    // Each has a store of its own, since two servers cannot share one.
    let store = crate::target().join("classes").join(chosen.to_string());
    cargo(&["run", "--locked", "--package", "runaway-cli", "--", "serve", "--class"])
        // The service worker would keep showing the build before.
        .args(["--online-only", "--port", &chosen.to_string(), "--data"])
        .arg(store)
        .arg("--site")
        .arg(folder)
        .run()
}
