//! Serves a build while working on it.

use std::path::Path;

use anyhow::{Result, anyhow};
use runaway_catalog::Server;

/// The browser keeps projects by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8080;

pub fn serve(folder: &Path, port: Option<u16>) -> Result<()> {
    let server = port
        .map_or_else(|| Server::listen(USUAL_PORT).or_else(|_| Server::listen(0)), Server::listen);
    let server = server.map_err(|error| anyhow!("cannot listen: {error}"))?;
    println!("Runaway is at {} (Ctrl+C stops it)", server.address());
    // The service worker would keep showing the build before.
    server.run(|path| {
        std::fs::read(folder.join(path)).ok().filter(|_| path != Path::new("offline.js"))
    });
    Ok(())
}
