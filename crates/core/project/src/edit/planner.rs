//! Turns an edit into operations. Each is applied as it is made, since the next may build on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway_model::Folder;
use runaway_program::{Author, Block, BlockId, Fault, Line, Name, Statement, limits, text};
use runaway_words::thousands;

use super::request::Edit;
use super::retype::{Retyped, retype};
use super::view::ViewChanges;
use super::writer::Writer;
use crate::arena::{Arena, Gap, Node};
use crate::document::{Document, Drafts};
use crate::message::{Anchor, Op, PropertyOp, Row};
use crate::place::Place;
use crate::refusal::Refusal;
use crate::shape::Shape;
use crate::transaction::{Commit, Properties};

/// An edit that has been worked out and checked, but not yet made.
pub struct Plan {
    pub ops: Vec<Op>,
    pub commit: Commit,
    pub view: ViewChanges,
    /// The blocks that it puts in place or alters.
    pub touched: Vec<BlockId>,
    /// Whether the edit itself says what unfinished text goes with its blocks.
    pub is_text_current: bool,
}

pub fn plan(document: &Document, author: Author, edit: Edit) -> Result<Plan, Refusal> {
    let is_text_current = matches!(edit, Edit::Type(_) | Edit::Restore(_));
    let writer = Writer::new(document, author);
    let mut planner =
        Planner { document, writer, view: ViewChanges::default(), touched: Vec::new() };
    planner.edit(edit)?;
    let (ops, commit) = planner.writer.finish()?;
    Ok(Plan { ops, commit, view: planner.view, touched: planner.touched, is_text_current })
}

struct Planner<'a> {
    document: &'a Document,
    writer: Writer<'a>,
    view: ViewChanges,
    touched: Vec<BlockId>,
}

impl Planner<'_> {
    fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Insert { place, blocks } => {
                let gap = self.gap(place)?;
                let ids = self.insert(gap, &blocks)?;
                self.touched.extend(ids);
            }
            Edit::InsertFolded { place, blocks } => {
                let gap = self.gap(place)?;
                let ids = self.insert(gap, &blocks)?;
                self.view.folds.extend(ids.into_iter().map(|id| (id, true)));
            }
            Edit::Move { blocks, place } => self.move_blocks(&blocks, place)?,
            Edit::Remove(blocks) => {
                let nodes = self.outermost(&blocks);
                self.writer.remove(&nodes)?;
            }
            Edit::Wrap { blocks, wrapper } => self.wrap(&blocks, wrapper)?,
            Edit::Unwrap(id) => self.unwrap(id)?,
            Edit::AddArm { block, arm } => self.add_arm(block, arm)?,
            Edit::SetLine(id, line) => self.set_line(id, &line)?,
            Edit::SetLines(lines) => {
                for (id, line) in lines {
                    if self.writer.line(id).is_some() {
                        self.set_line(id, &line)?;
                    }
                }
            }
            Edit::Fold(id, is_folded) => {
                if is_folded != self.document.folded.contains(&id) {
                    self.writer.line(id).ok_or(Refusal::Gone)?;
                }
                self.view.folds.push((id, is_folded));
            }
            Edit::Rename(name) => self.rename(name)?,
            Edit::Type(source) => self.type_in(source)?,
            Edit::SetDrafts(drafts) => self.view.drafts = Some(drafts),
            Edit::SetModel(name, folder) => self.set_model(name, folder)?,
            Edit::SetMedia(media) => self.set_media(&media)?,
            Edit::SetLesson(lesson) => self.set_lesson(lesson)?,
            Edit::Restore(document) => self.restore(*document)?,
            Edit::Many(edits) => edits.into_iter().try_for_each(|edit| self.edit(edit))?,
        }
        Ok(())
    }

    fn find(&mut self, id: BlockId) -> Result<Node, Refusal> {
        self.writer.arena().find(id).ok_or(Refusal::Gone)
    }

    fn gap(&mut self, place: Place) -> Result<Gap, Refusal> {
        let arena = self.writer.arena();
        let parent =
            arena.find_parent(place.parent).filter(|&parent| arena[parent].shape.has_body());
        let parent = parent.ok_or(Refusal::Gone)?;
        let mut body = arena.children(parent).take_while(|&child| !arena[child].shape.is_arm());
        let previous = place.index.checked_sub(1).map(|index| body.nth(index).ok_or(Refusal::Gone));
        Ok(Gap { parent, previous: previous.transpose()? })
    }

    /// The wanted blocks in the order of their lines, leaving out any that another of them holds.
    fn outermost(&mut self, ids: &[BlockId]) -> Vec<Node> {
        let arena = self.writer.arena();
        let wanted: BTreeSet<_> = ids.iter().filter_map(|&id| arena.find(id)).collect();
        let reached = arena.descendants_where(Node::TOP, |node| !wanted.contains(&node));
        reached.into_iter().map(|(node, _)| node).filter(|node| wanted.contains(node)).collect()
    }

    fn move_nodes(&mut self, gap: Gap, nodes: &[Node]) -> Result<(), Refusal> {
        let arena = self.writer.arena();
        nodes.iter().try_for_each(|&node| check_fit(arena[node].shape, gap, arena))?;
        self.writer.move_nodes(gap, nodes)
    }

    /// Returns the new ids of `blocks`.
    fn insert(&mut self, gap: Gap, blocks: &[Block]) -> Result<Vec<BlockId>, Refusal> {
        let arena = self.writer.arena();
        blocks.iter().try_for_each(|block| check_fit(Shape::of(block.statement()), gap, arena))?;
        self.check_characters(blocks)?;
        let mut rows = Vec::new();
        for block in blocks {
            self.add_rows(block, 0, &mut rows)?;
        }
        let ids = rows.iter().filter(|row| row.depth == 0).map(|row| row.id).collect();
        self.writer.insert(gap, Shape::Simple, rows)?;
        Ok(ids)
    }

    fn check_characters(&mut self, blocks: &[Block]) -> Result<(), Refusal> {
        let added =
            blocks.iter().filter(|block| Shape::of(block.statement()) == Shape::Character).count();
        let arena = self.writer.arena();
        let places = arena.children(Node::TOP).filter(|&node| arena[node].shape == Shape::Place);
        let lines = places.chain([Node::TOP]).flat_map(|holder| arena.children(holder));
        let present = lines.filter(|&node| arena[node].shape == Shape::Character);
        if added > 0 && added + present.count() > limits::CHARACTERS {
            return Err(Fault::TooManyCharacters { most: thousands(limits::CHARACTERS) }.into());
        }
        Ok(())
    }

    fn add_rows(
        &mut self,
        block: &Block,
        depth: usize,
        rows: &mut Vec<Row>,
    ) -> Result<(), Refusal> {
        let text = text::reread(&block.line)?.to_string();
        rows.push(Row { id: self.writer.new_id()?, depth, text });
        block
            .body
            .iter()
            .chain(&block.arms)
            .try_for_each(|child| self.add_rows(child, depth + 1, rows))
    }

    fn move_blocks(&mut self, ids: &[BlockId], place: Place) -> Result<(), Refusal> {
        let nodes = self.outermost(ids);
        let gap = self.gap(place)?;
        let arena = self.writer.arena();
        let moving: BTreeSet<_> = nodes.iter().collect();
        let gap = Gap { previous: arena.preceding(gap).find(|node| !moving.contains(node)), ..gap };
        if arena.following(gap).take(nodes.len()).eq(nodes.iter().copied()) {
            return Ok(());
        }
        self.touched.extend(arena.ids(&nodes));
        self.move_nodes(gap, &nodes)
    }

    fn wrap(&mut self, ids: &[BlockId], wrapper: Statement) -> Result<(), Refusal> {
        let nodes = self.outermost(ids);
        let first = *nodes.first().ok_or(Refusal::Gone)?;
        let gap = self.writer.arena().gap_before(first);
        for id in self.insert(gap, &[wrapper.into()])? {
            let parent = self.find(id)?;
            self.move_nodes(Gap { parent, previous: None }, &nodes)?;
            self.touched.push(id);
        }
        Ok(())
    }

    fn unwrap(&mut self, id: BlockId) -> Result<(), Refusal> {
        let node = self.find(id)?;
        let arena = self.writer.arena();
        let is_arm = |node: Node| arena[node].shape.is_arm();
        let held = arena.descendants_where(node, is_arm).into_iter().map(|(inner, _)| inner);
        let bodies: Vec<_> = held.filter(|&inner| !is_arm(inner)).collect();
        let gap = arena.gap_before(arena.statement_of(node));
        self.touched.extend(arena.ids(&bodies));
        self.writer.move_nodes(gap, &bodies)?;
        self.writer.remove(&[node])
    }

    fn add_arm(&mut self, owner: BlockId, arm: Statement) -> Result<(), Refusal> {
        if !arm.is_arm() {
            return Err(Refusal::ArmAlone);
        }
        let mut rows = Vec::new();
        self.add_rows(&arm.into(), 0, &mut rows)?;
        self.touched.extend(rows.iter().map(|row| row.id));
        // With no neighbours named, an arm goes as late as it can.
        let anchor = Anchor { parents: vec![Some(owner)], ..Anchor::default() };
        self.writer.push(Op::Insert { anchor, rows })
    }

    /// A new line must read back from its text, and must leave the shape of the tree as it is.
    fn set_line(&mut self, id: BlockId, line: &Line) -> Result<(), Refusal> {
        let old = Shape::of(&self.writer.line(id).ok_or(Refusal::Gone)?.statement);
        if old.family() != Shape::of(&line.statement).family() {
            return Err(Refusal::Gone);
        }
        if self.writer.set_line(id, &text::reread(line)?)? {
            self.touched.push(id);
        }
        Ok(())
    }

    fn drafts(&mut self) -> &mut Drafts {
        self.view.drafts.get_or_insert_with(|| self.document.drafts.clone())
    }

    fn type_in(&mut self, source: String) -> Result<(), Refusal> {
        let parsed = text::parse(&source);
        if !parsed.errors.is_empty() {
            self.drafts().unfinished = Some(source);
            return Ok(());
        }
        self.drafts().unfinished = None;
        let Retyped { ids, touched } = retype(&mut self.writer, &parsed.program)?;
        let typed_ids = parsed.program.walk().map(|block| block.id);
        self.drafts().layout = parsed.layout.renumbered(typed_ids.zip(ids));
        self.touched.extend(touched);
        Ok(())
    }

    fn restore(&mut self, document: Document) -> Result<(), Refusal> {
        let Document {
            name,
            program,
            counters: _,
            folded,
            selected: _,
            drafts,
            models,
            media,
            locked,
            lesson,
            student: _,
        } = document;
        let Retyped { ids, .. } = retype(&mut self.writer, &program)?;
        let folds = program.walk().map(|block| folded.contains(&block.id));
        self.view.folds.extend(ids.iter().copied().zip(folds));
        let layout = drafts.layout.renumbered(program.walk().map(|block| block.id).zip(ids));
        self.drafts().restore(Drafts { layout, ..drafts });

        self.rename(name)?;
        self.set_media(&media)?;
        let names: BTreeSet<_> =
            self.properties().models.keys().chain(models.keys()).cloned().collect();
        for name in names {
            let folder = models.get(&name).cloned();
            self.set_model(name, folder)?;
        }
        for tool in &self.properties().locked ^ &locked {
            let is_locked = locked.contains(&tool);
            self.writer.push(Op::Property(PropertyOp::Lock(tool, is_locked)))?;
        }
        self.set_lesson(lesson)
    }

    fn set_lesson(&mut self, lesson: Option<String>) -> Result<(), Refusal> {
        if self.properties().lesson != lesson {
            self.writer.push(Op::Property(PropertyOp::Lesson(lesson)))?;
        }
        Ok(())
    }

    fn properties(&mut self) -> &Properties {
        self.writer.properties()
    }

    fn rename(&mut self, name: String) -> Result<(), Refusal> {
        if self.properties().name == name {
            return Ok(());
        }
        self.writer.push(Op::Property(PropertyOp::Name(name)))
    }

    fn set_model(&mut self, name: Name, folder: Option<Folder>) -> Result<(), Refusal> {
        if self.properties().models.get(&name) == folder.as_ref() {
            return Ok(());
        }
        self.writer.push(Op::Property(PropertyOp::Model(name, folder)))
    }

    /// One operation for each file that differs, so that two authors can each add one.
    fn set_media(&mut self, media: &Folder) -> Result<(), Refusal> {
        let old = &self.properties().media;
        let mut changes: BTreeMap<_, _> = old.keys().map(|path| (path.clone(), None)).collect();
        for (path, bytes) in media.files() {
            if old.get(path).is_some_and(|old| Arc::ptr_eq(old, bytes) || old == bytes) {
                changes.remove(path);
            } else {
                changes.insert(path.to_owned(), Some(bytes.clone()));
            }
        }
        for (path, bytes) in changes {
            self.writer.push(Op::Property(PropertyOp::Medium(path, bytes)))?;
        }
        Ok(())
    }
}

/// Whether a block may be dropped in a gap of a body, or of the top level.
fn check_fit(shape: Shape, gap: Gap, arena: &Arena) -> Result<(), Refusal> {
    let is_in_place = shape == Shape::Character && arena[gap.parent].shape == Shape::Place;
    if shape.is_arm() {
        Err(Refusal::ArmAlone)
    } else if shape.is_top_level_only() && gap.parent != Node::TOP && !is_in_place {
        Err(Refusal::TopLevelOnly)
    } else {
        Ok(())
    }
}
