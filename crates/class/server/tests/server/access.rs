//! Every message and every route, against every role.

use std::collections::BTreeSet;

use runaway_class_protocol::door::{self, Answer, Wish};
use runaway_class_protocol::{
    Ask, Bundle, Code, FileId, ItemId, MemberId, Outside, Refusal, Reply, Signal, Spot, Status,
    Token, WorkId, to_json,
};
use runaway_class_server::Settings;

use crate::support::{Host, Page, picture, rename, secret, settings};

/// The columns of each table. The student owns the project, and the partner shares it.
const ROLES: [&str; 9] = [
    "stranger",
    "device that is waiting",
    "removed student",
    "other class's student",
    "other class's tutor",
    "classmate",
    "partner",
    "student",
    "tutor",
];
const STUDENT: usize = 7;
const TUTOR: usize = 8;
const ITEM: ItemId = ItemId(1);
const NEW: ItemId = ItemId(2);

/// A class with one of everything.
struct Scene {
    pages: Vec<Page>,
    code: Code,
    work: WorkId,
    student: MemberId,
    partner: MemberId,
    knock: ItemId,
    /// What was handed out, which all of the class may read.
    common: Bundle,
}

impl Scene {
    fn new(host: &Host) -> Self {
        let (mut tutor, mut other_tutor) = (host.tutor("Ours"), host.tutor("Theirs"));
        let code = tutor.view().code;
        let [mut removed, classmate, mut partner, mut student] =
            ["Removed", "Classmate", "Partner", "Student"]
                .map(|name| host.join(code, name).unwrap());
        let other_student = host.join(other_tutor.view().code, "Other").unwrap();
        let waiting = host.enter(|secret| Wish::Knock { code, name: "Student".into(), secret });
        // Even a secret that is good in another class.
        let stranger = host.connect(Token { class: tutor.class(), ..other_tutor.token });

        let work = host.begin(&mut student, "work");
        let ids = [student.me(), partner.me(), removed.me()];
        let common = host.upload(&tutor, "handout");
        let (name, project) = ("Dance".to_owned(), host.upload(&tutor, "exhibit"));
        for ask in [
            // The one who is removed was a partner too.
            Ask::Group { students: ids.into() },
            Ask::Remove { student: ids[2] },
            Ask::HandOut { id: ITEM, name: name.clone(), project: common.clone() },
            Ask::Exhibit { id: ITEM, name: name.clone(), by: Vec::new(), project, picture: None },
        ] {
            tutor.ask(ask).unwrap();
        }
        let [project, moment, link] =
            ["hand-in", "help", "link"].map(|own| host.upload(&student, own));
        for ask in [
            Ask::Edit { work, messages: vec![rename(1000, 1, "Dance")] },
            Ask::HandIn { id: ITEM, work, name, project },
            Ask::AskForHelp { work, milliseconds: None, block: None, moment: moment.root },
            Ask::ShortLink { id: ITEM, file: link.root },
        ] {
            student.ask(ask).unwrap();
        }
        host.upload(&student, "loose");
        let knock = tutor.view().knocks[0].id;
        let pages = vec![
            stranger,
            waiting.unwrap(),
            removed,
            other_student,
            other_tutor,
            classmate,
            partner,
            student,
            tutor,
        ];
        Self { pages, code, work, student: ids[0], partner: ids[1], knock, common }
    }

    /// All that the tutor can learn of it.
    fn state(&mut self) -> String {
        let tutor = &mut self.pages[TUTOR];
        tutor.ask(Ask::Follow { work: self.work }).unwrap();
        let log = tutor.heard.iter().rfind(|reply| matches!(reply, Reply::Log { .. })).cloned();
        to_json(&(tutor.view(), log))
    }

    /// `Y` is done, and `-` is forbidden. `o` is done in the asker's own class, and so not to ours.
    fn asks(&self, role: usize) -> Vec<(Ask, &'static str)> {
        let Self { work, student, partner, knock, .. } = *self;
        let (name, project) = ("Mine".to_owned(), self.common.clone());
        let (snapshot, file) = (project.clone(), project.root);
        let begin = |work| Ask::Begin {
            work,
            name: name.clone(),
            snapshot: snapshot.clone(),
            handout: None,
            is_kept: true,
            replaces: None,
        };
        let edit = |author| Ask::Edit { work, messages: vec![rename(author, 1, "Changed")] };
        vec![
            (begin(WorkId(role as u64)), "---ooYYYY"),
            (begin(work), "---o---Y-"),
            (Ask::TurnTo { work }, "------YY-"),
            (Ask::Follow { work }, "------YYY"),
            (Ask::Unfollow { work }, "---ooYYYY"),
            (edit(role as u32 + 1), "------YYY"),
            (edit(1000), "-------Y-"),
            (
                Ask::Snapshot { work, position: 1, name: name.clone(), snapshot: snapshot.clone() },
                "------YYY",
            ),
            (Ask::ShortLink { id: ItemId(10 + role as u64), file }, "---ooYYYY"),
            (Ask::AskForHelp { work, milliseconds: None, block: None, moment: file }, "------YY-"),
            (Ask::EndHelp { student }, "----o--YY"),
            (
                Ask::HandIn { id: NEW, work, name: name.clone(), project: project.clone() },
                "------YY-",
            ),
            (Ask::HandOut { id: NEW, name: name.clone(), project: project.clone() }, "----o---Y"),
            (Ask::HandBack { hand_in: ITEM, note: name.clone() }, "--------Y"),
            (Ask::Show { work: Some(work) }, "--------Y"),
            (Ask::Pause(true), "----o---Y"),
            (Ask::Group { students: vec![student, partner] }, "--------Y"),
            (Ask::Ungroup { work }, "----o---Y"),
            (
                Ask::Exhibit {
                    id: NEW,
                    name: name.clone(),
                    by: Vec::new(),
                    project,
                    picture: None,
                },
                "----o---Y",
            ),
            (Ask::Withdraw { exhibit: ITEM }, "----o---Y"),
            (Ask::Lock(true), "----o---Y"),
            (Ask::List { names: vec![name.clone()] }, "----o---Y"),
            (Ask::Rename { student, name }, "--------Y"),
            (Ask::Remove { student }, "----o---Y"),
            (Ask::LetBack { student: MemberId(1) }, "----o---Y"),
            (Ask::SignOut { student }, "----o---Y"),
            (Ask::Erase { student }, "----o---Y"),
            (Ask::Admit { knock, student: Some(student) }, "--------Y"),
            (Ask::DeleteClass, "----o---Y"),
        ]
    }
}

#[test]
fn the_table_has_every_kind_of_ask() {
    let host = Host::start();
    let kind = |(ask, _): (Ask, _)| to_json(&ask).split('"').nth(1).unwrap().to_owned();
    let tried: BTreeSet<_> = Scene::new(&host).asks(0).into_iter().map(kind).collect();
    // Serde's refusal lists them all.
    let complaint = serde_json::from_str::<Ask>("\"none\"").unwrap_err().to_string();
    let all: BTreeSet<_> = complaint.split('`').skip(3).step_by(2).map(str::to_owned).collect();
    assert_eq!(tried, all);
}

#[test]
fn each_role_may_ask_only_what_is_its_to_ask() {
    let host = Host::start();
    for row in 0..Scene::new(&host).asks(0).len() {
        let mut scene = Scene::new(&host);
        for (role, who) in ROLES.iter().enumerate() {
            let (ask, marks) = scene.asks(role).swap_remove(row);
            let mark = &marks[role..=role];
            // So that no refusal is only for the want of a file.
            _ = host.file("PUT", scene.pages[role].token, scene.common.root, b"handout");
            let before = (mark != "Y").then(|| scene.state());
            let answer = scene.pages[role].ask(ask.clone());
            let is_own_deletion = ask == Ask::DeleteClass && mark != "-";
            if is_own_deletion {
                assert_eq!(scene.pages[role].standing, Some(Err(Outside::Unknown)));
            } else {
                let expected = if mark == "-" { Err(Refusal::Forbidden) } else { Ok(()) };
                assert_eq!(answer, expected, "the {who}: {ask:?}");
            }
            assert!(
                before.is_none_or(|before| before == scene.state()),
                "the {who} changed it: {ask:?}"
            );
        }
    }
}

#[test]
fn each_role_may_fetch_and_name_only_the_files_of_what_it_may_read() {
    let host = Host::start();
    let mut scene = Scene::new(&host);
    let table = [
        ("work", "------YYY"),
        ("hand-in", "------YYY"),
        ("help", "-------YY"),
        ("link", "-------YY"),
        ("loose", "-------Y-"),
        ("handout", "-----YYYY"),
        ("exhibit", "-----YYYY"),
        ("never sent", "---------"),
    ];
    for (row, (content, marks)) in table.into_iter().enumerate() {
        let file = FileId::of(content.as_bytes());
        for ((page, mark), who) in scene.pages.iter_mut().zip(marks.chars()).zip(ROLES) {
            let expected = if mark == 'Y' { Ok(content.into()) } else { Err(Refusal::Forbidden) };
            assert_eq!(host.file("GET", page.token, file, &[]), expected, "the {who}: {content}");
            // Naming a file in a project of one's own would be a way to read it.
            if mark == '-' {
                let snapshot = Bundle { root: file, files: Vec::new() };
                let (work, name) = (WorkId(row as u64), String::new());
                let begun = page.ask(Ask::Begin {
                    work,
                    name,
                    snapshot,
                    handout: None,
                    is_kept: true,
                    replaces: None,
                });
                assert!(begun.is_err(), "the {who} named {content}");
            }
        }
    }
    for ((page, mark), who) in scene.pages.iter().zip("---YYYYYY".chars()).zip(ROLES) {
        let sent = host.file("PUT", page.token, FileId::of(b"new"), b"new");
        assert_eq!(sent.is_ok(), mark == 'Y', "the {who}");
    }
    let path = format!("{}/{}", door::FILES, scene.common.root);
    assert_eq!(host.http("GET", &path, &[], &[]), Err(Refusal::Forbidden));
    assert_eq!(host.http("PUT", &path, &[], b"handout"), Err(Refusal::Forbidden));
    let token = scene.pages[STUDENT].token;
    assert_eq!(host.file("PUT", token, scene.common.root, b"forged"), Err(Refusal::Malformed));
}

#[test]
fn a_stranger_has_the_door_the_short_links_and_nothing_else() {
    let host = Host::start();
    let mut scene = Scene::new(&host);
    let (code, class) = (scene.code, scene.pages[TUTOR].class());
    let link = |id: ItemId| host.http("GET", &format!("{}/{class}-{id}", door::LINKS), &[], &[]);
    assert_eq!([link(ITEM), link(NEW)], [Ok("link".into()), Err(Refusal::Forbidden)]);
    assert_eq!(host.http("GET", "health", &[], &[]), Ok("ok\n".into()));
    assert_eq!(host.http("GET", "settings.json", &[], &[]), Ok(r#"{"class":"./"}"#.into()));

    scene.pages[TUTOR].ask(Ask::List { names: vec!["Free".into(), "student".into()] }).unwrap();
    let seen = |names, is_locked| Ok(Answer::Seen { name: "Ours".into(), names, is_locked });
    assert_eq!(host.door(Wish::Look { code }), seen(vec!["Free".into()], false));
    for taken in ["STUDENT", " Student\u{200b}", "Removed"] {
        assert_eq!(host.join(code, taken).err(), Some(Refusal::NameTaken));
    }
    scene.pages[TUTOR].ask(Ask::Lock(true)).unwrap();
    assert_eq!(host.door(Wish::Look { code }), seen(Vec::new(), true));
    assert_eq!(host.join(code, "Free").err(), Some(Refusal::Locked));
    let removed = scene.pages[2].token;
    host.door(Wish::Join { code, name: "Again".into(), secret: removed.secret }).unwrap();
    assert_eq!(host.connect(removed).standing, Some(Err(Outside::Removed)));
}

#[test]
fn each_role_is_told_only_what_it_may_know() {
    let host = Host::start();
    let mut scene = Scene::new(&host);
    let work = scene.work;
    for page in &mut scene.pages {
        page.catch_up().heard.clear();
    }
    for page in &mut scene.pages {
        _ = page.ask(Ask::Follow { work });
        page.signal(Signal::Spot(Some(Spot { work, block: None, playhead: None })));
        page.signal(Signal::Status(Status::default()));
        page.signal(Signal::Picture(picture(100, 0)));
    }
    let told = |page: &mut Page| {
        let heard = &page.catch_up().heard;
        let spots = heard.iter().rev().find_map(|reply| match reply {
            Reply::Spots(spots) => Some(spots.len()),
            _ => None,
        });
        let logs = heard.iter().filter(|reply| matches!(reply, Reply::Log { .. })).count();
        let walls =
            heard.iter().filter(|it| matches!(it, Reply::Status { .. } | Reply::Picture { .. }));
        [logs, spots.unwrap_or(0), walls.count()]
    };
    let all: Vec<_> = scene.pages.iter_mut().map(told).collect();
    assert_eq!(all[..4], [[0; 3]; 4]);
    // The other tutor hears only of their own student.
    assert_eq!(all[4..], [[0, 0, 2], [0, 0, 0], [1, 2, 0], [1, 2, 0], [1, 2, 6]]);

    let views = scene.pages.iter().map(|page| match page.standing.clone().unwrap() {
        Ok(view) => {
            let helps = view.students.iter().filter(|student| student.help.is_some()).count();
            Ok([
                view.students.len(),
                view.works.len(),
                view.hand_ins.len(),
                helps,
                view.knocks.len(),
            ])
        }
        Err(outside) => Err(outside),
    });
    let views: Vec<_> = views.collect();
    assert_eq!(views[..3], [Outside::Unknown, Outside::Waiting, Outside::Removed].map(Err));
    assert_eq!(views[3..6], [Ok([1, 0, 0, 0, 0]); 3]);
    assert_eq!(views[6..], [[3, 1, 1, 0, 0], [3, 1, 1, 1, 0], [4, 1, 1, 1, 1]].map(Ok));
}

#[test]
fn what_is_shown_can_be_read_and_not_changed_and_access_ends_when_it_is_taken_away() {
    let host = Host::start();
    let mut scene = Scene::new(&host);
    let work = scene.work;
    let [.., classmate, partner, _, tutor] = &mut scene.pages[..] else { panic!() };
    tutor.ask(Ask::Show { work: Some(work) }).unwrap();
    assert_eq!(classmate.ask(Ask::Follow { work }), Ok(()));
    let edit = Ask::Edit { work, messages: vec![rename(5, 1, "Mine")] };
    assert_eq!(classmate.ask(edit.clone()), Err(Refusal::Forbidden));
    partner.ask(Ask::Follow { work }).unwrap();

    for ask in [Ask::Show { work: None }, Ask::Ungroup { work }, edit] {
        tutor.ask(ask).unwrap();
    }
    for page in [classmate, partner] {
        assert_eq!(page.catch_up().heard.last(), Some(&Reply::Closed { work }));
    }
    let file = FileId::of(b"work");
    assert_eq!(host.file("GET", scene.pages[5].token, file, &[]), Err(Refusal::Forbidden));
}

#[test]
fn starting_a_class_needs_the_password_or_else_a_page_of_this_site() {
    let start = |password: &str| Wish::Start {
        name: "A".into(),
        password: password.into(),
        secret: secret(),
    };
    let guarded = Host::with(Settings { password: Some("open sesame".into()), ..settings() }, None);
    assert_eq!(guarded.door(start("")), Err(Refusal::WrongPassword));
    assert!(guarded.door(start("open sesame")).is_ok());

    let open = Host::start();
    let from = |origin: &str| open.door_with(start(""), &[("origin", origin)]).map(drop);
    assert_eq!(
        [from("https://example.test"), from("null")],
        [const { Err(Refusal::Forbidden) }; 2]
    );
    assert_eq!(from(&format!("http://{}", open.address)), Ok(()));
}
