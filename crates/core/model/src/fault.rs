use std::fmt;

use runaway_words::{messages, thousands, tr};

use crate::{MOST_BYTES, MOST_PARTS, MOST_TRIANGLES, Name};

messages! {
    /// What is wrong with a file of a model, or worth knowing about it.
    pub enum ModelFault {
        Missing = "model-missing-file",
        MissingMesh { mesh: String } = "model-missing-mesh",
        IsRepeated { part: Name, repeat: Name } = "model-is-repeated",
        CannotRig = "model-cannot-rig",
        NoLimbsMatched = "rig-no-limbs",
        NoModel = "model-no-model",
        OtherFormat = "arrival-not-gltf",
        OnlyAnimations = "model-only-animations",
        Unreadable { reason: String } = "model-unreadable",
        Json { reason: String } = "model-json",
        NewerFormat { format: usize } = "model-newer-format",
        UnknownBase { base: Name } = "model-unknown-base",
        ExtendsItself = "model-extends-itself",
        ExtendsWithParts = "model-extends-with-parts",
        BadPartName { part: String } = "model-bad-part-name",
        TwoPartsOfOneName { part: Name } = "model-two-parts",
        BackwardsLimit { part: Name } = "model-backwards-limit",
        UnknownOriginal { part: Name, original: Name } = "model-unknown-original",
        NodeWithoutSource = "model-node-without-source",
        NodeUsedTwice { node: String } = "model-node-used-twice",
        BadScale = "model-bad-scale",
        BadColliders = "model-bad-colliders",
        BadGait = "model-bad-gait",
        ItemLeftOut { item: String } = "model-bad-wardrobe",
        BadDirections = "model-bad-directions",
        TooFar = "model-too-far",
        TooManyParts { most: String } = "model-too-many-parts",
        TooDeep { most: usize } = "model-too-deep",
        TooManyTriangles { most: String } = "model-too-many-triangles",
        TooLarge { megabytes: usize } = "model-too-large",
        NotGltf { reason: String } = "model-not-gltf",
        OldGltf = "model-old-gltf",
        GlbCutShort = "model-glb-cut-short",
        NotStl = "model-not-stl",
        NotZip { reason: String } = "model-not-zip",
        NeedsExtension { extension: String } = "model-needs-extension",
        MissingBuffer { buffer: String } = "model-missing-buffer",
        ShortBuffer { buffer: String } = "model-short-buffer",
        NoSuchNode { node: String } = "model-no-such-node",
        NoTriangles = "model-no-triangles",
        /// `item` is a place in the glTF's JSON, such as `accessors[3]`.
        Damaged { item: String } = "model-damaged",
        Undecodable { item: String, reason: String } = "model-undecodable",

        NotVrml97 = "vrml-not-97",
        VrmlCutShort = "vrml-cut-short",
        VrmlUnexpected { found: String } = "vrml-unexpected",
        VrmlUnknownName { name: String } = "vrml-unknown-name",
        VrmlCount { field: String, count: usize } = "vrml-count",
        VrmlBadIndex { field: String } = "vrml-bad-index",

        // The model loads despite these.
        SamePoint { first: Name, second: Name } = "model-same-point",
        MissingTexture { texture: String } = "model-missing-texture",
        BrokenTexture { texture: String } = "model-broken-texture",
        MissingMaterials { file: String } = "model-missing-materials",
        HugeTexture { texture: String, most: String } = "model-huge-texture",
        TooManyTextures { texture: String } = "model-too-many-textures",
        Scaled { from: String, to: String } = "model-scaled",
        Centred = "model-centred",
        Turned = "model-turned",
        GuessedPivot { part: Name } = "model-guessed-pivot",
        LooseSegments { count: usize } = "model-loose-segments",

        // What was ignored.
        UnknownKey { key: String } = "model-unknown-key",
        UnusedFile = "model-unused-file",
        Animations { count: usize } = "model-animations",
        SkippedNodes { nodes: String } = "vrml-skipped",
        Cameras = "model-cameras",
        OtherScenes = "model-other-scenes",
        PointsAndLines = "model-points-and-lines",
        MorphTargets = "model-morph-targets",
        OtherMaps = "model-other-maps",
        SmallerTextures { most: String } = "model-smaller-textures",
        Extension { extension: String } = "model-extension",
    }
}

/// A fault, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelError {
    pub file: String,
    pub line: Option<usize>,
    /// The part whose description led to it.
    pub part: Option<String>,
    pub fault: Box<ModelFault>,
}

impl ModelFault {
    /// An item under `key` that cannot be read. Its line is not known, so it is quoted.
    pub(crate) fn left_out(key: &str, written: &serde_json::Value) -> Self {
        const QUOTED_LETTERS: usize = 120;
        Self::ItemLeftOut { item: format!("{key}: {:.QUOTED_LETTERS$}", written.to_string()) }
    }

    pub fn in_file(self, file: &str) -> ModelError {
        ModelError { file: file.to_owned(), line: None, part: None, fault: Box::new(self) }
    }

    /// Whether it is a warning that dropping one more file would take away.
    pub fn wants_a_file(&self) -> bool {
        matches!(self, Self::MissingTexture { .. } | Self::MissingMaterials { .. })
    }

    pub fn too_large() -> Self {
        Self::TooLarge { megabytes: MOST_BYTES / 1_000_000 }
    }

    pub(crate) fn too_many_triangles() -> Self {
        Self::TooManyTriangles { most: thousands(MOST_TRIANGLES) }
    }

    pub(crate) fn too_many_parts() -> Self {
        Self::TooManyParts { most: thousands(MOST_PARTS) }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (self.line, &self.part) {
            (Some(line), _) => tr!("model-place-line", file = self.file, line = line.to_string()),
            (None, Some(part)) => tr!("model-place-part", file = self.file, part = part),
            (None, None) => self.file.clone(),
        };
        f.write_str(&tr!("model-fault-in-file", file = place, fault = self.fault.to_string()))
    }
}

impl std::error::Error for ModelError {}
