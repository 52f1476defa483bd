//! Bakes a run into a file that other programs can use: animated glTF, VRML97 or CSV.
//!
//! There is no clock or file here. An [`Export`] does a share of work at a time, so that a page can
//! stay responsive.

mod costume;
mod csv;
mod data;
mod glb;
mod keys;
mod recording;
mod tree;
mod vrml;

use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use runaway_codecs::Codecs;
use runaway_model::{Expression, Folder, Model, Weights};
use runaway_runtime::{Run, Time};
use runaway_words::messages;

use self::csv::Table;
use self::data::Variables;
use self::recording::Recording;

pub const LONGEST_MINUTES: usize = 30;
pub const MOST_BYTES: usize = 200_000_000;
/// About what one stroke of a drawing takes in a file.
const STROKE_BYTES: usize = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gltf,
    Vrml,
    /// A table of where the parts are.
    Csv,
    /// A table of the chart's points.
    Chart,
    /// A table of the shared variables.
    Variables,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Gltf, Self::Vrml, Self::Csv, Self::Chart, Self::Variables];

    pub fn ending(self) -> &'static str {
        match self {
            Self::Gltf => "glb",
            Self::Vrml => "wrl",
            Self::Csv | Self::Chart | Self::Variables => "csv",
        }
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
        NoChart = "export-no-chart",
    }
}

impl ExportFault {
    pub fn too_large() -> Self {
        Self::TooLarge { megabytes: MOST_BYTES / 1_000_000 }
    }
}

/// A folder that makes this model of glTF files, one for each part.
#[inline(never)] // The page fetches it late, along with the codecs.
pub fn segments(model: &Model, codecs: &Codecs) -> Result<Folder, ExportFault> {
    model.as_segments(&|name, mesh| glb::write(&tree::Tree::of_mesh(name, mesh), codecs))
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
    Controls,
    Outfits,
    Faces,
    Effects,
}

impl std::fmt::Display for LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = match self {
            Self::Words => "export-left-words",
            Self::Sounds => "export-left-sounds",
            Self::Scenery => "export-left-scenery",
            Self::Lights => "export-left-lights",
            Self::Fades => "export-left-fades",
            Self::Zoom => "export-left-zoom",
            Self::Bending => "export-left-bending",
            Self::Controls => "export-left-controls",
            Self::Outfits => "export-left-outfits",
            Self::Faces => "export-left-faces",
            Self::Effects => "export-left-effects",
        };
        f.write_str(&runaway_words::tr!(key))
    }
}

pub struct Exported {
    pub bytes: Vec<u8>,
    pub left_out: BTreeSet<LeftOut>,
}

enum Baked {
    Keys(Recording),
    Rows(Table),
    Variables(Variables),
    /// The run itself has all that it needs.
    Chart,
}

pub struct Export {
    run: Run,
    options: Options,
    baked: Baked,
}

impl Export {
    /// `run` is at its start, with any inputs already given.
    #[inline(never)] // The page fetches it late, along with the codecs.
    pub fn new(mut run: Run, options: Options) -> Self {
        let baked = match options.format {
            Format::Gltf | Format::Vrml => {
                run.keep_erased_strokes();
                Baked::Keys(Recording::default())
            }
            Format::Csv => Baked::Rows(Table::default()),
            Format::Chart => Baked::Chart,
            Format::Variables => Baked::Variables(Variables::default()),
        };
        Self { run, options, baked }
    }

    pub fn format(&self) -> Format {
        self.options.format
    }

    pub fn seconds_done(&self) -> f64 {
        match &self.baked {
            Baked::Keys(recording) => recording.time,
            Baked::Rows(_) | Baked::Variables(_) | Baked::Chart => self.run.now(),
        }
        .seconds()
    }

    /// Does about as much as `work` instructions of a run would. Returns whether it has got to the
    /// end.
    #[inline(never)] // The page fetches it late, along with the codecs.
    pub fn work(&mut self, work: u32) -> Result<bool, ExportFault> {
        let (is_done, bytes) = match &mut self.baked {
            Baked::Keys(recording) => {
                let is_done = recording.record(&mut self.run, self.options.length, work);
                (
                    is_done,
                    recording.bytes() + STROKE_BYTES * self.run.stage().erased_strokes().len(),
                )
            }
            Baked::Variables(table) => {
                (table.record(&mut self.run, &self.options, work), table.bytes())
            }
            Baked::Chart => (self.run.advance(self.options.length, work), 0),
            Baked::Rows(table) => (table.record(&mut self.run, &self.options, work), table.bytes()),
        };
        if bytes > MOST_BYTES { Err(ExportFault::too_large()) } else { Ok(is_done) }
    }

    /// `codecs` packs the textures of a glTF file.
    #[inline(never)] // The page fetches it late, along with the codecs.
    pub fn finish(self, codecs: &Codecs) -> Result<Exported, ExportFault> {
        let table = |bytes| Exported { bytes, left_out: BTreeSet::new() };
        let (tree, mut left_out) = match self.baked {
            Baked::Rows(rows) => return Ok(table(rows.finish(self.run.stage()))),
            Baked::Variables(rows) => return Ok(table(rows.finish())),
            Baked::Chart => return data::chart(self.run.chart()).map(table),
            Baked::Keys(recording) => recording.finish(self.run.stage(), self.options.view),
        };
        if self.options.format == Format::Gltf {
            return Ok(Exported { bytes: glb::write(&tree, codecs)?, left_out });
        }
        let faces = tree.nodes.iter().filter_map(|node| node.shape.as_ref()?.face.as_ref());
        let acts = |weights: &Weights| {
            weights
                .iter()
                .enumerate()
                .any(|(own, &it)| it > 0.0 && own != Expression::Blink as usize)
        };
        if faces.flat_map(|keys| keys.iter()).any(|(_, weights)| acts(weights)) {
            left_out.insert(LeftOut::Faces);
        }
        if !tree.skins.is_empty() {
            left_out.insert(LeftOut::Bending);
        }
        Ok(Exported { bytes: vrml::write(&tree, self.options.loops).into_bytes(), left_out })
    }
}
