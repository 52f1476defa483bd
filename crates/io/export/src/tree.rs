//! A recording as a tree of nodes, which glTF and VRML each write in their own way.
//!
//! A body is a node at its origin. That holds a node at its pivot, which turns and scales, and
//! holds the parts.

use std::sync::Arc;

use glam::{Affine3A, DQuat, DVec3, Quat, Vec3};
use runaway_model::{FIELD_OF_VIEW_DEGREES, Mesh, Model, Outfit, Role, Weights};
use runaway_runtime::{Look, Stage, Stroke, Time};

use crate::Viewpoint;
use crate::costume::Costume;
use crate::keys::{Keyed, Track};
use crate::recording::Figure;

/// Each list of keys has one if it never changes.
pub struct Node {
    pub name: String,
    pub children: Vec<usize>,
    pub translation: Vec<(f32, Vec3)>,
    pub rotation: Vec<(f32, Quat)>,
    pub scale: Vec<(f32, Vec3)>,
    pub shape: Option<Shape>,
    /// For a format with no skins: the piece of one that goes with this node.
    pub rigid_skin: Option<Shape>,
    /// The angle that its picture's height spans, in radians, if it is the camera.
    pub lens: Option<f32>,
}

#[derive(Clone)]
pub struct Shape {
    pub mesh: Arc<Mesh>,
    pub look: Look,
    /// Whose colours it has, and for each of those whether paint covers it. `None` if it has no
    /// named ones.
    pub outfit: Option<(Arc<Outfit>, Vec<bool>)>,
    /// The keys of its expression, if it moves with a face.
    pub face: Option<Arc<[(f32, Weights)]>>,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh)
            && self.look == other.look
            && self.outfit == other.outfit
    }
}

impl Shape {
    fn plain(mesh: &Arc<Mesh>, look: Look) -> Self {
        Self { mesh: mesh.clone(), look, outfit: None, face: None }
    }

    /// Paint takes the place of a texture.
    pub fn is_painted(&self) -> bool {
        self.look.paint[3] > 0.5
    }

    /// Linear, as the page draws it.
    pub fn colour(&self, vertex: usize) -> [f32; 4] {
        let dye = self.mesh.dyes.get(vertex).copied().unwrap_or_default();
        let named = self.outfit.as_ref().zip(dye.choice());
        let [red, green, blue, alpha] = named
            .map_or(self.mesh.colors[vertex], |((outfit, _), _)| {
                self.mesh.color_in(vertex, outfit)
            });
        let is_covered = !dye.is_kept && named.is_none_or(|((_, covered), choice)| covered[choice]);
        let [paint @ .., share] = self.look.paint;
        let share = if is_covered { share } else { 0.0 };
        let own = Vec3::new(red, green, blue);
        let lightness = if named.is_some() { 1.0 } else { (own.max_element() - 0.035) / 0.025 };
        let detail = 0.1 + 0.9 * lightness.clamp(0.0, 1.0);
        own.lerp(Vec3::from(paint).powf(2.2) * detail, share)
            .extend(alpha)
            .clamp(glam::Vec4::ZERO, glam::Vec4::ONE)
            .into()
    }
}

pub struct Skin {
    pub name: String,
    pub shape: Shape,
    /// Each bone's node, and `node_from_mesh`. No two have the same node.
    pub bones: Vec<(usize, Affine3A)>,
}

pub struct Tree {
    pub nodes: Vec<Node>,
    pub roots: Vec<usize>,
    pub skins: Vec<Skin>,
    pub seconds: f32,
}

fn keys<T: Keyed, U>(track: Track<T>, single: impl Fn(T) -> U) -> Vec<(f32, U)> {
    track.finish().into_iter().map(|(time, value)| (time, single(value))).collect()
}

fn vectors(track: Track<DVec3>) -> Vec<(f32, Vec3)> {
    keys(track, |vector| vector.as_vec3())
}

fn turns(track: Track<DQuat>) -> Vec<(f32, Quat)> {
    keys(track, |turn| turn.as_quat().normalize())
}

impl Node {
    fn at(name: String, at: Vec3, turn: Quat) -> Self {
        let translation = vec![(0.0, at)];
        let rotation = vec![(0.0, turn)];
        let scale = vec![(0.0, Vec3::ONE)];
        Self {
            name,
            children: Vec::new(),
            translation,
            rotation,
            scale,
            shape: None,
            rigid_skin: None,
            lens: None,
        }
    }
}

fn lens(zoom: f32) -> Option<f32> {
    Some(2.0 * ((FIELD_OF_VIEW_DEGREES.to_radians() / 2.0).tan() / zoom.clamp(0.15, 100.0)).atan())
}

impl Tree {
    /// One mesh, standing still.
    pub fn of_mesh(name: &str, mesh: Mesh) -> Self {
        let shape = Some(Shape::plain(&mesh.into(), Look::PLAIN));
        let nodes = vec![Node { shape, ..Node::at(name.to_owned(), Vec3::ZERO, Quat::IDENTITY) }];
        Self { nodes, roots: vec![0], skins: Vec::new(), seconds: 0.0 }
    }

    pub fn new(figures: Vec<Figure>, view: Viewpoint, seconds: f32) -> Self {
        let mut tree = Self { nodes: Vec::new(), roots: Vec::new(), skins: Vec::new(), seconds };
        for figure in figures {
            tree.add_figure(figure);
        }
        if tree.nodes.iter().all(|node| node.lens.is_none()) {
            tree.add(
                None,
                Node {
                    lens: lens(view.zoom),
                    ..Node::at("(view)".to_owned(), view.eye, view.turn)
                },
            );
        }
        tree
    }

    /// All that pens drew up to `end`, a node to a stroke. Each grows as it did, and shrinks to
    /// nothing when it is rubbed out.
    pub fn add_drawing(&mut self, stage: &Stage, end: Time) {
        let erased = stage.erased_strokes().iter().map(|&(stroke, time)| (stroke, Some(time)));
        let rod = Arc::new(Mesh::rod());
        let mut holder = None;
        for (stroke, erased) in erased.chain(stage.strokes(end).map(|stroke| (stroke, None))) {
            let whole = || Node::at("(drawing)".to_owned(), Vec3::ZERO, Quat::IDENTITY);
            let holder = *holder.get_or_insert_with(|| self.add(None, whole()));
            let (at, turn, scale) = stroke.placing();
            let [red, green, blue] = stroke.colour.map(|channel| f32::from(channel) / 255.0);
            let look = Look { paint: [red, green, blue, 1.0], opacity: 1.0 };
            let node = Node {
                scale: growth(&stroke, scale, erased),
                shape: Some(Shape::plain(&rod, look)),
                ..Node::at("(stroke)".to_owned(), at, turn)
            };
            self.add(Some(holder), node);
        }
    }

    fn add(&mut self, parent: Option<usize>, node: Node) -> usize {
        let index = self.nodes.len();
        self.nodes.push(node);
        parent.map_or(&mut self.roots, |parent| &mut self.nodes[parent].children).push(index);
        index
    }

    fn add_figure(&mut self, figure: Figure) {
        let Figure { name, model, looks, .. } = &figure;
        let still = Quat::IDENTITY;
        let pivot = model.joint(0).pivot;
        let name = name.clone();
        let model = model.clone();
        let looks = looks.clone();
        let costume = &figure.costume;
        let face = costume.face_keys();
        let shape = |mesh: &Arc<Mesh>, part: usize| Shape {
            face: face.clone().filter(|_| !mesh.motions.is_empty()),
            ..Shape::plain(mesh, visible(looks[part]))
        };
        let body = self.add(
            None,
            Node {
                translation: vectors(figure.origin),
                ..Node::at(name.clone(), Vec3::ZERO, still)
            },
        );
        let translation = vectors(figure.pivot);
        let rotation = turns(figure.turn);
        let scale = vectors(figure.scale);
        let turning = self.add(
            Some(body),
            Node {
                translation,
                rotation,
                scale,
                ..Node::at(format!("{name} (pivot)"), pivot, still)
            },
        );
        if model.role == Role::Camera && self.nodes.iter().all(|node| node.lens.is_none()) {
            let about = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
            self.add(
                Some(turning),
                Node {
                    lens: lens(figure.zoom),
                    ..Node::at(format!("{name} (lens)"), -pivot, about)
                },
            );
        }
        // For each part, its own node and the one that has its shape.
        let mut nodes: Vec<[usize; 2]> = Vec::new();
        for (part, (tracks, joint)) in
            figure.parts.into_iter().zip(model.skeleton.joints()).enumerate()
        {
            let dotted = model.dotted_name(&name.as_str().into(), part);
            let from = |parent: usize| if parent == 0 { pivot } else { Vec3::ZERO };
            let own = joint.parent.map_or(turning, |parent| {
                let mut node = Node::at(
                    dotted.clone(),
                    joint.attach - from(parent),
                    joint.rest.to_quat().as_quat(),
                );
                node.scale = vectors(tracks.size);
                if parent == 0 {
                    let stance = |outfit: usize| model.wardrobe.stance(&costume.outfits[outfit]);
                    let rise = |outfit| Vec3::Y * stance(outfit).map_or(0.0, |stance| stance.rise);
                    let at = joint.attach - pivot;
                    node.translation = vectors(costume.track(|it| (at + rise(it)).as_dvec3()));
                }
                match tracks.turn {
                    Some(track) => node.rotation = turns(track),
                    None => node.name += " (fixed)",
                }
                self.add(Some(nodes[parent][0]), node)
            });
            // Hiding shrinks a shape to nothing, which must leave the joints below it where they
            // are.
            let scale = vectors(tracks.shown);
            let is_apart = part == 0 && pivot != Vec3::ZERO || scale != [(scale[0].0, Vec3::ONE)];
            let is_worn = model.parts[part].segment.is_some() && !model.role.is_equipment();
            let has_bone =
                model.skin.iter().flat_map(|skin| &skin.bones).any(|(bone, _)| *bone == part);
            let has_pieces = model.wardrobe.pieces.iter().any(|piece| piece.part == part);
            let holder = if is_apart && (is_worn || has_bone || has_pieces) {
                self.add(
                    Some(own),
                    Node { scale, ..Node::at(format!("{dotted} (shape)"), -from(part), still) },
                )
            } else {
                own
            };
            if let Some(segment) = model.parts[part].segment.as_ref().filter(|_| is_worn) {
                let shape =
                    |mesh: &Arc<Mesh>| (mesh.triangle_count() > 0).then(|| shape(mesh, part));
                self.nodes[holder].shape = shape(&segment.mesh);
                self.nodes[holder].rigid_skin =
                    shape(&segment.cut).filter(|_| model.skin.is_some());
            }
            nodes.push([own, holder]);
        }
        self.add_pieces((&name, &model), costume, &nodes, &shape);
        let Some(skin) = model.skin.as_ref().filter(|skin| skin.mesh.triangle_count() > 0) else {
            return;
        };
        let mut bones: Vec<(usize, Affine3A)> = Vec::new();
        for &(part, part_from_mesh) in &skin.bones {
            let mut node = nodes[part][1];
            if bones.iter().any(|(other, _)| *other == node) {
                node = self.add(
                    Some(node),
                    Node::at(format!("{name} (bone {})", bones.len()), Vec3::ZERO, still),
                );
            }
            bones.push((node, part_from_mesh));
        }
        self.skins.push(Skin {
            name: format!("{name} (skin)"),
            shape: shape(&skin.mesh, 0),
            bones,
        });
    }

    /// Each piece of each outfit, which is shrunk to nothing while another outfit is worn. `nodes`
    /// has, for each part, its own node and the one that has its shape.
    fn add_pieces(
        &mut self,
        (name, model): (&str, &Model),
        costume: &Costume,
        nodes: &[[usize; 2]],
        shape: &dyn Fn(&Arc<Mesh>, usize) -> Shape,
    ) {
        let rolled = vectors(costume.rolled.clone());
        for (place, outfit) in costume.outfits.iter().enumerate() {
            let worn = vectors(costume.track(|own| DVec3::splat((own == place).into())));
            for piece in model.wardrobe.worn(outfit) {
                let is_statue = shape(&piece.mesh, 0).look.paint[3] > 0.0;
                let covered = model.wardrobe.choices.iter().map(|it| is_statue || !it.is_kept);
                let outfit = (covered.len() > 0).then(|| (outfit.clone(), covered.collect()));
                let dotted = model.dotted_name(&name.into(), piece.part);
                let at =
                    |word: &str, at| Node::at(format!("{dotted} ({word})"), at, Quat::IDENTITY);
                let mut holder = nodes[piece.part][1];
                let centre = piece.wheel.map_or(Vec3::ZERO, |(centre, _)| centre);
                if let Some((_, radius)) = piece.wheel {
                    let wheel = Node { rotation: spins(&rolled, radius), ..at("wheel", centre) };
                    holder = self.add(Some(holder), wheel);
                }
                let shape = Some(Shape { outfit, ..shape(&piece.mesh, piece.part) });
                self.add(Some(holder), Node { scale: worn.clone(), shape, ..at("piece", -centre) });
            }
        }
    }
}

/// The keys of a wheel's turn, from those of how far it has rolled. Players turn the short way, so
/// none is far round from the last.
fn spins(rolled: &[(f32, Vec3)], radius: f32) -> Vec<(f32, Quat)> {
    const WIDEST_RADIANS: f32 = 2.0;
    const MOST_KEYS_A_SECOND: f32 = 30.0;
    let turn = |metres: f32| Quat::from_rotation_x(metres / radius);
    let mut keys = vec![(rolled[0].0, turn(rolled[0].1.x))];
    for pair in rolled.windows(2) {
        let [(start, from), (end, to)] = [pair[0], pair[1]];
        let wanted = (to.x - from.x).abs() / radius / WIDEST_RADIANS;
        let steps = wanted.min((end - start) * MOST_KEYS_A_SECOND) as usize + 1;
        for share in (1..steps).map(|step| step as f32 / steps as f32) {
            keys.push((start + (end - start) * share, turn(from.x + (to.x - from.x) * share)));
        }
        keys.push((end, turn(to.x)));
    }
    keys
}

/// The keys of a stroke's scale.
fn growth(stroke: &Stroke, whole: Vec3, erased: Option<Time>) -> Vec<(f32, Vec3)> {
    const JUMP_SECONDS: f32 = 0.001;
    let [begun, finished] = stroke.times.map(|time| time.seconds() as f32);
    let mut keys =
        vec![(begun - JUMP_SECONDS, Vec3::ZERO), (begun, whole.with_z(0.0)), (finished, whole)];
    if let Some(seconds) = erased.map(|time| time.seconds() as f32) {
        keys.extend([((seconds - JUMP_SECONDS).max(finished), whole), (seconds, Vec3::ZERO)]);
    }
    keys.retain(|&(seconds, _)| seconds >= 0.0);
    // Of two at one time, the later stands.
    keys.reverse();
    keys.dedup_by_key(|key| key.0);
    keys.reverse();
    keys
}

/// What starts with an opacity of 0 is hidden by its scale, and is solid once it shows.
fn visible(look: Look) -> Look {
    Look { opacity: if look.opacity > 0.0 { look.opacity } else { 1.0 }, ..look }
}
