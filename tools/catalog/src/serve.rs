//! Serves a site to this computer alone.

use std::io::{self, IsTerminal as _, Read, Write as _};
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use tiny_http::{HTTPVersion, Header, Method, Request, Response};

pub struct Server(tiny_http::Server);

impl Server {
    /// With port 0, any that is free.
    pub fn listen(port: u16) -> Result<Self, String> {
        tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
            .map(Self)
            .map_err(|error| error.to_string())
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    /// Opens the page if someone is at the terminal, and answers for ever. `read` is given paths
    /// inside the site.
    pub fn run(&self, read: impl Fn(&Path) -> Option<Vec<u8>>) {
        if io::stdout().is_terminal() {
            let opener = if cfg!(windows) {
                "explorer"
            } else if cfg!(target_os = "macos") {
                "open"
            } else {
                "xdg-open"
            };
            let address = self.address();
            std::thread::spawn(move || std::process::Command::new(opener).arg(address).output());
        }
        for request in self.0.incoming_requests() {
            let found =
                path_of(request.url()).and_then(|path| Some((read(&path)?, media_type(&path))));
            // A browser that hangs up part way through is no fault of ours.
            _ = match found {
                Some((content, kind)) => {
                    let headers =
                        [("content-type", kind), ("cache-control", "no-cache")].into_iter();
                    let whole = Response::from_data(content).with_chunked_threshold(usize::MAX);
                    respond_and_close(
                        request,
                        headers
                            .filter_map(|(name, value)| Header::from_bytes(name, value).ok())
                            .fold(whole, Response::with_header),
                    )
                }
                None => respond_and_close(request, Response::empty(404)),
            };
        }
    }
}

/// When several connections arrive together, tiny_http can leave some waiting until another has
/// closed, and a browser keeps them all open. An answer in HTTP/1.0 makes it close each one.
fn respond_and_close(request: Request, response: Response<impl Read>) -> io::Result<()> {
    let is_head = *request.method() == Method::Head;
    let mut writer = request.into_writer();
    response.raw_print(&mut writer, HTTPVersion(1, 0), &[], is_head, None)?;
    writer.flush()
}

/// Never a path that leads out of the site.
fn path_of(url: &str) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(url.split('?').next()?.trim_start_matches('/'))
        .decode_utf8()
        .ok()?;
    let path = PathBuf::from(if path.is_empty() { "index.html" } else { &path });
    Some(path).filter(|path| path.components().all(|step| matches!(step, Component::Normal(_))))
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("jpg") => "image/jpeg",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_inside_the_site_are_served() {
        assert_eq!(
            [path_of("/js/boot%2Ejs?x=1"), path_of("/?open=a")],
            [Some("js/boot.js".into()), Some("index.html".into())]
        );
        for url in
            ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/js/../../Cargo.toml", "/%2Fetc/hostname"]
        {
            assert_eq!(path_of(url), None, "{url}");
        }
    }
}
