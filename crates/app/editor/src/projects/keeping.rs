//! Asks the browser to keep the projects for good, and says when it will not.

use std::rc::Rc;

use runaway_platform::{Inbox, Page, Persistence, Platform, Store};
use runaway_words::tr;

use crate::effect::Notice;
use crate::session::Session;

/// The preference that is set once the student has been told that projects expire here.
const TOLD: &str = "told-of-expiry";

pub struct Keeping {
    page: Rc<dyn Page>,
    store: Rc<dyn Store>,
    answers: Inbox<Persistence>,
    /// `None` until it has been asked for.
    persistence: Option<Persistence>,
}

impl Keeping {
    pub fn new(platform: &Platform) -> Self {
        Self {
            page: platform.page.clone(),
            store: platform.store.clone(),
            answers: Inbox::new(platform.tasks.clone()),
            persistence: None,
        }
    }

    /// Call when there is work to keep, and not before: Firefox puts the question to the user.
    pub fn ask(&mut self, session: &mut Session) {
        if self.persistence.is_some() {
            return;
        }
        // The user may never answer.
        self.persistence = Some(Persistence::Refused);
        if self.page.is_embedded() {
            session.notify(Notice::plain(tr!("keep-embedded")));
        } else {
            self.answers.spawn(self.store.persist());
        }
    }

    pub fn receive(&mut self, session: &mut Session) {
        for answer in self.answers.take() {
            self.persistence = Some(answer);
            // Chrome refuses most sites and seldom clears one, so a plain refusal can wait.
            if answer == Persistence::Expiring && self.page.preference(TOLD).is_none() {
                self.page.set_preference(TOLD, "yes");
                session.notify(Notice::plain(tr!("keep-expiring")));
            }
        }
    }

    /// How the stored projects might be lost, if they might.
    pub fn risk(&self) -> Option<String> {
        if self.page.is_embedded() {
            return Some(tr!("keep-embedded"));
        }
        match self.persistence? {
            Persistence::Granted => None,
            Persistence::Refused => Some(tr!("keep-refused")),
            Persistence::Expiring => Some(tr!("keep-expiring")),
        }
    }
}
