//! The form for joining a class, or for starting one.

use egui::Ui;
use runaway_class_client::{Action, Classroom, Door, explain};
use runaway_class_protocol::{Code, Refusal, limits, tidy_name};
use runaway_words::tr;

use super::pieces::{ClassRequest, Outbox};
use crate::forms::{Field, alert, paragraph, primary, subheading};
use crate::widgets::{Button, choose, hint};

pub struct DoorForm {
    is_starting: bool,
    code: Field,
    /// The last code that was looked up.
    looked: Option<Code>,
    nickname: Field,
    /// As it was made up. If somebody has it already, another will do as well.
    suggested: String,
    is_returning: bool,
    class_name: Field,
    password: Option<Field>,
    /// Why it was not even sent.
    complaint: Option<String>,
    /// The server's answer is to what this form asked.
    has_asked: bool,
}

impl DoorForm {
    pub fn new(classroom: &Classroom) -> Self {
        let suggested = classroom.door().nickname();
        let code = Field::new(classroom.invited_code.clone().unwrap_or_default(), 12);
        let nickname = Field::new(suggested.clone(), limits::NAME);
        let (code, nickname) = if code.text.is_empty() {
            (code.focused(), nickname)
        } else {
            (code, nickname.focused())
        };
        Self {
            is_starting: false,
            code,
            looked: None,
            nickname,
            suggested,
            is_returning: false,
            class_name: Field::new(String::new(), limits::TITLE),
            password: None,
            complaint: None,
            has_asked: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, classroom: &Classroom, outbox: &Outbox) {
        let was_starting = self.is_starting;
        choose(
            ui,
            &mut self.is_starting,
            [(false, tr!("class-join-tab")), (true, tr!("class-start-tab"))],
        );
        if was_starting != self.is_starting {
            (self.complaint, self.has_asked, self.looked) = (None, false, None);
            (if self.is_starting { &mut self.class_name } else { &mut self.code }).focus();
        }
        let door = classroom.door();
        let action = if self.is_starting { self.start(ui, door) } else { self.join(ui, door) };
        if let Some(action) = action {
            (self.complaint, self.has_asked) = (None, true);
            outbox.post(ClassRequest::Act(action));
        }

        let others = classroom.memberships().iter().filter(|own| {
            classroom.class().is_none_or(|class| class.membership().token != own.token)
        });
        for (index, membership) in others.enumerate() {
            if index == 0 {
                ui.separator();
                subheading(ui, &tr!("class-yours"));
            }
            let code = membership.code.map(Code::spaced).unwrap_or_default();
            let label = format!("{} {code}", membership.title());
            if Button::new(label.trim_end()).at_most(ui.available_width()).show(ui).clicked() {
                outbox.post(ClassRequest::Act(Action::Turn(membership.token)));
            }
        }
    }

    fn refusal<'a>(&self, door: &'a Door) -> Option<&'a Refusal> {
        door.refusal.as_ref().filter(|_| self.has_asked)
    }

    fn start(&mut self, ui: &mut Ui, door: &Door) -> Option<Action> {
        let mut is_entered = self.class_name.show(ui, &tr!("class-name-field"));
        // Most servers on the tutor's own computer have none, so it is asked for only if need be.
        if self.refusal(door) == Some(&Refusal::WrongPassword) && self.password.is_none() {
            self.password = Some(Field::new(String::new(), 200).secret().focused());
            self.has_asked = false;
        }
        if let Some(password) = &mut self.password {
            paragraph(ui, &tr!("class-password-hint"));
            is_entered |= password.show(ui, &tr!("class-password-field"));
        }
        self.refusal(door).into_iter().for_each(|refusal| alert(ui, &explain(refusal)));
        is_entered |= primary(&tr!("class-start")).width(120.0).show(ui).clicked();
        hint(ui, &tr!("class-start-privacy"));
        let password = self.password.as_ref().map(|field| field.text.clone()).unwrap_or_default();
        is_entered.then(|| Action::Start { name: self.class_name.text.clone(), password })
    }

    fn join(&mut self, ui: &mut Ui, door: &Door) -> Option<Action> {
        let mut is_entered = self.code.show(ui, &tr!("class-code"));
        let code = self.code.text.parse::<Code>().ok();
        let summary = door.summary.as_ref().filter(|seen| Some(seen.code) == code);
        if let Some(seen) = summary.filter(|seen| !seen.name.is_empty()) {
            subheading(ui, &seen.name);
        }
        if let Some(seen) = summary.filter(|seen| !seen.names.is_empty() && !self.is_returning) {
            hint(ui, &tr!("class-pick-name"));
            ui.horizontal_wrapped(|ui| {
                for name in &seen.names {
                    if Button::new(name).chosen(*name == self.nickname.text).show(ui).clicked() {
                        self.nickname.text.clone_from(name);
                    }
                }
            });
        }
        let label =
            tr!(if self.is_returning { "class-old-nickname" } else { "class-nickname-field" });
        is_entered |= self.nickname.show(ui, &label);

        let is_taken = self.refusal(door) == Some(&Refusal::NameTaken);
        if is_taken && self.nickname.text == self.suggested {
            self.suggested = door.nickname();
            self.nickname.text.clone_from(&self.suggested);
            is_entered = true;
        }
        let is_locked = summary.is_some_and(|seen| seen.is_locked) && !self.is_returning;
        let refusal = self.refusal(door).or(is_locked.then_some(&Refusal::Locked));
        self.complaint.clone().or(refusal.map(explain)).into_iter().for_each(|it| alert(ui, &it));
        ui.horizontal_wrapped(|ui| {
            let label = tr!(if self.is_returning { "class-ask-back" } else { "class-join" });
            is_entered |= primary(&label).width(120.0).show(ui).clicked();
            if Button::new(&tr!("class-been-here")).chosen(self.is_returning).show(ui).clicked() {
                self.is_returning ^= true;
                self.has_asked = false;
                if self.is_returning && self.nickname.text == self.suggested {
                    self.nickname.text.clear();
                }
                self.nickname.focus();
            }
        });
        hint(ui, &tr!("class-join-privacy"));

        let name = tidy_name(&self.nickname.text, limits::NAME);
        match (is_entered, code) {
            (false, Some(code)) if self.looked != Some(code) => {
                Some(Action::Look(*self.looked.insert(code)))
            }
            (false, _) => None,
            (true, None) => self.complain(tr!("class-wrong-code")),
            (true, _) if name.is_empty() => self.complain(tr!("class-no-nickname")),
            (true, Some(code)) if self.is_returning => Some(Action::Knock(code, name)),
            (true, Some(code)) => Some(Action::Join(code, name)),
        }
    }

    fn complain(&mut self, complaint: String) -> Option<Action> {
        self.complaint = Some(complaint);
        None
    }
}
