//! Too much, too fast, too slow and nonsense.

use std::io::{Read as _, Write as _};
use std::net::TcpStream;
use std::sync::Arc;

use runaway_class_protocol::door::{self, Wish};
use runaway_class_protocol::{
    Ask, Code, FileId, MemberId, Outside, Refusal, Reply, Request, Signal, VERSION, WorkId, limits,
};
use runaway_class_server::{Settings, Tls};
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned, crypto};
use tungstenite::Message;

use crate::support::{Host, Page, picture, rename, settings};

fn class(host: &Host) -> (Page, Page, WorkId) {
    let mut tutor = host.tutor("A");
    let mut student = host.join(tutor.view().code, "Ann").unwrap();
    let work = host.begin(&mut student, "work");
    (tutor, student, work)
}

fn is_hung_up_on(page: &mut Page) -> bool {
    page.ask(Ask::Unfollow { work: WorkId(0) }) == Err(Refusal::Forbidden) && page.hear().is_none()
}

#[test]
fn an_edit_is_logged_once_and_in_order() {
    let host = Host::start();
    let (mut tutor, mut student, work) = class(&host);
    let mut send = |sequences: &[u64]| {
        let messages = sequences.iter().map(|&own| rename(7, own, &own.to_string())).collect();
        student.ask(Ask::Edit { work, messages })
    };
    assert_eq!(
        [send(&[1, 2]), send(&[1, 2, 2, 3]), send(&[5])],
        [Ok(()), Ok(()), Err(Refusal::OutOfOrder)]
    );
    for wrong in ["{}".to_owned(), rename(0, 1, "parser"), rename(u32::MAX, 1, "a move")] {
        assert_eq!(student.ask(Ask::Edit { work, messages: vec![wrong] }), Err(Refusal::Malformed));
    }
    let file = FileId::of(b"sound");
    let op = format!(r#"{{"set_medium":{{"path":"a.wav","file":"{file}"}}}}"#);
    let messages =
        vec![format!(r#"{{"format":1,"author":7,"sequence":4,"kind":"edit","ops":[{op}]}}"#)];
    assert_eq!(student.ask(Ask::Edit { work, messages }), Err(Refusal::NeedsFiles(vec![file])));

    tutor.ask(Ask::Follow { work }).unwrap();
    let Some(Reply::Log { entries, .. }) = tutor.heard.last() else { panic!() };
    let logged: Vec<_> = entries.iter().map(|entry| entry.message.clone()).collect();
    assert_eq!(logged, [1, 2, 3].map(|own| rename(7, own, &own.to_string())));
}

#[test]
fn sizes_and_counts_are_refused_just_past_their_limits() {
    let host = Host::start();
    let (mut tutor, mut student, work) = class(&host);
    let code = tutor.view().code;
    let mut rename_to =
        |length| tutor.ask(Ask::Rename { student: MemberId(1), name: "é".repeat(length) });
    assert_eq!(
        [rename_to(limits::NAME), rename_to(limits::NAME + 1)],
        [Ok(()), Err(Refusal::TooLarge)]
    );
    let names = |count| (0..count).map(|number| format!("S{number}")).collect();
    assert_eq!(tutor.ask(Ask::List { names: names(limits::STUDENTS) }), Err(Refusal::TooMany));
    assert_eq!(tutor.ask(Ask::List { names: names(limits::STUDENTS - 1) }), Ok(()));
    assert_eq!(host.join(code, "One more").err(), Some(Refusal::TooMany));
    assert!(host.join(code, "s7").is_ok());
    let five = (1..=5).map(MemberId).collect();
    assert_eq!(tutor.ask(Ask::Group { students: five }), Err(Refusal::TooMany));

    let mut send = |sequence, bytes: usize| {
        let name = "x".repeat(bytes - rename(7, sequence, "").len());
        student.ask(Ask::Edit { work, messages: vec![rename(7, sequence, &name)] })
    };
    assert_eq!(send(1, limits::EDIT_BYTES + 1), Err(Refusal::TooLarge));
    let fitting = (limits::TAIL_BYTES / limits::EDIT_BYTES) as u64;
    (1..=fitting).for_each(|sequence| send(sequence, limits::EDIT_BYTES).unwrap());
    assert_eq!(send(fitting + 1, 200), Err(Refusal::NeedsSnapshot));
    let snapshot = host.upload(&student, "snapshot");
    student
        .ask(Ask::Snapshot {
            work,
            position: fitting,
            name: String::new(),
            snapshot: snapshot.clone(),
        })
        .unwrap();
    student.ask(Ask::Edit { work, messages: vec![rename(7, fitting + 1, "x")] }).unwrap();

    let begin = |id| Ask::Begin {
        work: WorkId(id),
        name: String::new(),
        snapshot: snapshot.clone(),
        handout: None,
        is_kept: true,
        replaces: None,
    };
    (1..limits::WORKS_A_MEMBER as u64).for_each(|id| student.ask(begin(id)).unwrap());
    assert_eq!(student.ask(begin(0)), Err(Refusal::TooMany));
}

#[test]
fn a_file_that_is_too_large_is_refused_before_it_is_sent_and_silent_senders_delay_nobody() {
    let host = Host::start();
    let (tutor, student, _) = class(&host);
    let begin = |length: usize| {
        let mut stream = TcpStream::connect(host.address).unwrap();
        let path = format!("{}/{}", door::FILES, FileId::of(b""));
        let headers =
            format!("authorization: Bearer {}\r\ncontent-length: {length}", student.token);
        write!(
            stream,
            "PUT /{path} HTTP/1.1\r\nhost: a\r\nexpect: 100-continue\r\n{headers}\r\n\r\n"
        )
        .unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        (String::from_utf8_lossy(&status[9..]).into_owned(), stream)
    };
    assert_eq!(begin(limits::FILE_BYTES + 1).0, "413");
    let stalled: Vec<_> = (0..=limits::TRANSFERS).map(|_| begin(limits::FILE_BYTES)).collect();
    let statuses: Vec<_> = stalled.iter().map(|(status, _)| status).collect();
    assert_eq!(statuses, ["100", "100", "100", "100", "429"]);
    let _silent: Vec<_> =
        (0..50).map(|_| (TcpStream::connect(host.address).unwrap(), host.socket())).collect();
    host.upload(&tutor, "all the same");
}

#[test]
fn nonsense_gets_a_page_hung_up_on_and_troubles_nobody_else() {
    let host = Host::start();
    let (mut tutor, student, _) = class(&host);
    let text = |request| Message::text(runaway_class_protocol::to_json(&request));
    let nonsense = [
        Message::text("{"),
        Message::binary(vec![1]),
        Message::text("[".repeat(100_000)),
        Message::text(" ".repeat(limits::REQUEST_BYTES + 1)),
        text(Request::Hello { version: VERSION, token: tutor.token }),
        text(Request::Signal(Signal::Picture("/somewhere".into()))),
        text(Request::Signal(Signal::Picture(picture(60_000, 0)))),
        text(Request::Signal(Signal::Picture(picture(100, limits::PICTURE_BYTES)))),
    ];
    for (index, message) in nonsense.into_iter().enumerate() {
        let mut page = host.connect(student.token);
        _ = page.socket.send(message);
        assert!(is_hung_up_on(&mut page), "{index}");
    }
    assert!(!tutor.catch_up().heard.iter().any(|reply| matches!(reply, Reply::Picture { .. })));

    let mut page = host.connect(student.token);
    page.socket = host.socket();
    page.send(&Request::Hello { version: VERSION + 1, token: student.token });
    assert_eq!(page.hear(), Some(Reply::Outside(Outside::OtherVersion)));
    let later = br#"{"version": 2, "wish": "anything"}"#;
    assert_eq!(host.http("POST", door::DOOR, &[], later), Err(Refusal::OtherVersion));
}

#[test]
fn a_flood_is_refused_and_then_hung_up_on() {
    let host = Host::start();
    let (mut tutor, mut student, work) = class(&host);
    let answers = std::iter::repeat_with(|| student.ask(Ask::Unfollow { work })).take(100_000);
    let answers: Vec<_> = answers.take_while(|answer| *answer != Err(Refusal::Forbidden)).collect();
    assert!(answers[..390].iter().all(Result::is_ok) && answers.len() < 100_000);
    assert_eq!(answers.last(), Some(&Err(Refusal::TooFast)));
    assert_eq!(tutor.ask(Ask::Pause(true)), Ok(()));
}

#[test]
fn a_page_that_never_reads_is_dropped_and_delays_nobody() {
    let host = Host::start();
    let (mut tutor, mut student, work) = class(&host);
    let long = "x".repeat(limits::EDIT_BYTES - 200);
    for sequence in 1..=7 {
        student.ask(Ask::Edit { work, messages: vec![rename(7, sequence, &long)] }).unwrap();
    }
    let mut deaf = host.join(tutor.view().code, "Deaf").unwrap();
    let id = deaf.me();
    tutor.ask(Ask::Group { students: vec![student.me(), id] }).unwrap();
    // Each is answered with the whole log: far more than the system's buffers hold.
    for number in 0..30 {
        deaf.send(&Request::Ask { number, ask: Ask::Follow { work } });
    }
    while tutor.standing.clone().unwrap().unwrap().student(id).unwrap().is_online {
        tutor.hear().unwrap();
    }
    assert_eq!(student.ask(Ask::Edit { work, messages: vec![rename(7, 8, "On")] }), Ok(()));
    let logs = std::iter::from_fn(|| deaf.hear()).filter(|it| matches!(it, Reply::Log { .. }));
    assert!(logs.count() < 30);
}

#[test]
fn a_second_tab_takes_the_firsts_place() {
    let host = Host::start();
    let (mut tutor, mut first, _) = class(&host);
    let mut second = host.connect(first.token);
    assert!(is_hung_up_on(&mut first));
    assert_eq!(first.standing, Some(Err(Outside::Displaced)));
    assert!(second.view().students[0].is_online);
    assert!(host.connect(tutor.token).view().is_tutors() && tutor.view().is_tutors());
}

#[test]
fn a_school_that_has_guessed_too_often_still_gets_in() {
    let host = Host::with(Settings { is_behind_proxy: true, ..settings() }, None);
    let code = host.tutor("A").view().code;
    let look = |code, from: &str| {
        host.door_with(Wish::Look { code }, &[("x-forwarded-for", from)]).map(drop)
    };
    let wrong = Code::from_random(if code == Code::from_random(0) { 1 } else { 0 });
    // What comes before the proxy's own entry is the sender's to make up.
    let guess = |number: usize| look(wrong, &format!("10.9.9.{}, 10.0.0.1", number % 250));
    let answers: Vec<_> = std::thread::scope(|scope| {
        (0..100).for_each(|number| assert_eq!(guess(number), Err(Refusal::NoSuchClass)));
        let waiting: Vec<_> = (0..3).map(|number| scope.spawn(move || guess(number))).collect();
        assert_eq!([look(code, "10.0.0.2"), look(code, "10.0.0.1")], [Ok(()), Ok(())]);
        waiting.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(answers, [const { Err(Refusal::NoSuchClass) }; 3]);
}

#[test]
fn it_serves_tls_from_certificate_files() {
    let made = rcgen::generate_simple_self_signed(["school.test".to_owned()]).unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    let [certificate, key] = ["certificate.pem", "key.pem"].map(|name| folder.path().join(name));
    std::fs::write(&certificate, made.cert.pem()).unwrap();
    std::fs::write(&key, made.signing_key.serialize_pem()).unwrap();
    assert!(Tls::read(&key, &certificate).is_err());
    let host = Host::with(settings(), Some(Tls::read(&certificate, &key).unwrap()));

    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone()).unwrap();
    #[expect(deprecated, reason = "it is the one that the server has")]
    let provider = crypto::ring::default_provider();
    let config =
        ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let config = config.unwrap().with_root_certificates(roots).with_no_client_auth();
    let connection = ClientConnection::new(Arc::new(config), "school.test".try_into().unwrap());
    let mut stream =
        StreamOwned::new(connection.unwrap(), TcpStream::connect(host.address).unwrap());
    stream.write_all(b"GET /health HTTP/1.1\r\nhost: school.test\r\n\r\n").unwrap();
    let mut status = [0; 15];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200 OK");
}
