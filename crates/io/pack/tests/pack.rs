//! Packs of real and of odd files.

#![cfg(test)]

use std::fs;
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec_zlib;
use runaway_pack::{MOST_BYTES, pack, unpack};

fn humanoid() -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/models/humanoid");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let needed = paths.filter(|path| !path.ends_with("picture.png"));
    needed.map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn a_model_comes_back_whole_from_less_than_half_of_its_deflated_size() {
    let files = humanoid();
    let packed = pack(&files).unwrap();
    let deflated: usize = files.iter().map(|file| compress_to_vec_zlib(file, 9).len()).sum();
    assert!(2 * packed.len() < deflated, "{} against {deflated}", packed.len());
    assert_eq!(unpack(&packed, files.len()), Some(files));
}

#[test]
fn files_that_are_empty_cut_short_or_only_look_like_gltf_come_back_too() {
    let glb = humanoid().into_iter().find(|file| file.starts_with(b"glTF")).unwrap();
    let mut files: Vec<_> = (0..40).chain([glb.len() - 5]).map(|end| glb[..end].to_vec()).collect();
    files.push([b"glTF".as_slice(), &[0xFF; 40]].concat());
    assert_eq!(unpack(&pack(&files).unwrap(), files.len()), Some(files));
}

#[test]
fn a_pack_that_is_damaged_or_has_other_files_is_refused_and_a_large_folder_is_not_packed() {
    let files = humanoid();
    let packed = pack(&files).unwrap();
    assert_eq!(unpack(&packed[..packed.len() - 1], files.len()), None);
    assert_eq!(unpack(b"<!doctype html>", files.len()), None);
    assert_eq!(unpack(&packed, files.len() - 1), None);
    assert_eq!(unpack(&packed, files.len() + 1), None);
    assert_eq!(pack(&[vec![0; MOST_BYTES]]), None);
}
