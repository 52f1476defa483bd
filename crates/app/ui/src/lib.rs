//! Runaway's editor, as egui panels.
//!
//! Panels read the headless editor through a [`View`](view::View) and post requests. [`App`] hands
//! those to the editor, and carries out its effects. Nothing here changes a project, and nothing
//! touches the browser or the GPU: the 3D picture comes through [`Graphics`].

mod app;
mod blocks;
mod captions;
mod class;
mod command;
mod direction;
mod drag;
mod forms;
mod graphics;
mod icons;
mod kept;
mod keyboard;
mod layout;
mod notices;
mod panels;
mod pictures;
mod qr;
mod request;
mod scripts;
mod studio;
mod theme;
mod tile;
mod tool_loader;
mod touches;
mod tutoring;
mod view;
mod widgets;

pub use app::App;
pub use class::start_class;
pub use graphics::{Graphics, Keeper, Overlay, keep_in_memory};
pub use theme::SANS_FONT;
pub use view::ClassPanels;
