//! What "show everything" must get into view.

use glam::{Affine3A, Vec3, vec3};
use glass_case::Bounds;
use runaway_runtime::{Run, Settings, Stage, Time, compile};

use crate::player::State;
use crate::view::View;

const LOOK_AHEAD_SECONDS: u8 = 12;
const LOOKS_PER_SECOND: u8 = 3;
const MOST_WORK: u32 = 30_000;
/// A crowd is framed as it stands.
const MOST_CHARACTERS: usize = 40;

/// Room for a person who stands at `origin`.
pub fn around(origin: Vec3) -> Bounds {
    Bounds { min: origin - vec3(0.5, 0.0, 0.5), max: origin + vec3(0.5, 1.7, 0.5) }
}

fn boxes(stage: &Stage, time: Time) -> impl Iterator<Item = Bounds> {
    stage.bodies().iter().filter_map(move |body| {
        let mut parts = vec![Affine3A::IDENTITY; body.model.parts.len()];
        let origin = body.pose(time, &mut Vec::new(), &mut parts).as_vec3();
        body.model.bounds(&parts).map(|bounds| Bounds { min: bounds.min + origin, max: bounds.max + origin })
    })
}

/// Every character, and before Play also where the start of the program will take it.
pub fn everything(view: &View<'_>) -> Vec<Bounds> {
    let (stage, time) = view.player.scene(view.workspace);
    let mut all: Vec<_> = boxes(stage, time).collect();
    let looks_ahead = view.player.state() == State::Stopped && all.len() <= MOST_CHARACTERS;
    if let Some(code) = looks_ahead.then(|| compile(view.workspace.program(), &view.workspace.library).ok()).flatten() {
        let mut run = Run::new(code, Settings::default());
        for look in 1..=LOOK_AHEAD_SECONDS * LOOKS_PER_SECOND {
            run.advance(Time::from_seconds(f64::from(look) / f64::from(LOOKS_PER_SECOND)), MOST_WORK);
            all.extend(boxes(run.stage(), run.now()));
        }
    }
    all
}
