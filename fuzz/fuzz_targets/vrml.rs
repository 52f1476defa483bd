//! Any bytes, as a VRML file, must load or be refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use runaway_model::Library;

fuzz_target!(|bytes: &[u8]| {
    let mut library = Library::default();
    library.supply_codecs(Some(runaway_codecs::linked()));
    _ = library.build(&"a".into(), &[("a.wrl".to_owned(), bytes)].into_iter().collect());
});
