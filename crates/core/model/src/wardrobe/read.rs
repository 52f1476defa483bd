//! The wardrobe's keys of `model.json`.
//!
//! An item that cannot be read is a warning and is left out, since some other tool may have written
//! a key of the same name.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};
use glass_case::{Axis, Bounds};
use serde_json::{Map, Value};

use super::{Choice, Condition, MOST_CHOICES, Piece, Requirement, Stance, Wardrobe};
use crate::face::{self, Expression, Face};
use crate::shapes::{self, Ink, Sculptor, hex, linear, number, numbers, optional};
use crate::{Dye, Folder, Gait, Mesh, Model, ModelError, ModelFault, Name, Segment, Stop};

/// Gives the mesh that a reference names, in metres.
pub type Files<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Arc<Mesh>>, Stop>;

const MOST_WARNINGS: usize = 20;

fn word(written: &Value) -> Option<Name> {
    let truth = written.as_bool().map(|truth| if truth { "true" } else { "false" });
    Some(Name::new(truth.or(written.as_str())?)).filter(Name::can_be_typed)
}

/// A list's items. Anything else is a list of one.
fn items(written: Option<&Value>) -> &[Value] {
    match written {
        Some(Value::Array(items)) => items,
        Some(one) => std::slice::from_ref(one),
        None => &[],
    }
}

fn words(written: &Value, key: &str) -> Option<Vec<Name>> {
    items(written.get(key)).iter().map(word).collect()
}

fn choice(written: &Value) -> Option<Choice> {
    let colours = items(written.get("colours")).iter().map(|colour| hex(colour.as_str()?));
    let colours: Vec<_> = colours.collect::<Option<_>>()?;
    let options = words(written, "options")?;
    let count =
        (colours.is_empty() != options.is_empty()).then(|| colours.len() + options.len())?;
    let mut choice = Choice {
        name: word(written.get("name")?)?,
        group: optional(written, "group", Name::new("look"), word)?,
        usual: colours.first().copied().unwrap_or(0),
        is_kept: optional(written, "kept", false, Value::as_bool)?,
        rarely: optional(written, "rarely", 0.0, Value::as_f64)?,
        shuffled: optional(written, "shuffled", u64::MAX, Value::as_u64)?.min(count as u64)
            as usize,
        options,
        colours,
    };
    if let Some(usual) = written.get("usual") {
        choice.usual =
            if choice.is_colour() { hex(usual.as_str()?) } else { choice.option(&word(usual)?) }?;
    }
    Some(choice)
}

impl Wardrobe {
    fn condition(&self, written: &Value) -> Option<Condition> {
        let mut condition = Condition::default();
        for (name, options) in written.as_object()? {
            let (index, choice) = self.find(&Name::new(name))?;
            let options = items(Some(options)).iter().map(|it| choice.option(&word(it)?));
            condition.0.push((index, options.collect::<Option<_>>()?));
        }
        Some(condition)
    }

    pub(super) fn requirement(&self, written: &Value) -> Option<Requirement> {
        let read = |key| written.get(key).map_or(Some(None), |it| self.condition(it).map(Some));
        Some(Requirement { when: read("when")?.unwrap_or_default(), unless: read("unless")? })
    }

    /// What a shape's `colour` stands for: a choice, or `#rrggbb`.
    pub(crate) fn colour(&self, word: &str) -> Option<(Vec3, Dye)> {
        let named = self.find(&Name::new(word)).filter(|(_, choice)| choice.is_colour());
        let named = named.map(|(index, _)| (Vec3::ONE, Dye::of(index)));
        named.or_else(|| Some((linear(hex(word)?), Dye::NONE)))
    }
}

impl Model {
    /// The part that a dotted name leads to from the body. It may skip steps, and name fixed parts.
    pub(crate) fn part_at(&self, dotted: &str) -> Option<usize> {
        let mut steps = dotted.split('.').filter(|step| !step.is_empty()).map(Name::new);
        steps.try_fold(0, |above, name| {
            let mut below = self.skeleton.subtree(above).skip(1);
            self.child(above, &name).or_else(|| below.find(|&part| self.parts[part].name == name))
        })
    }

    pub(crate) fn wearer(&self, written: &Value) -> Option<usize> {
        self.part_at(written.get("on").map_or(Some(""), Value::as_str)?)
    }

    /// `part`, and the parts that are copies of it. Those in a mirror count if `both`.
    pub(crate) fn likes(&self, part: usize, both: bool) -> impl Iterator<Item = usize> {
        let own = &self.parts[part].provenance;
        (0..self.parts.len()).filter(move |&other| {
            let other = &self.parts[other].provenance;
            other.first_id == own.first_id && (both || other.is_mirrored() == own.is_mirrored())
        })
    }

    fn stance(&self, written: &Value, wardrobe: &Wardrobe, fit: Mat3) -> Option<Stance> {
        let mut held = Vec::new();
        for (key, degrees) in written.get("angles").and_then(Value::as_object).into_iter().flatten()
        {
            let (path, axis) = key.rsplit_once('.')?;
            let axis = Axis::ALL.into_iter().find(|own| own.name() == axis)?;
            let degrees = f64::from(number(degrees)?);
            let named = self.part_at(path)?;
            for part in self.likes(named, true) {
                let is_opposite = [part, named].map(|it| self.parts[it].provenance.is_mirrored());
                let is_negated = is_opposite[0] != is_opposite[1] && axis != Axis::Pitch;
                // What is said of a part itself comes later, and so stands.
                let place = if part == named { held.len() } else { 0 };
                held.insert(place, (part, axis, if is_negated { -degrees } else { degrees }));
            }
        }
        Some(Stance {
            held,
            rise: optional(written, "rise", 0.0, number)? * fit.y_axis.length(),
            gait: written.get("gait").map_or(Some(None), |it| Gait::read(it, self).map(Some))?,
            moves: words(written, "moves")?,
            requirement: wardrobe.requirement(written)?,
        })
    }

    /// Has a part's own mesh, and its mirror image's, move with the expressions that `written`
    /// names.
    fn act(&mut self, path: &str, written: &Value) -> Option<()> {
        let mut moves = Vec::new();
        for (name, how) in written.as_object()? {
            moves
                .push((Expression::NAMES.iter().position(|it| it == name)?, shapes::placing(how)?));
        }
        let named = self.part_at(path)?;
        for part in self.likes(named, true).collect::<Vec<_>>() {
            let [own, first] = [part, named].map(|it| self.parts[it].provenance.is_mirrored());
            let side = if own == first { Affine3A::IDENTITY } else { shapes::MIRROR };
            let mesh = Arc::make_mut(&mut self.parts[part].segment.as_mut()?.mesh);
            let motion = |&point: &[f32; 3]| {
                let mut motion = [[0.0; 3]; Expression::COUNT];
                for (expression, place) in &moves {
                    let point = Vec3::from(point);
                    motion[*expression] =
                        ((side * *place * side).transform_point3(point) - point).into();
                }
                Some(Arc::new(motion))
            };
            mesh.motions = mesh.positions.iter().map(motion).collect();
        }
        Some(())
    }

    /// If a part `rolls`, its mesh becomes a piece, which turns without turning its box.
    fn take_wheel(&mut self, part: usize) -> Option<Piece> {
        self.shaper(part)?.others.get("rolls").filter(|rolls| **rolls == true)?;
        let segment = self.parts[part].segment.as_mut().filter(|it| it.cut.positions.is_empty())?;
        std::mem::swap(&mut segment.mesh, &mut segment.cut);
        let bounds = segment.bounds;
        Some(Piece {
            part,
            mesh: segment.cut.clone(),
            bounds: Some(bounds),
            wheel: Some((bounds.center(), (bounds.size().y / 2.0).max(1e-3))),
            colours: colours(&segment.cut),
            requirement: Requirement::default(),
        })
    }

    /// A part with no segment takes its box from the pieces that it always wears, or else from
    /// those that it usually does.
    fn fit_boxes(&mut self) {
        let wardrobe = &self.wardrobe;
        for (index, part) in self.parts.iter_mut().enumerate() {
            let own = || wardrobe.worn(&wardrobe.usual).filter(|piece| piece.part == index);
            let is_shape = |piece: &&Piece| piece.mesh.motions.is_empty();
            let has_own = own().filter(is_shape).any(|piece| piece.requirement.is_always());
            let mut all = Mesh::default();
            if part.segment.is_none() {
                for piece in
                    own().filter(is_shape).filter(|it| !has_own || it.requirement.is_always())
                {
                    all.append(&piece.mesh, Affine3A::IDENTITY);
                }
                part.segment = Segment::new(Mesh::default(), all);
            }
        }
    }

    /// The part that carries the most of what blinks, or else of what moves at all.
    fn find_face(&self) -> Option<Face> {
        let blinks = |mesh: &Mesh| {
            let mut motions = mesh.motions.iter().flatten();
            motions.any(|motion| motion[Expression::Blink as usize] != [0.0; 3])
        };
        let pieces = self.wardrobe.pieces.iter().map(|piece| (piece.part, &piece.mesh));
        let is_drawn = pieces.clone().any(|(_, mesh)| blinks(mesh));
        let own = self.parts.iter().enumerate();
        let rigid = own.filter_map(|(part, own)| Some((part, &own.segment.as_ref()?.mesh)));
        let skin = self.skin.iter().filter_map(|skin| {
            let vertex = skin.mesh.motions.iter().position(Option::is_some)?;
            Some((skin.bones[skin.mesh.bones[vertex][0].0 as usize].0, &skin.mesh))
        });
        let mut all = pieces.chain(rigid).chain(skin).filter(|(_, mesh)| !mesh.motions.is_empty());
        let (part, _) = all.clone().find(|(_, mesh)| blinks(mesh)).or_else(|| all.next())?;
        Some(Face { part, is_drawn })
    }
}

/// A bit for each choice whose colour it has.
fn colours(mesh: &Mesh) -> u64 {
    mesh.dyes.iter().filter_map(|dye| dye.choice()).fold(0, |all, it| all | 1 << it)
}

/// `None` if it is wrongly written. `file` is what its `mesh` names.
fn pieces(
    written: &Value,
    file: Option<Arc<Mesh>>,
    (model, wardrobe): (&Model, &Wardrobe),
    sculptor: &mut Sculptor<'_>,
    fit: Mat3,
) -> Option<Vec<Piece>> {
    let ink = sculptor.ink(written, "colour", Ink::WHITE)?;
    let fit = Affine3A::from_mat3(fit) * shapes::placing(written)?;
    let mut mesh = Mesh::default();
    if let Some(file) = file {
        mesh.append(&file, Affine3A::IDENTITY);
        mesh.dyes = vec![ink.dye; mesh.positions.len()];
        for color in &mut mesh.colors {
            *color = (glam::Vec4::from(*color) * ink.color.extend(1.0)).into();
        }
    } else if let Some(face) = written.get("face") {
        mesh.append(&face::draw(face, sculptor)?, fit);
    } else {
        mesh.append(&sculptor.all(written.get("shapes")?, ink, 0)?, fit);
    }
    let wheel = match written.get("rolls") {
        Some(rolls) => {
            let radius = number(rolls.get("radius")?).filter(|&radius| radius > 1e-3)?;
            Some((fit.transform_point3(numbers(rolls.get("at")?)?.into()), radius))
        }
        None => None,
    };
    let requirement = wardrobe.requirement(written)?;
    let named = model.wearer(written)?;
    // It is written for the part that it names, even if that is the one in the mirror.
    let back = if model.parts[named].provenance.is_mirrored() {
        shapes::MIRROR
    } else {
        Affine3A::IDENTITY
    };
    let mut pieces = Vec::new();
    for part in model.likes(named, optional(written, "both", false, Value::as_bool)?) {
        let place = model.parts[part].provenance.part_from_shape * back;
        let is_dressed = model.described(part)?.others.get("dressed").is_none_or(|it| it != false);
        sculptor.vertices_left = sculptor.vertices_left.checked_sub(mesh.positions.len())?;
        let moved = mesh.moved(place);
        pieces.extend(is_dressed.then(|| Piece {
            part,
            bounds: Bounds::around(moved.positions.iter().map(|&point| point.into())),
            mesh: Arc::new(moved),
            wheel: wheel.map(|(centre, radius)| (place.transform_point3(centre), radius)),
            requirement: requirement.clone(),
            colours: colours(&mesh),
        }));
    }
    Some(pieces)
}

/// A wardrobe with only the choices, which a part's shapes may name. `keys` are the body's.
pub fn read_choices(keys: &Map<String, Value>, warnings: &mut Vec<ModelError>) -> Wardrobe {
    let mut wardrobe = Wardrobe::default();
    for written in items(keys.get("choices")) {
        let has_room = wardrobe.choices.len() < MOST_CHOICES;
        match choice(written).filter(|it| has_room && wardrobe.find(&it.name).is_none()) {
            Some(choice) => wardrobe.choices.push(choice),
            None => warn(warnings, "choices", written),
        }
    }
    wardrobe
}

fn warn(warnings: &mut Vec<ModelError>, key: &str, written: &Value) {
    if warnings.len() < MOST_WARNINGS {
        warnings.push(ModelFault::left_out(key, written).in_file(Folder::DESCRIPTION));
    }
}

/// Gives a model the rest of its wardrobe, and its face. `fit` takes its files' lengths to metres.
pub fn read(
    model: &mut Model,
    mut wardrobe: Wardrobe,
    fit: Mat3,
    files: Files<'_>,
) -> Result<(), Stop> {
    let keys = Value::Object(model.description.others.clone());
    let mut wrong = Vec::new();
    let mut note = |key: &str, written: &Value, is_right: bool| {
        if !is_right {
            warn(&mut wrong, key, written);
        }
    };
    let list = |key| items(keys.get(key));

    if keys["bare"] == true {
        for part in 0..model.parts.len() {
            let is_dressed =
                model.described(part).is_some_and(|it| !it.others.contains_key("dressed"));
            if is_dressed && model.shaper(part).is_none_or(|it| !it.others.contains_key("shapes")) {
                model.parts[part].segment = None;
            }
        }
    }
    for written in list("scales") {
        let scale = || {
            let by = shapes::factors(written.get("by")?).filter(|by| by.min_element() > 0.0)?;
            Some((model.wearer(written)?, by, wardrobe.requirement(written)?))
        };
        let scale = scale();
        note("scales", written, scale.is_some());
        if let Some((named, by, requirement)) = scale {
            wardrobe
                .scales
                .extend(model.likes(named, true).map(|part| (part, by, requirement.clone())));
        }
    }
    for written in list("stances") {
        let stance = model.stance(written, &wardrobe, fit);
        note("stances", written, stance.is_some());
        wardrobe.stances.extend(stance);
    }
    let mut all = Vec::new();
    let mut sculptor = Sculptor::new(&wardrobe);
    for written in list("pieces") {
        let file = written["mesh"].as_str().map(&mut *files).transpose()?.flatten();
        let own = pieces(written, file, (model, &wardrobe), &mut sculptor, fit);
        note("pieces", sculptor.wrong.take().as_ref().unwrap_or(written), own.is_some());
        all.extend(own.into_iter().flatten());
    }
    wardrobe.pieces = all;
    wardrobe.pieces.extend((0..model.parts.len()).filter_map(|part| model.take_wheel(part)));
    for (path, written) in keys["acts"].as_object().into_iter().flatten() {
        note("acts", written, model.act(path, written).is_some());
    }
    wardrobe.usual =
        Arc::new(wardrobe.outfit(wardrobe.choices.iter().map(|it| it.usual).collect()));
    model.wardrobe = wardrobe;
    let segments = model.parts.iter().filter_map(|part| part.segment.as_ref());
    model.wardrobe.segments_colours = segments.fold(0, |all, it| all | colours(&it.mesh));
    model.fit_boxes();
    model.face = model.find_face();
    model.report.warnings.append(&mut wrong);
    Ok(())
}
