//! Any bytes, as a BVH file, must be refused or become a function that reads back from its text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use runaway_model::{Folder, Library, Model};
use runaway_motion::{Bvh, Matching, perform};
use runaway_program::{Program, text};

fn humanoid() -> Model {
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/models/humanoid"))
            .unwrap()
            .map(Result::unwrap);
    let folder: Folder = files
        .map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap()))
        .collect();
    Library::default().build(&"humanoid".into(), &folder).unwrap()
}

thread_local!(static HUMANOID: Model = humanoid());

fuzz_target!(|bytes: &[u8]| {
    let Ok(bvh) = Bvh::parse(bytes) else { return };
    let matching = Matching::guess(&bvh);
    matching.left_out(&bvh);
    let function = HUMANOID.with(|model| perform(&bvh, &matching, "a".into(), model, &model.name));
    assert_eq!(text::parse(&text::print(&Program { blocks: vec![function] })).errors, []);
});
