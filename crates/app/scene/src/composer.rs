//! Fills a frame with a stage's bodies, drawing, lights and weather.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use runaway_frame::{
    Backdrop, Blend, Camera, Dress, Finish, Frame, Lamp, MOST_LAMPS, Surroundings,
};
use runaway_model::{Mesh, Role};
use runaway_program::BlockId;
use runaway_program::table::Level;
use runaway_runtime::{Body, Change, Look, Time};

use crate::landscape::Landscape;
use crate::media::Media;
use crate::particles::Particles;
use crate::poses::{BodyPose, Poses, StageAt};
use crate::rank;
use crate::signs::Signs;

const HIGHLIGHT: [f32; 4] = [0.36, 0.22, 1.0, 0.5];
/// The colour of a lamp that has not been given one.
const WARM: Vec3 = Vec3::new(1.0, 0.76, 0.42);
/// The most that a shake moves the picture, as a share of half its height.
const SHAKE: f64 = 0.09;
/// The rain starts over after so many seconds, so that an `f32` stays fine enough to move it
/// smoothly.
const WEATHER_SECONDS: f64 = 3600.0;

/// How a stage is shown. The default is as an audience sees it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Cameras, saved views and the sun are drawn, unless they are right at this eye.
    pub equipment_seen_from: Option<Vec3>,
    /// A part to light up, with its character's `add` block.
    pub highlight: Option<(BlockId, usize)>,
    /// Nothing falls, flashes, ripples or shakes.
    pub is_calm: bool,
}

/// It keeps its buffers, and the words that signs show.
#[derive(Default)]
pub struct Composer {
    poses: Poses,
    painter: Painter,
    /// What a drawing is made of, once there has been one.
    rod: Option<Arc<Mesh>>,
    particles: Particles,
    landscape: Landscape,
    /// How far a shake has moved the picture.
    jolt: Vec2,
}

impl Composer {
    /// Of the last frame that it filled.
    pub fn poses(&self) -> &Poses {
        &self.poses
    }

    /// Gives `frame` all but its camera.
    pub fn compose(&mut self, frame: &mut Frame, at: StageAt<'_>, style: Style, media: &Media) {
        let wearer = at.stage.seen_through().filter(|_| style.equipment_seen_from.is_none());
        self.poses.solve(at, |body, origin| {
            let is_clear = |eye: Vec3| origin.distance(eye) >= 1.0;
            !body.model.role.is_equipment() || style.equipment_seen_from.is_some_and(is_clear)
        });
        frame.clear();
        frame.surroundings = surroundings(at, style.is_calm, media);
        self.painter.signs.begin_frame();
        self.landscape.begin_frame(at.stage.extent() as f32);
        for (index, body, pose) in
            self.poses.seen(at.stage).filter(|(index, ..)| Some(*index) != wearer)
        {
            let highlight = style.highlight.filter(|(character, _)| *character == body.block);
            let highlight = highlight.map(|(_, part)| part);
            let dress = Dress {
                outfit: body.outfit(),
                face: at.stage.expression(index, at.time).unwrap_or_default(),
                rolled: if body.outfit().has_wheels { body.rolled(at.time) } else { 0.0 },
            };
            self.painter.add(frame, (body, &dress), pose, at.time, highlight, media);
            if body.model.face.is_none() && body.level(0, Level::Shown, at.time) > 0.0 {
                for (part, own) in body.model.parts.iter().enumerate() {
                    if let Some(segment) = &own.segment {
                        self.landscape.keep_clear(segment.bounds, &pose.world_from_part(part));
                    }
                }
            }
        }
        for stroke in at.stage.strokes(at.time) {
            let (start, turn, scale) = stroke.placing();
            let [red, green, blue] = stroke.colour.map(|channel| f32::from(channel) / 255.0);
            frame.add_mesh(
                self.rod.get_or_insert_with(|| Mesh::rod().into()),
                &Affine3A::from_scale_rotation_translation(scale, turn, start),
                Finish { paint: linear([red, green, blue, 1.0]), ..Finish::PLAIN },
            );
        }
        for burst in at.stage.effects.bursts(at.time) {
            self.particles.add(frame, burst, at.time, style.is_calm);
        }
        let seconds = at.time.seconds();
        // A picture in which nothing moves is not drawn again, so the clock runs only if it shows.
        if !style.is_calm && frame.has_motion() {
            frame.surroundings.seconds = (seconds % WEATHER_SECONDS) as f32;
        }
        let shake = if style.is_calm { 0.0 } else { at.stage.effects.shake(at.time) };
        let swing =
            |turns_a_second: f64| glass_case::sin_cos_degrees(seconds * turns_a_second * 360.0).0;
        let jolt = [swing(7.3) + swing(11.9) / 2.0, swing(9.1) + swing(5.3) / 2.0];
        self.jolt = jolt.map(|share| (share * shake * SHAKE) as f32).into();
    }

    /// Call last, and once. Of many lamps, those nearest to what the camera looks at shine.
    pub fn set_camera(&mut self, frame: &mut Frame, camera: Camera) {
        frame.camera = camera;
        self.landscape.add(frame);
        let metres = self.jolt * camera.spread().y * camera.distance;
        frame.camera.target += camera.turn() * metres.extend(0.0);
        let lamps = &mut frame.surroundings.lamps;
        if lamps.len() > MOST_LAMPS {
            lamps.sort_by_cached_key(|lamp: &Lamp| rank(lamp.at.distance_squared(camera.target)));
            lamps.truncate(MOST_LAMPS);
        }
    }
}

fn surroundings(
    StageAt { stage, time }: StageAt<'_>,
    is_calm: bool,
    media: &Media,
) -> Surroundings {
    let blend = |change: &Change| {
        let (names, share) = change.at(time);
        let [from, to] = names.map(|name| {
            let picture = || media.picture(name).map(Backdrop::Picture);
            Backdrop::named(name).or_else(picture).unwrap_or_default()
        });
        let from = if share < 1.0 { from } else { to.clone() };
        Blend { from, to, share: share as f32 }
    };
    let weather = stage.scenery.weather(time);
    // Going to another place fades to black, over any fade of the program's own.
    let (colour, faded) = stage.effects.veil(time);
    let [faded, darkness] = [faded, stage.darkness(time)].map(|share| share as f32);
    let veil = 1.0 - (1.0 - faded) * (1.0 - darkness);
    let colour =
        Vec3::from(colour.map(f32::from)) / 255.0 * faded * (1.0 - darkness) / veil.max(1e-6);
    let mut surroundings = Surroundings {
        sky: blend(&stage.scenery.sky),
        ground: blend(&stage.scenery.ground),
        fog: weather.fog as f32,
        rain: weather.rain as f32,
        snow: weather.snow as f32,
        storm: weather.storm as f32,
        flash: if is_calm { 0.0 } else { weather.flash as f32 },
        flash_shape: if is_calm { 0.0 } else { weather.flash_shape as f32 },
        veil: colour.extend(veil),
        ..Surroundings::default()
    };
    if let Some(sun) = stage.with_role(Role::Sun) {
        let mut looks = Vec::new();
        stage.body(sun).looks(time, &mut looks);
        surroundings.sun = light(stage.body(sun), &looks, Vec3::ONE, time);
        surroundings.to_sun = stage.frame(sun, time).turn.as_quat() * Vec3::NEG_Z;
    }
    surroundings
}

fn linear([red, green, blue, share]: [f32; 4]) -> [f32; 4] {
    if share == 0.0 { [0.0; 4] } else { [red.powf(2.2), green.powf(2.2), blue.powf(2.2), share] }
}

/// A light's colour, times its brightness.
fn light(body: &Body, looks: &[Look], usual: Vec3, time: Time) -> Vec3 {
    let look = looks.get(body.model.working_part()).unwrap_or(&Look::PLAIN);
    let [red, green, blue, share] = linear(look.paint);
    let strength = body.level(0, Level::Brightness, time) * body.level(0, Level::Lit, time);
    usual.lerp(Vec3::new(red, green, blue), share) * strength as f32
}

/// Gives each part of a body its finish.
#[derive(Default)]
struct Painter {
    looks: Vec<Look>,
    finishes: Vec<Finish>,
    signs: Signs,
}

impl Painter {
    fn add(
        &mut self,
        frame: &mut Frame,
        (body, dress): (&Body, &Dress<'_>),
        pose: BodyPose<'_>,
        time: Time,
        highlight: Option<usize>,
        media: &Media,
    ) {
        let model = &body.model;
        let has_work = matches!(model.role, Role::Lamp | Role::Sign);
        self.finishes.clear();
        body.looks(time, &mut self.looks);
        if self.looks.iter().any(|look| *look != Look::PLAIN) || highlight.is_some() || has_work {
            self.finish_parts(body, highlight);
        }
        if !has_work {
            return frame.add(model, pose.origin, pose.body_from_part, &self.finishes, dress);
        }

        let working = model.working_part();
        let bounds = model.parts[working].segment.as_ref().map(|segment| segment.bounds);
        let place: Affine3A = pose.world_from_part(working);
        let is_lamp = model.role == Role::Lamp;
        let light = if is_lamp { light(body, &self.looks, WARM, time) } else { Vec3::ZERO };
        self.finishes[working].shine = light.max_element().min(1.0);
        frame.add(model, pose.origin, pose.body_from_part, &self.finishes, dress);

        let shown = body.level(working, Level::Shown, time) as f32;
        if light != Vec3::ZERO && shown > 0.0 {
            let at = place.transform_point3(bounds.map_or(Vec3::ZERO, |bounds| bounds.center()));
            frame.surroundings.lamps.push(Lamp { at, light: light * shown });
        }
        if let Some(board) = bounds.filter(|_| model.role == Role::Sign) {
            self.signs.write(
                frame,
                &body.text,
                (board, place),
                self.finishes[working],
                media.images(),
            );
        }
    }

    fn finish_parts(&mut self, body: &Body, highlight: Option<usize>) {
        for part in 0..body.model.parts.len() {
            let is_lit =
                highlight.is_some_and(|lit| part == lit || body.model.posable_owner(part) == lit);
            let look = self.looks.get(part).unwrap_or(&Look::PLAIN);
            self.finishes.push(Finish {
                glow: if is_lit { HIGHLIGHT } else { [0.0; 4] },
                paint: linear(look.paint),
                opacity: look.opacity,
                shine: 0.0,
            });
        }
    }
}
