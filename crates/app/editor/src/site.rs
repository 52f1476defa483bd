//! What the site offers: its models, examples, lessons and languages, as listed by the build.

pub use runaway_model::TOPICS;
use runaway_player::site::escape;
pub use runaway_player::site::{ListedLesson, Listing, Shelf, Site};

pub fn example_path(file: &str) -> String {
    format!("assets/examples/{}", escape(file))
}

pub fn example_picture(file: &str) -> String {
    format!("assets/pictures/{}.jpg", escape(stem(file)))
}

pub fn place_path(name: &str) -> String {
    format!("assets/places/{}.rwy", escape(name))
}

pub fn place_picture(name: &str) -> String {
    format!("assets/pictures/places/{}.jpg", escape(name))
}

/// A ready place may share its name with a model.
pub fn place_title(name: &str) -> String {
    let key = format!("title-place-{}", name.replace('_', "-"));
    runaway_words::find(&key, &[]).unwrap_or_else(|| title(name))
}

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `Karate kick`, for `karate-kick.rwy`, unless the catalogue has a title for it.
pub fn title(file: &str) -> String {
    runaway_words::find(&format!("title-{}", stem(file).replace('_', "-")), &[]).unwrap_or_else(
        || {
            let mut letters = stem(file).chars();
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            first
                .chain(letters.map(|letter| if matches!(letter, '-' | '_') { ' ' } else { letter }))
                .collect()
        },
    )
}
