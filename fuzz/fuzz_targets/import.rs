//! Any bytes, as a glTF file, a zip or a `model.json`, must load or be refused, and what loads must
//! survive being rigged.
#![no_main]

use libfuzzer_sys::fuzz_target;
use runaway_model::rig::{self, Change};
use runaway_model::{Arrival, Library};

const SEGMENT: &[u8] = include_bytes!("../../assets/models/spider/foot.glb");

fuzz_target!(|bytes: &[u8]| {
    let is_description = bytes.windows(7).any(|word| word == b"\"parts\"");
    let mut files = vec![(
        if bytes.starts_with(b"PK") {
            "a.zip"
        } else if is_description {
            "model.json"
        } else {
            "a.glb"
        }
        .to_owned(),
        bytes.to_vec(),
    )];
    files.extend(
        ["body", "leg", "shin", "foot"]
            .into_iter()
            .filter(|_| is_description)
            .map(|name| (format!("{name}.glb"), SEGMENT.to_vec())),
    );
    let mut library = Library::default();
    let codecs = runaway_codecs::linked();
    library.supply_codecs(Some(codecs.clone()));
    let Ok(Arrival { name, folder }) = Arrival::sort(files, &codecs) else { return };
    let Ok(model) = library.import(&name, &folder) else { return };
    let again = library.build(&name, &model.folder()).expect("a model's own folder loads");
    assert_eq!(again.report.parts, model.report.parts);
    _ = model.change(
        bytes.len() % model.parts.len(),
        Change::Repeat { is_mirrored: true },
        &library,
    );
    _ = rig::map(&model, &model, &rig::guess(&model, &model), &library);
});
