//! The classes that this browser is in.

use std::rc::Rc;

use runaway_class_protocol::{ClassId, Code, ItemId, Token, WorkId, to_json};
use runaway_platform::Page;
use runaway_words::tr;
use serde::{Deserialize, Serialize};

const ALL: &str = "classes";
/// The token of the one to go back to, or nothing. `web/js/page.js` looks whether there is one.
const CURRENT: &str = "class";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Membership {
    pub token: Token,
    /// The class's.
    pub name: String,
    pub code: Option<Code>,
    pub is_tutor: bool,
    /// The student has been in the class on another device, and their work is to be opened here.
    pub is_returning: bool,
    /// The last handout and the last group's project that were opened here, and the notes that have
    /// been shown. None of them is thrust on the student twice.
    pub handout: Option<ItemId>,
    pub group: Option<WorkId>,
    pub notes: Vec<(ItemId, String)>,
}

impl Membership {
    /// The class's name as it is shown.
    pub fn title(&self) -> String {
        if self.name.is_empty() { tr!("class-unnamed") } else { self.name.clone() }
    }

    pub(crate) fn new(token: Token, name: String, is_tutor: bool) -> Self {
        Self {
            token,
            name,
            code: None,
            is_tutor,
            is_returning: false,
            handout: None,
            group: None,
            notes: Vec::new(),
        }
    }
}

pub struct Memberships {
    page: Rc<dyn Page>,
    all: Vec<Membership>,
}

fn stored(page: &dyn Page) -> Option<Vec<Membership>> {
    serde_json::from_slice(page.preference(ALL)?.as_bytes()).ok()
}

impl Memberships {
    pub fn new(page: Rc<dyn Page>) -> Self {
        Self { all: stored(&*page).unwrap_or_default(), page }
    }

    pub fn all(&self) -> &[Membership] {
        &self.all
    }

    /// A browser may be both a student and the tutor of one class, if they share it.
    pub fn get(&self, token: Token) -> Option<&Membership> {
        self.all.iter().find(|own| own.token == token)
    }

    pub fn has(&self, class: ClassId) -> bool {
        self.all.iter().any(|own| own.token.class == class)
    }

    pub fn current(&self) -> Option<&Membership> {
        self.get(self.page.preference(CURRENT)?.parse().ok()?)
    }

    pub fn set_current(&self, token: Option<Token>) {
        self.page.set_preference(CURRENT, &token.map(|own| own.to_string()).unwrap_or_default());
    }

    pub fn keep(&mut self, membership: Membership) {
        self.change(|all| match all.iter_mut().find(|own| own.token == membership.token) {
            Some(own) => *own = membership,
            None => all.push(membership),
        });
    }

    pub fn forget(&mut self, token: Token) {
        self.change(|all| all.retain(|own| own.token != token));
    }

    /// Another tab may have started a class of its own.
    fn change(&mut self, change: impl FnOnce(&mut Vec<Membership>)) {
        if let Some(all) = stored(&*self.page) {
            self.all = all;
        }
        change(&mut self.all);
        self.page.set_preference(ALL, &to_json(&self.all));
    }
}
