//! Runaway's editor, as egui panels.
//!
//! Panels read a [`View`](view::View) and emit actions; one place applies them. Nothing here touches the browser: files,
//! storage and the 3D picture come through [`Platform`].

mod actions;
mod arrange;
mod blocks;
mod course;
mod describing;
mod drag;
mod editor;
mod exporting;
mod icons;
mod keeping;
mod notices;
mod pace;
mod palette;
mod panels;
mod pictures;
mod platform;
mod player;
mod posing;
mod rehearsal;
mod rigging;
mod scene;
mod selection;
mod site;
mod theme;
mod view;
mod widgets;
mod workspace;

pub use editor::{Editor, Launch};
pub use platform::{Batch, Clip, Files, Film, Later, Platform, Refused, Voice};
pub use theme::SANS_FONT;
