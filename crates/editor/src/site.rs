//! What the site offers: its models and its examples, as listed by the build.

use std::rc::Rc;

use runaway_model::{Folder, ModelError, ModelFault, Name};
use serde::Deserialize;

use crate::Platform;

const LIST: &str = "assets/index.json";

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Site {
    pub models: Vec<Listing>,
    /// File names, from the simplest to the richest.
    pub examples: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Listing {
    pub name: String,
    /// What its characters are called, in turn.
    #[serde(default)]
    pub names: Vec<String>,
    pub extends: Option<String>,
    shelf: Option<String>,
    pub files: Vec<String>,
}

/// Where a model is found in the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    Characters,
    Props,
    /// The camera and the sun, which are not in the gallery.
    Stage,
}

impl Site {
    pub async fn fetch(platform: &dyn Platform) -> Result<Self, String> {
        serde_json::from_slice(&platform.fetch(LIST).await?).map_err(|error| error.to_string())
    }

    pub fn listing(&self, model: &Name) -> Option<&Listing> {
        self.models.iter().find(|listing| listing.model() == *model)
    }

    /// The model that `model` has its skeleton from, as far as the list tells.
    pub fn root(&self, model: &Name) -> Name {
        let base = |own: &Name| Some(Name::typeable(self.listing(own)?.extends.as_ref()?, "model"));
        std::iter::successors(Some(model.clone()), base)
            .take(self.models.len() + 1)
            .last()
            .unwrap_or_else(|| model.clone())
    }
}

impl Listing {
    pub fn model(&self) -> Name {
        Name::typeable(&self.name, "model")
    }

    pub fn shelf(&self) -> Shelf {
        match self.shelf.as_deref() {
            Some("props") => Shelf::Props,
            Some("stage") => Shelf::Stage,
            _ => Shelf::Characters,
        }
    }

    fn path(&self, file: &str) -> String {
        let escape = |step: &str| step.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        format!("assets/models/{}/{}", escape(&self.name), escape(file))
    }

    pub fn picture(&self) -> Option<String> {
        self.files.iter().any(|file| file == Folder::PICTURE).then(|| self.path(Folder::PICTURE))
    }

    pub async fn fetch(self, platform: Rc<dyn Platform>) -> Result<Folder, ModelError> {
        // All are asked for before any is awaited, so that they travel together.
        let files = self.files.iter().filter(|file| Folder::may_use(file) && *file != Folder::PICTURE);
        let arriving: Vec<_> = files.map(|file| (file, platform.fetch(&self.path(file)))).collect();
        let mut folder = Folder::default();
        for (file, bytes) in arriving {
            folder.insert(file, bytes.await.map_err(|reason| ModelFault::Unreadable { reason }.in_file(file))?);
        }
        Ok(folder)
    }
}

pub fn example_path(file: &str) -> String {
    format!("assets/examples/{file}")
}

/// `Karate kick`, for `karate-kick.rwy`.
pub fn title(file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    let mut letters = name.rsplit_once('.').map_or(name, |(stem, _)| stem).chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter })).collect()
}
