//! The project's own pictures and recordings, decoded by the platform.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use runaway_codecs::Picture;
use runaway_model::{Folder, Texture, Wrap};
use runaway_program::table::Medium;
use runaway_words::tr;

use crate::actions::Action;
use crate::notices::Notice;
use crate::platform::Clip;
use crate::view::Inbox;
use crate::{Later, Platform};

struct File {
    name: String,
    bytes: Arc<[u8]>,
    /// The platform's number for a recording.
    clip: u32,
    picture: Rc<OnceCell<Texture>>,
}

#[derive(Default)]
pub struct Media {
    files: Vec<File>,
    folder: Folder,
    clips_made: u32,
}

impl Media {
    /// Decodes what is new in `folder`, and forgets what has left it.
    pub fn keep_current(&mut self, folder: &Folder, platform: &dyn Platform, inbox: &Inbox) {
        self.folder = folder.clone();
        let is_kept = |file: &File| folder.bytes(&file.name).is_some_and(|bytes| Arc::ptr_eq(bytes, &file.bytes));
        self.files.extract_if(.., |file| !is_kept(file)).for_each(|file| platform.forget_sound(file.clip));
        for (name, bytes) in folder.files() {
            if self.files.iter().any(|file| file.name == name) {
                continue;
            }
            let file =
                File { name: name.to_owned(), bytes: bytes.clone(), clip: self.new_clip(), picture: Rc::default() };
            let decoding: Later<bool> = if Medium::of(name) == Some(Medium::Recording) {
                platform.load_sound(file.clip, Clip::File(bytes))
            } else {
                let (arriving, place) = (platform.decode_picture(bytes), file.picture.clone());
                Box::pin(async move { arriving.await.is_some_and(|image| place.set(texture(&image)).is_ok()) })
            };
            let (inbox, words) = (inbox.clone(), tr!("media-unreadable", file = name));
            platform.spawn(Box::pin(async move {
                if decoding.await { inbox.wake() } else { inbox.post(Action::Notify(Notice::plain(words))) }
            }));
            self.files.push(file);
        }
    }

    pub fn can_open(&mut self, name: &str, bytes: &[u8], platform: &dyn Platform) -> Later<bool> {
        if Medium::of(name) == Some(Medium::Picture) {
            let decoding = platform.decode_picture(bytes);
            return Box::pin(async { decoding.await.is_some() });
        }
        let clip = self.new_clip();
        let decoding = platform.load_sound(clip, Clip::File(bytes));
        platform.forget_sound(clip);
        decoding
    }

    /// A number that no other sound has had.
    pub fn new_clip(&mut self) -> u32 {
        self.clips_made += 1;
        self.clips_made
    }

    fn file(&self, name: &str) -> Option<&File> {
        let (name, _) = self.folder.find(name)?;
        self.files.iter().find(|file| file.name == name)
    }

    /// `None` until it has been decoded.
    pub fn picture(&self, name: &str) -> Option<Texture> {
        self.file(name)?.picture.get().cloned()
    }

    pub fn recording(&self, name: &str) -> Option<u32> {
        self.file(name).map(|file| file.clip)
    }
}

/// Mirrored, so that any picture repeats without a seam. What is see-through is laid over white.
fn texture(image: &egui::ColorImage) -> Texture {
    let [width, height] = image.resolution().map(|side| side as u32);
    let rgba = image.pixels().iter().flat_map(|&pixel| egui::Color32::WHITE.blend(pixel).to_array()).collect();
    Texture { picture: Arc::new(Picture { width, height, rgba }), wraps: [Wrap::Mirror; 2], is_blocky: false }
}
