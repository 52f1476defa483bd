//! Three authors edit at once, through one ordered log with random delays.

use std::collections::{BTreeSet, VecDeque};

use runaway_program::BlockId;
use runaway_project::{
    Author, Blame, Blobs, Gesture, Message, MessageKind, Project, Received, file,
};

use crate::oracle::Oracle;
use crate::random::Random;
use crate::support::{START, assert_legal, ids, replica, shared_part};

/// What really happened, so that the test cannot pass by doing nothing.
#[derive(Debug, Default)]
struct Tally {
    edits: usize,
    /// Edits that were made without having seen another's that came before them in the log.
    concurrent: usize,
    edits_dropped: usize,
    undos: usize,
    redos: usize,
    undos_refused_at_once: usize,
    undos_refused_in_the_log: usize,
}

struct Client {
    project: Project,
    /// Bytes on their way to the log, each with how much of the log the client had read.
    uplink: VecDeque<(Vec<u8>, usize)>,
    read: usize,
    gesture: Option<Gesture>,
}

struct Room<'a> {
    clients: Vec<Client>,
    log: Vec<(Author, Vec<u8>)>,
    blobs: Blobs,
    /// It makes no edits. Now and then it starts afresh from its own snapshot, as a late-comer.
    observer: Project,
    oracle: Oracle,
    seen_ids: BTreeSet<BlockId>,
    tally: &'a mut Tally,
}

impl Room<'_> {
    fn act(&mut self, who: usize, random: &mut Random) {
        let Client { project, gesture, .. } = &mut self.clients[who];
        match random.below(20) {
            0..5 => self.tally.undos_refused_at_once += usize::from(project.undo().is_err()),
            5..8 if project.can_redo() => _ = project.redo(),
            8 => project.cancel(gesture.unwrap_or(Gesture::Drag(0))),
            _ => {
                if random.below(3) == 0 {
                    *gesture = (random.below(3) == 0).then(|| Gesture::Drag(project.revision()));
                }
                _ = random
                    .edit(project.document(), 20)
                    .and_then(|edit| project.apply(edit, *gesture));
            }
        }
        self.send(who);
    }

    fn send(&mut self, who: usize) {
        let client = &mut self.clients[who];
        for message in client.project.take_outgoing() {
            client.uplink.push_back((message.to_bytes(&mut self.blobs), client.read));
        }
    }

    fn append_to_log(&mut self, who: usize) {
        let Some((bytes, read)) = self.clients[who].uplink.pop_front() else { return };
        let message = Message::from_bytes(&bytes, &self.blobs).unwrap();
        let is_applied = matches!(self.observer.receive(&message), Received::Applied(_));
        self.oracle.check(&message, self.observer.document());
        let before = std::mem::take(&mut self.seen_ids);
        self.seen_ids =
            ids(self.observer.document()).into_iter().chain(before.iter().copied()).collect();
        assert!(self.seen_ids.difference(&before).all(|id| id.author() == message.author()));

        let tally = &mut *self.tally;
        match (message.kind(), is_applied) {
            (MessageKind::Edit, _) if bytes.ends_with(b"\"ops\":[]}") => {}
            (MessageKind::Edit, true) => {
                tally.edits += 1;
                tally.concurrent += usize::from(
                    self.log[read..].iter().any(|(other, _)| *other != message.author()),
                );
            }
            (MessageKind::Edit, false) => tally.edits_dropped += 1,
            (MessageKind::Undo { .. }, true) => tally.undos += 1,
            (MessageKind::Undo { .. }, false) => tally.undos_refused_in_the_log += 1,
            (MessageKind::Redo { .. }, _) => tally.redos += usize::from(is_applied),
        }
        self.log.push((message.author(), bytes));
        if self.log.len().is_multiple_of(25) {
            let (document, blame) = self.observer.snapshot().unwrap();
            assert_legal(document);
            let document = file::read(&file::write(document)).unwrap();
            self.observer = Project::shared(
                document,
                Author(99),
                Blame::from_bytes(&blame.to_bytes()).unwrap(),
            );
        }
    }

    fn read_from_log(&mut self, who: usize) {
        let client = &mut self.clients[who];
        let Some((_, bytes)) = self.log.get(client.read) else { return };
        client.read += 1;
        client.project.receive(&Message::from_bytes(bytes, &self.blobs).unwrap());
        if client.project.pending() == 0 {
            assert_eq!(
                shared_part(client.project.document()),
                shared_part(client.project.snapshot().unwrap().0)
            );
        }
        self.send(who);
    }

    fn is_quiet(&self) -> bool {
        self.clients
            .iter()
            .all(|client| client.project.pending() == 0 && client.read == self.log.len())
    }
}

fn play(seed: u64, tally: &mut Tally) {
    let client = |author| Client {
        project: replica(START, author),
        uplink: VecDeque::new(),
        read: 0,
        gesture: None,
    };
    let observer = replica(START, 99);
    let mut room = Room {
        clients: (1..=3).map(client).collect(),
        log: Vec::new(),
        blobs: Blobs::default(),
        oracle: Oracle::new(observer.document()),
        seen_ids: ids(observer.document()).into_iter().collect(),
        observer,
        tally,
    };
    let mut random = Random::new(seed);
    // From a network that barely keeps up to one that is mostly idle.
    let reads = 3 + seed as usize % 4 * 2;
    let mut actions = 0;
    while actions < 1000 || !room.is_quiet() {
        let who = random.below(3);
        match random.below(3 + reads) {
            0 if actions < 1000 => {
                room.act(who, &mut random);
                actions += 1;
            }
            0..3 => room.append_to_log(who),
            _ => room.read_from_log(who),
        }
    }
    for client in &room.clients {
        assert_legal(client.project.document());
        assert_eq!(shared_part(client.project.document()), shared_part(room.observer.document()));
        assert_eq!(client.project.snapshot(), room.observer.snapshot());
    }
}

#[test]
fn three_authors_end_with_one_program_and_never_undo_each_other() {
    let mut tally = Tally::default();
    for seed in 0..12 {
        play(seed, &mut tally);
    }
    println!("{tally:#?}");
    assert!(tally.edits > 3000 && tally.concurrent > 1500 && tally.edits_dropped > 50);
    assert!(tally.undos > 1000 && tally.redos > 200);
    assert!(tally.undos_refused_at_once > 200 && tally.undos_refused_in_the_log > 50);
}
