//! Describes a folder that has no `model.json`, from its 3D files alone.

mod facing;
mod followers;
mod joints;
mod parts;
mod pivots;

use glam::Vec3;
use glass_case::Bounds;

use self::parts::Namer;
use crate::assemble::{assemble, root_of};
use crate::description::{At, Description, Direction};
use crate::glb::{Document, Reader, Scene, without_armature, without_blender_ending};
use crate::rig::Biped;
use crate::{Folder, MOST_PARTS, ModelError, ModelFault, Name, Stop};

/// A model whose longest side is outside these, in metres, is scaled to the usual size.
const SIZES: std::ops::RangeInclusive<f32> = 0.15..=6.0;
const USUAL_SIZE: f32 = 1.7;
/// A house may be larger than this, in metres. A character that is would dwarf the others.
const LARGEST_CHARACTER: f32 = 2.5;

/// How much is guessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guessing {
    /// For a folder that programs may already use. Its names, size and facing must never change.
    Fixed,
    /// For a model that is arriving. What is guessed is stored with it, so this is free to improve.
    Best,
}

/// Five significant figures, so that the description reads well.
pub fn tidy(point: Vec3) -> [f32; 3] {
    let step = 10_f32.powf(point.abs().max_element().max(1e-20).log10().floor() - 4.0);
    point.to_array().map(|number| {
        format!("{:.4e}", (number / step).round() * step).parse::<f32>().unwrap_or(number) + 0.0
    })
}

pub type Describe =
    fn(&Name, &Folder, &mut Reader, &mut Vec<ModelError>) -> Result<Description, Stop>;

pub fn describe(
    name: &Name,
    folder: &Folder,
    reader: &mut Reader,
    notes: &mut Vec<ModelError>,
) -> Result<Description, Stop> {
    guess(Guessing::Fixed, name, folder, reader, notes)
}

pub fn describe_best(
    name: &Name,
    folder: &Folder,
    reader: &mut Reader,
    notes: &mut Vec<ModelError>,
) -> Result<Description, Stop> {
    guess(Guessing::Best, name, folder, reader, notes)
}

fn guess(
    guessing: Guessing,
    name: &Name,
    folder: &Folder,
    reader: &mut Reader,
    notes: &mut Vec<ModelError>,
) -> Result<Description, Stop> {
    let is_best = guessing == Guessing::Best;
    reader.turn_to(folder);
    let files = folder.main_files();
    let first = *files.first().ok_or_else(|| ModelFault::NoModel.in_file(name.as_str()))?;
    let scene = reader.scene(first)?;
    let mut body = Description::body();
    // No program can have used a folder of the other kinds before they were read in this way.
    if is_best || !Folder::is_first_choice(first) {
        body.up = scene.up;
        body.forward = scene.forward;
    }
    let is_whole = files.len() == 1;
    let file = if is_whole { first } else { name.as_str() };
    let bounds = if is_whole {
        let mut joints = joints::find(&scene, guessing);
        if is_best
            && scene.has_animations()
            && let Ok(document) = Document::open(folder, file, reader.codecs.as_ref())
        {
            followers::rejoin(&mut joints, &scene, &document);
        }
        body.source = Some(file.to_owned());
        body.parts = parts::describe(&scene, &joints, guessing, file, notes)?;
        scene.bounds()
    } else {
        notes.push(ModelFault::LooseSegments { count: files.len() }.in_file(file));
        let (parts, bounds) = loose_segments(&files, reader)?;
        body.parts = parts;
        bounds
    };
    let empty =
        if scene.has_animations() { ModelFault::OnlyAnimations } else { ModelFault::NoTriangles };
    let bounds = bounds.ok_or_else(|| empty.in_file(file))?;
    let mut faults = place(&mut body, bounds);
    body.renumber();
    if is_best && is_whole && !body.parts.is_empty() {
        faults.extend(fit_character(name, &mut body, &scene, folder, reader)?);
    }
    notes.extend(faults.into_iter().map(|fault| fault.in_file(file)));
    Ok(body)
}

/// Stands a model on the ground, near its origin and at a size that suits the stage. Says what it
/// changed.
fn place(body: &mut Description, bounds: Bounds) -> Vec<ModelFault> {
    let mut notes = Vec::new();
    let size = bounds.size().max_element();
    let middle = bounds.center();
    if size > 0.0 && !SIZES.contains(&size) {
        notes.push(make_usual_size(body, size));
    }
    if body.source.is_some() && Vec3::ZERO.clamp(bounds.min, bounds.max).length() > 0.25 * size {
        let is_up = body.up.unwrap_or(Direction::Y).vector().cmpgt(Vec3::ZERO);
        body.origin = Some(tidy(Vec3::select(is_up, bounds.min, middle)));
        notes.push(ModelFault::Centred);
    }
    body.stand = Some(true);
    body.pivot = Some(tidy(middle));
    notes
}

fn make_usual_size(body: &mut Description, size: f32) -> ModelFault {
    body.scale = Some(tidy(Vec3::splat(USUAL_SIZE / size))[0]);
    let from = format!("{size:.2e}").parse::<f32>().unwrap_or(size).to_string();
    ModelFault::Scaled { from, to: USUAL_SIZE.to_string() }
}

/// If the model is a character, has it face the front and be no giant. Says what it changed.
fn fit_character(
    name: &Name,
    body: &mut Description,
    scene: &Scene,
    folder: &Folder,
    reader: &mut Reader,
) -> Result<Vec<ModelFault>, Stop> {
    let mut notes = Vec::new();
    let mut model = assemble(name, body.clone(), folder.clone(), reader)?;
    if body.forward.is_none() {
        let forward = facing::forward(scene, Biped::of(&model).as_ref());
        body.forward = forward.filter(|&way| way != Direction::Z);
        if body.forward.is_some() {
            notes.push(ModelFault::Turned);
            model = assemble(name, body.clone(), folder.clone(), reader)?;
        }
    }
    let bounds = model.bounds(&model.solve(&model.rest_pose()));
    let size = bounds.map_or(Vec3::ZERO, Bounds::size);
    let size = match Biped::of(&model) {
        Some(_) => Some(size.y),
        None => model.skin.is_some().then_some(size.max_element()),
    };
    if let Some(size) = size.filter(|&size| size > LARGEST_CHARACTER) {
        notes.push(make_usual_size(body, size));
    }
    Ok(notes)
}

/// Each is a part of the body: where it stands in its file if they were exported in place, or else
/// in a row.
fn loose_segments(
    files: &[&str],
    reader: &mut Reader,
) -> Result<(Vec<Description>, Option<Bounds>), Stop> {
    let mut found = Vec::new();
    for file in files {
        if found.len() == MOST_PARTS {
            return Err(ModelFault::too_many_parts().in_file(file).into());
        }
        let scene = reader.scene(file)?;
        found.extend(scene.bounds().map(|bounds| {
            (file, root_of(&scene).map_or(Vec3::ZERO, |root| scene.nodes[root].origin), bounds)
        }));
    }
    let is_in_place = found.windows(2).any(|pair| pair[0].1 != pair[1].1);
    let mut right = -0.55 * found.iter().map(|(.., bounds)| bounds.size().x).sum::<f32>();
    let mut parts = Vec::new();
    let mut all = Vec::new();
    let mut namer = Namer::default();
    for (file, origin, Bounds { min, max }) in found {
        let shift =
            if is_in_place { Vec3::ZERO } else { Vec3::new(right - min.x, -min.y, -origin.z) };
        right += 1.1 * (max.x - min.x);
        all.extend([min + shift, max + shift]);
        let name = namer.name(without_blender_ending(without_armature(Folder::stem(file))));
        parts.push(Description {
            mesh: Some((*file).to_owned()),
            at: Some(At::Point(tidy(origin + shift))),
            ..Description::free(name)
        });
    }
    Ok((parts, Bounds::around(all)))
}
