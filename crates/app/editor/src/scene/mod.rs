//! Turns a moment of a run into what the renderer draws and the speakers play.

mod media;
mod mixer;
mod signs;

use glam::{Affine3A, Vec3};
use runaway_model::Role;
use runaway_program::table::{Choice, Level};
use runaway_render::{Backdrop, Blend, Camera, Finish, Frame, Lamp, MOST_LAMPS, Surroundings};
use runaway_runtime::{Body, Change, Look, PartRef, Stage, Time};

pub use media::Media;
pub use mixer::{Listening, Mixer};

use self::signs::Signs;
use crate::Platform;

const SELECTED: [f32; 4] = [0.36, 0.22, 1.0, 0.5];
/// The colour of a lamp that has not been given one.
const WARM: Vec3 = Vec3::new(1.0, 0.76, 0.42);
/// The rain starts over after so many seconds, so that an `f32` stays fine enough to move it smoothly.
const WEATHER_SECONDS: f64 = 3600.0;

fn linear([red, green, blue, share]: [f32; 4]) -> [f32; 4] {
    if share == 0.0 { [0.0; 4] } else { [red.powf(2.2), green.powf(2.2), blue.powf(2.2), share] }
}

/// A light's colour, times its brightness.
fn light(body: &Body, looks: &[Look], usual: Vec3, time: Time) -> Vec3 {
    let [red, green, blue, share] = linear(looks.get(body.model.working_part()).unwrap_or(&Look::PLAIN).paint);
    let strength = body.level(0, Level::Brightness, time) * body.level(0, Level::Lit, time);
    usual.lerp(Vec3::new(red, green, blue), share) * strength as f32
}

/// What a camera or a saved view sees.
pub fn seen_from(stage: &Stage, lens: PartRef, time: Time, aspect: f32) -> Camera {
    let (frame, zoom) = (stage.frame(lens, time), stage.body(lens).level(0, Level::Zoom, time));
    Camera::at(frame.at.as_vec3(), frame.turn.as_quat(), zoom as f32, aspect)
}

/// Fills frames. It keeps its buffers, and the words that signs show.
#[derive(Default)]
pub struct Dresser {
    looks: Vec<Look>,
    finishes: Vec<Finish>,
    signs: Signs,
}

impl Dresser {
    /// Empties the frame, and gives it all but its bodies.
    pub fn begin(&mut self, frame: &mut Frame, (stage, time): (&Stage, Time), media: &Media, is_calm: bool) {
        frame.clear();
        self.signs.begin_frame();
        let blend = |change: &Change, choice: Choice, last: Backdrop| {
            let (names, share) = change.at(time);
            let [from, to] = names.map(|name| {
                let named = [
                    Backdrop::Meadow,
                    Backdrop::Desert,
                    Backdrop::Snow,
                    Backdrop::Night,
                    Backdrop::Space,
                    last.clone(),
                ];
                let own = || media.picture(name).map(Backdrop::Picture);
                choice.position(name).and_then(|index| named.into_iter().nth(index)).or_else(own).unwrap_or_default()
            });
            Blend { from: if share < 1.0 { from } else { to.clone() }, to, share: share as f32 }
        };
        let weather = stage.scenery.weather(time);
        let is_falling = weather.rain + weather.snow > 0.0 && !is_calm;
        frame.surroundings = Surroundings {
            sky: blend(&stage.scenery.sky, Choice::Sky, Backdrop::Sunset),
            ground: blend(&stage.scenery.ground, Choice::Ground, Backdrop::Floor),
            fog: weather.fog as f32,
            rain: weather.rain as f32,
            snow: weather.snow as f32,
            storm: weather.storm as f32,
            flash: if is_calm { 0.0 } else { weather.flash as f32 },
            flash_shape: if is_calm { 0.0 } else { weather.flash_shape as f32 },
            seconds: if is_falling { (time.seconds() % WEATHER_SECONDS) as f32 } else { 0.0 },
            ..Surroundings::default()
        };
        if let Some(sun) = stage.with_role(Role::Sun) {
            stage.body(sun).looks(time, &mut self.looks);
            frame.surroundings.sun = light(stage.body(sun), &self.looks, Vec3::ONE, time);
            frame.surroundings.to_sun = stage.frame(sun, time).turn.as_quat() * Vec3::NEG_Z;
        }
    }

    /// `lit` is a part to light up.
    pub fn add(
        &mut self,
        frame: &mut Frame,
        (body, time): (&Body, Time),
        (origin, parts): (Vec3, &[Affine3A]),
        platform: &dyn Platform,
        lit: Option<usize>,
    ) {
        let (model, has_work) = (&body.model, matches!(body.model.role, Role::Lamp | Role::Sign));
        if !body.has_looks() && lit.is_none() && !has_work {
            return frame.add(model, origin, parts, &[]);
        }
        body.looks(time, &mut self.looks);
        let (looks, finishes) = (&self.looks, &mut self.finishes);
        finishes.clear();
        finishes.extend((0..model.parts.len()).map(|part| {
            let is_lit = lit.is_some_and(|lit| part == lit || model.posable_owner(part) == lit);
            let (look, glow) = (looks.get(part).unwrap_or(&Look::PLAIN), if is_lit { SELECTED } else { [0.0; 4] });
            Finish { glow, paint: linear(look.paint), opacity: look.opacity, shine: 0.0 }
        }));
        if !has_work {
            return frame.add(model, origin, parts, finishes);
        }
        let working = model.working_part();
        let bounds = model.parts[working].segment.as_ref().map(|segment| segment.bounds);
        let place = Affine3A::from_translation(origin) * parts[working];
        let light = if model.role == Role::Lamp { light(body, looks, WARM, time) } else { Vec3::ZERO };
        finishes[working].shine = light.max_element().min(1.0);
        frame.add(model, origin, parts, finishes);
        if light != Vec3::ZERO && body.level(working, Level::Shown, time) > 0.0 {
            let at = place.transform_point3(bounds.map_or(Vec3::ZERO, |bounds| bounds.center()));
            frame.surroundings.lamps.push(Lamp { at, light: light * body.level(working, Level::Shown, time) as f32 });
        }
        if let Some(board) = bounds.filter(|_| model.role == Role::Sign) {
            self.signs.write(frame, &body.text, (board, place), finishes[working], platform);
        }
    }

    /// Call once the frame has its camera. Of many lamps, those nearest to what it looks at shine.
    pub fn choose_lamps(frame: &mut Frame) {
        let (target, lamps) = (frame.camera.target, &mut frame.surroundings.lamps);
        if lamps.len() > MOST_LAMPS {
            lamps.sort_by(|a, b| a.at.distance_squared(target).total_cmp(&b.at.distance_squared(target)));
            lamps.truncate(MOST_LAMPS);
        }
    }
}
