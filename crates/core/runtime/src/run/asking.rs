//! Questions, which are shown one at a time, and their answers.

use std::collections::VecDeque;
use std::sync::Arc;

use runaway_program::table::{Asking, Command};
use runaway_program::text::Separators;
use runaway_program::{BlockId, Fault, Name, limits};

use super::interpret::Pause;
use super::scripts::{Script, ScriptId, Wait};
use super::{Fallible, Run};
use crate::value::Value;
use crate::{Entry, Event, PartRef, Time};

/// How long after its question a [reply](crate::Input::Reply) comes.
const REPLY_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub text: Arc<str>,
    pub asking: Asking,
    /// For `choose`, each item in words.
    pub choices: Vec<Arc<str>>,
    pub asker: Option<PartRef>,
    pub block: BlockId,
    /// When it was shown.
    pub since: Time,
    /// How many the run had shown before it.
    pub number: u64,
    script: ScriptId,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Dialogue {
    shown: Option<Question>,
    waiting: VecDeque<Question>,
    count: u64,
    replies: VecDeque<Arc<str>>,
    /// When the first of the replies may be given.
    reply_due: Time,
    /// The latest answer, and when it came.
    answer: Option<(Time, Arc<str>)>,
}

impl Dialogue {
    pub fn next_reply(&self) -> Time {
        if self.shown.is_some() && !self.replies.is_empty() { self.reply_due } else { Time::NEVER }
    }

    pub fn add_reply(&mut self, text: Arc<str>) {
        self.replies.push_back(text);
    }

    pub fn bytes(&self) -> usize {
        let held = |question: &Question| {
            let choices = question.choices.iter().map(|choice| choice.len() + 32);
            size_of::<Question>() + question.text.len() + choices.sum::<usize>()
        };
        self.waiting.iter().chain(&self.shown).map(held).sum::<usize>() + 16 * self.replies.len()
    }
}

impl Run {
    /// The one that is waiting for its answer.
    pub fn question(&self) -> Option<&Question> {
        self.dialogue.shown.as_ref()
    }

    /// The latest answer, and when it came.
    pub fn answer(&self) -> Option<&(Time, Arc<str>)> {
        self.dialogue.answer.as_ref()
    }

    /// A choice leaves its list on the stack until it has been answered.
    pub(super) fn ask(
        &mut self,
        script: &mut Script,
        (asking, is_aloud): (Asking, bool),
        row: &Command,
        block: BlockId,
    ) -> Fallible<Pause> {
        let items = match asking {
            Asking::Choice => self.heap.items(script.pop().list()?).to_vec(),
            Asking::Text | Asking::Number => Vec::new(),
        };
        if asking == Asking::Choice && !(1..=limits::CHOICES).contains(&items.len()) {
            return Err(Box::new(Fault::BadChoices { most: limits::CHOICES }));
        }
        let choices =
            items.iter().map(|&item| Ok(cut(&self.line(item)?))).collect::<Fallible<_>>()?;
        let text = cut(&self.line(script.pop())?);
        let asker = is_aloud.then(|| self.subject(script, row)).transpose()?;
        if asking == Asking::Choice {
            script.stack.push(self.heap.new_list(items));
        }
        script.wait = Wait::Answer;
        let (since, number, script) = (self.now, 0, 0);
        Ok(Pause::Ask(Box::new(Question {
            text,
            asking,
            choices,
            asker,
            block,
            since,
            number,
            script,
        })))
    }

    pub(super) fn put_question(&mut self, script: ScriptId, question: Question) {
        self.dialogue.waiting.push_back(Question { script, ..question });
        self.show_next_question();
    }

    fn show_next_question(&mut self) {
        let dialogue = &mut self.dialogue;
        let Some(next) = dialogue.waiting.pop_front_if(|_| dialogue.shown.is_none()) else {
            return;
        };
        let Question { text, asker, block, .. } = &next;
        let moment = self.stepper.here();
        self.journal.show(text, |text| Entry::new(moment, *block, *asker, Event::Asked(text)));
        dialogue.shown = Some(Question { since: self.now, number: dialogue.count, ..next });
        dialogue.count += 1;
        dialogue.reply_due = self.now + Time::from_seconds(REPLY_SECONDS);
    }

    /// For after scripts have been stopped.
    pub(super) fn withdraw_questions(&mut self) {
        let askers: Vec<_> = self
            .scripts
            .all()
            .filter(|(_, it)| matches!(it.wait, Wait::Answer))
            .map(|(id, _)| id)
            .collect();
        let is_open = |question: &Question| askers.binary_search(&question.script).is_ok();
        self.dialogue.shown.take_if(|question| !is_open(question));
        self.dialogue.waiting.retain(is_open);
        self.show_next_question();
    }

    pub(super) fn give_due_reply(&mut self) {
        if self.dialogue.next_reply() <= self.now
            && let Some(reply) = self.dialogue.replies.pop_front()
        {
            self.dialogue.reply_due = self.now + Time::from_seconds(REPLY_SECONDS);
            self.take_answer(&reply);
        }
    }

    /// One that does not suit the question leaves it open.
    pub(super) fn take_answer(&mut self, typed: &str) {
        let Some(question) = &self.dialogue.shown else { return };
        let Question { script: id, block, asker, .. } = *question;
        let typed = cut(typed);
        let value = match question.asking {
            Asking::Text => Some(self.heap.new_text(typed.to_string())),
            Asking::Number => Separators::of_programs().read(&typed).ok().map(Value::Number),
            Asking::Choice => {
                let choices = || question.choices.iter();
                let is_like = |choice: &Arc<str>| Name::new(choice) == Name::new(typed.trim());
                let place =
                    choices().position(|it| *it == typed).or_else(|| choices().position(is_like));
                place.and_then(|place| {
                    Some(self.heap.items(self.scripts[id].pop().list().ok()?)[place])
                })
            }
        };
        let Some(value) = value else {
            let fault = || Fault::UnsuitableAnswer { answer: typed.to_string() };
            return self.journal.warn(self.stepper.here(), block, asker, fault);
        };
        let script = &mut self.scripts[id];
        script.stack.push(value);
        script.wait = Wait::Nothing;
        self.ready.push_back(id);
        self.journal.push(Entry::new(
            self.stepper.here(),
            block,
            asker,
            Event::Answered(typed.clone()),
        ));
        self.dialogue.answer = Some((self.now, typed));
        self.dialogue.shown = None;
        self.show_next_question();
    }
}

fn cut(text: &str) -> Arc<str> {
    text.char_indices().nth(limits::ANSWER_LETTERS).map_or(text, |(end, _)| &text[..end]).into()
}
