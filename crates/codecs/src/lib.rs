//! Decoders that are too large for the page's first download. Each takes bytes and gives bytes, and knows nothing of glTF.
//!
//! The command line links them. The page fetches them as a wasm module of their own, and calls that with [`remote`].

#[cfg(feature = "linked")]
mod archive;
#[cfg(feature = "linked")]
mod mesh;
#[cfg(feature = "linked")]
mod picture;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Whatever answers requests.
pub type Codecs = Rc<dyn Fn(&Request<'_>) -> Result<Reply, Failure>>;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// PNG, JPEG or WebP. One with a side over `longest` is refused, and one over `kept` is scaled down.
    Picture {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        longest: u32,
        kept: u32,
    },
    /// Each wanted attribute is its id, and how many numbers it has for a vertex.
    Draco {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        wanted: Vec<(u32, usize)>,
        most_triangles: usize,
    },
    /// `mode` and `filter` are as `EXT_meshopt_compression` names them. The caller bounds `count * stride`.
    Meshopt {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        count: usize,
        stride: usize,
        mode: &'a str,
        filter: &'a str,
    },
    /// Only the files with one of `endings` are unpacked.
    Unzip {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        endings: Vec<&'a str>,
        most_bytes: usize,
    },
    Zip(Vec<File>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// sRGB with alpha, from the top row down.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Picture(Picture),
    /// Three indices for each triangle, and each wanted attribute as it was stored.
    Mesh(Vec<u32>, Vec<Vec<f32>>),
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Files(Vec<File>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// In the decoder's own words.
    Damaged(String),
    TooLarge,
}

impl Failure {
    pub fn damaged(reason: impl ToString) -> Self {
        Self::Damaged(reason.to_string())
    }
}

/// Sends each request to `call`, which has [`serve`] answer it.
pub fn remote(call: impl Fn(&[u8]) -> Result<Vec<u8>, String> + 'static) -> Codecs {
    Rc::new(move |request| {
        let answer = call(&postcard::to_allocvec(request).map_err(Failure::damaged)?).map_err(Failure::Damaged)?;
        postcard::from_bytes(&answer).map_err(Failure::damaged)?
    })
}

#[cfg(feature = "linked")]
pub fn serve(request: &[u8]) -> Vec<u8> {
    let answer = postcard::from_bytes(request).map_err(Failure::damaged).and_then(|request| answer(&request));
    postcard::to_allocvec(&answer).unwrap_or_default()
}

#[cfg(feature = "linked")]
pub fn linked() -> Codecs {
    Rc::new(answer)
}

#[cfg(feature = "linked")]
fn answer(request: &Request<'_>) -> Result<Reply, Failure> {
    match *request {
        Request::Picture { bytes, longest, kept } => picture::decode(bytes, longest, kept).map(Reply::Picture),
        Request::Draco { bytes, ref wanted, most_triangles } => mesh::draco(bytes, wanted, most_triangles),
        Request::Meshopt { bytes, count, stride, mode, filter } => {
            mesh::meshopt(bytes, count, stride, mode, filter).map(Reply::Bytes)
        }
        Request::Unzip { bytes, ref endings, most_bytes } => {
            archive::unzip(bytes, endings, most_bytes).map(Reply::Files)
        }
        Request::Zip(ref files) => archive::zip(files).map(Reply::Bytes).map_err(Failure::damaged),
    }
}
