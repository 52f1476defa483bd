//! A copy of the project with the student's name in it, as a file or a link.

use runaway_platform::Platform;
use runaway_project::{Document, file, link};
use runaway_storage::display_name;

/// The name that was last handed in with, on this computer.
const PREFERENCE: &str = "student";
pub const MOST_LETTERS: usize = 60;

pub struct HandIn(Document);

impl HandIn {
    pub fn last_name(platform: &Platform) -> String {
        platform.page.preference(PREFERENCE).unwrap_or_default()
    }

    /// `None` if the name is blank.
    pub fn new(document: &Document, name: &str, platform: &Platform) -> Option<Self> {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        platform.page.set_preference(PREFERENCE, name);
        Some(Self(Document { student: Some(name.to_owned()), ..document.for_audience() }))
    }

    pub fn save(&self, platform: &Platform) {
        let student = self.0.student.as_deref().unwrap_or_default();
        let name = format!("{student} - {}", display_name(&self.0.name));
        let content = file::write(&self.0);
        platform.files.download(&file::file_name(&name, file::ENDING), content.as_bytes());
    }

    /// `None` if it is too large for one.
    pub fn link(&self, platform: &Platform) -> Option<String> {
        editor_link(&self.0, platform)
    }
}

/// A link that opens in the editor, and not in the player. `None` if it is too large for one.
pub fn editor_link(document: &Document, platform: &Platform) -> Option<String> {
    Some(format!("{}?inside#{}", platform.page.address(), link::fragment(document, None)?))
}
