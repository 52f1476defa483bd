//! Any text, from a page or from a server, must be refused or read back the same. An edit that the
//! server would log must be safe for every page to apply.
#![no_main]

use libfuzzer_sys::fuzz_target;
use runaway_class_protocol::door::Approach;
use runaway_class_protocol::{Ask, Code, Reply, Request, Token, limits, tidy_name, to_json};
use runaway_project::{Author, Blame, Blobs, Document, Envelope, Message, Project, file};

const START: &str = "add ada = humanoid()\nrepeat 2:\n    ada.yaw(90, seconds=1)\nwait(1)\n";

fn apply<'a>(messages: impl IntoIterator<Item = &'a str>) {
    let mut project = Project::shared(Document::from_text("", START), Author(9), Blame::default());
    let mut blobs = Blobs::default();
    for message in messages {
        let Ok(envelope) = Envelope::read(message.as_bytes()) else { continue };
        envelope.files.into_iter().for_each(|hash| blobs.stand_in_for(hash));
        project.receive(&Message::from_bytes(message.as_bytes(), &blobs).unwrap());
    }
    let (document, blame) = project.snapshot().unwrap();
    assert_eq!(Blame::from_bytes(&blame.to_bytes()).as_ref(), Ok(blame));
    file::read(&file::write(document)).unwrap();
}

fuzz_target!(|text: &str| {
    _ = (text.parse::<Code>(), text.parse::<Token>(), serde_json::from_str::<Approach>(text));
    let name = tidy_name(text, limits::NAME);
    assert_eq!(tidy_name(&name, limits::NAME), name);
    if let Ok(reply) = serde_json::from_str::<Reply>(text) {
        assert_eq!(serde_json::from_str::<Reply>(&to_json(&reply)).unwrap(), reply);
    }
    let Ok(request) = Request::read(text) else {
        // Edits are text inside text, which is hard to come upon by chance.
        if text.starts_with("{\"format\"") {
            apply(text.lines());
        }
        return;
    };
    assert_eq!(Request::read(&to_json(&request)).as_ref(), Ok(&request));
    match request {
        Request::Hello { .. } => {}
        Request::Signal(signal) => _ = signal.check(),
        Request::Ask { ask, .. } => {
            if let (Ok(()), Ask::Edit { messages, .. }) = (ask.check(), &ask) {
                apply(messages.iter().map(String::as_str));
            }
        }
    }
});
