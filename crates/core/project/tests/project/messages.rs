//! Messages as bytes, which anyone may have written.

use std::sync::Arc;

use runaway_model::Folder;
use runaway_project::{BlobHash, Blobs, Edit, Message, MessageFault, Received};
use serde_json::{Value as Json, json};

use crate::random::Random;
use crate::support::{START, assert_legal, replica, set};

#[test]
fn the_frozen_log_gives_the_same_project_and_the_same_bytes() {
    let mut blobs = Blobs::default();
    blobs.insert(&Arc::from(*b"abc"));
    let mut project = replica("", 9);
    for bytes in include_str!("../../../../../tests/formats/format-1.messages").lines() {
        let message = Message::from_bytes(bytes.as_bytes(), &blobs).unwrap();
        assert_eq!(String::from_utf8(message.to_bytes(&mut blobs)).unwrap(), bytes);
        assert!(matches!(project.receive(&message), Received::Applied(_)), "{bytes}");
    }
    let document = project.document();
    assert_eq!(document.text(), "off wait(1)  # later\nrepeat 2:\n    ada.yaw(45, style=gently)\n");
    assert_eq!((document.name.as_str(), document.lesson.as_deref()), ("Ours", Some("title: Turn")));
    assert_eq!(
        (document.models.len(), document.media.files().count(), document.locked.len()),
        (1, 1, 1)
    );
}

#[test]
fn files_travel_apart_by_hash() {
    let picture: Arc<[u8]> = vec![7; 100_000].into();
    let mut sender = replica("", 1);
    sender
        .apply(Edit::SetMedia(Folder::from_iter([("sea.png".to_owned(), picture.clone())])), None)
        .unwrap();
    let mut senders_blobs = Blobs::default();
    let bytes = sender.take_outgoing()[0].to_bytes(&mut senders_blobs);
    assert!(bytes.len() < 200);

    let hash = BlobHash::of(&picture);
    let mut blobs = Blobs::default();
    assert_eq!(Message::from_bytes(&bytes, &blobs), Err(MessageFault::MissingFiles([hash].into())));
    blobs.insert(senders_blobs.get(hash).unwrap());
    let mut receiver = replica("", 2);
    receiver.receive(&Message::from_bytes(&bytes, &blobs).unwrap());
    assert_eq!(receiver.document().media, sender.document().media);
    assert!(Blobs::of(receiver.document()).get(hash).is_some());
}

#[test]
fn pending_messages_can_be_sent_again() {
    let mut project = replica("f(1)", 1);
    project.apply(set(1, "f(2)"), None).unwrap();
    let sent = project.take_outgoing();
    assert_eq!(project.take_outgoing(), []);
    project.resend();
    assert_eq!(project.take_outgoing(), sent);
    assert_eq!(project.receive(&sent[0]), Received::Confirmed);
    assert_eq!(project.pending(), 0);
}

#[test]
fn another_format_is_refused_by_its_number() {
    assert_eq!(
        Message::from_bytes(br#"{"format": 2}"#, &Blobs::default()),
        Err(MessageFault::OtherFormat(2))
    );
}

#[test]
fn a_message_that_no_editor_would_send_changes_nothing() {
    let top = json!({ "parents": [null], "after": [], "before": [] });
    let insert = |rows: Json| json!({ "insert": { "at": top, "rows": rows } });
    let set_slot = |path: Json, text: &str| {
        json!({
            "set_slot": { "block": [0, 2], "path": path, "text": text },
        })
    };
    let nested = |depth: u32| {
        (0..depth).map(|depth| json!([[1, depth + 1], depth, "forever:"])).collect::<Json>()
    };
    let mut blobs = Blobs::default();
    let hash = blobs.insert(&vec![0; 1_000_000].into()).to_string();
    let files: serde_json::Map<_, _> =
        (0..141).map(|name| (name.to_string(), json!(hash))).collect();
    let bad_ops = [
        insert(json!([[[0, 2], 0, "f()"]])),
        insert(json!([[[1, 1], 0, "f()"], [[1, 1], 0, "g()"]])),
        insert(json!([[[2, 1], 0, "f()"]])),
        insert(json!([[[1, 1], 3, "f()"]])),
        insert(json!([[[1, 1], 0, "f()"], [[1, 2], 1, "g()"]])),
        insert(json!([[[1, 1], 0, "else:"]])),
        insert(json!([[[1, 1], 0, "f()  # one\ng()"]])),
        insert(json!([[[1, 1], 0, "pass"]])),
        insert(nested(101)),
        insert(nested(20_000)),
        set_slot(json!([]), "else:"),
        set_slot(json!([{ "nth": [0, 3] }]), "1 + 1"),
        set_slot(json!([{ "nth": [2, 3] }]), &"[".repeat(10_000)),
        json!({ "set_slot": { "block": [0, 9], "path": [{ "nth": [0, 3] }], "text": "f():  #" } }),
        json!({ "set_note": { "block": [0, 2], "note": "one\ntwo" } }),
        json!({ "set_model": { "name": "large", "files": files } }),
    ];
    for op in bad_ops {
        let ops = json!([{ "set_name": { "name": "Changed" } }, op]);
        let json = json!({ "format": 1, "author": 1, "sequence": 1, "kind": "edit", "ops": ops });
        let message = Message::from_bytes(json.to_string().as_bytes(), &blobs).unwrap();
        let mut project = replica(START, 2);
        assert!(matches!(project.receive(&message), Received::Ignored(_)), "{op}");
        assert_eq!(project.document(), replica(START, 2).document());
    }
}

/// Most changes keep the JSON well formed, so that the message gets as far as being applied.
fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.below(bytes.len());
    let digits: Vec<_> = (12..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
    match random.below(8) {
        0 => bytes[at] = random.below(256) as u8,
        1 => drop(bytes.remove(at)),
        2 => {
            let piece = random.pick(&[
                "\\n",
                "#",
                ":",
                "(",
                "off ",
                "else",
                "4294967295",
                "\\u0000",
                "é",
                "-",
            ]);
            bytes.splice(at..at, piece.bytes());
        }
        _ => bytes[random.pick(&digits)] = b'0' + random.below(10) as u8,
    }
}

#[test]
fn damaged_bytes_never_panic_or_leave_an_illegal_program() {
    let mut unread = 0;
    let mut refused = 0;
    let mut applied = 0;
    let mut random = Random::new(3);
    let mut blobs = Blobs::default();
    for _ in 0..1500 {
        let mut author = replica(START, 1);
        _ = random.edit(author.document(), 30).and_then(|edit| author.apply(edit, None));
        let Some(message) = author.take_outgoing().pop() else { continue };
        let sound = message.to_bytes(&mut blobs);
        assert_eq!(
            Message::from_bytes(&sound[..random.below(sound.len())], &blobs),
            Err(MessageFault::Damaged)
        );

        let mut project = replica(START, 2);
        for _ in 0..12 {
            let mut bytes = sound.clone();
            for _ in 0..=random.below(2) {
                mutate(&mut bytes, &mut random);
            }
            let before = project.document().clone();
            match Message::from_bytes(&bytes, &blobs).map(|message| project.receive(&message)) {
                Err(_) => unread += 1,
                Ok(Received::Ignored(_)) => {
                    assert_eq!(*project.document(), before);
                    refused += 1;
                }
                Ok(_) => {
                    assert_legal(project.document());
                    applied += 1;
                }
            }
        }
    }
    assert!(unread > 1000 && refused > 1000 && applied > 1000, "{unread} {refused} {applied}");
}
