//! What Runaway needs from the world outside it, as one trait for each need.
//!
//! The page implements them with the browser, and [`fake`] implements them in memory. Nothing here
//! knows what a project or a run is.

mod audio;
#[cfg(feature = "fake")]
pub mod fake;
mod graphics;
mod page;
mod recording;
mod store;
mod tasks;

use std::rc::Rc;

pub use audio::{Audio, Clip, ClipId, Voice};
pub use graphics::{Images, Video, VideoEncoder};
pub use page::{Clock, File, Files, Gamepad, Network, Page};
pub use recording::{Converter, Microphone, MicrophoneFault, Tape};
pub use store::{Batch, Persistence, Rescue, Store, StoreError};
pub use tasks::{Failure, Inbox, LocalFuture, Tasks};

/// All of the needs together. What has only a few of them takes only those.
#[derive(Clone)]
pub struct Platform {
    pub audio: Rc<dyn Audio>,
    pub clock: Rc<dyn Clock>,
    pub converter: Rc<dyn Converter>,
    pub files: Rc<dyn Files>,
    pub gamepad: Rc<dyn Gamepad>,
    pub images: Rc<dyn Images>,
    pub microphone: Rc<dyn Microphone>,
    pub network: Rc<dyn Network>,
    pub page: Rc<dyn Page>,
    pub store: Rc<dyn Store>,
    pub tasks: Rc<dyn Tasks>,
    pub video: Rc<dyn Video>,
}

impl Platform {
    /// For one thing that meets every need.
    pub fn new<T>(all: Rc<T>) -> Self
    where
        T: Audio + Clock + Files + Gamepad + Images + Network + Page + Store + Tasks + Video,
        T: Converter + Microphone + 'static,
    {
        Self {
            audio: all.clone(),
            clock: all.clone(),
            converter: all.clone(),
            files: all.clone(),
            gamepad: all.clone(),
            images: all.clone(),
            microphone: all.clone(),
            network: all.clone(),
            page: all.clone(),
            store: all.clone(),
            tasks: all.clone(),
            video: all,
        }
    }
}
