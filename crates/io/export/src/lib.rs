//! Bakes a run into a file that other programs can use: animated glTF, VRML97 or CSV.
//!
//! There is no clock or file here. An [`Export`] does a share of work at a time, so that a page can
//! stay responsive.

mod csv;
mod glb;
mod keys;
mod recording;
mod tree;
mod vrml;

use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use runaway_codecs::Codecs;
use runaway_runtime::{Run, Time};
use runaway_words::messages;

use self::csv::Table;
use self::recording::Recording;

pub const LONGEST_MINUTES: usize = 30;
pub const MOST_BYTES: usize = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gltf,
    Vrml,
    Csv,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Gltf, Self::Vrml, Self::Csv];

    pub fn ending(self) -> &'static str {
        ["glb", "wrl", "csv"][self as usize]
    }
}

/// Where a scene with no camera of its own is seen from. It looks along the −Z of `turn`.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub turn: Quat,
    pub zoom: f32,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            eye: Vec3::new(2.4, 2.4, 7.5),
            turn: Quat::from_euler(glam::EulerRot::YXZ, 0.31, -0.19, 0.0),
            zoom: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub format: Format,
    /// It is shorter if the run ends sooner.
    pub length: Time,
    /// The rows of a table. The other formats have keys wherever they need them.
    pub frames_a_second: u32,
    /// Whether a VRML world plays again and again.
    pub loops: bool,
    pub view: Viewpoint,
}

messages! {
    pub enum ExportFault {
        TooLarge { megabytes: usize } = "export-too-large",
        Picture = "export-no-picture",
    }
}

impl ExportFault {
    pub fn too_large() -> Self {
        Self::TooLarge { megabytes: MOST_BYTES / 1_000_000 }
    }
}

/// What a run had that its file could not carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    Words,
    Sounds,
    Scenery,
    Lights,
    Fades,
    Zoom,
    Bending,
}

impl std::fmt::Display for LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let keys = [
            "export-left-words",
            "export-left-sounds",
            "export-left-scenery",
            "export-left-lights",
            "export-left-fades",
            "export-left-zoom",
            "export-left-bending",
        ];
        f.write_str(&runaway_words::tr!(keys[*self as usize]))
    }
}

pub struct Exported {
    pub bytes: Vec<u8>,
    pub left_out: BTreeSet<LeftOut>,
}

enum Baked {
    Keys(Recording),
    Rows(Table),
}

pub struct Export {
    run: Run,
    options: Options,
    baked: Baked,
}

impl Export {
    /// `run` is at its start, with any inputs already given.
    pub fn new(run: Run, options: Options) -> Self {
        let baked = if options.format == Format::Csv {
            Baked::Rows(Table::default())
        } else {
            Baked::Keys(Recording::default())
        };
        Self { run, options, baked }
    }

    pub fn format(&self) -> Format {
        self.options.format
    }

    pub fn seconds_done(&self) -> f64 {
        match &self.baked {
            Baked::Keys(recording) => recording.time,
            Baked::Rows(_) => self.run.now(),
        }
        .seconds()
    }

    /// Does about as much as `work` instructions of a run would. Returns whether it has got to the
    /// end.
    pub fn work(&mut self, work: u32) -> Result<bool, ExportFault> {
        let (is_done, bytes) = match &mut self.baked {
            Baked::Keys(recording) => {
                (recording.record(&mut self.run, self.options.length, work), recording.bytes())
            }
            Baked::Rows(table) => (table.record(&mut self.run, &self.options, work), table.bytes()),
        };
        if bytes > MOST_BYTES { Err(ExportFault::too_large()) } else { Ok(is_done) }
    }

    /// `codecs` packs the textures of a glTF file.
    pub fn finish(self, codecs: &Codecs) -> Result<Exported, ExportFault> {
        let (tree, mut left_out) = match self.baked {
            Baked::Rows(table) => {
                return Ok(Exported {
                    bytes: table.finish(self.run.stage()),
                    left_out: BTreeSet::new(),
                });
            }
            Baked::Keys(recording) => recording.finish(self.options.view),
        };
        if self.options.format == Format::Gltf {
            return Ok(Exported { bytes: glb::write(&tree, codecs)?, left_out });
        }
        if !tree.skins.is_empty() {
            left_out.insert(LeftOut::Bending);
        }
        Ok(Exported { bytes: vrml::write(&tree, self.options.loops).into_bytes(), left_out })
    }
}
