//! Serves a folder to this computer alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::shell::{command, find};

/// The browser keeps projects by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8080;

pub fn serve(folder: &Path, port: Option<u16>) -> Result<()> {
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = port
        .map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)
        .map_err(|error| anyhow!("cannot listen: {error}"))?;
    let address = format!("http://{}/", server.server_addr());
    println!("Runaway is at {address} (Ctrl+C stops it)");
    open_browser(&address);
    for request in server.incoming_requests() {
        let found = file_for(folder, request.url()).and_then(|path| Some((File::open(&path).ok()?, media_type(&path))));
        let headers = |kind| {
            [("content-type", kind), ("cache-control", "no-cache")]
                .into_iter()
                .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
        };
        // A browser that hangs up part way through is no fault of ours.
        _ = match found {
            Some((file, kind)) => request.respond(
                headers(kind).fold(Response::from_file(file).with_chunked_threshold(usize::MAX), Response::with_header),
            ),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn open_browser(address: &str) {
    use std::io::IsTerminal as _;
    let opener = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };
    if let Some(opener) = find(opener).filter(|_| std::io::stdout().is_terminal()) {
        let mut open = command(opener, &[address]);
        std::thread::spawn(move || open.output());
    }
}

/// Never a path outside `folder`.
fn file_for(folder: &Path, url: &str) -> Option<PathBuf> {
    let path =
        percent_encoding::percent_decode_str(url.split('?').next()?.trim_start_matches('/')).decode_utf8().ok()?;
    let path = Path::new(if path.is_empty() { "index.html" } else { &path });
    path.components()
        .all(|step| matches!(step, Component::Normal(_)))
        .then(|| folder.join(path))
        .filter(|path| path.is_file())
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_inside_the_folder_are_served() {
        let folder = crate::root().join("web");
        assert_eq!(file_for(&folder, "/js/boot%2Ejs?x=1"), Some(folder.join("js/boot.js")));
        for url in ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/js/../../Cargo.toml", "/js", "/missing"] {
            assert_eq!(file_for(&folder, url), None, "{url}");
        }
    }
}
