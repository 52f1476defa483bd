//! Getting the characters into view, in the same way for the editor and the player.

use glam::{Affine3A, Vec3};
use glass_case::Bounds;
use runaway_frame::Camera;
use runaway_runtime::{Run, Time};

use crate::poses::{Poses, StageAt};

/// The picture's width over its height: on the stage, in the player and in a video.
pub const ASPECT: f32 = 16.0 / 9.0;

const LOOK_AHEAD_SECONDS: u8 = 12;
const LOOKS_PER_SECOND: u8 = 3;
const MOST_WORK: u32 = 30_000;
/// A crowd is framed as it stands.
const MOST_CHARACTERS: usize = 40;

/// Dragging then goes round the characters, rather than round a point far behind them.
pub fn see_as(camera: &mut Camera, lens: Camera, poses: &Poses) {
    *camera = lens;
    let is_apart = |origin: &Vec3| origin.distance(lens.eye()) > 1.0;
    let cast = Bounds::around(poses.cast_origins().filter(is_apart));
    if let Some(all) = cast.or_else(|| Bounds::around(poses.origins().filter(is_apart))) {
        camera.orbit_near(all.center());
    }
}

/// Shows every character, and also where the start of each of `runs` will take it.
pub fn show_everything(camera: &mut Camera, at: StageAt<'_>, runs: impl Iterator<Item = Run>) {
    let mut all: Vec<_> = boxes(at).collect();
    if all.len() <= MOST_CHARACTERS {
        for mut run in runs {
            for look in 1..=LOOK_AHEAD_SECONDS * LOOKS_PER_SECOND {
                let seconds = f64::from(look) / f64::from(LOOKS_PER_SECOND);
                run.advance(Time::from_seconds(seconds), MOST_WORK);
                all.extend(boxes(StageAt::run(&run)).take(MOST_CHARACTERS));
            }
        }
    }
    camera.show(&all);
    // A wide field is seen from higher up, so that its depth can be judged, unless the view is level
    // on purpose.
    if camera.distance > 12.0 && (0.01..28.0).contains(&camera.elevation_degrees) {
        camera.elevation_degrees = 28.0;
        camera.show(&all);
    }
}

/// One round each character and prop.
pub fn boxes(StageAt { stage, time }: StageAt<'_>) -> impl Iterator<Item = Bounds> {
    let bodies = stage.bodies().iter().enumerate();
    let figures =
        bodies.filter(|(_, body)| body.exists && !body.is_away && !body.model.role.is_equipment());
    figures.filter_map(move |(index, body)| {
        let mut parts = vec![Affine3A::IDENTITY; body.model.parts.len()];
        let origin = stage.pose(index, time, &mut Vec::new(), &mut parts).as_vec3();
        let bounds = body.model.bounds(&parts)?;
        Some(Bounds { min: bounds.min + origin, max: bounds.max + origin })
    })
}
