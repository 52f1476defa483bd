//! The player's share of each message catalogue, so that a link does not fetch the editor's words.

use std::collections::BTreeMap;

/// How the keys of the player's messages start. A browser test names any that is missing.
const PLAYERS: &str = "\
    arrival-not-gltf choice-key- decimal- describe- dialog-close export-loops fault- file- json- \
    kind- list- media-unreadable model- monitor-finished monitor-said monitor-thought notice- \
    order-describe order-save-file order-see-inside order-show-everything page- play- player- \
    preset- rig-no-limbs sign- stage- text-encoding thousands- time-name time-spinning time-times \
    unit- verb- vrml-";

/// Each message's key, and all of its lines.
fn messages(catalogue: &str) -> impl Iterator<Item = (&str, String)> {
    let mut lines = catalogue.trim_start_matches('\u{feff}').lines().peekable();
    let goes_on =
        |line: &&str| !line.starts_with(|first: char| first.is_alphabetic() || first == '#');
    std::iter::from_fn(move || {
        let first = lines.find(|line| line.starts_with(char::is_alphabetic))?;
        let mut whole = first.to_owned();
        while let Some(line) = lines.next_if(goes_on) {
            whole.extend(["\n", line]);
        }
        Some((first.split([' ', '=']).next()?, whole.trim_end().to_owned() + "\n"))
    })
}

/// With the `english` of any message that `own` lacks, so that one file is enough.
pub fn for_player(english: &str, own: &str) -> String {
    let is_players = |key: &str| PLAYERS.split(' ').any(|start| key.starts_with(start));
    let all = messages(english).chain(messages(own)).filter(|(key, _)| is_players(key));
    BTreeMap::from_iter(all).into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_messages_are_kept_whole_with_english_for_any_that_is_missing() {
        let english = "# Playing\nplay-play = Play\n\nbar-lessons = Lessons\nplay-pause = Pause\n";
        let plural = "play-refused = { $count ->\n   *[other] Non\n}\n";
        let french = format!("\u{feff}play-play = Lancer\r\n{plural}\nbar-lessons = Leçons\n");
        let expected = format!("play-pause = Pause\nplay-play = Lancer\n{plural}");
        assert_eq!(for_player(english, &french), expected);
    }
}
