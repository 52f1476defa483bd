//! What paints pictures away from the page.

use runaway_codecs::Picture;
use runaway_frame::Frame;
use runaway_platform::Images;
use runaway_scene::Captions;
use runaway_words::messages;

use crate::session::Session;

const THUMBNAIL_PIXELS: [u32; 2] = [320, 200];

messages! {
    pub enum StudioError {
        NoGraphics = "export-no-graphics",
        TooManyBlocks = "export-too-many-blocks",
    }
}

/// Its pictures are the same whatever this viewer prefers.
pub trait Studio {
    fn photograph(
        &self,
        frame: &Frame,
        captions: &Captions,
        pixels: [u32; 2],
    ) -> Result<Picture, StudioError>;
    /// The whole program.
    fn blocks(&self, session: &Session) -> Result<Picture, StudioError>;
}

/// A small picture of the frame, as a data URL.
pub fn thumbnail(frame: &Frame, studio: &dyn Studio, images: &dyn Images) -> Option<String> {
    let picture = studio.photograph(frame, &Captions::default(), THUMBNAIL_PIXELS).ok()?;
    images.data_url(&picture)
}
