//! What the tests share.

use runaway_program::{BlockId, Line, text};
use runaway_project::{
    Author, Blame, Blobs, Document, Edit, Message, Place, Project, Received, file,
};

pub const START: &str = "\
add a = humanoid(x=1)
n = 0
simultaneous:
  a.left_arm.roll(n, seconds=2)  # up
  if n > 1:
    wave(a, 2)
  else:
    wait(1)
def wave(who, times):
  for k in range(times):
    who.yaw(k * 3 + 1)
";

pub fn project(source: &str) -> Project {
    Project::new(Document::from_text("", source))
}

pub fn replica(source: &str, author: u32) -> Project {
    Project::shared(Document::from_text("", source), Author(author), Blame::default())
}

pub fn ids(document: &Document) -> Vec<BlockId> {
    document.program.walk().map(|block| block.id).collect()
}

pub fn line(source: &str) -> Line {
    text::parse_line(source).unwrap()
}

pub fn set(id: u64, source: &str) -> Edit {
    Edit::SetLine(BlockId(id), line(source))
}

pub fn remove(id: u64) -> Edit {
    Edit::Remove(vec![BlockId(id)])
}

pub fn insert(place: Place, source: &str) -> Edit {
    Edit::Insert { place, blocks: text::parse(source).program.blocks }
}

pub fn inside(parent: u64, index: usize) -> Place {
    Place { parent: Some(BlockId(parent)), index }
}

/// What undo brings back, and what replicas agree on.
pub fn shared_part(document: &Document) -> (String, Document) {
    let shared = Document {
        counters: Default::default(),
        folded: Default::default(),
        selected: Vec::new(),
        drafts: Default::default(),
        ..document.clone()
    };
    // Names are equal in any letter case, so the text is compared too.
    (shared.text(), shared)
}

/// It prints, parses back and keeps its ids, which a file does only if no two are the same.
pub fn assert_legal(document: &Document) {
    let opened = file::read(&file::write(document)).unwrap();
    assert_eq!(shared_part(&opened), shared_part(document));
    assert_eq!(opened.program_text(), document.program_text());
    assert_eq!(opened.drafts.unfinished, document.drafts.unfinished);
    assert_eq!(opened.drafts.set_aside, document.drafts.set_aside);
}

/// Two authors, and a log that takes their messages only when it is told to.
pub struct Pair {
    pub ann: Project,
    pub bob: Project,
    blobs: Blobs,
}

impl Pair {
    pub fn new(source: &str) -> Self {
        Self { ann: replica(source, 1), bob: replica(source, 2), blobs: Blobs::default() }
    }

    pub fn ann_does(&mut self, edit: Edit) -> Vec<BlockId> {
        let touched = self.ann.apply(edit, None).unwrap();
        self.sync();
        touched
    }

    pub fn bob_does(&mut self, edit: Edit) -> Vec<BlockId> {
        let touched = self.bob.apply(edit, None).unwrap();
        self.sync();
        touched
    }

    /// Sends everything, Ann's first. Returns the reports of messages that were dropped.
    pub fn sync(&mut self) -> Vec<Received> {
        let mut reports = Vec::new();
        while self.ann.pending() + self.bob.pending() > 0 {
            for message in [self.ann.take_outgoing(), self.bob.take_outgoing()].concat() {
                let bytes = message.to_bytes(&mut self.blobs);
                let message = Message::from_bytes(&bytes, &self.blobs).unwrap();
                reports.extend([self.ann.receive(&message), self.bob.receive(&message)]);
            }
        }
        assert_eq!(shared_part(self.ann.document()), shared_part(self.bob.document()));
        assert_legal(self.ann.document());
        reports.retain(|report| matches!(report, Received::Dropped(_)));
        reports
    }

    pub fn text(&mut self) -> String {
        self.sync();
        text::print(&self.ann.document().program)
    }
}
