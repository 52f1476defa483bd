//! What the site offers: its models, examples, lessons and languages, as listed by the build.

use runaway_model::Folder;
pub use runaway_model::TOPICS;
use runaway_player::site::escape;
pub use runaway_player::site::{ListedLesson, Listing, Shelf, Site};
use runaway_words::find_name;

pub fn example_path(file: &str) -> String {
    format!("assets/examples/{}", escape(file))
}

pub fn example_picture(file: &str) -> String {
    format!("assets/pictures/{}.jpg", escape(Folder::stem(file)))
}

pub fn place_path(name: &str) -> String {
    format!("assets/places/{}.rwy", escape(name))
}

pub fn place_picture(name: &str) -> String {
    format!("assets/pictures/places/{}.jpg", escape(name))
}

/// A ready place may share its name with a model.
pub fn place_title(name: &str) -> String {
    find_name("title-place-", name).unwrap_or_else(|| title(name))
}

/// `Karate kick`, for `karate-kick.rwy`, unless the catalogue has a title for it.
pub fn title(file: &str) -> String {
    let stem = Folder::stem(file);
    find_name("title-", stem).unwrap_or_else(|| {
        let mut letters = stem.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let rest = letters.map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter });
        first.chain(rest).collect()
    })
}
