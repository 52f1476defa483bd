//! Fetches the code of the tutor's tools, and starts them when it has come.
//!
//! This is in the first download, so it is no part of [`tutoring`], all of which is fetched late.

use egui::Context;
use runaway_platform::{Failure, Inbox, Platform};

use crate::notices::Notices;
use crate::request::Tool;
use crate::tutoring;
use crate::view::Shared;

pub struct ToolLoader {
    /// How each fetch ended, with the tool to open.
    fetches: Inbox<(Result<(), Failure>, Option<Tool>)>,
    has_asked: bool,
}

impl ToolLoader {
    pub fn new(platform: &Platform) -> Self {
        Self { fetches: Inbox::new(platform.tasks.clone()), has_asked: false }
    }

    pub fn open(&mut self, tool: Tool, platform: &Platform) {
        self.fetch(Some(tool), platform);
    }

    /// Starts the tools without opening any. It may be called in every frame, and asks only once.
    pub fn load(&mut self, platform: &Platform) {
        if !self.has_asked {
            self.fetch(None, platform);
        }
    }

    fn fetch(&mut self, tool: Option<Tool>, platform: &Platform) {
        let fetching = platform.network.late_code();
        self.fetches.spawn(async move { (fetching.await, tool) });
        self.has_asked = true;
    }

    /// Puts the tools in `shared` once their code has come, or says why it has not.
    pub fn tick(&mut self, shared: &mut Shared, context: &Context, notices: &mut Notices) {
        for (fetched, tool) in self.fetches.take() {
            context.request_repaint();
            if let Err(failure) = fetched {
                notices.say(failure.to_string());
                continue;
            }
            let tools = shared.tutoring.get_or_insert_with(|| tutoring::start(&shared.platform));
            if let Some(tool) = tool {
                tools.open(tool);
            }
        }
    }
}
