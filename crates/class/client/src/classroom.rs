//! The door, the classes that this browser is in, and the one that is open.

use std::rc::Rc;

use runaway_class_protocol::door::Wish;
use runaway_class_protocol::{Code, Outside, Token};
use runaway_editor::Editor;
use runaway_platform::Platform;
use runaway_project::Project;
use runaway_words::tr;
use serde_json::Value;

use crate::class::{Class, ClassAction};
use crate::door::Door;
use crate::link::Connection;
use crate::membership::{Membership, Memberships};
use crate::outcome::{Driver, Outcome};
use crate::remote::Remote;
use crate::tether::LogName;

/// What the page's address asks for, as it is written there.
#[derive(Clone, Debug, Default)]
pub struct Invitation {
    /// From `?join=`.
    pub code: Option<String>,
    /// From `#tutor=`.
    pub token: Option<String>,
}

/// What the panels are doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// Something is being dragged or typed over, and must not change under the hand.
    pub is_adjusting: bool,
    pub shows_stage: bool,
    pub is_at_wall: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    Start {
        name: String,
        password: String,
    },
    Look(Code),
    Join(Code, String),
    /// Asks to come back on this device, as somebody of this name.
    Knock(Code, String),
    /// Turns to another of this browser's classes.
    Turn(Token),
    /// This browser forgets the open class. Its projects stay.
    Leave,
    Class(ClassAction),
}

impl From<ClassAction> for Action {
    fn from(action: ClassAction) -> Self {
        Self::Class(action)
    }
}

pub struct Classroom {
    platform: Platform,
    remote: Rc<dyn Remote>,
    memberships: Memberships,
    door: Door,
    class: Option<Class>,
    /// Until the first tick.
    invitation: Option<Invitation>,
    /// What was in the link, for the form.
    pub invited_code: Option<String>,
    wake_seconds: Option<f64>,
}

impl Classroom {
    pub fn new(platform: Platform, remote: Rc<dyn Remote>, invitation: Invitation) -> Self {
        Self {
            memberships: Memberships::new(platform.page.clone()),
            door: Door::new(&platform, remote.clone()),
            class: None,
            invitation: Some(invitation),
            invited_code: None,
            wake_seconds: None,
            platform,
            remote,
        }
    }

    pub fn door(&self) -> &Door {
        &self.door
    }

    pub fn class(&self) -> Option<&Class> {
        self.class.as_ref()
    }

    pub fn memberships(&self) -> &[Membership] {
        self.memberships.all()
    }

    /// How many seconds may pass before the next tick. `None` if there is no need of one.
    pub fn wake_seconds(&self) -> Option<f64> {
        self.wake_seconds
    }

    /// What `window.runaway.class()` gives.
    pub fn report(&self, editor: &Editor) -> Value {
        self.class().map_or(Value::Null, |class| class.report(editor))
    }

    /// For a link that is pasted into a page that is already open.
    pub fn invite(&mut self, invitation: Invitation) {
        self.invitation = Some(invitation);
    }

    pub fn apply(&mut self, action: impl Into<Action>, editor: &mut Editor) -> Vec<Outcome> {
        let mut driver = Driver { editor, outcomes: Vec::new() };
        let secret = self.door.secret();
        match action.into() {
            Action::Start { name, password } => {
                self.door.ask(Wish::Start { name, password, secret });
            }
            Action::Look(code) => self.door.ask(Wish::Look { code }),
            // A browser that is in the class already does not become a second student.
            Action::Join(code, _) | Action::Knock(code, _) if let Some(own) = self.known(code) => {
                self.enter(Some(own), &mut driver);
            }
            Action::Join(code, name) => self.door.ask(Wish::Join { code, name, secret }),
            Action::Knock(code, name) => self.door.ask(Wish::Knock { code, name, secret }),
            Action::Turn(token) => self.enter(self.memberships.get(token).cloned(), &mut driver),
            Action::Leave => self.leave(&mut driver),
            Action::Class(action) => {
                if let Some(class) = &mut self.class {
                    class.apply(action, &mut driver);
                }
            }
        }
        driver.outcomes
    }

    /// Call at the end of each frame, and now and then while the page is hidden.
    pub fn tick(&mut self, editor: &mut Editor, activity: Activity) -> Vec<Outcome> {
        let mut driver = Driver { editor, outcomes: Vec::new() };
        self.wake_seconds = self.door.is_busy().then_some(0.5);
        // Until the first project is open, there is none to tie or to come back to.
        if driver.editor.projects().serial() == 0 {
            return driver.outcomes;
        }
        if let Some(invitation) = self.invitation.take() {
            self.accept(invitation, &mut driver);
        }
        if let Some(membership) = self.door.tick() {
            self.enter(Some(membership), &mut driver);
        }
        let Some(class) = &mut self.class else { return driver.outcomes };
        let before = class.membership.clone();
        let is_member_of = |id| self.memberships.has(id);
        self.wake_seconds = Some(class.tick(&mut driver, activity, &is_member_of));
        if class.membership != before {
            self.memberships.keep(class.membership.clone());
            self.memberships.set_current(Some(class.membership.token));
        }
        if class.is_deleting && class.connection() == Connection::Outside(Outside::Unknown) {
            self.leave(&mut driver);
            driver.say(tr!("class-deleted"));
        }
        driver.outcomes
    }

    fn known(&self, code: Code) -> Option<Membership> {
        let own = self.memberships().iter().filter(|own| own.code == Some(code));
        own.min_by_key(|own| own.is_tutor).cloned()
    }

    fn accept(&mut self, Invitation { code, token }: Invitation, driver: &mut Driver<'_>) {
        let known = code.as_ref().and_then(|code| self.known(code.parse().ok()?));
        match token.map(|token| token.parse::<Token>()) {
            // It is remembered only once the server has accepted it.
            Some(Ok(token)) => {
                let own = self.memberships.get(token).cloned();
                return self
                    .open(own.unwrap_or(Membership::new(token, String::new(), true)), driver);
            }
            Some(Err(())) => driver.notify(tr!("class-damaged-link")),
            None => {}
        }
        if known.is_some() {
            self.enter(known, driver);
        } else if code.is_some() {
            self.invited_code = code;
            driver.outcomes.push(Outcome::Invited);
        } else if self.class.is_none() {
            let new =
                |own: &Membership| Class::new(&self.platform, self.remote.clone(), own.clone());
            self.class = self.memberships.current().map(new);
        }
    }

    fn enter(&mut self, membership: Option<Membership>, driver: &mut Driver<'_>) {
        let Some(membership) = membership else { return };
        self.memberships.set_current(Some(membership.token));
        self.memberships.keep(membership.clone());
        self.open(membership, driver);
    }

    fn open(&mut self, membership: Membership, driver: &mut Driver<'_>) {
        self.close(driver);
        self.invited_code = None;
        self.class = Some(Class::new(&self.platform, self.remote.clone(), membership));
        driver.outcomes.push(Outcome::Entered);
    }

    fn close(&mut self, driver: &mut Driver<'_>) -> Option<Membership> {
        let mut class = self.class.take()?;
        class.apply(ClassAction::GoHome, driver);
        Some(class.membership.clone())
    }

    fn leave(&mut self, driver: &mut Driver<'_>) {
        let Some(Membership { token, code, is_tutor, .. }) = self.close(driver) else { return };
        if self.memberships.current().is_some_and(|own| own.token == token) {
            self.memberships.set_current(None);
        }
        self.memberships.forget(token);
        let log = driver.editor.session().workspace.project.log().and_then(LogName::read);
        if log.is_some_and(|log| !self.memberships.has(log.class)) {
            driver.editor.with_project(Project::unshare);
        }
        // On a shared computer, the next to join is likely to be in the same class.
        self.invited_code = code.filter(|_| !is_tutor).map(|code| code.to_string());
    }
}
