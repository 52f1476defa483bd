//! Reading a project from a file, a link, the site or storage.

use runaway_lesson::Lesson;
use runaway_model::Folder;
use runaway_platform::Failure;
use runaway_program::Statement;
use runaway_project::file::{self, FileFault};
use runaway_project::{Document, Tie, link};
use runaway_runtime::Take;
use runaway_storage::{Destination, Opened, display_name};
use runaway_words::tr;

use crate::effect::Notice;
use crate::site;

/// What a project of a class is to whoever opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Own,
    /// It is one's own, and is stored only once it is changed.
    Untouched,
    /// It can be edited, but is not stored in this browser.
    Visiting,
    /// Nor can it be edited.
    Watching,
}

/// A project that is about to take the open one's place.
pub struct Opening {
    pub document: Document,
    pub destination: Destination,
    /// It came in a link, which stays in the page's address until the project is changed.
    pub is_shared: bool,
    /// The playing that the link shows.
    pub take: Option<Take>,
    /// To the log of a class.
    pub tie: Option<Tie>,
    pub is_read_only: bool,
}

impl Opening {
    pub fn new(document: Document, destination: Destination) -> Self {
        let tie = if let Destination::Stored(record) = &destination { record.tie() } else { None };
        Self { document, destination, is_shared: false, take: None, tie, is_read_only: false }
    }

    /// It is stored only once it is changed.
    pub fn copy(document: Document) -> Self {
        Self::new(document, Destination::NewIfChanged)
    }

    pub(super) fn of_class(document: Document, tie: Option<Tie>, access: Access) -> Self {
        let destination = match access {
            Access::Own => Destination::New,
            Access::Untouched => Destination::NewIfChanged,
            Access::Visiting | Access::Watching => Destination::Nowhere,
        };
        Self { tie, is_read_only: access == Access::Watching, ..Self::new(document, destination) }
    }

    /// A file of this site, as a copy that is named after it.
    pub(super) fn from_site(path: &str, fetched: Result<Vec<u8>, Failure>) -> Result<Self, Notice> {
        let file_name = path.split(['?', '#']).next().unwrap_or(path);
        let bytes = fetched.map_err(|failure| Notice::cannot_open(path, &failure))?;
        let mut document =
            read_file(file_name, &bytes).map_err(|fault| Notice::cannot_open(path, &fault))?;
        if !file_name.ends_with(file::ENDING) && document.lesson.is_none() {
            document.name = site::title(file_name);
            // A starter is about its main script. The functions that it leans on wait to be opened.
            let blocks = document.program.blocks.iter();
            let functions =
                blocks.filter(|block| matches!(block.statement(), Statement::Def { .. }));
            document.folded = functions.map(|block| block.id).collect();
        }
        Ok(Self::copy(document))
    }

    /// `None` if the fragment is not a share link.
    pub(super) fn from_link(fragment: &str) -> Option<Result<Self, Notice>> {
        Some(match link::open(fragment)? {
            Ok(link::Shared { document, take }) => {
                let take = take.as_ref().and_then(Take::from_json);
                Ok(Self { is_shared: true, take, ..Self::copy(document) })
            }
            Err(fault) => Err(Notice::plain(fault.to_string())),
        })
    }

    /// As much of it as could be read, and what the student must be told about the rest.
    pub(super) fn from_storage(opened: Opened) -> (Option<Self>, Option<Notice>) {
        let offered = |name: &str, content: String| {
            let file_name = file::file_name(&tr!("keep-damaged-name", name = name), file::ENDING);
            Some((file_name, content.into()))
        };
        match opened {
            Opened::Whole(document, destination) => (Some(Self::new(document, destination)), None),
            Opened::Recovered { document, destination, name, damaged_file } => {
                let name = display_name(&name);
                let notice = Notice {
                    message: tr!("keep-recovered", name = name),
                    file: offered(&name, damaged_file),
                };
                (Some(Self::new(document, destination)), Some(notice))
            }
            Opened::Unreadable { name, fault, damaged_file } => {
                let name = display_name(&name);
                (
                    None,
                    Some(Notice {
                        file: offered(&name, damaged_file),
                        ..Notice::cannot_open(&name, &fault)
                    }),
                )
            }
        }
    }
}

/// A project, a text program, or a lesson as a new answer to it.
pub fn read_file(name: &str, bytes: &[u8]) -> Result<Document, FileFault> {
    if !Folder::ends_in(name, runaway_lesson::ENDING) {
        return file::open(name, bytes);
    }
    let unreadable =
        |reason: &dyn std::fmt::Display| FileFault::NotText { reason: reason.to_string() };
    let source = runaway_words::decode(bytes).map_err(|fault| unreadable(&fault))?.to_string();
    let lesson = Lesson::read_finished(&source).map_err(|fault| unreadable(&fault))?;
    Ok(Document {
        program: lesson.starter(),
        name: lesson.title,
        lesson: Some(source),
        ..Document::default()
    })
}
