//! What the gallery offers, on a shelf or for a search.

use runaway_model::Name;
use runaway_words::{find, find_name};

use crate::palette::{Leads, best};
use crate::site::{self, Listing, Shelf};
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// Opens the model maker on a new one.
    Creature,
    Model(Name),
    Place(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Section {
    #[default]
    Characters,
    /// All of them, or those of one of [`site::TOPICS`].
    Props(Option<&'static str>),
    Places,
}

pub fn topic_title(topic: &str) -> String {
    find(&format!("title-shelf-{topic}"), &[]).unwrap_or_default()
}

impl Item {
    pub fn title(&self) -> String {
        match self {
            Self::Creature => runaway_words::tr!("gallery-creature"),
            Self::Model(model) => site::title(model.as_str()),
            Self::Place(place) => site::place_title(place),
        }
    }

    fn leads(&self, workspace: &Workspace) -> Leads {
        let (key, topic) = match self {
            Self::Creature => ("creature".to_owned(), None),
            Self::Model(model) => {
                (model.key().to_owned(), workspace.site.listing(model).and_then(Listing::topic))
            }
            Self::Place(place) => (format!("place-{place}"), None),
        };
        let everyday = find_name("find-title-", &key);
        // As it is typed, which is the same in every language.
        let others = [everyday, topic.map(topic_title), Some(key)].map(Option::unwrap_or_default);
        Leads::new(&self.title(), &others.join(" "))
    }
}

pub fn items(section: Section, workspace: &Workspace) -> Vec<Item> {
    // The project's own models are with both characters and props, so that none seems lost.
    let is_own = |model: &Name| workspace.document().models.contains_key(model);
    let models = |is_listed: &dyn Fn(&Listing) -> bool| {
        let own = workspace.document().models.keys().cloned();
        let listed = workspace.site.models.iter().filter(|it| is_listed(it)).map(Listing::model);
        own.chain(listed.filter(|model| !is_own(model))).map(Item::Model).collect::<Vec<_>>()
    };
    match section {
        Section::Characters => {
            let mut all = models(&|it| it.shelf() == Shelf::Characters);
            // After the person, and the humanoid that the lessons use.
            all.insert((workspace.document().models.len() + 2).min(all.len()), Item::Creature);
            all
        }
        Section::Props(None) => models(&|it| it.shelf() == Shelf::Props),
        Section::Props(topic) => {
            let listed = workspace.site.models.iter().filter(|it| it.topic() == topic);
            listed.map(|it| Item::Model(it.model())).collect()
        }
        Section::Places => workspace.site.places.iter().cloned().map(Item::Place).collect(),
    }
}

/// From every section, with the best first.
pub fn search(query: &str, workspace: &Workspace) -> Vec<Item> {
    let mut all = Vec::new();
    for item in [Section::Characters, Section::Props(None), Section::Places]
        .map(|it| items(it, workspace))
        .concat()
    {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    best(&all, |item| item.leads(workspace), query).into_iter().cloned().collect()
}
