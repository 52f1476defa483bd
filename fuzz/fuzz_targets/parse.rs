//! Any bytes can be parsed and checked; what parses prints and reads back the same; and what passes
//! the checks runs.
#![no_main]

use runaway_model::{Folder, Library};
use runaway_program::text::{parse, print};
use runaway_program::{Declarations, check_text};
use runaway_runtime::{Run, Settings, Time, compile};

fn library() -> Library {
    let mut library = Library::default();
    let mut folder = Folder::default();
    let description = br#"{"parts": [{
        "name": "boom", "mesh": "leg.glb", "yaw": true,
        "parts": [{"name": "jib", "pitch": [-90, 45]}]
    }]}"#;
    folder.insert("model.json", &description[..]);
    folder.insert("leg.glb", &include_bytes!("../../assets/models/spider/leg.glb")[..]);
    library.supply("crane".into(), Ok(folder));
    library.load(&"crane".into());
    library
}

thread_local!(static LIBRARY: Library = library());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = runaway_words::decode(bytes) else { return };
    let mut parsed = parse(&source);
    LIBRARY.with(|library| {
        let faults = check_text(&parsed, &Declarations::of(&parsed.program, library), library);
        for fault in faults.iter() {
            assert!(!fault.to_string().is_empty());
        }
        if let Ok(code) = compile(&parsed.program, library) {
            let mut run = Run::new(code, Settings::default());
            run.advance(Time::from_seconds(5.0), 2000);
            run.sample();
        }
    });
    if parsed.errors.is_empty() {
        let mut again = parse(&print(&parsed.program));
        assert_eq!(again.errors, []);
        assert_eq!(again.program.renumber(), parsed.program.renumber());
        assert_eq!(again.program, parsed.program);
    }
});
