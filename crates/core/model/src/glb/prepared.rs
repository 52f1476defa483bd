//! A file's scene, already read, so that the player need not download a reader of glTF.
//!
//! A site's models are prepared when it is built. The player has any other prepared by the codecs.
//! Nothing prepared is ever stored, so the layout may change with any release.
//!
//! After [`MAGIC`] comes the length of the [`Head`], then that, and then each mesh's numbers.

use std::rc::Rc;
use std::sync::Arc;

use glam::Affine3A;
use runaway_codecs::{Codecs, Failure, File, Picture, Reply, Request};
use serde::{Deserialize, Serialize};

use super::{Node, Reader, Scene, read_file};
use crate::description::{Description, Direction};
use crate::{
    Alpha, Folder, Material, Mesh, ModelError, ModelFault, Motion, Name, Need, Sheen, Stop,
    Surface, Texture, Wrap, infer,
};

/// `runaway_pack` knows it too.
const MAGIC: &[u8; 4] = b"RWsc";
/// Normals only shade, so each is rounded to so many steps.
const NORMAL_STEPS: f32 = 64.0;
/// In a metre. The built-in models' positions are whole numbers of these.
const POSITION_STEPS: f32 = 8192.0;
/// A whole number of steps packs smaller than a float does. It is counted from here, so that its
/// upper bytes stay the same on both sides of zero.
const ZERO_STEPS: i32 = 0x40_8080;

fn to_steps(number: f32, steps: f32) -> [u8; 4] {
    ((number * steps).round() as i32).wrapping_add(ZERO_STEPS).to_le_bytes()
}

fn from_steps(bytes: [u8; 4], steps: f32) -> f32 {
    i32::from_le_bytes(bytes).wrapping_sub(ZERO_STEPS) as f32 / steps
}

#[derive(Serialize, Deserialize)]
struct Head {
    nodes: Vec<NodeHead>,
    /// The skin, the bound skin, and then each node's.
    meshes: Vec<MeshHead>,
    bones: Vec<(usize, [f32; 12])>,
    up: Option<Direction>,
    forward: Option<Direction>,
    pictures: Vec<Picture>,
}

#[derive(Serialize, Deserialize)]
struct NodeHead {
    index: usize,
    name: String,
    parent: Option<usize>,
    end: usize,
    origin: [f32; 3],
    scale: [f32; 3],
    vrm_bone: Option<String>,
    is_bone: bool,
    carries_skin: bool,
}

#[derive(Serialize, Deserialize)]
struct MeshHead {
    vertices: usize,
    /// Its positions are written in [`POSITION_STEPS`], since that loses nothing.
    is_in_steps: bool,
    /// Each with how many vertices in a row have it.
    colors: Vec<(usize, [f32; 4])>,
    has_uvs: bool,
    has_bones: bool,
    /// Each vertex that moves with a face, and how.
    motions: Vec<(usize, Motion)>,
    surfaces: Vec<SurfaceHead>,
}

#[derive(Serialize, Deserialize)]
struct SurfaceHead {
    triangles: usize,
    /// For each of its textures: a place in `pictures`, its wraps, and whether it is blocky.
    textures: Vec<Option<(usize, [Wrap; 2], bool)>>,
    sheen: Sheen,
    alpha: Alpha,
    is_unlit: bool,
    is_double_sided: bool,
}

fn index_bytes(vertices: usize) -> usize {
    if vertices <= usize::from(u16::MAX) { 2 } else { 4 }
}

impl MeshHead {
    fn write(mesh: &Mesh, pictures: &mut Vec<Arc<Picture>>, numbers: &mut Vec<u8>) -> Self {
        let [positions, normals] = [&mesh.positions, &mesh.normals].map(|it| it.as_flattened());
        let is_whole = |&it: &f32| from_steps(to_steps(it, POSITION_STEPS), POSITION_STEPS) == it;
        let is_in_steps = positions.iter().all(is_whole);
        numbers.extend(positions.iter().flat_map(|&along| {
            if is_in_steps { to_steps(along, POSITION_STEPS) } else { along.to_le_bytes() }
        }));
        numbers.extend(normals.iter().flat_map(|&along| to_steps(along, NORMAL_STEPS)));
        // A bone's number is far too small to be rounded.
        let bones =
            mesh.bones.as_flattened().iter().flat_map(|&(bone, share)| [bone as f32, share]);
        let uvs = mesh.uvs.as_flattened().iter().copied();
        numbers.extend(uvs.chain(bones).flat_map(f32::to_le_bytes));
        for corner in mesh.triangles().flatten() {
            numbers.extend(&corner.to_le_bytes()[..index_bytes(mesh.positions.len())]);
        }
        let mut place = |picture: &Arc<Picture>| {
            pictures.iter().position(|known| Arc::ptr_eq(known, picture)).unwrap_or_else(|| {
                pictures.push(picture.clone());
                pictures.len() - 1
            })
        };
        let surfaces = mesh.surfaces.iter().map(|Surface { material, triangles }| SurfaceHead {
            triangles: triangles.len(),
            textures: material
                .textures()
                .map(|it| it.as_ref().map(|it| (place(&it.picture), it.wraps, it.is_blocky)))
                .collect(),
            sheen: material.sheen,
            alpha: material.alpha,
            is_unlit: material.is_unlit,
            is_double_sided: material.is_double_sided,
        });
        let motions = mesh.motions.iter().enumerate();
        Self {
            vertices: mesh.positions.len(),
            is_in_steps,
            colors: mesh.colors.chunk_by(PartialEq::eq).map(|run| (run.len(), run[0])).collect(),
            has_uvs: !mesh.uvs.is_empty(),
            has_bones: !mesh.bones.is_empty(),
            motions: motions.filter_map(|(vertex, it)| Some((vertex, **it.as_ref()?))).collect(),
            surfaces: surfaces.collect(),
        }
    }

    /// `bones` is how many its vertices may name. With none, it is no skin.
    fn read(&self, pictures: &[Arc<Picture>], bones: usize, numbers: &mut &[u8]) -> Option<Mesh> {
        let mut floats = |each: usize, steps: Option<f32>| -> Option<Vec<f32>> {
            let bytes = numbers.split_off(..self.vertices.checked_mul(4 * each)?)?;
            let float =
                |&bytes| steps.map_or(f32::from_le_bytes(bytes), |it| from_steps(bytes, it));
            Some(bytes.as_chunks().0.iter().map(float).collect())
        };
        let [positions, normals, uvs, shares] = [
            floats(3, self.is_in_steps.then_some(POSITION_STEPS))?,
            floats(3, Some(NORMAL_STEPS))?,
            floats(2 * usize::from(self.has_uvs), None)?,
            floats(8 * usize::from(self.has_bones), None)?,
        ];
        let carriers = shares
            .as_chunks::<8>()
            .0
            .iter()
            .map(|it| [0, 2, 4, 6].map(|at| (it[at] as u32, it[at + 1])));
        let mut mesh = Mesh {
            positions: positions.as_chunks().0.to_vec(),
            normals: normals.as_chunks().0.to_vec(),
            uvs: uvs.as_chunks().0.to_vec(),
            bones: carriers.collect(),
            ..Mesh::default()
        };
        for &(count, color) in &self.colors {
            mesh.colors.resize(self.vertices.min(mesh.colors.len().saturating_add(count)), color);
        }
        for &(vertex, motion) in &self.motions {
            mesh.motions.resize(self.vertices, None);
            *mesh.motions.get_mut(vertex)? = Some(Arc::new(motion));
        }
        let width = index_bytes(self.vertices);
        for surface in &self.surfaces {
            let &SurfaceHead { triangles, sheen, alpha, is_unlit, is_double_sided, .. } = surface;
            let bytes = numbers.split_off(..triangles.checked_mul(3 * width)?)?.chunks(width);
            let corners: Vec<_> = bytes
                .map(|it| it.iter().rfold(0, |high, &low| high << 8 | u32::from(low)))
                .collect();
            corners.iter().all(|&corner| (corner as usize) < self.vertices).then_some(())?;
            let [texture, maps @ ..] = [0, 1, 2, 3].map(|index| {
                let (place, wraps, is_blocky) =
                    surface.textures.get(index)?.filter(|_| self.has_uvs)?;
                Some(Texture { picture: pictures.get(place)?.clone(), wraps, is_blocky })
            });
            let material = Material { texture, alpha, is_unlit, is_double_sided, sheen, maps };
            mesh.surfaces.push(Surface { material, triangles: corners.as_chunks().0.to_vec() });
        }
        let is_whole = mesh.colors.len() == self.vertices
            && (self.has_bones || bones == 0 || self.vertices == 0);
        (is_whole && mesh.bones.as_flattened().iter().all(|it| (it.0 as usize) < bones))
            .then_some(mesh)
    }
}

fn write(scene: &Scene) -> Option<Vec<u8>> {
    let (mut pictures, mut numbers) = (Vec::new(), Vec::new());
    let meshes = [&scene.skin, &scene.bound_skin]
        .into_iter()
        .chain(scene.nodes.iter().map(|node| &node.mesh));
    let meshes = meshes.map(|mesh| MeshHead::write(mesh, &mut pictures, &mut numbers)).collect();
    let nodes = scene.nodes.iter().map(|node| NodeHead {
        index: node.index,
        name: node.name.clone(),
        parent: node.parent,
        end: node.end,
        origin: node.origin.into(),
        scale: node.scale.into(),
        vrm_bone: node.vrm_bone.clone(),
        is_bone: node.is_bone,
        carries_skin: node.carries_skin,
    });
    let head = postcard::to_allocvec(&Head {
        nodes: nodes.collect(),
        meshes,
        bones: scene.bones.iter().map(|(node, place)| (*node, place.to_cols_array())).collect(),
        up: scene.up,
        forward: scene.forward,
        pictures: pictures.iter().map(|picture| Picture::clone(picture)).collect(),
    });
    let head = head.ok()?;
    Some([&MAGIC[..], &(head.len() as u32).to_le_bytes(), &head, &numbers].concat())
}

/// `None` if it is not prepared. A project could carry a file that only looks so, so all is
/// checked.
fn read(bytes: &[u8]) -> Option<Scene> {
    let (head, mut numbers) =
        postcard::take_from_bytes::<Head>(bytes.strip_prefix(MAGIC)?.get(4..)?).ok()?;
    let is_whole =
        |it: &Picture| it.rgba.len() as u64 / 4 == u64::from(it.width) * u64::from(it.height);
    head.pictures.iter().all(is_whole).then_some(())?;
    let pictures: Vec<_> = head.pictures.into_iter().map(Arc::new).collect();
    let mut meshes = head.meshes.iter();
    let mut mesh = |bones| meshes.next()?.read(&pictures, bones, &mut numbers);
    let (skin, bound_skin) = (mesh(head.bones.len())?, mesh(head.bones.len())?);
    let bones =
        head.bones.iter().map(|(node, place)| (*node, Affine3A::from_cols_array(place))).collect();
    let mut scene =
        Scene { skin, bound_skin, bones, up: head.up, forward: head.forward, ..Scene::default() };
    let count = head.nodes.len();
    for (place, own) in head.nodes.into_iter().enumerate() {
        let NodeHead { index, name, parent, end, origin, scale, vrm_bone, is_bone, carries_skin } =
            own;
        (parent.is_none_or(|parent| parent < place) && (place + 1..=count).contains(&end))
            .then_some(())?;
        scene.named.entry(name.clone()).or_insert(place);
        let (origin, scale, mesh) = (origin.into(), scale.into(), mesh(0)?);
        scene.nodes.push(Node {
            index,
            name,
            parent,
            end,
            origin,
            scale,
            vrm_bone,
            mesh,
            is_bone,
            carries_skin,
        });
    }
    let is_skin = scene.skin.bones.len() == scene.skin.positions.len()
        && scene.skin.bones == scene.bound_skin.bones;
    (is_skin && scene.bones.iter().all(|&(node, _)| node < count)).then_some(scene)
}

/// As [`read_file`], for a page that has no reader of its own.
pub fn read_or_ask(folder: &Folder, file: &str, codecs: Option<&Codecs>) -> Result<Scene, Stop> {
    let bytes = folder.bytes(file).ok_or_else(|| ModelFault::Missing.in_file(file))?;
    if let Some(scene) = read(bytes) {
        return Ok(scene);
    }
    let others = folder.files().filter(|(path, _)| !Folder::has_shapes(path));
    let files = [(file, bytes)].into_iter().chain(others).map(to_send).collect();
    let reply = codecs.ok_or(Stop::Needs(Need::Codecs))?(&Request::Scene(files));
    let fault = match reply {
        Ok(Reply::Bytes(bytes)) if let Some(scene) = read(&bytes) => return Ok(scene),
        Err(Failure::Damaged(reason)) => ModelFault::Unreadable { reason },
        _ => ModelFault::Damaged { item: Folder::file_name(file).to_owned() },
    };
    Err(fault.in_file(file).into())
}

/// As [`infer::describe`], for a page that does not have that either.
pub fn ask_for_description(
    name: &Name,
    folder: &Folder,
    reader: &mut Reader,
    _notes: &mut Vec<ModelError>,
) -> Result<Description, Stop> {
    let codecs = reader.codecs.as_ref().ok_or(Stop::Needs(Need::Codecs))?;
    match codecs(&Request::Description(folder.files().map(to_send).collect())) {
        Ok(Reply::Bytes(text)) => Ok(Description::parse(&String::from_utf8_lossy(&text))?),
        _ => Err(ModelFault::NoModel.in_file(name.as_str()).into()),
    }
}

fn to_send((path, bytes): (&str, &Arc<[u8]>)) -> File {
    File { path: path.to_owned(), bytes: bytes.to_vec() }
}

/// `codecs`, which now prepare scenes and describe folders too.
pub fn with_scenes(codecs: Codecs) -> Codecs {
    Rc::new(move |request| {
        let (Request::Scene(files) | Request::Description(files)) = request else {
            return codecs(request);
        };
        let folder: Folder =
            files.iter().map(|file| (file.path.clone(), &file.bytes[..])).collect();
        let bytes = if matches!(request, Request::Scene(_)) {
            let scene =
                files.first().and_then(|file| read_file(&folder, &file.path, Some(&codecs)).ok());
            scene.as_ref().and_then(write)
        } else {
            let mut reader = Reader::new(|folder, file, codecs| {
                let prepared = folder.bytes(file).and_then(|bytes| read(bytes));
                prepared.map_or_else(|| read_file(folder, file, codecs), Ok)
            });
            reader.codecs = Some(codecs.clone());
            let found = infer::describe(&Name::new("model"), &folder, &mut reader, &mut Vec::new());
            found.ok().map(|description| description.write().into_bytes())
        };
        bytes.map(Reply::Bytes).ok_or(Failure::CutShort)
    })
}

impl Folder {
    /// With each 3D file prepared for the player, but for those that need the codecs.
    #[must_use]
    pub fn prepared(&self) -> Self {
        self.prepared_with(&|_| {})
    }

    /// As [`Self::prepared`], with each mesh cut down to the corners of its box. That is all that
    /// a model needs of it if that is `bare`.
    #[must_use]
    pub fn outlined(&self) -> Self {
        self.prepared_with(&|scene| {
            for mesh in scene.nodes.iter_mut().map(|node| &mut node.mesh) {
                let Some(bounds) = mesh.bounds() else { continue };
                let positions = Vec::from([bounds.min.into(), bounds.max.into()]);
                let surfaces =
                    vec![Surface { material: Material::default(), triangles: vec![[0, 1, 1]] }];
                *mesh = Mesh {
                    positions,
                    normals: vec![[0.0; 3]; 2],
                    colors: vec![[1.0; 4]; 2],
                    surfaces,
                    ..Mesh::default()
                };
            }
        })
    }

    fn prepared_with(&self, change: &dyn Fn(&mut Scene)) -> Self {
        let mut prepared = self.clone();
        for file in self.shape_files() {
            let Ok(mut scene) = read_file(self, file, None) else { continue };
            change(&mut scene);
            if let Some(bytes) = write(&scene) {
                prepared.insert(file, bytes);
            }
        }
        prepared
    }
}
