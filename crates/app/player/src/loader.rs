//! Keeps a library stocked with the project's own models and with those of the site.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use runaway_codecs::Codecs;
use runaway_model::{Folder, Library, ModelError, ModelFault, Name, Need, Status};
use runaway_platform::{Failure, Inbox, LocalFuture, Network, Tasks};
use runaway_project::Document;

use crate::site::{Listing, Packs, Site};

enum Download {
    Model(Name, Result<Folder, ModelError>),
    Codecs(Result<Codecs, Failure>),
}

pub struct Loader {
    packs: Packs,
    network: Rc<dyn Network>,
    /// Models of which only the skeleton and the moves are needed.
    pub(crate) outlined: Vec<Name>,
    downloads: Inbox<Download>,
    /// What has been asked for, and has not come yet.
    requested: BTreeSet<Need>,
    /// The project's own models, as the library has them.
    own: BTreeMap<Name, Folder>,
    /// `None` until they have been fetched.
    codecs: Option<Codecs>,
}

impl Loader {
    pub fn new(packs: Packs, network: Rc<dyn Network>, tasks: Rc<dyn Tasks>) -> Self {
        Self {
            packs,
            outlined: Vec::new(),
            network,
            downloads: Inbox::new(tasks),
            requested: BTreeSet::new(),
            own: BTreeMap::new(),
            codecs: None,
        }
    }

    pub fn is_own(&self, model: &Name) -> bool {
        self.own.contains_key(model)
    }

    /// Makes the site's models known to the library, but for those that the project replaces.
    pub fn list(&self, library: &mut Library, site: &Site) {
        for model in site.models.iter().map(Listing::model).filter(|model| !self.is_own(model)) {
            library.list(model);
        }
    }

    /// Gives the library the project's own models, in place of any of the site's that share their
    /// names.
    pub fn restock(&mut self, library: &mut Library, document: &Document, site: &Site) {
        for gone in self.own.keys().filter(|name| !document.models.contains_key(name)) {
            if site.listing(gone).is_some() {
                library.list(gone.clone());
            } else {
                library.remove(gone);
            }
        }
        for (name, folder) in &document.models {
            if self.own.get(name) != Some(folder) {
                library.supply(name.clone(), Ok(folder.clone()));
            }
        }
        self.own.clone_from(&document.models);
        library.media.clone_from(&document.media);
    }

    /// Builds a model, or starts to fetch what that needs.
    pub fn load(&mut self, model: &Name, library: &mut Library, site: &Site) {
        let Some(need) = library.load(model).filter(|need| self.requested.insert(need.clone()))
        else {
            return;
        };
        match need {
            Need::Codecs => {
                let arriving = self.network.codecs();
                self.downloads.spawn(async { Download::Codecs(arriving.await) });
            }
            Need::Folder(name) => {
                let Some(listing) = site.listing(&name) else { return };
                let packs =
                    if self.outlined.contains(&name) { Packs::Outlined } else { self.packs };
                let arriving = listing.clone().fetch(packs, self.network.clone());
                self.downloads.spawn(async { Download::Model(name, arriving.await) });
            }
        }
    }

    /// Returns whether anything has arrived.
    pub fn receive(&mut self, library: &mut Library) -> bool {
        let downloads = self.downloads.take();
        let has_any = !downloads.is_empty();
        for download in downloads {
            match download {
                Download::Codecs(codecs) => _ = self.supply_codecs(codecs, library),
                Download::Model(name, folder) => {
                    self.requested.remove(&Need::Folder(name.clone()));
                    if !self.is_own(&name) {
                        library.supply(name, folder);
                    }
                }
            }
        }
        has_any
    }

    /// They are fetched the first time.
    pub fn codecs(&self) -> LocalFuture<Result<Codecs, Failure>> {
        match &self.codecs {
            Some(codecs) => Box::pin(std::future::ready(Ok(codecs.clone()))),
            None => self.network.codecs(),
        }
    }

    /// If they could not be fetched, models load as if they had failed to decode. Gives what is now
    /// in use.
    pub fn supply_codecs(
        &mut self,
        fetched: Result<Codecs, Failure>,
        library: &mut Library,
    ) -> Codecs {
        self.requested.remove(&Need::Codecs);
        if let Some(codecs) = &self.codecs {
            return codecs.clone();
        }
        self.codecs = fetched.clone().ok();
        let codecs = fetched
            .unwrap_or_else(|failure| runaway_codecs::remote(move |_| Err(failure.to_string())));
        library.supply_codecs(Some(codecs.clone()));
        codecs
    }

    /// Forgets what could not be fetched, so that it is asked for again. Returns whether there was
    /// anything.
    pub fn retry(&self, library: &mut Library, site: &Site) -> bool {
        let was_unreachable = |name: &&Name| {
            let Some(Status::Broken(error)) = library.status(name) else { return false };
            let is_sites = site.listing(name).is_some() && !self.is_own(name);
            is_sites && matches!(*error.fault, ModelFault::Unreadable { .. })
        };
        let names: Vec<_> = library.names().filter(was_unreachable).cloned().collect();
        for name in &names {
            library.list(name.clone());
        }
        let lacks_codecs = self.codecs.is_none() && library.codecs().is_some();
        if lacks_codecs {
            library.supply_codecs(None);
        }
        !names.is_empty() || lacks_codecs
    }
}
