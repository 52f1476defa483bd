use std::fmt;

use runaway_words::{messages, tr};

use crate::Name;

messages! {
    /// What is wrong with a file of a model.
    pub enum ModelFault {
        Missing = "model-missing-file",
        Unreadable { reason: String } = "model-unreadable",
        Json { line: usize, reason: String } = "model-json",
        NewerFormat { format: usize } = "model-newer-format",
        UnknownBase { base: Name } = "model-unknown-base",
        ExtendsItself = "model-extends-itself",
        ExtendsWithParts = "model-extends-with-parts",
        BadPartName { part: String } = "model-bad-part-name",
        TwoPartsOfOneName { part: Name } = "model-two-parts",
        BackwardsLimit { part: Name } = "model-backwards-limit",
        UnknownOriginal { part: Name, original: Name } = "model-unknown-original",
        SamePoint { first: Name, second: Name } = "model-same-point",
        TooManyParts { most: String } = "model-too-many-parts",
        TooManyTriangles { most: String } = "model-too-many-triangles",
        TooLarge { megabytes: usize } = "model-too-large",
        NotGltf { reason: String } = "model-not-gltf",
        NeedsExtension { extension: String } = "model-needs-extension",
        MissingBuffer { buffer: String } = "model-missing-buffer",
        NoSuchNode { node: String } = "model-no-such-node",
        /// `item` is a place in the glTF's JSON, such as `accessors[3]`.
        Damaged { item: String } = "model-damaged",
    }
}

/// A fault, and the file that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelError {
    pub file: String,
    pub fault: ModelFault,
}

impl ModelFault {
    pub fn in_file(self, file: &str) -> ModelError {
        ModelError { file: file.to_owned(), fault: self }
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("model-fault-in-file", file = self.file, fault = self.fault.to_string()))
    }
}

impl std::error::Error for ModelError {}
