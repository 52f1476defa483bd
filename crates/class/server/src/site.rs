//! The static site's files.

use std::collections::BTreeMap;
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::io::Read as _;
use std::net::SocketAddr;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use axum::body::Bytes;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse as _, Response};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use tokio::sync::Semaphore;

/// One version of a file, which all who are fetching it share.
struct Version {
    tag: String,
    plain: Bytes,
    packed: OnceLock<Option<Bytes>>,
}

type Read = dyn Fn(&Path) -> Option<Vec<u8>> + Send + Sync;

pub struct Site {
    read: Box<Read>,
    versions: Mutex<BTreeMap<PathBuf, Arc<Version>>>,
    /// A room full of browsers must not have the editor read into memory thirty times at once.
    readers: Semaphore,
}

impl Site {
    /// `read` is given paths inside the site, afresh for each request.
    pub fn new(read: impl Fn(&Path) -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { read: Box::new(read), versions: Mutex::default(), readers: Semaphore::new(4) }
    }

    fn version(&self, path: PathBuf) -> Option<Arc<Version>> {
        let plain = (self.read)(&path)?;
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&plain);
        let tag = format!("W/\"{hash:x}\"");
        let mut versions = self.versions.lock().unwrap_or_else(PoisonError::into_inner);
        if versions.get(&path).is_none_or(|kept| kept.tag != tag) {
            let version = Version { tag, plain: plain.into(), packed: OnceLock::new() };
            versions.insert(path.clone(), Arc::new(version));
        }
        versions.get(&path).cloned()
    }

    fn respond(&self, path: PathBuf, asked: &HeaderMap, is_far: bool) -> Option<Response> {
        let kind = media_type(&path);
        let version = self.version(path)?;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
            (header::ETAG, &version.tag),
        ];
        let has = |name, word: &str| {
            asked.get(name).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains(word))
        };
        if has(header::IF_NONE_MATCH, &version.tag) {
            return Some((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        let packs = is_far && has(header::ACCEPT_ENCODING, "gzip");
        let packed = packs.then(|| version.packed.get_or_init(|| pack(&version.plain)).clone());
        let Some(packed) = packed.flatten() else {
            return Some((headers, version.plain.clone()).into_response());
        };
        let gzip = [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))];
        Some((headers, gzip, packed).into_response())
    }
}

fn pack(plain: &[u8]) -> Option<Bytes> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::default()).read_to_end(&mut packed).ok()?;
    (packed.len() < plain.len()).then(|| packed.into())
}

pub(crate) async fn serve(
    State(site): State<Arc<Site>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let path = path_of(uri.path()).ok_or(StatusCode::NOT_FOUND)?;
    // On this computer, packing would take longer than it saved.
    let is_far = !peer.ip().to_canonical().is_loopback();
    let _reading = site.readers.acquire().await;
    let site = site.clone();
    let response = tokio::task::spawn_blocking(move || site.respond(path, &headers, is_far)).await;
    response.ok().flatten().ok_or(StatusCode::NOT_FOUND)
}

/// Never a path that leads out of the site.
fn path_of(url_path: &str) -> Option<PathBuf> {
    let path = percent_encoding::percent_decode_str(url_path.trim_start_matches('/'));
    let path = path.decode_utf8().ok()?;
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
            [path_of("/js/boot%2Ejs"), path_of("/")],
            [Some("js/boot.js".into()), Some("index.html".into())]
        );
        for url in
            ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/js/../../Cargo.toml", "/%2Fetc/hostname"]
        {
            assert_eq!(path_of(url), None, "{url}");
        }
    }

    #[test]
    fn another_computer_gets_a_file_packed_and_only_once() {
        let site = Site::new(|_| Some(vec![7; 10_000]));
        let mut asked = HeaderMap::new();
        asked.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("gzip, br"));
        let first = site.respond("a.wasm".into(), &asked, true).unwrap();
        assert_eq!(first.headers()[header::CONTENT_ENCODING], "gzip");
        asked.insert(header::IF_NONE_MATCH, first.headers()[header::ETAG].clone());
        let again = site.respond("a.wasm".into(), &asked, true).unwrap();
        assert_eq!(again.status(), StatusCode::NOT_MODIFIED);
    }
}
