//! Turns the project into a video, a picture or a file for other programs, a share in each frame.

mod easel;
mod job;
mod studio;

use runaway_export::Format;
use runaway_runtime::{Run, Time};
use runaway_words::tr;

pub use job::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Video,
    Gif,
    Scene,
    Blocks,
    Baked(Format),
}

impl Kind {
    /// Its name, and what it is good for.
    pub fn words(self) -> [String; 2] {
        match self {
            Self::Video => [tr!("export-video"), tr!("export-video-help")],
            Self::Gif => [tr!("export-gif"), tr!("export-gif-help")],
            Self::Scene => [tr!("export-scene"), tr!("export-scene-help")],
            Self::Blocks => [tr!("export-blocks"), tr!("export-blocks-help")],
            Self::Baked(Format::Gltf) => [tr!("export-gltf"), tr!("export-gltf-help")],
            Self::Baked(Format::Vrml) => [tr!("export-vrml"), tr!("export-vrml-help")],
            Self::Baked(Format::Csv) => [tr!("export-csv"), tr!("export-csv-help")],
        }
    }

    pub fn plays_run(self) -> bool {
        !matches!(self, Self::Scene | Self::Blocks)
    }
}

/// A run to export, with the seed, the keys and the clicks that it was played with.
#[derive(Clone)]
pub struct Take {
    pub start: Run,
    /// When it ends, if it is known to.
    pub end: Option<Time>,
    /// How far it has been played.
    pub seen: Time,
}

/// What has been chosen in the dialog.
#[derive(Clone)]
pub struct Wish {
    pub kind: Kind,
    /// `None` if the program cannot run.
    pub take: Option<Take>,
    pub seconds: f64,
    /// Of a video, in pixels.
    pub height: u32,
    pub frames_a_second: u32,
    pub loops: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// With the share that is done.
    Working(f32),
    Saved {
        file: String,
        left_out: Vec<String>,
    },
    Failed(String),
}
