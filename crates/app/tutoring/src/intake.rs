//! Tells what each of the files that a tutor gives is.

use runaway_lesson::Lesson;
use runaway_model::Folder;
use runaway_program::text;
use runaway_project::file::{self, FileFault};
use runaway_project::{Document, link};
use runaway_words::{decode, tr};

/// A name that is longer is cut.
const MOST_LETTERS: usize = 80;

/// Something that has been given, and not yet read.
pub enum Given {
    File(String, Vec<u8>),
    /// With the words before it on its line, and what follows its `#`.
    Link(String, String),
}

pub enum Found {
    Work(Box<Work>),
    /// The text of its file.
    Lesson(String),
    Links(Vec<Given>),
    /// By its name, with why if it ought to have been of use.
    Useless(String, Option<String>),
}

pub struct Work {
    pub student: String,
    /// The file's path, or the link's fragment.
    pub source: String,
    pub is_link: bool,
    pub document: Result<Document, String>,
    /// It is a text program that does not read, for this reason.
    pub mistake: Option<String>,
}

impl Work {
    /// Whether it is `older` given again, or handed in again under the same name.
    pub fn replaces(&self, older: &Self) -> bool {
        let is_signed = self.document.as_ref().is_ok_and(|document| document.student.is_some());
        (&self.source, &self.student) == (&older.source, &older.student)
            && (is_signed || self.document == older.document)
    }
}

/// macOS and Windows leave files of their own in a folder and in a zip.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|step| step == "__MACOSX" || step.starts_with('.') && step != ".")
}

/// Each link in some text, such as a column from a spreadsheet.
pub fn links(text: &str) -> Vec<Given> {
    let is_edge = |letter: char| letter.is_whitespace() || ",;\"'<>".contains(letter);
    let is_project =
        |fragment: &str| ["project=", "short="].iter().any(|it| fragment.starts_with(it));
    let mut found = Vec::new();
    for line in text.lines() {
        let mut before = Vec::new();
        for word in line.split(is_edge).filter(|word| !word.is_empty()) {
            match word.split_once('#') {
                Some((_, fragment)) if is_project(fragment) => {
                    let name = std::mem::take(&mut before).join(" ");
                    let name = name.trim_end_matches([':', '-', ' ']);
                    found.push(Given::Link(name.into(), fragment.into()));
                }
                _ => before.push(word),
            }
        }
    }
    found
}

impl Given {
    pub fn read(self) -> Found {
        match self {
            Self::Link(name, fragment) => {
                let document = match link::open(&fragment) {
                    Some(shared) => shared.map(|it| it.document).map_err(|fault| fault.to_string()),
                    None => Err(tr!("marks-short-link")),
                };
                let name = if name.is_empty() { tr!("marks-no-name") } else { name };
                Found::Work(work(document, &name, fragment, true))
            }
            Self::File(path, bytes) => read_file(path, &bytes),
        }
    }
}

fn read_file(path: String, bytes: &[u8]) -> Found {
    let content = decode(bytes);
    let text = content.as_deref().unwrap_or_default();
    if Folder::ends_in(&path, runaway_lesson::ENDING) {
        return match Lesson::read_finished(text) {
            // It may be a student's.
            Ok(_) if path.contains('/') => Found::Useless(path, Some(tr!("marks-lesson-inside"))),
            Ok(_) => Found::Lesson(text.to_owned()),
            Err(fault) => Found::Useless(path, Some(fault.to_string())),
        };
    }
    if !file::is_work(&path, text) {
        let mut links = links(text);
        // A file with one link in it is named after its student.
        if let [Given::Link(name, _)] = &mut links[..]
            && name.is_empty()
        {
            *name = name_in(&path);
        }
        return if links.is_empty() { Found::Useless(path, None) } else { Found::Links(links) };
    }
    let is_text = !file::is_project(&path, text);
    let errors = if is_text { text::parse(text).errors } else { Vec::new() };
    let mistake = errors.first().map(|error| tr!("lesson-mistake", reason = error.to_string()));
    let document = match &content {
        Ok(text) if !is_text => file::read(text),
        Ok(text) => Ok(Document::from_text(&name_in(&path), text)),
        Err(fault) => Err(FileFault::NotText { reason: fault.to_string() }),
    };
    let work = work(document.map_err(|fault| fault.to_string()), &name_in(&path), path, false);
    Found::Work(Box::new(Work { mistake, ..*work }))
}

/// A path less its outermost folder and its ending. Each student may have a folder of their own.
fn name_in(path: &str) -> String {
    let inner = path.split_once('/').map_or(path, |(_, inner)| inner);
    inner.rsplit_once('.').map_or(inner, |(stem, _)| stem).to_owned()
}

fn work(
    document: Result<Document, String>,
    fallback: &str,
    source: String,
    is_link: bool,
) -> Box<Work> {
    let own = document.as_ref().ok().and_then(|document| document.student.as_deref());
    let name = own.filter(|name| !name.trim().is_empty()).unwrap_or(fallback);
    let student = name.trim().chars().filter(|it| !it.is_control()).take(MOST_LETTERS).collect();
    Box::new(Work { student, source, is_link, document, mistake: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_named_by_the_words_before_it() {
        let text = "Name,Link\n\"Zoë K\",\"https://a.test/?inside#project=eJ\"\nAli: x#short=1 y#project=2";
        let named = |given| match given {
            Given::Link(name, fragment) => format!("{name}|{fragment}"),
            Given::File(..) => unreachable!(),
        };
        let found: Vec<_> = links(text).into_iter().map(named).collect();
        assert_eq!(found, ["Zoë K|project=eJ", "Ali|short=1", "|project=2"]);
    }
}
