//! Starting a class, and asking to join one.

use std::rc::Rc;

use runaway_class_protocol::door::{self, Answer, Approach, Wish};
use runaway_class_protocol::{Code, Refusal, Secret, Token, VERSION, to_json};
use runaway_platform::{Clock, Inbox, Platform};
use runaway_words::tr;

use crate::membership::Membership;
use crate::remote::{Method, Remote, body_of};

const RETRY_MILLISECONDS: f64 = 1500.0;

/// What a code shows of its class.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassSummary {
    pub code: Code,
    pub name: String,
    /// Those of the tutor's list that are free.
    pub names: Vec<String>,
    pub is_locked: bool,
}

pub struct Door {
    remote: Rc<dyn Remote>,
    clock: Rc<dyn Clock>,
    /// The same until it has been used, so that asking again after no answer makes no second student.
    secret: Secret,
    answers: Inbox<(Wish, Result<Answer, Refusal>)>,
    /// What is being asked. An answer to anything else is stale.
    asked: Option<Wish>,
    /// When to ask it again, since the server was busy.
    retry: Option<f64>,
    pub summary: Option<ClassSummary>,
    pub refusal: Option<Refusal>,
}

fn new_secret(clock: &dyn Clock) -> Secret {
    Secret(u128::from(clock.random()) << 64 | u128::from(clock.random()))
}

impl Door {
    pub(crate) fn new(platform: &Platform, remote: Rc<dyn Remote>) -> Self {
        Self {
            remote,
            clock: platform.clock.clone(),
            secret: new_secret(&*platform.clock),
            answers: Inbox::new(platform.tasks.clone()),
            asked: None,
            retry: None,
            summary: None,
            refusal: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.asked.is_some()
    }

    /// Such as "Amber Otter".
    pub fn nickname(&self) -> String {
        let pick = |list: String| {
            let words: Vec<_> = list.split(' ').collect();
            words[self.clock.random() as usize % words.len()].to_owned()
        };
        tr!(
            "class-nickname",
            quality = pick(tr!("class-qualities")),
            animal = pick(tr!("class-animals"))
        )
    }

    pub(crate) fn secret(&self) -> Secret {
        self.secret
    }

    /// Only a look can be overtaken: anything else may already have let this device in.
    pub(crate) fn ask(&mut self, wish: Wish) {
        if matches!(self.asked, None | Some(Wish::Look { .. })) {
            self.refusal = None;
            self.send(wish);
        }
    }

    fn send(&mut self, wish: Wish) {
        let body = to_json(&Approach { version: VERSION, wish: wish.clone() });
        let asking = self.remote.request(Method::Post, door::DOOR, None, body.as_bytes());
        self.asked = Some(wish.clone());
        self.retry = None;
        self.answers.spawn(async {
            let read =
                |body: Vec<u8>| serde_json::from_slice(&body).map_err(|_| Refusal::Unavailable);
            (wish, body_of(asking.await).and_then(read))
        });
    }

    /// Gives a class that this device has just been let into, or has knocked at.
    pub(crate) fn tick(&mut self) -> Option<Membership> {
        let now = self.clock.stopwatch();
        if let Some(wish) = self.asked.clone().filter(|_| self.retry.is_some_and(|due| now >= due))
        {
            self.send(wish);
        }
        let mut answers = self.answers.take().into_iter();
        let (wish, answer) = answers.rfind(|(wish, _)| Some(wish) == self.asked.as_ref())?;
        self.refusal = answer.as_ref().err().cloned();
        if self.refusal == Some(Refusal::TooFast) {
            self.retry = Some(now + RETRY_MILLISECONDS);
            return None;
        }
        self.asked = None;
        match (wish, answer.ok()?) {
            (Wish::Look { code }, Answer::Seen { name, names, is_locked }) => {
                self.summary = Some(ClassSummary { code, name, names, is_locked });
                None
            }
            (wish, Answer::Entered { class, name }) => {
                let secret = std::mem::replace(&mut self.secret, new_secret(&*self.clock));
                let is_tutor = matches!(wish, Wish::Start { .. });
                let new = Membership::new(Token { class, secret }, name, is_tutor);
                self.summary = None;
                Some(Membership { is_returning: matches!(wish, Wish::Knock { .. }), ..new })
            }
            (_, Answer::Seen { .. }) => None,
        }
    }
}
