//! What the controls show, as `web/types/player.d.ts` describes it.

use runaway_player::Viewer;
use runaway_player::labels::{choice_label, number_label, one_line};
use runaway_player::playback::State;
use runaway_program::table::{Choice, Unit};
use runaway_words::tr;
use serde_json::{Value as Json, json};

pub fn status(viewer: &Viewer) -> Json {
    let player = viewer.player();
    let state = match player.state() {
        _ if viewer.document().is_none() => "empty",
        _ if viewer.is_loading() => "loading",
        State::Stopped => "stopped",
        State::Playing => "playing",
        State::Paused => "paused",
        State::Over => "over",
    };
    let keys = player.keys.iter().map(|key| {
        let label = choice_label(Choice::Key, &key.name());
        json!({ "name": key.name(), "spoken": tr!("stage-key", key = label), "label": label })
    });
    let seconds = player.moment().time.seconds();
    let length = player.whole_span().length;
    let in_words =
        |seconds: f64| number_label((seconds * 10.0).round() / 10.0, Some(Unit::Seconds));
    let end = player.timeline().and_then(|timeline| timeline.ending());
    let time = end.map_or(in_words(seconds), |(end, _)| {
        tr!("player-time", time = in_words(seconds), length = in_words(end.seconds()))
    });
    json!({
        "state": state,
        "name": viewer.document().map(|document| one_line(document.name.trim())),
        "canRun": player.timeline().is_some(),
        "seconds": seconds,
        "length": length,
        "time": time,
        "keys": Json::from_iter(keys),
        "hasStick": player.has_stick(),
        "isGame": player.timeline().is_some_and(|it| it.run().code().is_interactive()),
        "hasTakenCamera": viewer.director().has_taken_over(),
        "troubles": viewer.troubles(),
    })
}
