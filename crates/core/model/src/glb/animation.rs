//! The animations of a glTF file, as where each node stands at a time.

use glam::{Affine3A, Quat, Vec4};
use gltf::json::animation::{Animation as Json, Interpolation, Property};

use super::Scene;
use super::accessor::valid;
use super::document::Document;
use super::scene::parent_from_node;
use crate::ModelFault;

struct Channel {
    /// A place in the scene's nodes.
    node: usize,
    is_turn: bool,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// For a cubic spline, each key has a slope before its value and another after it.
    values: Vec<Vec4>,
}

impl Channel {
    fn at(&self, time: f32) -> Vec4 {
        let is_cubic = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&own| own <= time);
        let (key, Some(&end)) = (next.saturating_sub(1), self.times.get(next).filter(|_| next > 0))
        else {
            return value(next.saturating_sub(1));
        };
        let length = end - self.times[key];
        let u = (time - self.times[key]) / (end - self.times[key]);
        match self.interpolation {
            Interpolation::Step => value(key),
            Interpolation::Linear if self.is_turn => {
                turn(value(key)).slerp(turn(value(next)), u).into()
            }
            Interpolation::Linear => value(key).lerp(value(next), u),
            Interpolation::CubicSpline => {
                let slopes = self.values[3 * key + 2] * (1.0 - u) - self.values[3 * next] * u;
                value(key).lerp(value(next), u * u * (3.0 - 2.0 * u))
                    + slopes * length * u * (1.0 - u)
            }
        }
    }
}

fn turn(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}

pub struct Animation {
    pub name: String,
    pub seconds: f32,
    /// How many channels change a scale or a morph target, which nothing here can.
    pub others: usize,
    channels: Vec<Channel>,
}

impl Animation {
    pub fn read(
        document: &Document<'_>,
        json: &Json,
        in_scene: &[Option<usize>],
    ) -> Result<Self, ModelFault> {
        let mut animation = Self {
            name: json.name.clone().unwrap_or_default(),
            seconds: 0.0,
            others: 0,
            channels: Vec::new(),
        };
        for channel in &json.channels {
            let damaged = || ModelFault::Damaged { item: "animations".to_owned() };
            let sampler = json.samplers.get(channel.sampler.value()).ok_or_else(damaged)?;
            let interpolation = valid(&sampler.interpolation).ok_or_else(damaged)?;
            let property = valid(&channel.target.path);
            let times = document.read(sampler.input, |[time]| time as f32)?;
            let values = document.read(sampler.output, |numbers: [f64; 4]| {
                Vec4::from(numbers.map(|number| number as f32))
            })?;
            animation.seconds = times.iter().copied().fold(animation.seconds, f32::max);
            match (property, in_scene.get(channel.target.node.value()).copied().flatten()) {
                (Some(Property::Rotation | Property::Translation), Some(node)) => {
                    let count = times.len()
                        * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
                    if count == 0 || values.len() != count || !times.is_sorted() {
                        return Err(damaged());
                    }
                    animation.channels.push(Channel {
                        node,
                        is_turn: property == Some(Property::Rotation),
                        interpolation,
                        times,
                        values,
                    });
                }
                _ => {
                    animation.others +=
                        usize::from(values.iter().any(|value| !value.abs_diff_eq(values[0], 1e-3)));
                }
            }
        }
        Ok(animation)
    }

    /// The nodes that it slides, rather than turns.
    pub fn slid(&self, rest: &[Affine3A]) -> impl Iterator<Item = usize> {
        let is_moving = |channel: &&Channel| {
            let usual = glam::Vec3::from(rest[channel.node].translation);
            channel.times.iter().any(|&time| {
                channel.at(time).truncate().distance(usual) > 1e-4 + 0.02 * usual.length()
            })
        };
        self.channels
            .iter()
            .filter(|channel| !channel.is_turn)
            .filter(is_moving)
            .map(|channel| channel.node)
    }

    /// `rest` is where each node stands in its parent, as the file has it.
    pub fn pose(&self, scene: &Scene, rest: &[Affine3A], time: f32) -> Vec<Affine3A> {
        let mut places = rest.to_vec();
        for channel in &self.channels {
            let value = channel.at(time);
            let place = &mut places[channel.node];
            if channel.is_turn {
                let scale = scene.nodes[channel.node].scale;
                let at = place.translation.into();
                *place = Affine3A::from_scale_rotation_translation(scale, turn(value), at);
            } else {
                place.translation = value.truncate().into();
            }
        }
        in_scene(scene, places)
    }
}

/// Where each node stands in its parent.
pub fn rest(document: &Document<'_>, scene: &Scene) -> Vec<Affine3A> {
    scene.nodes.iter().map(|node| parent_from_node(&document.json.nodes[node.index])).collect()
}

/// From where each node stands in its parent to where it stands in the scene.
pub fn in_scene(scene: &Scene, mut places: Vec<Affine3A>) -> Vec<Affine3A> {
    for (at, node) in scene.nodes.iter().enumerate() {
        places[at] = node.parent.map_or(places[at], |parent| places[parent] * places[at]);
    }
    places
}
