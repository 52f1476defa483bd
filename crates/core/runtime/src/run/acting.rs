//! The commands of faces, speech and outfits.

use std::sync::Arc;

use runaway_model::{Outfit, Wardrobe};
use runaway_program::table::{ActingOp, Choice, Takes};
use runaway_program::{BlockId, Fault, Name, outfit};
use runaway_sound::Wav;

use super::staging::Given;
use super::{Fallible, Run};
use crate::stage::{Speech, Voice};
use crate::value::Value;
use crate::{Bubble, Code, Entry, Event, PartRef, Sound, Time};

/// How long `speak` takes over a recording whose length cannot be told: a while, and a little for
/// each letter of its caption.
const UNKNOWN_SECONDS: [f64; 2] = [2.0, 0.04];

impl Run {
    /// Gives the command's end.
    pub(super) fn perform(
        &mut self,
        code: &Code,
        op: ActingOp,
        subject: PartRef,
        given: &Given<'_>,
    ) -> Fallible<Time> {
        let Given { values: [first, second, ..], tween, block, .. } = given;
        match op {
            ActingOp::Speak => return self.speak(code, subject, [*first, *second], *block),
            // On a body that has been removed, a command only takes its time.
            _ if !self.stage.exists(subject) => {}
            ActingOp::Feel => {
                let feeling = self.choose(Choice::Feeling, *first)?;
                self.stage.body_mut(subject).feel(feeling, tween);
            }
            ActingOp::LookAhead => self.stage.body_mut(subject).gaze_at(None, tween),
            ActingOp::Voice => {
                let voice = Voice::ALL[self.choose(Choice::Voice, *first)?];
                self.stage.body_mut(subject).set_voice(voice);
            }
            ActingOp::Wear => {
                let model = self.stage.body(subject).model.clone();
                let mut chosen = self.stage.body(subject).outfit().chosen.clone();
                let Value::List(list) = *first else { return Err(first.is_not(Takes::Worn)) };
                let items = self.heap.items(list);
                let (values, keywords) = items.split_at(items.len() / 2);
                for (&value, &keyword) in values.iter().zip(keywords) {
                    let keyword = Name::new(&self.words(keyword)?);
                    let name = Name::new(given.command.name);
                    let unknown = || Fault::UnknownKeyword { name, keyword: keyword.clone() };
                    let (place, choice) = model.wardrobe.find(&keyword).ok_or_else(unknown)?;
                    chosen[place] = outfit::value_of(choice, &self.words(value)?)?;
                }
                self.dress(subject, &model.wardrobe, model.wardrobe.outfit(chosen));
            }
            ActingOp::WearAnything => {
                let model = self.stage.body(subject).model.clone();
                let old = self.stage.body(subject).outfit().clone();
                let outfit = model.wardrobe.shuffle(&old, &mut || self.chance());
                self.dress(subject, &model.wardrobe, outfit);
            }
        }
        Ok(tween.end)
    }

    fn dress(&mut self, body: PartRef, wardrobe: &Wardrobe, outfit: Outfit) {
        self.spend(50 + wardrobe.pieces.len());
        self.stage.body_mut(body).wear(Arc::new(outfit), self.now);
    }

    /// False for a choice that its model lacks, so that one function can serve any character.
    pub(super) fn wearing(&mut self, body: PartRef, choice: Value) -> Fallible<Value> {
        let Value::Text(name) = choice else { return Err(choice.is_not(Takes::Wearable)) };
        let body = self.stage.body(body);
        Ok(match body.model.wardrobe.find(&Name::new(self.heap.text(name))) {
            Some((place, choice)) if choice.is_switch() => {
                Value::Bool(body.outfit().chosen[place] > 0)
            }
            Some((place, choice)) => {
                self.heap.new_text(outfit::word_for(choice, body.outfit().chosen[place]))
            }
            None => Value::Bool(false),
        })
    }

    /// Shows a bubble until `end`. Words that are said move the mouth, and may be heard.
    pub(super) fn say(&mut self, subject: PartRef, bubble: Bubble, block: BlockId) {
        let Bubble { text, is_thought, end } = bubble.clone();
        let moment = self.stepper.here();
        self.journal.show(&text, |text| {
            Entry::new(moment, block, Some(subject), Event::Spoke { text, is_thought })
        });
        let body = self.stage.body_mut(subject);
        body.show_bubble(Some(bubble));
        let speech = Speech { start: self.now, end, text: text.clone(), recording: None };
        body.talk((!is_thought).then_some(speech));
        let seconds = (end - self.now).seconds() as f32;
        let throat =
            body.throat(self.now).filter(|_| !is_thought && end > self.now && !body.is_away);
        let babble = throat.map(|throat| Sound::Babble { text, seconds, throat });
        self.stage.sounds.utter(babble, subject, self.now);
    }

    fn speak(
        &mut self,
        code: &Code,
        subject: PartRef,
        [file, caption]: [Value; 2],
        block: BlockId,
    ) -> Fallible<Time> {
        let file = Arc::<str>::from(self.word(Choice::Recording, file)?);
        let text = self.line(caption)?;
        let recording = code.media.find(&file).map(|(_, bytes)| bytes.clone());
        let known = recording.as_deref().and_then(Wav::read).map(|wav| wav.seconds());
        let [least, each] = UNKNOWN_SECONDS;
        let seconds = known.unwrap_or(least + each * text.chars().count() as f64);
        let end = self.now + Time::from_seconds(seconds);
        if !self.stage.exists(subject) {
            return Ok(end);
        }
        if text.is_empty() {
            self.stage.body_mut(subject).show_bubble(None);
        } else {
            self.say(subject, Bubble { text: text.clone(), is_thought: false, end }, block);
        }
        self.stage.body_mut(subject).talk(Some(Speech { start: self.now, end, text, recording }));
        self.stage.sounds.utter(Some(Sound::Recording(file)), subject, self.now);
        Ok(end)
    }
}
