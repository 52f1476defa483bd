use std::io::{Cursor, Read as _, Write as _};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Failure, File};

pub fn unzip(bytes: &[u8], endings: &[&str], most_bytes: usize) -> Result<Vec<File>, Failure> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(Failure::damaged)?;
    // The sizes are added up before anything is unpacked, and no file is allowed to outgrow its
    // own.
    let mut wanted = Vec::new();
    let mut room = most_bytes as u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(Failure::damaged)?;
        // macOS writes UTF-8 without saying so. Windows writes code page 437, which `name` reads.
        let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        if endings.iter().any(|ending| {
            path.rsplit('.').next().is_some_and(|own| own.eq_ignore_ascii_case(ending))
        }) {
            room = room.checked_sub(entry.size()).ok_or(Failure::TooLarge)?;
            wanted.push((index, path, entry.size()));
        }
    }
    let unpack = |(index, path, size): (usize, String, u64)| {
        let mut bytes = Vec::new();
        archive
            .by_index(index)
            .map_err(Failure::damaged)?
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(Failure::damaged)?;
        if bytes.len() as u64 == size {
            Ok(File { path, bytes })
        } else {
            Err(Failure::Damaged(path))
        }
    };
    wanted.into_iter().map(unpack).collect()
}

pub fn zip(files: &[File]) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        writer.start_file(&file.path, SimpleFileOptions::default())?;
        writer.write_all(&file.bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
