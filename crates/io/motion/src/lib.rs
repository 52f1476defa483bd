//! Turns BVH motion capture, and the animations inside glTF files, into functions made of curve
//! blocks.
//!
//! Either source says how it would like each part to be turned in each frame. [`follow`] finds the
//! angles that the joints allow, and [`write`] finds few points that keep to them.

mod biped;
mod bvh;
mod follow;
mod matching;
mod write;

pub use biped::{can_perform, perform};
pub use bvh::{Bvh, BvhError, BvhFault};
pub use matching::{Matching, ROLES};
use runaway_model::{Clip, Library, Model, Name};
use runaway_program::{Block, table, text};
use runaway_words::tr;

use self::follow::Follower;

/// From the name of a file or an animation. It hides no built-in function, since the function may
/// need that.
pub fn function_name(title: &str, is_taken: impl Fn(&Name) -> bool) -> Name {
    let is_built_in = |name: &Name| {
        text::is_reserved(name) || table::callables(false).any(|row| name.key() == row.name)
    };
    let short: String = title.to_lowercase().chars().take(40).collect();
    let usual = tr!("preset-animation");
    Name::typeable(&short, &usual).unless_taken(|name| is_taken(name) || is_built_in(name))
}

/// A function for each animation inside a model's source. `is_taken` says which names not to use.
pub fn own_moves(model: &Model, library: &Library, is_taken: impl Fn(&Name) -> bool) -> Vec<Block> {
    moves(model, model.clips(library), is_taken)
}

/// A function for each of these clips of a model.
pub fn moves(model: &Model, clips: Vec<Clip>, is_taken: impl Fn(&Name) -> bool) -> Vec<Block> {
    let rest = model.solve(&model.rest_pose());
    let pivot = |places: &[glam::Affine3A], part: usize| {
        places[part].transform_point3(model.joint(part).pivot)
    };
    let mut performances = Vec::new();
    for clip in clips {
        let mut follower = Follower::new(model);
        for frame in &clip.frames {
            let (anchor, moved) = frame.anchor;
            follower.follow(&frame.turns, |places| {
                pivot(&rest, anchor) + moved - pivot(places, anchor)
            });
        }
        performances.push((follower.finish(clip.seconds.into()), clip));
    }
    // After a clip that ends lying down, any other must first put the character back on its feet.
    let stands_up =
        performances.iter().any(|(performance, _)| performance.final_height().abs() > 0.02);
    let mut names: Vec<Name> = Vec::new();
    let function = |(performance, clip): &(follow::Performance, Clip)| {
        let name = function_name(clip.name.rsplit('|').next().unwrap_or_default(), |name| {
            is_taken(name) || names.contains(name)
        });
        names.push(name.clone());
        let note = (clip.dropped > 0).then(|| tr!("motion-dropped", count = clip.dropped));
        write::function(name, (model, &model.name), performance, stands_up, note)
    };
    performances.iter().map(function).collect()
}
