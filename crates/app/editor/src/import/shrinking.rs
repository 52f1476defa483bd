//! Makes a photograph or a recording small as it arrives, since every save and share carries it.

use runaway_model::Folder;
use runaway_platform::{Converter, File};
use runaway_program::table::Medium;
use runaway_sound::{LONGEST_WAV_SECONDS, RATE, Wav, write_wav};
use runaway_words::{decimal, tr};

const LONGEST_PIXELS: u32 = 2048;
/// A smaller picture is likely to be a drawing, which would be smudged to save very little.
const LEAST_PICTURE_BYTES: usize = 100_000;

/// The file under a name whose ending fits, or `None` if it would be no smaller.
pub async fn shrink((name, bytes): &File, converter: &dyn Converter) -> Option<File> {
    let (ending, small) = match Medium::of(name)? {
        Medium::Picture if bytes.len() < LEAST_PICTURE_BYTES => return None,
        Medium::Picture => converter.compress_picture(bytes, LONGEST_PIXELS).await?,
        Medium::Recording => ("wav".to_owned(), compress_sound(bytes, converter).await?),
    };
    let fits = Folder::ends_in(name, &ending) || ending == "jpg" && Folder::ends_in(name, "jpeg");
    let name = if fits { name.clone() } else { format!("{}.{ending}", Folder::stem(name)) };
    (small.len() < bytes.len()).then_some((name, small))
}

async fn compress_sound(bytes: &[u8], converter: &dyn Converter) -> Option<Vec<u8>> {
    if Wav::read(bytes).is_some_and(|wav| wav.is_compressed()) {
        return None;
    }
    let samples = converter.decode_sound(bytes).await?;
    // At half a byte a sample, it is plain beforehand that most MP3s would only grow.
    let is_worth_it = samples.len() / 2 < bytes.len();
    let would_be_cut = samples.len() > (LONGEST_WAV_SECONDS * RATE) as usize;
    (is_worth_it && !would_be_cut).then(|| write_wav(&samples, RATE))
}

/// What has been saved on the files of one drop.
#[derive(Default)]
pub struct Savings {
    names: Vec<String>,
    bytes_before: usize,
    bytes_after: usize,
}

impl Savings {
    pub fn add(&mut self, name: &str, bytes_before: usize, bytes_after: usize) {
        self.names.push(name.to_owned());
        self.bytes_before += bytes_before;
        self.bytes_after += bytes_after;
    }

    pub fn words(&self) -> Option<String> {
        let [before, after] = [self.bytes_before, self.bytes_after].map(size_words);
        Some(match self.names.as_slice() {
            [] => return None,
            [file] => tr!("media-smaller", file = file, before = before, after = after),
            all => tr!("media-all-smaller", count = all.len(), before = before, after = after),
        })
    }
}

fn size_words(bytes: usize) -> String {
    if bytes < 100_000 {
        tr!("media-kilobytes", number = bytes.div_ceil(1000))
    } else {
        tr!("media-megabytes", number = decimal(&format!("{:.1}", bytes as f64 / 1e6)))
    }
}
