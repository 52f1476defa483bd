//! What the site offers: its models, examples, lessons and languages, as listed by the build.

use std::rc::Rc;

use runaway_model::{Folder, ModelError, ModelFault, Name, TOPICS};
use runaway_platform::{Failure, Network};
use runaway_words::tr;
use serde::Deserialize;

pub const LIST: &str = "assets/index.json";

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Site {
    pub models: Vec<Listing>,
    /// File names, from the simplest to the richest.
    pub examples: Vec<String>,
    /// The names of the ready places.
    #[serde(default)]
    pub places: Vec<String>,
    #[serde(default)]
    pub lessons: Vec<ListedLesson>,
    /// Each language's code, and its name for itself.
    #[serde(default)]
    pub languages: Vec<(String, String)>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct ListedLesson {
    file: String,
    title: String,
    id: Option<String>,
    words: Option<String>,
    /// Its unit, a point, and its place in that.
    number: Option<String>,
}

impl ListedLesson {
    pub fn id(&self) -> &str {
        self.id.as_ref().or(self.words.as_ref()).unwrap_or(&self.title)
    }

    pub fn title(&self) -> String {
        let translated = self
            .words
            .as_ref()
            .and_then(|prefix| runaway_words::find(&format!("{prefix}-title"), &[]));
        translated.unwrap_or_else(|| self.title.clone())
    }

    /// Its title, after its number in the course if it has one.
    pub fn label(&self) -> String {
        match &self.number {
            Some(number) => tr!("lesson-numbered", number = number, title = self.title()),
            None => self.title(),
        }
    }

    pub fn unit(&self) -> Option<&str> {
        Some(self.number.as_ref()?.split_once('.')?.0)
    }

    pub fn path(&self) -> String {
        format!("assets/lessons/{}", escape(&self.file))
    }
}

/// As one step of an address.
pub fn escape(step: &str) -> String {
    step.replace('%', "%25").replace('#', "%23").replace('?', "%3F")
}

#[derive(Clone, Debug, Deserialize)]
pub struct Listing {
    pub name: String,
    /// What its characters are called, in turn.
    #[serde(default)]
    pub names: Vec<String>,
    pub extends: Option<String>,
    shelf: Option<String>,
    /// Whether a new `add` line for it says `solid=true`.
    #[serde(default)]
    pub solid: bool,
    pub files: Vec<String>,
    /// The files that are in its pack, if it has one.
    packed: Option<Vec<String>>,
    /// The folders that have its other packs.
    #[serde(default)]
    packs: Vec<String>,
    /// It wears none of the segments of the model that it extends.
    #[serde(default)]
    pub bare: bool,
}

/// Which of a model's packs is fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packs {
    /// Its files as they are, which the editor can change and save.
    Files,
    /// As [`Folder::prepared`] gives them.
    Prepared,
    /// As [`Folder::outlined`] does.
    Outlined,
}

/// Where a model is found in the editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    Characters,
    Props,
    /// The camera, the sun and the start of a creature, which are not in the gallery.
    Stage,
}

impl Site {
    pub async fn fetch(network: &dyn Network) -> Result<Self, Failure> {
        serde_json::from_slice(&network.fetch(LIST).await?)
            .map_err(|error| Failure(error.to_string()))
    }

    pub fn listing(&self, model: &Name) -> Option<&Listing> {
        self.models.iter().find(|listing| listing.model() == *model)
    }

    /// The models that these extend, but whose segments none of them wears.
    pub(crate) fn unseen_bases<'a>(&self, cast: impl Iterator<Item = &'a Name>) -> Vec<Name> {
        let (mut seen, mut unseen) = (Vec::new(), Vec::new());
        for model in cast {
            let root = self.root(model);
            let is_bare = root != *model && self.listing(model).is_some_and(|it| it.bare);
            if is_bare { &mut unseen } else { &mut seen }.push(root);
        }
        unseen.retain(|root| !seen.contains(root));
        unseen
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

    /// Which of [`TOPICS`] a prop is filed under.
    pub fn topic(&self) -> Option<&'static str> {
        TOPICS.into_iter().find(|topic| self.shelf.as_deref() == Some(topic))
    }

    pub fn shelf(&self) -> Shelf {
        match self.shelf.as_deref() {
            _ if self.topic().is_some() => Shelf::Props,
            Some("stage") => Shelf::Stage,
            _ => Shelf::Characters,
        }
    }

    fn path(&self, file: &str) -> String {
        model_path(&self.name, file)
    }

    pub fn picture(&self) -> Option<String> {
        self.files.iter().any(|file| file == Folder::PICTURE).then(|| self.path(Folder::PICTURE))
    }

    pub async fn fetch(self, packs: Packs, network: Rc<dyn Network>) -> Result<Folder, ModelError> {
        if let Some(files) = &self.packed {
            return self.fetch_pack(packs, files, &*network).await;
        }
        // All are asked for before any is awaited, so that they travel together.
        let files = self.files.iter().filter(|file| is_needed(file));
        let arriving: Vec<_> = files.map(|file| (file, network.fetch(&self.path(file)))).collect();
        let mut folder = Folder::default();
        for (file, bytes) in arriving {
            folder.insert(file, bytes.await.map_err(|Failure(reason)| unreadable(file, reason))?);
        }
        Ok(folder)
    }

    async fn fetch_pack(
        &self,
        packs: Packs,
        files: &[String],
        network: &dyn Network,
    ) -> Result<Folder, ModelError> {
        let file = format!("{}.bin", self.name);
        let wanted: &[_] = match packs {
            Packs::Files => &[],
            Packs::Prepared => &["prepared"],
            Packs::Outlined => &["outlined", "prepared"],
        };
        let kind = wanted.iter().find(|&kind| self.packs.iter().any(|own| own == kind));
        let folder = kind.map(|kind| format!("{kind}/")).unwrap_or_default();
        let pack = network.fetch(&format!("assets/packs/{folder}{}", escape(&file))).await;
        let pack = pack.map_err(|Failure(reason)| unreadable(&file, reason))?;
        let contents = runaway_pack::unpack(&pack, files.len());
        let contents = contents.ok_or_else(|| unreadable(&file, tr!("model-damaged-pack")))?;
        let mut folder = Folder::default();
        for (file, bytes) in files.iter().zip(contents).filter(|(file, _)| is_needed(file)) {
            folder.insert(file, bytes);
        }
        Ok(folder)
    }
}

fn unreadable(file: &str, reason: String) -> ModelError {
    ModelFault::Unreadable { reason }.in_file(file)
}

pub(crate) fn model_path(model: &str, file: &str) -> String {
    format!("assets/models/{}/{}", escape(model), escape(file))
}

/// Whether a file of a model's folder may be needed to load it.
pub(crate) fn is_needed(file: &str) -> bool {
    Folder::may_use(file) && file != Folder::PICTURE
}
