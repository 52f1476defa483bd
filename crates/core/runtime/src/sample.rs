//! A moment of a run as JSON, for `runaway run --json` and the page's `sample()`.

use runaway_program::table::{Choice, Level};
use runaway_program::{limits, outfit};
use serde_json::{Map, Value as Json, json};

use crate::number::measure;
use crate::stage::CHANNELS;
use crate::{Body, Music, Run, Series, Sound, Stage, Time};

/// Whole numbers are written without a point.
pub(crate) fn json_number(number: f64) -> Json {
    const EXACT: f64 = 9_007_199_254_740_992.0;
    if number.fract() == 0.0 && number.abs() < EXACT {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The levels that a sample gives, each only where it is not 1.
const LEVELS: [(&str, &[Level]); 5] = [
    ("opacity", &[Level::Opacity, Level::Shown]),
    ("size", &[Level::Size]),
    ("stretch", &[Level::Stretch]),
    ("brightness", &[Level::Brightness, Level::Lit]),
    ("zoom", &[Level::Zoom]),
];

impl Body {
    /// Adds its feeling, and those of its choices that are not as usual.
    fn describe_acting(&self, own: &mut Json) {
        if let Some(feeling) = self.feeling() {
            own["feeling"] = feeling.into();
        }
        for (choice, &value) in self.model.wardrobe.choices.iter().zip(&self.outfit().chosen) {
            if value != choice.usual {
                own["wearing"][choice.name.as_str()] = outfit::word_for(choice, value).into();
            }
        }
    }
}

impl Stage {
    /// The scene at `time`, with no variables.
    pub fn sample(&self, time: Time) -> Json {
        let mut parts = Map::new();
        for (index, body) in self.bodies().iter().enumerate().filter(|(_, body)| body.exists) {
            for (part, position, angles) in self.readings(index, time) {
                let position = position.to_array().map(measure).map(json_number);
                let angles = angles.0.map(measure).map(json_number);
                let mut own = json!({ "position": position, "angles": angles });
                for (key, levels) in LEVELS {
                    let value: f64 =
                        levels.iter().map(|&level| body.level(part, level, time)).product();
                    if value != 1.0 {
                        own[key] = json_number(value);
                    }
                }
                if body.shown_level(part, Level::Paint, time) > 0.0 {
                    let [red, green, blue] = CHANNELS
                        .map(|level| (body.shown_level(part, level, time) * 255.0).round() as u8);
                    own["colour"] = format!("#{red:02x}{green:02x}{blue:02x}").into();
                }
                if part == 0 && !body.text.is_empty() {
                    own["text"] = (*body.text).into();
                }
                if part == 0 {
                    body.describe_acting(&mut own);
                }
                parts.insert(body.model.dotted_name(&body.name, part), own);
            }
        }
        let scenery = &self.scenery;
        let weather = self.scenery.weather(time);
        let [fog, rain, snow, lightning] =
            [weather.fog, weather.rain, weather.snow, weather.flash].map(json_number);
        let sounds = self.sounds.at(time).map(|sounding| {
            let (key, value) = match &sounding.sound {
                Sound::Effect(effect) => ("sound", Choice::Sound.words()[*effect as usize].into()),
                Sound::Note { note, .. } => ("note", json_number((*note).into())),
                Sound::Drum(drum) => ("drum", Choice::Drum.words()[*drum as usize].into()),
                Sound::Bar { mood, .. } => ("music", Choice::Mood.words()[*mood as usize].into()),
                Sound::Babble { text, .. } => ("babble", (**text).into()),
                Sound::Recording(file) => ("sound", (**file).into()),
            };
            json!({ "start": sounding.start.seconds(), key: value })
        });
        let mut scene = json!({
            "sky": **scenery.sky.name(time),
            "ground": **scenery.ground.name(time),
            "fog": fog,
            "rain": rain,
            "snow": snow,
            "lightning": lightning,
            "sounds": sounds.collect::<Vec<_>>(),
            "drawn": json_number(self.metres_drawn(time)),
        });
        if let Some(place) = self.place() {
            scene["place"] = place.as_str().into();
        }
        let bursts = self.effects.bursts(time).map(|burst| {
            let position = burst.at.to_array().map(measure).map(json_number);
            let kind = Choice::Burst.words()[burst.kind as usize];
            json!({ "start": burst.start.seconds(), "burst": kind, "position": position })
        });
        let bursts: Vec<_> = bursts.collect();
        if !bursts.is_empty() {
            scene["bursts"] = bursts.into();
        }
        for (key, amount) in
            [("shake", self.effects.shake(time)), ("faded", self.effects.veil(time).1)]
        {
            if amount > 0.0 {
                scene[key] = json_number(amount);
            }
        }
        let music = &self.sounds.music;
        if let Some(mood) = music.mood() {
            scene["music"] = Choice::Mood.words()[mood as usize].into();
        }
        if music.tempo != Music::default().tempo {
            scene["tempo"] = json_number(music.tempo);
        }
        json!({ "time": time.seconds(), "parts": parts, "scene": scene, "variables": {} })
    }
}

impl Run {
    pub fn sample(&self) -> Json {
        self.sample_within(2 * limits::ITEMS)
    }

    /// Lists and texts are left out once the variables have this many items and letters.
    pub fn sample_within(&self, room: usize) -> Json {
        let mut sample = self.stage().sample(self.now());
        sample["variables"] = self.variables_as_json(room).into();
        for (owner, name, value) in self.own_values_as_json(room) {
            sample["parts"][owner]["values"][name.as_str()] = value;
        }
        let scene = &mut sample["scene"];
        if let Some(question) = self.question() {
            scene["question"] = (*question.text).into();
        }
        if !self.buttons().is_empty() {
            scene["buttons"] = self.buttons().iter().map(|text| &**text).collect();
        }
        for Series { name, points } in self.chart() {
            scene["chart"][&**name] = points.iter().map(|&(_, value)| json_number(value)).collect();
        }
        sample
    }
}
