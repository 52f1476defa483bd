//! `.runaway` files: versioned JSON, with types of its own so that the live ones can change.

mod ids;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use runaway_model::{Folder, Name};
use runaway_program::{BlockId, Program, limits, text};
use runaway_words::{decode, messages};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::document::{Document, Drafts};
use crate::tie::Tie;

/// A later format gets types of its own, an upgrade from the one before, and a frozen test file.
const FORMAT: usize = 1;
pub const ENDING: &str = "runaway";
pub const TEXT_ENDING: &str = "rwy";

messages! {
    /// Why a file or link could not be opened.
    pub enum FileFault {
        TooLarge { megabytes: usize } = "file-too-large",
        NotText { reason: String } = "fault-unreadable",
        Empty = "file-empty",
        CutShort = "file-cut-short",
        NotAProject = "file-not-a-project",
        Damaged { line: usize, reason: String } = "file-damaged",
        DamagedProgram { line: usize, reason: String } = "file-damaged-program",
        DamagedModel { model: String, file: String } = "file-damaged-model",
        DamagedMedium { file: String } = "file-damaged-medium",
        Newer { format: usize, known: usize } = "file-newer",
        DamagedLink = "file-damaged-link",
    }
}

#[derive(Serialize, Deserialize)]
struct Format1 {
    format: usize,
    #[serde(default)]
    name: String,
    /// The text form, a line at a time.
    program: Vec<String>,
    /// Any JSON, so that a mistake in it cannot stop the project from opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ids: Option<Json>,
    /// The folded blocks, counted from 0 in the order of their lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    folded: Vec<usize>,
    /// The selected blocks, counted likewise. Any JSON, as `ids` is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    selected: Option<Json>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unfinished: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    set_aside: Vec<String>,
    /// Each model's files, in base 64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    models: BTreeMap<String, BTreeMap<String, String>>,
    /// Its pictures and recordings, in base 64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    media: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    locked: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lesson: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    student: Option<String>,
    /// Only in a share link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    take: Option<Json>,
    /// Only in a browser's storage, where [`read_tie`] finds it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    tie: Option<Json>,
}

/// Starts the id of a file that is kept apart. No base 64 does.
const APART: char = '@';

pub fn encode_bytes(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

pub fn decode_bytes(text: &str) -> Option<Arc<[u8]>> {
    STANDARD.decode(text).ok().map(Into::into)
}

pub fn write(document: &Document) -> String {
    write_apart(document, None, |_| None)
}

/// Where `keep` gives an id for a file that the project carries, that stands in for the file.
pub fn write_apart(
    document: &Document,
    tie: Option<Tie>,
    keep: impl FnMut(&Arc<[u8]>) -> Option<String>,
) -> String {
    let printed = text::print_laid_out(&document.program.blocks, &document.drafts.layout);
    let mut file = contents(document, &printed.text, keep);
    file.ids = ids::write(document, &file.program.join("\n"), &printed.line_numbers);
    let selected = places(&document.program, &document.selected.iter().copied().collect());
    file.selected = (!selected.is_empty()).then(|| selected.into());
    file.tie = tie.and_then(|tie| serde_json::to_value(tie).ok());
    to_json(&file)
}

/// The one that was given to [`write_apart`].
pub fn read_tie(json: &str) -> Option<Tie> {
    #[derive(Deserialize)]
    struct Tied {
        tie: Tie,
    }
    Some(serde_json::from_slice::<Tied>(json.as_bytes()).ok()?.tie)
}

/// Without ids or the selection, which a copy has no use for.
pub(crate) fn write_copy(document: &Document, take: Option<Json>) -> String {
    to_json(&Format1 { take, ..contents(document, &document.program_text(), |_| None) })
}

pub(crate) fn read_take(json: &str) -> Option<Json> {
    serde_json::from_slice::<Format1>(json.as_bytes()).ok()?.take
}

fn contents(
    document: &Document,
    program: &str,
    mut keep: impl FnMut(&Arc<[u8]>) -> Option<String>,
) -> Format1 {
    let mut encode_file = |bytes: &Arc<[u8]>| match keep(bytes) {
        Some(id) => format!("{APART}{id}"),
        None => encode_bytes(bytes),
    };
    let mut encode = |folder: &Folder| {
        folder.files().map(|(path, bytes)| (path.to_owned(), encode_file(bytes))).collect()
    };
    Format1 {
        format: FORMAT,
        name: document.name.clone(),
        program: program.lines().map(str::to_owned).collect(),
        ids: None,
        folded: places(&document.program, &document.folded),
        selected: None,
        unfinished: document.drafts.unfinished.clone(),
        set_aside: document.drafts.set_aside.clone(),
        models: document
            .models
            .iter()
            .map(|(name, folder)| (name.to_string(), encode(folder)))
            .collect(),
        media: encode(&document.media),
        locked: document.locked.clone(),
        lesson: document.lesson.clone(),
        student: document.student.clone(),
        take: None,
        tie: None,
    }
}

/// Where some blocks are, counted from 0 in the order of the lines.
fn places(program: &Program, ids: &BTreeSet<BlockId>) -> Vec<usize> {
    let blocks = program.walk().enumerate();
    blocks.filter(|(_, block)| ids.contains(&block.id)).map(|(place, _)| place).collect()
}

fn to_json(file: &Format1) -> String {
    // Strings, lists and maps with text keys always serialise.
    serde_json::to_string_pretty(file).unwrap_or_default() + "\n"
}

/// Blocks have their saved ids, or their line numbers if the file has none.
pub fn read(json: &str) -> Result<Document, FileFault> {
    read_apart(json, |_| None)
}

/// `kept` gives the file that an id from [`write_apart`] stands for.
pub fn read_apart(
    json: &str,
    kept: impl Fn(&str) -> Option<Arc<[u8]>>,
) -> Result<Document, FileFault> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<usize>,
    }
    match json.trim_start().chars().next() {
        None => return Err(FileFault::Empty),
        Some('{') => {}
        Some(_) => return Err(FileFault::NotAProject),
    }
    // All JSON is read as bytes, so that the download has one reader and not two.
    let json = json.as_bytes();
    let file: Format1 = match serde_json::from_slice::<Version>(json).map_err(damaged)?.format {
        Some(FORMAT) => serde_json::from_slice(json).map_err(damaged)?,
        None | Some(0) => return Err(FileFault::NotAProject),
        Some(format) => return Err(FileFault::Newer { format, known: FORMAT }),
    };

    let source = file.program.join("\n");
    let parsed = text::parse(&source);
    if let Some(error) = parsed.errors.first() {
        return Err(FileFault::DamagedProgram {
            line: error.block.0 as usize,
            reason: error.to_string(),
        });
    }
    let mut program = parsed.program;
    let line_numbers: Vec<_> = program.walk().map(|block| block.id).collect();
    let counters = file.ids.map(|key| ids::read(key, &source, &mut program)).unwrap_or_default();
    let ids: Vec<_> = program.walk().map(|block| block.id).collect();
    let layout = parsed.layout.renumbered(line_numbers.into_iter().zip(ids.iter().copied()));
    let id_at = |place: usize| ids.get(place).copied();
    let selected: Vec<usize> =
        file.selected.and_then(|key| serde_json::from_value(key).ok()).unwrap_or_default();

    let decode = |files: BTreeMap<String, String>| {
        let bytes = |data: &str| data.strip_prefix(APART).map_or_else(|| decode_bytes(data), &kept);
        files
            .into_iter()
            .map(|(path, data)| Ok((path.clone(), bytes(&data).ok_or(path)?)))
            .collect::<Result<Folder, String>>()
    };
    let mut models = BTreeMap::new();
    for (model, files) in file.models {
        models.insert(
            Name::new(&model),
            decode(files).map_err(|file| FileFault::DamagedModel { model, file })?,
        );
    }
    Ok(Document {
        name: file.name,
        program,
        counters,
        folded: file.folded.into_iter().filter_map(id_at).collect(),
        selected: selected.into_iter().filter_map(id_at).collect(),
        drafts: Drafts { unfinished: file.unfinished, set_aside: file.set_aside, layout },
        models,
        media: decode(file.media).map_err(|file| FileFault::DamagedMedium { file })?,
        locked: file.locked,
        lesson: file.lesson,
        student: file.student,
    })
}

fn damaged(error: serde_json::Error) -> FileFault {
    if error.is_eof() {
        return FileFault::CutShort;
    }
    FileFault::Damaged { line: error.line(), reason: runaway_words::json_reason(&error) }
}

/// Whether a file is meant as a project rather than a text program. No program starts with a brace.
pub fn is_project(file_name: &str, content: &str) -> bool {
    split(file_name).1.eq_ignore_ascii_case(ENDING) || content.trim_start().starts_with('{')
}

/// Whether a file among many is somebody's work. Mail and browsers change the endings of files, so
/// what is inside counts too.
pub fn is_work(file_name: &str, content: &str) -> bool {
    if [ENDING, TEXT_ENDING].iter().any(|it| it.eq_ignore_ascii_case(split(file_name).1)) {
        return true;
    }
    if content.trim_start().starts_with('{') {
        // Not parsed, so that a damaged project is marked as one.
        return ["\"format\"", "\"program\""].iter().all(|key| content.contains(key));
    }
    text::parse(content).program.blocks.iter().any(|block| block.statement().is_setting())
}

/// A project or a text program, as someone gave it.
pub fn open(file_name: &str, bytes: &[u8]) -> Result<Document, FileFault> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    let (stem, ending) = split(file_name);
    let is_program =
        ["", TEXT_ENDING, "txt"].iter().any(|known| known.eq_ignore_ascii_case(ending));
    let is_known = is_program || ending.eq_ignore_ascii_case(ENDING);
    match decode(bytes) {
        Ok(content) if is_project(file_name, &content) => read(&content),
        Ok(content) if is_program => Ok(Document::from_text(stem, &content)),
        Err(fault) if is_known => Err(FileFault::NotText { reason: fault.to_string() }),
        _ => Err(FileFault::NotAProject),
    }
}

pub fn too_large() -> FileFault {
    FileFault::TooLarge { megabytes: limits::FILE_BYTES / 1_000_000 }
}

/// The last step of a path, as its stem and its ending.
fn split(path: &str) -> (&str, &str) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// A project's name as a file name that every system takes as plain text.
pub fn file_name(project: &str, ending: &str) -> String {
    const MOST_LETTERS: usize = 60;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let plain =
        |letter: char| if Name::can_go_on_with(letter) || letter == '-' { letter } else { ' ' };
    let stem: String = project.chars().take(MOST_LETTERS).map(plain).collect();
    let stem = stem.trim_start_matches([' ', '-']).split_whitespace().collect::<Vec<_>>().join(" ");
    let is_device = DEVICES
        .contains(&stem.to_lowercase().trim_end_matches(|letter: char| letter.is_ascii_digit()));
    if stem.is_empty() {
        format!("project.{ending}")
    } else if is_device {
        format!("{stem}_.{ending}")
    } else {
        format!("{stem}.{ending}")
    }
}
