//! The model maker's changes to shapes. They are made to the JSON, so they keep what it does not
//! know.

use glam::{Affine3A, Vec3};
use glass_case::{Angles, Bounds};
use serde_json::{Map, Value, json};

use crate::description::Description;
use crate::shapes::{self, Finish, Ink, Sculptor, factors, numbers, optional};
use crate::{Mesh, Model, Outfit};

/// A shape is never made smaller than this share of what its numbers say, or as many times larger.
const LEAST_SCALE: f32 = 0.01;
const PLAIN_COLOUR: &str = "#b9a5f5";
/// Colours whose blues are fewer than this many steps apart look the same.
const UNSEEN_STEPS: u32 = 8;

/// Whether two colours, as `0xRRGGBB`, pass for one.
pub fn look_alike(a: u32, b: u32) -> bool {
    a ^ b < UNSEEN_STEPS
}

/// A kind of shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ball,
    Capsule,
    Box,
    Cylinder,
    Cone,
    Ring,
    Lathe,
    Extrude,
    Tube,
    Group,
}

impl Form {
    const ALL: [Self; 10] = {
        use Form::*;
        [Ball, Capsule, Box, Cylinder, Cone, Ring, Lathe, Extrude, Tube, Group]
    };

    /// Those that can be added.
    pub fn offered() -> &'static [Self] {
        &Self::ALL[..Self::Group as usize]
    }

    /// Its key in `model.json`.
    pub fn key(self) -> &'static str {
        ["ball", "capsule", "box", "cylinder", "cone", "ring", "lathe", "extrude", "tube", "group"]
            [self as usize]
    }

    /// About 1 across.
    fn starter(self) -> Value {
        match self {
            Self::Ball => json!({ "ball": 0.5, "sides": 20 }),
            Self::Capsule => json!({ "capsule": [0.3, 1.2], "sides": 16 }),
            Self::Box => json!({ "box": [1, 1, 1], "round": 0.12 }),
            Self::Cylinder => json!({ "cylinder": [0.45, 1], "round": 0.06, "sides": 20 }),
            Self::Cone => json!({ "cone": [0.45, 1.2], "sides": 20 }),
            Self::Ring => json!({ "ring": [0.5, 0.14], "sides": 20 }),
            Self::Lathe => json!({
                "lathe": [[0, -0.5], [0.3, -0.5], [0.5, -0.2], [0.4, 0.1], [0.18, 0.3], [0.3, 0.5], [0, 0.5]],
                "sides": 16,
            }),
            Self::Extrude => json!({
                "extrude": [
                    [0, 0.6], [-0.16, 0.2], [-0.57, 0.19], [-0.25, -0.08], [-0.35, -0.49],
                    [0, -0.26], [0.35, -0.49], [0.25, -0.08], [0.57, 0.19], [0.16, 0.2],
                ],
                "depth": 0.2,
                "round": 0.04,
            }),
            Self::Tube | Self::Group => json!({
                "tube": [[0, -0.5, 0, 0.24], [0, 0.1, -0.05, 0.16], [0, 0.6, -0.35, 0.03]],
                "sides": 12,
            }),
        }
    }
}

/// One of a part's shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId {
    /// A place in the body's `pieces`. `None` for the part's own list.
    piece: Option<usize>,
    index: usize,
}

/// A shape's `scale`, `turn` and `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub scale: Vec3,
    pub turn: Angles,
    pub at: Vec3,
}

impl Placing {
    pub(super) fn read(written: &Value) -> Option<Self> {
        Some(Self {
            scale: optional(written, "scale", Vec3::ONE, factors)?,
            turn: Angles(optional(written, "turn", [0.0; 3], numbers)?.map(f64::from)),
            at: optional(written, "at", [0.0; 3], numbers)?.into(),
        })
    }

    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            self.scale,
            self.turn.to_quat().as_quat(),
            self.at,
        )
    }

    /// For X, Y and Z, the axis of its own that has been turned nearest to that.
    pub fn own_axes(&self) -> [usize; 3] {
        let turn = glam::Mat3::from_quat(self.turn.to_quat().as_quat());
        let fit = |own: &[usize; 3]| (0..3).map(|it| turn.col(own[it])[it].abs()).sum::<f32>();
        let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        orders
            .into_iter()
            .fold([0, 1, 2], |best, it| if fit(&it) > fit(&best) + 1e-3 { it } else { best })
    }

    /// Then moved by `outer`, which stretches nothing more one way than another.
    pub(super) fn within(self, outer: Affine3A) -> Self {
        let (scale, turn, _) = outer.to_scale_rotation_translation();
        Self {
            scale: self.scale * scale.y,
            turn: Angles::nearest(turn.as_dquat() * self.turn.to_quat(), self.turn),
            at: outer.transform_point3(self.at),
        }
    }

    /// What is as usual is left out, so that a link stays short.
    pub(super) fn write(self, written: &mut Value) {
        let Some(keys) = written.as_object_mut() else { return };
        let scale = self
            .scale
            .abs()
            .clamp(Vec3::splat(LEAST_SCALE.powi(2)), Vec3::splat(LEAST_SCALE.powi(-2)));
        let scale = rounded(scale.copysign(self.scale));
        let turn = self.turn.0.map(|degrees| (degrees * 10.0).round() / 10.0 + 0.0);
        let all = [("scale", scale, 1.0), ("turn", turn, 0.0), ("at", rounded(self.at), 0.0)];
        for (key, numbers, usual) in all {
            let is_even = key == "scale" && numbers == [numbers[0]; 3];
            let value = if is_even { json!(numbers[0]) } else { json!(numbers) };
            set(keys, key, (numbers != [usual; 3]).then_some(value));
        }
    }
}

fn rounded(point: Vec3) -> [f64; 3] {
    point.to_array().map(|along| (f64::from(along) * 1e4).round() / 1e4 + 0.0)
}

fn set(keys: &mut Map<String, Value>, key: &str, value: Option<Value>) {
    match value {
        Some(value) => keys.insert(key.to_owned(), value),
        None => keys.remove(key),
    };
}

/// A shape, as the maker shows it.
#[derive(Clone, Debug)]
pub struct Shaped {
    pub id: ShapeId,
    pub form: Form,
    pub placing: Placing,
    /// From what its placing is measured in.
    pub part_from_list: Affine3A,
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub finish: Finish,
    pub is_mirrored: bool,
    written: Value,
}

#[derive(Clone, Copy, Debug)]
pub enum ShapeChange {
    Place(Placing),
    Colour(u32),
    Finish(Finish),
    Mirror(bool),
    Duplicate,
    Remove,
}

impl Model {
    /// Each list of shapes that a part wears, or with no outfit may wear: its piece, its keys, and
    /// where it is.
    fn lists(
        &self,
        part: usize,
        outfit: Option<&Outfit>,
    ) -> Vec<(Option<usize>, &Map<String, Value>, Affine3A)> {
        let provenance = &self.parts[part].provenance;
        let place = provenance.part_from_shape * Affine3A::from_mat3(self.fit());
        let mut lists = Vec::from_iter(self.shaper(part).map(|own| (None, &own.others, place)));
        let pieces = self.description.others.get("pieces").and_then(Value::as_array);
        for (index, piece) in pieces.into_iter().flatten().enumerate() {
            let Some(named) = self.wearer(piece) else { continue };
            if self.likes(named, piece["both"] == true).any(|like| like == part)
                && outfit.is_none_or(|outfit| self.wardrobe.is_worn(piece, outfit))
                && let Some((keys, own)) = piece.as_object().zip(shapes::placing(piece))
            {
                let is_imaged = self.parts[named].provenance.is_mirrored();
                let back = if is_imaged { shapes::MIRROR } else { Affine3A::IDENTITY };
                lists.push((Some(index), keys, place * back * own));
            }
        }
        lists
    }

    /// The colour that a word stands for, in the usual outfit.
    fn colour_of(&self, word: &Value) -> Option<u32> {
        let choice = self.wardrobe.find(&word.as_str()?.into()).map(|(_, choice)| choice.usual);
        choice.or_else(|| shapes::hex(word.as_str()?))
    }

    /// Those of the outfit, or with `None` of every outfit.
    pub fn shapes(&self, part: usize, outfit: Option<&Outfit>) -> Vec<Shaped> {
        let mut all = Vec::new();
        for (piece, keys, part_from_list) in self.lists(part, outfit) {
            let list = keys.get("shapes").and_then(Value::as_array).into_iter().flatten();
            all.extend(list.enumerate().filter_map(|(index, written)| {
                let colour = written.get("colour").or(keys.get("colour"));
                Some(Shaped {
                    id: ShapeId { piece, index },
                    form: Form::ALL.into_iter().find(|form| written.get(form.key()).is_some())?,
                    placing: Placing::read(written)?,
                    part_from_list,
                    colour: colour.and_then(|word| self.colour_of(word)).unwrap_or(0xff_ffff),
                    finish: written["finish"].as_str().and_then(Finish::named).unwrap_or_default(),
                    is_mirrored: written["mirror"] == true,
                    written: written.clone(),
                })
            }));
        }
        all
    }

    fn sculpt(&self, shape: Value) -> Option<Mesh> {
        Sculptor::new(&self.wardrobe).all(&json!([shape]), Ink::WHITE, 0)
    }

    /// Round one of it, before its placing.
    pub fn shape_bounds(&self, shape: &Shaped) -> Option<Bounds> {
        let mut plain = shape.written.clone();
        plain
            .as_object_mut()?
            .retain(|key, _| !["scale", "turn", "at", "mirror", "repeat"].contains(&&**key));
        self.sculpt(plain)?.bounds()
    }

    /// The shape of a part that a ray meets first, and whether that is its mirror image. The ray is
    /// in the part's space.
    pub fn shape_under(
        &self,
        part: usize,
        outfit: Option<&Outfit>,
        [origin, direction]: [Vec3; 2],
    ) -> Option<(Shaped, bool)> {
        let hits = self.shapes(part, outfit).into_iter().filter_map(|shape| {
            let back = shape.part_from_list.inverse();
            let (origin, direction) =
                (back.transform_point3(origin), back.transform_vector3(direction));
            let along = self.sculpt(shape.written.clone())?.ray_hit(origin, direction)?;
            let is_image =
                shape.is_mirrored && (origin + direction * along).x * shape.placing.at.x < 0.0;
            Some((along, shape, is_image))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, shape, is_image)| (shape, is_image))
    }

    /// The word for the colour that most of a part has, or else that its parent has.
    pub(super) fn main_colour(&self, part: usize) -> Value {
        let first = |keys: &Map<String, Value>| {
            let shape = keys.get("shapes")?.get(0);
            keys.get("colour").or(shape?.get("colour")).cloned()
        };
        let of_mesh = || {
            let colors = &self.parts[part].segment.as_ref()?.mesh.colors;
            let longest = colors.chunk_by(PartialEq::eq).max_by_key(|run| run.len())?[0];
            let [red, green, blue, _] =
                longest.map(|it| (it.powf(1.0 / 2.2) * 255.0).round() as u8);
            Some(format!("#{red:02x}{green:02x}{blue:02x}").into())
        };
        let usual = self.lists(part, Some(&self.wardrobe.usual));
        let own = usual.into_iter().find_map(|(_, keys, _)| first(keys)).or_else(of_mesh);
        own.or_else(|| Some(self.main_colour(self.joint(part).parent?)))
            .unwrap_or(PLAIN_COLOUR.into())
    }

    /// As `0xRRGGBB`, if it has shapes that [`Change::Recolour`](super::Change) would change.
    pub fn part_colour(&self, part: usize) -> Option<u32> {
        self.colour_of(&self.main_colour(part)).filter(|_| !self.shapes(part, None).is_empty())
    }

    pub(super) fn recolour(&self, body: &mut Description, part: usize, colour: u32) -> Option<()> {
        fn replace(written: &mut Value, old: &Value, new: &Value) {
            match written {
                Value::Array(items) => items.iter_mut().for_each(|it| replace(it, old, new)),
                Value::Object(keys) => replace_in(keys, old, new),
                _ => {}
            }
        }
        fn replace_in(keys: &mut Map<String, Value>, old: &Value, new: &Value) {
            for (key, value) in keys {
                if ["colour", "lids"].contains(&&**key) && value == old {
                    value.clone_from(new);
                }
                replace(value, old, new);
            }
        }
        self.part_colour(part)?;
        // It stays apart from the model's other colours, by too little to be seen, or the next
        // change would take those with it.
        let written = body.write();
        let mut near = (0..UNSEEN_STEPS).map(|step| format!("#{:06x}", colour ^ step));
        let new = near.find(|it| !written.contains(it)).unwrap_or(format!("#{colour:06x}")).into();
        let old = self.main_colour(part);
        body.for_each_mut(&mut |each| replace_in(&mut each.others, &old, &new));
        Some(())
    }

    fn list_mut<'a>(
        &self,
        body: &'a mut Description,
        part: usize,
        piece: Option<usize>,
    ) -> Option<&'a mut Vec<Value>> {
        let keys = match piece {
            Some(piece) => body.others.get_mut("pieces")?.get_mut(piece)?.as_object_mut()?,
            None => &mut body.find_mut(self.shaper(part)?.id)?.others,
        };
        keys.entry("shapes").or_insert(json!([])).as_array_mut()
    }

    /// It sits on top of the part, where it can be seen.
    pub(super) fn add_shape(&self, body: &mut Description, part: usize, form: Form) -> Option<()> {
        let part = self.first_of(part);
        let bounds = self.parts[part].segment.as_ref().map(|segment| segment.bounds);
        let width = bounds.map_or(0.3, |it| (it.size().min_element() * 0.45).clamp(0.05, 2.0));
        let top = bounds.map_or(Vec3::ZERO, |it| it.center().with_y(it.max.y + width * 0.2));
        let mut shape = form.starter();
        shape["colour"] = self.main_colour(part);
        shape["shade"] = 0.85.into();
        Placing { scale: Vec3::splat(width), turn: Angles::ZERO, at: top }
            .within(self.file_from_part(part))
            .write(&mut shape);
        // A bare model has dropped its segments, and wears only pieces.
        let is_bare = body.others.get("bare").is_some_and(|bare| bare == true);
        if is_bare && !self.shaper(part)?.others.contains_key("shapes") {
            let piece = json!({ "on": self.dotted(part), "both": true, "shapes": [shape] });
            body.others.entry("pieces").or_insert(json!([])).as_array_mut()?.push(piece);
        } else {
            self.list_mut(body, part, None)?.push(shape);
        }
        Some(())
    }

    pub(super) fn change_shape(
        &self,
        body: &mut Description,
        (part, id): (usize, ShapeId),
        change: ShapeChange,
    ) -> Option<()> {
        let shape = self.shapes(part, None).into_iter().find(|shape| shape.id == id)?;
        let width =
            self.shape_bounds(&shape).map_or(0.1, |it| (it.size() * shape.placing.scale).abs().x);
        let list = self.list_mut(body, part, id.piece)?;
        let written = list.get_mut(id.index)?;
        let keys = written.as_object_mut()?;
        match change {
            ShapeChange::Place(placing) => placing.write(written),
            ShapeChange::Colour(colour) => {
                keys.insert("colour".into(), format!("#{colour:06x}").into());
                keys.remove("shade");
            }
            ShapeChange::Finish(finish) => {
                set(keys, "finish", (finish != Finish::Plain).then(|| finish.word().into()));
                keys.remove("opacity");
            }
            ShapeChange::Mirror(is_mirrored) => {
                set(keys, "mirror", is_mirrored.then_some(true.into()));
                // One that is in the middle would hide its own image.
                let at = shape.placing.at;
                if is_mirrored && at.x.abs() < width / 10.0 {
                    Placing { at: at.with_x(width * 0.6), ..shape.placing }.write(written);
                }
            }
            ShapeChange::Duplicate => {
                let mut copy = written.clone();
                Placing { at: shape.placing.at + Vec3::NEG_Z * width, ..shape.placing }
                    .write(&mut copy);
                list.push(copy);
            }
            ShapeChange::Remove => _ = list.remove(id.index),
        }
        Some(())
    }
}
