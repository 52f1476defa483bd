//! Codecs that are too large for the page's first download. Each takes bytes and gives bytes.
//!
//! The command line links them. The page fetches them as a wasm module of their own, and calls that
//! with [`remote`].

#[cfg(feature = "linked")]
mod archive;
#[cfg(feature = "linked")]
mod converted;
#[cfg(feature = "linked")]
mod gif_frame;
#[cfg(feature = "linked")]
mod mesh;
#[cfg(feature = "linked")]
mod obj;
#[cfg(feature = "linked")]
mod picture;
#[cfg(feature = "linked")]
mod polygon;
#[cfg(feature = "linked")]
mod stl;
#[cfg(feature = "linked")]
mod vrml;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// Whatever answers requests.
pub type Codecs = Rc<dyn Fn(&Request<'_>) -> Result<Reply, Failure>>;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request<'a> {
    /// PNG, JPEG or WebP. One with a side over `longest` is refused, and one over `kept` is scaled
    /// down.
    Picture {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        longest: u32,
        kept: u32,
    },
    /// The [size](Reply::Size) of a picture, from its header.
    PictureSize(#[serde(with = "serde_bytes")] &'a [u8]),
    /// Each wanted attribute is its id, and how many numbers it has for a vertex.
    Draco {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        wanted: Vec<(u32, usize)>,
        most_triangles: usize,
    },
    /// `mode` and `filter` are as `EXT_meshopt_compression` names them. The caller bounds `count *
    /// stride`.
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
    /// VRML97, plain or gzipped, to be [converted](Reply::Converted).
    Vrml {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        most_bytes: usize,
    },
    /// Wavefront OBJ, to be converted. `materials` is the text of its MTL files.
    Obj {
        text: &'a str,
        materials: &'a str,
        most_triangles: usize,
    },
    /// Binary or text STL, to be converted.
    Stl {
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
        most_triangles: usize,
    },
    /// The first is a 3D file, and it may name the others. Only `runaway_model::with_scenes`
    /// answers.
    Scene(Vec<File>),
    /// The `model.json` for a folder that has none. Only `runaway_model::with_scenes` answers.
    Description(Vec<File>),
    Png(#[serde(borrow)] Pixels<'a>),
    /// The replies for each frame in turn, joined, are a GIF that loops.
    GifFrame {
        #[serde(borrow)]
        pixels: Pixels<'a>,
        /// The pixels of the request before. `None` for the first frame.
        #[serde(borrow)]
        before: Option<Pixels<'a>>,
        hundredths: u16,
        is_last: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// sRGB with alpha, from the top row down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

/// A [`Picture`], borrowed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pixels<'a> {
    pub width: u32,
    pub height: u32,
    #[serde(with = "serde_bytes")]
    pub rgba: &'a [u8],
}

impl Picture {
    pub fn pixels(&self) -> Pixels<'_> {
        Pixels { width: self.width, height: self.height, rgba: &self.rgba }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Picture(Picture),
    /// A width and a height.
    Size(u32, u32),
    /// Three indices for each triangle, and each wanted attribute as it was stored.
    Mesh(Vec<u32>, Vec<Vec<f32>>),
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Files(Vec<File>),
    /// A `.glb`, and the kinds of node that were skipped.
    Converted(#[serde(with = "serde_bytes")] Vec<u8>, Vec<String>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// In the decoder's own words.
    Damaged(String),
    TooLarge,
    CutShort,
    AtLine(usize, Cause),
}

/// What is wrong with a line of VRML, OBJ or STL.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    NotVrml97,
    CutShort,
    Unexpected(String),
    UnknownName(String),
    TooDeep(usize),
    /// A field, and how many numbers it must have.
    Count(String, usize),
    BadIndex(String),
}

/// The picture that a line of an MTL file gives its material's colour from, if it is such a line.
pub fn mtl_texture(line: &str) -> Option<&str> {
    let (keyword, mut rest) = line.trim().split_once(char::is_whitespace)?;
    // Options such as `-s 1 1 1` come before the name, which may have spaces in it.
    let mut is_in_option = false;
    while let Some((word, later)) = rest.trim_start().split_once(char::is_whitespace) {
        let is_value = word.parse::<f32>().is_ok() || ["on", "off"].contains(&word);
        is_in_option = word.starts_with('-') || is_in_option && is_value;
        if !is_in_option {
            break;
        }
        rest = later;
    }
    keyword.eq_ignore_ascii_case("map_Kd").then_some(rest.trim_start().trim_matches('"'))
}

/// Wraps glTF's JSON and its buffer as a `.glb`.
pub fn glb(json: &str, binary: &[u8]) -> Vec<u8> {
    let mut file = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
    for (kind, bytes, padding) in [(b"JSON", json.as_bytes(), b' '), (b"BIN\0", binary, 0)] {
        if !bytes.is_empty() {
            file.extend(
                [&(bytes.len().next_multiple_of(4) as u32).to_le_bytes(), kind, bytes].concat(),
            );
            file.resize(file.len().next_multiple_of(4), padding);
        }
    }
    let length = file.len() as u32;
    file[8..12].copy_from_slice(&length.to_le_bytes());
    file
}

impl Cause {
    pub fn unexpected(word: &str) -> Self {
        Self::Unexpected(word.chars().take(30).collect())
    }
}

impl Failure {
    pub fn damaged(reason: impl ToString) -> Self {
        Self::Damaged(reason.to_string())
    }
}

/// Sends each request to `call`, which has [`serve`] answer it.
pub fn remote(call: impl Fn(&[u8]) -> Result<Vec<u8>, String> + 'static) -> Codecs {
    Rc::new(move |request| {
        let answer = call(&postcard::to_allocvec(request).map_err(Failure::damaged)?)
            .map_err(Failure::Damaged)?;
        postcard::from_bytes(&answer).map_err(Failure::damaged)?
    })
}

#[cfg(feature = "linked")]
pub fn serve(request: &[u8], codecs: &Codecs) -> Vec<u8> {
    let answer = postcard::from_bytes(request)
        .map_err(Failure::damaged)
        .and_then(|request| codecs(&request));
    postcard::to_allocvec(&answer).unwrap_or_default()
}

#[cfg(feature = "linked")]
pub fn linked() -> Codecs {
    Rc::new(answer)
}

#[cfg(feature = "linked")]
fn answer(request: &Request<'_>) -> Result<Reply, Failure> {
    match *request {
        Request::Picture { bytes, longest, kept } => {
            picture::decode(bytes, longest, kept).map(Reply::Picture)
        }
        Request::Scene(_) | Request::Description(_) => {
            Err(Failure::damaged("these codecs prepare no scenes"))
        }
        Request::PictureSize(bytes) => picture::size(bytes),
        Request::Draco { bytes, ref wanted, most_triangles } => {
            mesh::draco(bytes, wanted, most_triangles)
        }
        Request::Meshopt { bytes, count, stride, mode, filter } => {
            mesh::meshopt(bytes, count, stride, mode, filter).map(Reply::Bytes)
        }
        Request::Unzip { bytes, ref endings, most_bytes } => {
            archive::unzip(bytes, endings, most_bytes).map(Reply::Files)
        }
        Request::Vrml { bytes, most_bytes } => vrml::to_glb(bytes, most_bytes),
        Request::Obj { text, materials, most_triangles } => {
            obj::to_glb(text, materials, most_triangles)
        }
        Request::Stl { bytes, most_triangles } => stl::to_glb(bytes, most_triangles),
        Request::Png(pixels) => picture::png(pixels).map(Reply::Bytes),
        Request::GifFrame { pixels, before, hundredths, is_last } => {
            gif_frame::encode(pixels, before, hundredths, is_last).map(Reply::Bytes)
        }
        Request::Zip(ref files) => archive::zip(files).map(Reply::Bytes).map_err(Failure::damaged),
    }
}
