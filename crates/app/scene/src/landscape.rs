//! What stands about on each ground: tufts underfoot, trees beyond the set, hills and clouds.
//!
//! It is only seen, and no program can sense it. `landscape.json` lists each kind of thing as
//! shapes. Where each one stands follows from its cell of a grid.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles as _};
use glass_case::Bounds;
use runaway_frame::{Backdrop, Blend, Camera, Finish, Frame, Instance};
use runaway_model::Mesh;
use serde_json::Value;

use crate::chance::chances;

/// Nothing tall stands within so many metres of the middle, or of the edge of the set.
const CLEARING: f32 = 14.0;
const MARGIN: f32 = 5.0;
/// A prop that covers less ground than this, in square metres, leaves the tufts where they are.
const LEAST_FOOTPRINT: f32 = 1.0;
/// Small things are left out once the camera is this far from what it looks at.
const FARTHEST_FOR_SMALL: f32 = 40.0;
/// Things shrink away over this share of their range.
const FADING: f32 = 0.25;

enum Spread {
    /// Once, round the eye, as far off as can be drawn. Its shapes are within 1 of their origin.
    Horizon,
    /// In `chance` of the cells of a grid, within so many metres.
    Cells { every: f32, chance: f32, within: f32, is_tall: bool },
}

struct Kind {
    /// The grounds that it is on, or else the skies that it is under.
    homes: Vec<Backdrop>,
    is_of_sky: bool,
    spread: Spread,
    shapes: Value,
    /// Once it has been seen.
    mesh: Option<Arc<Mesh>>,
    /// Those that were last in view, with the camera, the share of their size and the set's extent
    /// that they were placed for.
    placed: Option<((Camera, f32, f32), Vec<Instance>)>,
}

impl Kind {
    fn read(written: &Value) -> Option<Self> {
        let number = |key: &str| Some(written[key].as_f64()? as f32);
        let homes = written.get("under").unwrap_or(&written["on"]).as_array()?;
        let spread = match number("every") {
            Some(every) => Spread::Cells {
                every,
                chance: number("chance")?,
                within: number("within")?,
                is_tall: written["tall"] == true,
            },
            None => Spread::Horizon,
        };
        Some(Self {
            homes: homes
                .iter()
                .map(|word| Backdrop::named(word.as_str()?))
                .collect::<Option<_>>()?,
            is_of_sky: written.get("under").is_some(),
            spread,
            shapes: written["shapes"].clone(),
            mesh: None,
            placed: None,
        })
    }

    fn mesh(&mut self) -> Arc<Mesh> {
        let sculpt = || Arc::new(runaway_model::sculpt(&self.shapes).unwrap_or_default());
        self.mesh.get_or_insert_with(sculpt).clone()
    }
}

/// A part of a prop that lies on the ground, which nothing may grow through.
#[derive(PartialEq)]
struct Footprint {
    part_from_world: Affine3A,
    bounds: Bounds,
    /// Round it, along the world's axes.
    outline: Bounds,
}

#[derive(Default)]
pub struct Landscape {
    kinds: Vec<Kind>,
    footprints: Vec<Footprint>,
    last_footprints: Vec<Footprint>,
    /// How far from the middle the set reaches, in metres.
    extent: f32,
}

impl Landscape {
    pub fn begin_frame(&mut self, extent: f32) {
        self.extent = extent;
        std::mem::swap(&mut self.footprints, &mut self.last_footprints);
        self.footprints.clear();
    }

    pub fn keep_clear(&mut self, bounds: Bounds, world_from_part: &Affine3A) {
        let outline = bounds.oriented(world_from_part).bounds();
        if outline.min.y < 0.15 && outline.size().xz().element_product() > LEAST_FOOTPRINT {
            let part_from_world = world_from_part.inverse();
            self.footprints.push(Footprint { part_from_world, bounds, outline });
        }
    }

    /// Adds what the frame's camera can see.
    pub fn add(&mut self, frame: &mut Frame) {
        if self.kinds.is_empty() {
            self.kinds = kinds();
        }
        let around = frame.surroundings.clone();
        // A student's own picture is all the distance that there is.
        let is_open = 1.0 - around.sky.share_of(|sky| matches!(sky, Backdrop::Picture(_)));
        let have_props_moved = self.footprints != self.last_footprints;
        for index in 0..self.kinds.len() {
            let kind = &mut self.kinds[index];
            let blend: &Blend = if kind.is_of_sky { &around.sky } else { &around.ground };
            let is_small = matches!(kind.spread, Spread::Cells { is_tall: false, .. });
            kind.placed.take_if(|_| is_small && have_props_moved);
            let share = blend.share_of(|own| kind.homes.contains(own));
            let share = if is_small { share } else { share * is_open };
            if share <= 0.0 {
                continue;
            }
            let (mesh, camera) = (kind.mesh(), frame.camera);
            let batch = frame.loose(&mesh);
            batch.casts_shadow = matches!(kind.spread, Spread::Cells { is_tall: true, .. });
            let Spread::Cells { every, chance, within, is_tall } = kind.spread else {
                let scale = Vec3::new(1.0, share, 1.0) * camera.farthest() * 0.85;
                let place = camera.eye().with_y(0.0);
                let place = Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, place);
                // Clouds are lit from within.
                let shine = if kind.is_of_sky { cloud_shine(&around) } else { 0.0 };
                batch.add(&place, &Finish { shine, ..Finish::PLAIN });
                continue;
            };
            if !is_tall && camera.distance > FARTHEST_FOR_SMALL {
                continue;
            }
            let view = (camera, share, self.extent);
            if let Some((_, same)) = kind.placed.as_ref().filter(|(before, _)| *before == view) {
                batch.instances[0].clone_from(same);
                continue;
            }
            let (eye, target) = (camera.eye(), camera.target);
            let screen_from_world = camera.screen_from_world();
            let [low, high] =
                [-within, within].map(|off| ((target.xz() + off) / every).floor().as_ivec2());
            for cell in
                (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)))
            {
                let [luck, x, z, variety] = chances([cell.x as u32, cell.y as u32, index as u32]);
                let point = ((cell.as_vec2() + Vec2::new(x, z)) * every).extend(0.0).xzy();
                let left = (1.0 - point.xz().distance(target.xz()) / within) / FADING;
                if luck > chance || left <= 0.0 {
                    continue;
                }
                // What is just out of view may still lean or cast a shadow into it.
                let seen = screen_from_world * point.extend(1.0);
                let leeway = if is_tall { 16.0 } else { 2.0 };
                if seen.x.abs().max(-seen.y) > seen.w + leeway * camera.lens {
                    continue;
                }
                let room = if is_tall {
                    self.room(point, eye, target)
                } else {
                    self.is_bare(point).into()
                };
                let size = share * left.min(1.0) * room * (0.75 + 0.5 * variety);
                if size > 0.0 {
                    let turn = Quat::from_rotation_y(variety * 90.0);
                    let place =
                        Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, point);
                    batch.add(&place, &Finish::PLAIN);
                }
            }
            self.kinds[index].placed = Some((view, batch.instances[0].clone()));
        }
    }

    /// How tall a tree may be here, from 0 to 1. It keeps off the set, and out of the camera's way.
    fn room(&self, point: Vec3, eye: Vec3, target: Vec3) -> f32 {
        if point.length() < CLEARING.max(self.extent + MARGIN) {
            return 0.0;
        }
        let sight = target - eye;
        let along = ((point - eye).dot(sight) / sight.length_squared()).clamp(0.0, 1.0);
        ((point.distance(eye + sight * along) - MARGIN) / 3.0).clamp(0.0, 1.0)
    }

    fn is_bare(&self, point: Vec3) -> bool {
        let holds = |bounds: &Bounds, point: Vec3| {
            point.xz().cmpge(bounds.min.xz()).all() && point.xz().cmple(bounds.max.xz()).all()
        };
        !self.footprints.iter().any(|it| {
            holds(&it.outline, point)
                && holds(&it.bounds, it.part_from_world.transform_point3(point))
        })
    }
}

/// None in the rain or the dark.
fn cloud_shine(around: &runaway_frame::Surroundings) -> f32 {
    0.3 * around.palette().sun.min_element().clamp(0.0, 1.0)
}

fn kinds() -> Vec<Kind> {
    let written = serde_json::from_slice(include_bytes!("landscape.json")).unwrap_or(Value::Null);
    written.as_array().into_iter().flatten().filter_map(Kind::read).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec4;

    use super::*;

    #[test]
    fn every_kind_is_read_and_has_triangles() {
        let written: Vec<Value> = serde_json::from_slice(include_bytes!("landscape.json")).unwrap();
        assert_eq!(kinds().len(), written.len());
        for mut kind in kinds() {
            assert_ne!(kind.mesh().triangle_count(), 0, "{}", kind.shapes);
        }
    }

    /// Of the things that cast shadows, or of the rest.
    fn places(landscape: &mut Landscape, are_tall: bool) -> Vec<Vec3> {
        let mut frame = Frame::default();
        landscape.add(&mut frame);
        let batches =
            frame.batches().filter(|it| it.casts_shadow == are_tall && it.instances[0].len() > 1);
        batches.flat_map(|it| &it.instances[0]).map(|it| Vec4::from(it[3]).truncate()).collect()
    }

    #[test]
    fn trees_keep_off_the_set_and_tufts_do_not_grow_through_a_floor() {
        let mut landscape = Landscape::default();
        let is_on_floor = |place: &Vec3| place.abs().max_element() < 4.0;
        assert!(places(&mut landscape, false).iter().any(is_on_floor));
        assert!(places(&mut landscape, true).iter().any(|place| place.length() < 30.0));

        landscape.begin_frame(30.0);
        let floor = Bounds { min: Vec3::new(-4.0, 0.0, -4.0), max: Vec3::new(4.0, 0.1, 4.0) };
        landscape.keep_clear(floor, &Affine3A::IDENTITY);
        let [tufts, trees] = [false, true].map(|are_tall| places(&mut landscape, are_tall));
        assert!(!tufts.is_empty() && !tufts.iter().any(is_on_floor));
        assert!(!trees.is_empty() && trees.iter().all(|place| place.length() > 30.0));
    }
}
