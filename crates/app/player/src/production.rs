//! A project on its way to being played: its models are fetched, and then it is compiled.

use std::rc::Rc;
use std::sync::Arc;

use runaway_model::{Folder, Library, Status};
use runaway_platform::{Failure, Inbox, Network};
use runaway_program::{Declarations, models_used};
use runaway_project::Document;
use runaway_runtime::{Code, Stage, compile};
use runaway_words::tr;

use crate::loader::Loader;
use crate::services::Services;
use crate::site::{Packs, Site};

pub enum Readiness {
    Loading,
    Ready(Arc<Code>),
    /// With why it cannot be played, in words.
    Refused(String),
}

pub struct Production {
    pub document: Document,
    pub readiness: Readiness,
    /// The scene as it is before Play.
    pub set_up: Stage,
    network: Rc<dyn Network>,
    arriving_site: Inbox<Result<Site, Failure>>,
    /// `None` while it is on its way.
    site: Option<Result<Site, Failure>>,
    library: Library,
    loader: Loader,
}

impl Production {
    pub fn new(document: Document, services: &Services) -> Self {
        let mut production = Self {
            document,
            readiness: Readiness::Loading,
            set_up: Stage::default(),
            network: services.network.clone(),
            arriving_site: Inbox::new(services.tasks.clone()),
            site: None,
            library: Library::light(),
            loader: Loader::new(Packs::Prepared, services.network.clone(), services.tasks.clone()),
        };
        production.fetch_site();
        production
    }

    fn fetch_site(&mut self) {
        let network = self.network.clone();
        self.arriving_site.spawn(async move { Site::fetch(&*network).await });
        self.site = None;
        self.readiness = Readiness::Loading;
    }

    pub fn code(&self) -> Option<&Arc<Code>> {
        if let Readiness::Ready(code) = &self.readiness { Some(code) } else { None }
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.readiness, Readiness::Loading)
    }

    /// Takes in what has been fetched.
    pub fn receive(&mut self) {
        let mut has_news = self.loader.receive(&mut self.library);
        if let Some(site) = self.arriving_site.take().pop() {
            if let Ok(site) = &site {
                self.loader.list(&mut self.library, site);
            }
            self.site = Some(site);
            has_news = true;
        }
        if has_news {
            self.refresh();
        }
    }

    /// Asks again for whatever could not be fetched.
    pub fn retry(&mut self) {
        match &self.site {
            Some(Ok(site)) if self.loader.retry(&mut self.library, site) => self.refresh(),
            Some(Err(_)) => self.fetch_site(),
            Some(Ok(_)) | None => {}
        }
    }

    fn refresh(&mut self) {
        let no_site = Site::default();
        let Some(fetched) = &self.site else { return };
        let site = fetched.as_ref().unwrap_or(&no_site);
        let program = &self.document.program;
        self.loader.restock(&mut self.library, &self.document, site);
        let used = models_used(program);
        // What a project's own model extends is not known until it is read.
        let may_extend = |own: &Folder| {
            own.text(Folder::DESCRIPTION)
                .is_some_and(|text| text.is_ok_and(|it| it.contains("extends")))
        };
        if !self.document.models.values().any(may_extend) {
            let named = Declarations::of(program, &self.library).characters;
            self.loader.outlined = site.unseen_bases(named.iter().map(|it| &it.model_name));
        }
        for model in &used {
            self.loader.load(model, &mut self.library, site);
        }
        if used.iter().any(|model| matches!(self.library.status(model), Some(Status::Waiting))) {
            self.readiness = Readiness::Loading;
            return;
        }
        let declarations = Declarations::of(program, &self.library);
        self.set_up = Stage::set_up(&declarations);
        self.readiness = match (compile(program, &self.library), fetched) {
            (Ok(code), _) => Readiness::Ready(code),
            (Err(_), Err(failure)) => {
                Readiness::Refused(tr!("notice-no-models", reason = failure.to_string()))
            }
            (Err(errors), Ok(_)) => {
                let first = errors.first().map(ToString::to_string).unwrap_or_default();
                Readiness::Refused(tr!("play-refused", count = errors.len(), first = first))
            }
        };
    }
}
