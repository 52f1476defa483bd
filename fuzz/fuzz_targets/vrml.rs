//! Any bytes, as a VRML, an OBJ or an STL file, must load or be refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use runaway_model::Library;

fuzz_target!(|bytes: &[u8]| {
    let mut library = Library::default();
    library.supply_codecs(Some(runaway_codecs::linked()));
    for file in ["a.wrl", "a.obj", "a.stl"] {
        let files = [file, "a.mtl"].map(|path| (path.to_owned(), bytes));
        _ = library.import(&"a".into(), &files.into_iter().collect());
    }
});
