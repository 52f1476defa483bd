use runaway_codecs::{Failure, File, Reply, Request};

use crate::{ask, assert_damaged, bytes_of};

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let file = |&(path, text): &(&str, &str)| File { path: path.into(), bytes: text.into() };
    bytes_of(&Request::Zip(files.iter().map(file).collect()))
}

/// Each `.json` and `.glb` file, as `PATH=CONTENT`.
fn unzip(bytes: &[u8], most_bytes: usize) -> Result<Vec<String>, Failure> {
    let request = Request::Unzip { bytes, endings: vec!["json", "glb"], most_bytes };
    let Reply::Files(files) = ask(&request)? else { panic!("not files") };
    let describe = |file: &File| format!("{}={}", file.path, String::from_utf8_lossy(&file.bytes));
    Ok(files.iter().map(describe).collect())
}

#[test]
fn the_wanted_files_come_back_in_order_with_forward_slashes() {
    let packed = zip(&[
        ("ant/model.json", "{}"),
        ("notes.txt", "?"),
        ("ant\\Œil.GLB", "eye"),
        ("empty.glb", ""),
    ]);
    assert_eq!(
        unzip(&packed, 100).unwrap(),
        ["ant/model.json={}", "ant/Œil.GLB=eye", "empty.glb="]
    );
}

#[test]
fn the_limit_is_on_the_sum_of_the_wanted_files_unpacked() {
    let large = "x".repeat(1000);
    let packed = zip(&[("a.glb", &large), ("b.glb", &large), ("c.txt", &large)]);
    assert!(packed.len() < 1000);
    assert_eq!(unzip(&packed, 2000).unwrap().len(), 2);
    assert_eq!(unzip(&packed, 1999), Err(Failure::TooLarge));
}

#[test]
fn a_file_that_is_not_the_size_that_it_claims_is_refused() {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut packed = zip(&[("a.glb", &"x".repeat(200))]);
    let directory = packed.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    assert_eq!(packed[directory + SIZE_IN_DIRECTORY], 200);
    for claim in [10, 250] {
        packed[directory + SIZE_IN_DIRECTORY] = claim;
        assert_damaged(unzip(&packed, 1000));
    }
}

#[test]
fn a_zip_that_is_cut_short_anywhere_is_refused() {
    let packed = zip(&[("a.glb", "content")]);
    for length in 0..packed.len() - 2 {
        assert_damaged(unzip(&packed[..length], 1000));
    }
}
