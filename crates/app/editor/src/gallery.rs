//! What the gallery offers, on a shelf or for a search.

use runaway_model::Name;
use runaway_words::{find, find_name};

use crate::palette::{Leads, best};
use crate::site::{self, Listing, Shelf};
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ware {
    /// Opens the model maker on a new one.
    Creature,
    Model(Name),
    Place(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Aisle {
    #[default]
    Characters,
    /// All of them, or those of one of [`site::TOPICS`].
    Props(Option<&'static str>),
    Places,
}

pub fn topic_title(topic: &str) -> String {
    find(&format!("title-shelf-{topic}"), &[]).unwrap_or_default()
}

impl Ware {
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
        let everyday = find_name("find-title", &key);
        // As it is typed, which is the same in every language.
        let others = [everyday, topic.map(topic_title), Some(key)].map(Option::unwrap_or_default);
        Leads::new(&self.title(), &others.join(" "))
    }
}

pub fn wares(aisle: Aisle, workspace: &Workspace) -> Vec<Ware> {
    // The project's own models are with both characters and props, so that none seems lost.
    let is_own = |model: &Name| workspace.document().models.contains_key(model);
    let models = |is_listed: &dyn Fn(&Listing) -> bool| {
        let own = workspace.document().models.keys().cloned();
        let listed = workspace.site.models.iter().filter(|it| is_listed(it)).map(Listing::model);
        own.chain(listed.filter(|model| !is_own(model))).map(Ware::Model).collect::<Vec<_>>()
    };
    match aisle {
        Aisle::Characters => {
            let mut all = models(&|it| it.shelf() == Shelf::Characters);
            // After the person, and the humanoid that the lessons use.
            all.insert((workspace.document().models.len() + 2).min(all.len()), Ware::Creature);
            all
        }
        Aisle::Props(None) => models(&|it| it.shelf() == Shelf::Props),
        Aisle::Props(topic) => {
            let listed = workspace.site.models.iter().filter(|it| it.topic() == topic);
            listed.map(|it| Ware::Model(it.model())).collect()
        }
        Aisle::Places => workspace.site.places.iter().cloned().map(Ware::Place).collect(),
    }
}

/// From every aisle, with the best first.
pub fn search(query: &str, workspace: &Workspace) -> Vec<Ware> {
    let mut all = Vec::new();
    for ware in [Aisle::Characters, Aisle::Props(None), Aisle::Places]
        .map(|it| wares(it, workspace))
        .concat()
    {
        if !all.contains(&ware) {
            all.push(ware);
        }
    }
    best(&all, |ware| ware.leads(workspace), query).into_iter().cloned().collect()
}
