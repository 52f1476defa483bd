//! The particles of bursts. Where each is follows from its burst and the time, so they scrub.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use runaway_frame::{Finish, Frame};
use runaway_model::Mesh;
use runaway_runtime::{Burst, BurstKind, Time};
use serde_json::Value;

use crate::chance::chances;

/// How one kind behaves. Lengths are in metres, for a burst of the usual size.
struct Recipe {
    /// Of a particle that is about 1 across.
    shapes: &'static str,
    count: u32,
    /// How far the air lets it go: out to any side, and along the burst's way.
    out: f32,
    along: f32,
    /// In metres a second, each second. Less than 0, it rises.
    fall: f32,
    width: f32,
    /// The share of the burst over which particles set off.
    stream: f32,
    /// In turns, over its life.
    tumble: f32,
    shine: f32,
    /// A flame goes through these as it burns. Any other particle has one of them.
    colours: &'static [u32],
}

const BLOB: &str = r#"[{"ball":0.5,"sides":8}]"#;
const PLAIN: Recipe = Recipe {
    shapes: BLOB,
    count: 30,
    out: 0.5,
    along: 0.0,
    fall: 0.0,
    width: 0.1,
    stream: 0.1,
    tumble: 0.0,
    shine: 0.0,
    colours: &[],
};

/// In the order of [`BurstKind`].
const RECIPES: [Recipe; 6] = [
    Recipe {
        shapes: r#"[{"ball":0.5,"sides":4,"scale":[0.25,1,0.25],"repeat":2,"each":{"turn":[0,0,90]}}]"#,
        out: 1.0,
        fall: 0.5,
        width: 0.22,
        stream: 0.3,
        tumble: 0.6,
        shine: 1.0,
        colours: &[0xff_e066, 0xff_ffff, 0xff_c23a],
        ..PLAIN
    },
    Recipe {
        shapes: r#"[{"cylinder":[0.5,0.03],"sides":4,"scale":[1,1,0.7]}]"#,
        count: 70,
        out: 1.3,
        along: 1.5,
        fall: 1.3,
        width: 0.13,
        tumble: 4.0,
        colours: &[0xff_4d6d, 0xff_d23f, 0x3e_c9f5, 0x5e_e07a, 0xb0_6cff],
        ..PLAIN
    },
    Recipe {
        count: 18,
        out: 0.65,
        fall: -0.8,
        width: 0.65,
        stream: 0.25,
        colours: &[0xe6_e6ea, 0xc4_c4cc, 0xa6_a6b0],
        ..PLAIN
    },
    Recipe {
        count: 44,
        out: 0.3,
        along: 1.7,
        fall: -2.5,
        width: 0.36,
        stream: 0.55,
        shine: 1.0,
        colours: &[0xff_e96a, 0xff_b01f, 0xff_7414, 0xe0_3a14],
        ..PLAIN
    },
    Recipe {
        count: 44,
        out: 0.9,
        along: 1.5,
        fall: 6.0,
        colours: &[0x5c_c4ff, 0xc9_eeff, 0x2f_9bf0],
        ..PLAIN
    },
    Recipe {
        shapes: r#"[{"extrude":[[0,-0.5],[0,-0.5],[0.5,0.12],[0.3,0.45],[0,0.25],[0,0.25],[-0.3,0.45],[-0.5,0.12]],"smooth":true,"depth":0.2}]"#,
        count: 10,
        out: 0.75,
        along: 0.5,
        fall: -0.9,
        width: 0.24,
        stream: 0.4,
        shine: 0.25,
        colours: &[0xff_3b6b, 0xff_7aa8],
        ..PLAIN
    },
];

#[derive(Default)]
pub struct Particles {
    /// Each kind's, once it has been seen.
    meshes: [Option<Arc<Mesh>>; 6],
}

impl Particles {
    /// When `is_calm`, there are fewer, and they do not tumble.
    pub fn add(&mut self, frame: &mut Frame, burst: &Burst, time: Time, is_calm: bool) {
        let recipe = &RECIPES[burst.kind as usize];
        let mesh = self.meshes[burst.kind as usize].get_or_insert_with(|| {
            let shapes = serde_json::from_slice(recipe.shapes.as_bytes()).unwrap_or(Value::Null);
            Arc::new(runaway_model::sculpt(&shapes).unwrap_or_default())
        });
        let batch = frame.loose(mesh);
        batch.casts_shadow = false;
        let whole = burst.kind.seconds() as f32;
        let done = (time - burst.start).seconds() as f32 / whole;
        let is_fire = burst.kind == BurstKind::Fire;
        let way = if is_fire { burst.way } else { Vec3::Y };
        for particle in (0..recipe.count).step_by(if is_calm { 3 } else { 1 }) {
            let [heading, height, speed, hue] = chances([burst.number, particle, 0]);
            let delay = recipe.stream * particle as f32 / recipe.count as f32;
            let age = (done - delay) / (1.0 - recipe.stream);
            if age <= 0.0 || age >= 1.0 {
                continue;
            }
            let seconds = age * (1.0 - recipe.stream) * whole;
            let aim =
                Quat::from_rotation_y(heading * TAU) * Quat::from_rotation_x((height - 0.5) * 2.4);
            let thrown = aim * Vec3::Z * recipe.out + way * recipe.along;
            let slowed = if is_fire { age } else { 1.0 - (1.0 - age).powi(4) };
            let offset = thrown * (0.5 + 0.5 * speed) * slowed
                - Vec3::Y * recipe.fall * seconds * seconds / 2.0;
            let width =
                recipe.width * (0.6 + 0.4 * hue) * (age * 8.0).min((1.0 - age) * 3.0).min(1.0);
            let turn = if recipe.tumble > 0.0 && !is_calm {
                aim * Quat::from_rotation_z(age * recipe.tumble * TAU)
                    * Quat::from_rotation_x(age * recipe.tumble * speed * TAU)
            } else {
                Quat::from_rotation_y((heading - 0.5) * 1.6)
            };
            let colour = recipe.colours
                [((if is_fire { age } else { hue }) * recipe.colours.len() as f32) as usize];
            let [_, red, green, blue] =
                colour.to_be_bytes().map(|part| (f32::from(part) / 255.0).powf(2.2));
            batch.add(
                &Affine3A::from_scale_rotation_translation(
                    Vec3::splat(width * burst.size),
                    turn,
                    burst.at.as_vec3() + offset * burst.size,
                ),
                &Finish { paint: [red, green, blue, 1.0], shine: recipe.shine, ..Finish::PLAIN },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_particles_to_see_until_it_ends() {
        for kind in BurstKind::ALL {
            let burst = Burst {
                kind,
                at: Default::default(),
                way: Vec3::Y,
                size: 1.0,
                start: Time::ZERO,
                number: 0,
            };
            let triangles = |share: f64| {
                let mut frame = Frame::default();
                Particles::default().add(
                    &mut frame,
                    &burst,
                    Time::from_seconds(kind.seconds() * share),
                    false,
                );
                frame
                    .batches()
                    .map(|it| it.instances[0].len() * it.mesh.triangle_count())
                    .sum::<usize>()
            };
            assert_eq!(
                [0.1, 0.5, 0.9, 1.0].map(|share| triangles(share) > 0),
                [true, true, true, false],
                "{kind:?}"
            );
        }
    }
}
