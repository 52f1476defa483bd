//! The part of the platform that playing needs.

use std::rc::Rc;

use runaway_platform::{Audio, Clock, Gamepad, Images, Network, Tasks};

#[derive(Clone)]
pub struct Services {
    pub audio: Rc<dyn Audio>,
    pub clock: Rc<dyn Clock>,
    pub gamepad: Rc<dyn Gamepad>,
    pub images: Rc<dyn Images>,
    pub network: Rc<dyn Network>,
    pub tasks: Rc<dyn Tasks>,
}

impl Services {
    /// For one thing that meets every need.
    pub fn new<T: Audio + Clock + Gamepad + Images + Network + Tasks + 'static>(
        all: Rc<T>,
    ) -> Self {
        Self {
            audio: all.clone(),
            clock: all.clone(),
            gamepad: all.clone(),
            images: all.clone(),
            network: all.clone(),
            tasks: all,
        }
    }
}
