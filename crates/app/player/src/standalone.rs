//! A project as one web page, which has the player inside it and needs no network.
//!
//! The build leaves a [`TEMPLATE`] in the site, with the player's script and style, and a policy
//! that allows only those. This adds a title, and the files that the player would have fetched.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use runaway_model::{Folder, Library, Name, Need};
use runaway_program::models_used;
use runaway_project::{Document, link};
use runaway_runtime::Take;
use runaway_words::messages;
use serde_json::json;

use crate::site::{self, Site};

pub const ENDING: &str = "html";
pub const TEMPLATE: &str = "player-page.txt";
/// What every page has inside it. `web/player/js/packed.js` knows them by these same paths.
const ALWAYS: [&str; 2] = ["player.wasm", "assets/fonts/sans.woff2"];
const CODECS: &str = "codecs.wasm";
const PROJECT: &str = "project.runaway";
const TITLE_MARK: &str = "<!--title-->";
const FILES_MARK: &str = "<!--files-->";
/// Of zlib's 10. Higher takes much longer, and saves little.
const PACKING_LEVEL: u8 = 6;

messages! {
    pub enum PageFault {
        NotTheTemplate { file: String } = "export-page-no-template",
    }
}

/// A page that lacks only some of the site's files.
pub struct Page {
    title: String,
    files: BTreeMap<String, Vec<u8>>,
    wanted: Vec<String>,
}

impl Page {
    /// `library` has the program's models loaded. With a `take`, every run repeats that.
    pub fn new(
        title: &str,
        document: &Document,
        take: Option<&Take>,
        library: &Library,
        site: &Site,
    ) -> Self {
        let models = models_needed(document, library);
        let mut files = BTreeMap::new();
        let mut listings = Vec::new();
        for (name, folder) in models.iter().filter(|(name, _)| !document.models.contains_key(name))
        {
            let used = || folder.files().filter(|(file, _)| site::is_needed(file));
            let path = |file| site::model_path(name.as_str(), file);
            files.extend(used().map(|(file, bytes)| (path(file), bytes.to_vec())));
            let names: Vec<_> = used().map(|(file, _)| file).collect();
            listings.push(json!({ "name": name.as_str(), "files": names }));
        }
        let list = json!({ "models": listings, "examples": [], "languages": site.languages });
        files.insert(site::LIST.to_owned(), list.to_string().into());
        files.insert(PROJECT.to_owned(), link::write(document, take.map(Take::to_json)).into());

        let mut wanted: Vec<_> = [TEMPLATE].into_iter().chain(ALWAYS).map(str::to_owned).collect();
        let codes = site.languages.iter().map(|(code, _)| code.as_str()).chain(["en"]);
        let codes: BTreeSet<_> = codes.collect();
        wanted.extend(codes.iter().map(|code| format!("assets/player/{code}.ftl")));
        wanted.extend(needs_codecs(&models).then(|| CODECS.to_owned()));
        Self { title: title.to_owned(), files, wanted }
    }

    /// The paths of the site's files that it must be given.
    pub fn wanted(&self) -> &[String] {
        &self.wanted
    }

    /// `fetched` are the contents of what it [wanted](Self::wanted), in that order.
    pub fn write(mut self, fetched: Vec<Vec<u8>>) -> Result<String, PageFault> {
        self.files.extend(self.wanted.into_iter().zip(fetched));
        let template = self.files.remove(TEMPLATE).unwrap_or_default();
        let template = String::from_utf8_lossy(&template);
        let pieces = template.split_once(TITLE_MARK).and_then(|(start, rest)| {
            let (middle, end) = rest.split_once(FILES_MARK)?;
            Some([start, middle, end])
        });
        // Some hosts answer for any file that they lack with their front page.
        let [start, middle, end] =
            pieces.ok_or_else(|| PageFault::NotTheTemplate { file: TEMPLATE.to_owned() })?;

        let mut page = [start, &html_escape::encode_text(&self.title), middle].concat();
        for (path, content) in &self.files {
            page += "<script type=\"application/zlib\" data-path=\"";
            html_escape::encode_double_quoted_attribute_to_string(path, &mut page);
            page += "\">";
            STANDARD.encode_string(compress_to_vec_zlib(content, PACKING_LEVEL), &mut page);
            page += "</script>\n";
        }
        Ok(page + end)
    }
}

/// Those that the program uses, and those that they extend, as the page will have them.
fn models_needed(document: &Document, library: &Library) -> BTreeMap<Name, Folder> {
    let used = models_used(&document.program);
    let bases = used.iter().filter_map(|name| library.get(name)).flat_map(|model| &model.bases);
    let with_folder = |name: &Name| {
        let own = document.models.get(name).cloned();
        Some((name.clone(), own.or_else(|| library.folder(name).map(Folder::prepared))?))
    };
    used.iter().chain(bases).filter_map(with_folder).collect()
}

/// Found out by loading the models with none.
fn needs_codecs(models: &BTreeMap<Name, Folder>) -> bool {
    let mut library = Library::light();
    for (name, folder) in models {
        library.supply(name.clone(), Ok(folder.clone()));
    }
    models.keys().any(|name| library.load(name) == Some(Need::Codecs))
}
