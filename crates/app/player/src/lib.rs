//! Plays a project for an audience: from a share link, or from a web page that has it inside.
//!
//! A [`Viewer`] takes [`Action`]s, and gives a frame, captions and sound. There is no egui, GPU or
//! browser here, and nothing is edited or stored. The editor fetches models, plays a run and
//! describes a scene with these same parts.

pub mod description;
mod keyboard;
pub mod labels;
mod loader;
pub mod playback;
mod pointing;
mod production;
pub mod quality;
mod services;
pub mod site;
pub mod standalone;
mod view;
mod viewer;

pub use loader::Loader;
pub use pointing::{Pointing, Sight};
pub use services::Services;
pub use view::ViewAction;
pub use viewer::{Action, Preferences, Viewer};
