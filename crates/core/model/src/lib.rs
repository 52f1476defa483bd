//! Characters as data: a folder's `model.json` and glTF files become a [`Model`].
//!
//! This crate takes bytes and opens no files. When it needs a folder or a decoder that it was not
//! given, it says which, and can be asked again.

mod arrival;
mod assemble;
mod bone_animation;
mod clips;
mod colliders;
mod description;
mod face;
mod fault;
mod folder;
mod gait;
mod glb;
mod infer;
mod library;
mod lineage;
mod mesh;
mod model;
mod name;
mod provenance;
mod report;
pub mod rig;
mod role;
mod shapes;
mod wardrobe;

pub use arrival::Arrival;
pub use bone_animation::{Bone, BoneAnimation};
pub use clips::Clip;
pub use colliders::{Collider, Colliders, Form, Triangles};
pub use face::{Expression, Face, Motion, Weights};
pub use fault::{ModelError, ModelFault};
pub use folder::Folder;
pub use gait::{Cycle, Gait};
pub use glb::{references, with_scenes, without_armature};
pub use library::{Library, Need, Status, Stop};
pub use mesh::{Alpha, Dye, Map, Material, Mesh, Sheen, Surface, Texture, Wrap};
pub use model::{Model, Part, Segment, Skin, TOPICS};
pub use name::Name;
pub use report::Report;
pub use role::{FIELD_OF_VIEW_DEGREES, Role};
pub use shapes::{Finish, circle, sculpt, sides_for};
pub use wardrobe::{Choice, Outfit, Piece, Stance, Wardrobe};

/// The most parts in one model.
pub const MOST_PARTS: usize = 1024;
/// The most parts that lie one inside another.
pub const DEEPEST: usize = 200;
/// The most triangles in one model.
pub const MOST_TRIANGLES: usize = 2_000_000;
/// The most bytes in one model's folder, and in what its files unpack to.
pub const MOST_BYTES: usize = 100_000_000;
/// The most pixels along a side of a texture.
pub const LONGEST_TEXTURE: u32 = 8192;
