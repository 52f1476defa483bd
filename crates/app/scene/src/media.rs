//! The project's own pictures and recordings, decoded by the platform.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use runaway_codecs::Picture;
use runaway_model::{Folder, Texture, Wrap};
use runaway_platform::{Audio, ClipId, Images, Inbox, LocalFuture, Tasks};
use runaway_program::table::Medium;

struct File {
    name: String,
    bytes: Arc<[u8]>,
    decoded: Decoded,
}

enum Decoded {
    Recording(ClipId),
    /// Empty until the platform has finished.
    Picture(Rc<OnceCell<Texture>>),
}

pub struct Media {
    images: Rc<dyn Images>,
    audio: Rc<dyn Audio>,
    folder: Folder,
    files: Vec<File>,
    /// For each file that has been through its decoder: its name, if that failed.
    unreadable: Inbox<Option<String>>,
}

impl Media {
    pub fn new(images: Rc<dyn Images>, audio: Rc<dyn Audio>, tasks: Rc<dyn Tasks>) -> Self {
        Self {
            images,
            audio,
            folder: Folder::default(),
            files: Vec::new(),
            unreadable: Inbox::new(tasks),
        }
    }

    /// Decodes what is new in `folder`, and forgets what has left it.
    pub fn keep_current(&mut self, folder: &Folder) {
        self.folder = folder.clone();
        let is_kept = |file: &File| {
            folder.bytes(&file.name).is_some_and(|bytes| Arc::ptr_eq(bytes, &file.bytes))
        };
        for gone in self.files.extract_if(.., |file| !is_kept(file)) {
            gone.decoded.forget(&*self.audio);
        }
        for (name, bytes) in folder.files() {
            if self.files.iter().any(|file| file.name == name) {
                continue;
            }
            let (decoded, decoding) = self.decode(name, bytes);
            self.files.push(File { name: name.to_owned(), bytes: bytes.clone(), decoded });
            let name = name.to_owned();
            self.unreadable.spawn(async move { (!decoding.await).then_some(name) });
        }
    }

    /// The names of the files that have turned out not to open. Each is given once.
    pub fn take_unreadable(&self) -> Vec<String> {
        self.unreadable.take().into_iter().flatten().collect()
    }

    pub fn can_open(&self, name: &str, bytes: &[u8]) -> LocalFuture<bool> {
        let (decoded, decoding) = self.decode(name, bytes);
        decoded.forget(&*self.audio);
        decoding
    }

    /// The future says whether it worked.
    fn decode(&self, name: &str, bytes: &[u8]) -> (Decoded, LocalFuture<bool>) {
        if Medium::of(name) == Some(Medium::Recording) {
            let (clip, decoding) = self.audio.load_file(bytes);
            return (Decoded::Recording(clip), decoding);
        }
        let place = Rc::new(OnceCell::new());
        let decoded = Decoded::Picture(place.clone());
        let arriving = self.images.decode(bytes);
        let keep = move |picture| place.set(texture(picture)).is_ok();
        (decoded, Box::pin(async { arriving.await.is_some_and(keep) }))
    }

    fn find(&self, name: &str) -> Option<&Decoded> {
        let (name, _) = self.folder.find(name)?;
        Some(&self.files.iter().find(|file| file.name == name)?.decoded)
    }

    /// `None` until it has been decoded.
    pub(crate) fn picture(&self, name: &str) -> Option<Texture> {
        match self.find(name)? {
            Decoded::Picture(texture) => texture.get().cloned(),
            Decoded::Recording(_) => None,
        }
    }

    pub(crate) fn recording(&self, name: &str) -> Option<ClipId> {
        match self.find(name)? {
            Decoded::Recording(clip) => Some(*clip),
            Decoded::Picture(_) => None,
        }
    }

    /// The length of a recording, once it has been decoded.
    pub fn seconds(&self, name: &str) -> Option<f64> {
        self.audio.seconds(self.recording(name)?)
    }

    pub(crate) fn images(&self) -> &dyn Images {
        &*self.images
    }
}

impl Drop for Media {
    fn drop(&mut self) {
        self.keep_current(&Folder::default());
    }
}

impl Decoded {
    fn forget(&self, audio: &dyn Audio) {
        if let Self::Recording(clip) = *self {
            audio.forget(clip);
        }
    }
}

/// Mirrored, so that any picture repeats without a seam. What is see-through is laid over white.
fn texture(mut picture: Picture) -> Texture {
    for pixel in picture.rgba.as_chunks_mut::<4>().0 {
        let alpha = u16::from(pixel[3]);
        *pixel = pixel.map(|channel| 255 - ((255 - u16::from(channel)) * alpha / 255) as u8);
        pixel[3] = 255;
    }
    Texture { picture: Arc::new(picture), wraps: [Wrap::Mirror; 2], is_blocky: false }
}
