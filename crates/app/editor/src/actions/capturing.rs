//! Motion capture becomes a function, and a block that calls it.

use runaway_model::rig::TEMPLATE;
use runaway_model::{Folder, Name};
use runaway_motion::{Bvh, can_perform, function_name, perform};
use runaway_program::{Block, Character, Expr, ExprKind, Program, Statement, walk};
use runaway_project::refactor::words_used;
use runaway_project::{Edit, Place};

use super::Aim;
use crate::editor::Editor;
use crate::notices::Notice;
use crate::panels::Showing;
use crate::panels::dialogs::{Capture, Dialog};

impl Editor {
    /// It goes to the character that it was dropped on, or else the selected one, or else the first that can perform it.
    pub(super) fn take_capture(&mut self, file: String, bytes: &[u8], aim: Aim) {
        let bvh = match Bvh::parse(bytes) {
            Ok(bvh) => bvh,
            Err(error) => return self.notices.post(Notice::cannot_open(&file, &error)),
        };
        let under = if let Aim::At(point) = aim { self.panels.stage.character_at(point) } else { None };
        let chosen = under.into_iter().chain(self.selection.part.map(|chosen| chosen.character));
        let is_able = |character: &&Character| character.model.as_deref().is_some_and(can_perform);
        let mut all =
            chosen.filter_map(|block| self.workspace.character(block)).chain(&self.workspace.declarations.characters);
        let performer = all.find(is_able).map(|character| character.block);
        drop(all);
        self.close_rig();
        if performer.is_none() && self.workspace.wanted.insert(TEMPLATE.into()) {
            self.refresh();
        }
        self.panels.dialogs.open(Dialog::Motion(Capture::new(file, bvh, performer).into()));
    }

    pub(super) fn perform(&mut self, capture: &Capture) -> Option<()> {
        let kind = Name::new(TEMPLATE);
        if capture.performer.is_none() {
            self.add_character(kind.clone(), None, None);
        }
        let character =
            self.workspace.character(capture.performer.or(self.selection.part.map(|chosen| chosen.character))?)?;
        let used = words_used(self.workspace.program());
        let name = function_name(Folder::stem(&capture.file), |name| used.contains(name));
        let call = Statement::Do(Expr::call(None, name.clone(), vec![Expr::name(character.name.clone()).into()]));
        let function = perform(&capture.bvh, &capture.matching, name, character.model.as_ref()?, &kind);
        let definition =
            Edit::InsertFolded { place: Place::top(self.workspace.program().blocks.len()), blocks: vec![function] };
        self.edit(Edit::Many(vec![
            definition,
            Edit::Insert {
                place: reachable(self.workspace.program(), self.selection.cursor(&self.workspace)),
                blocks: vec![call.into()],
            },
        ]));
        self.panels.show(Showing::Program);
        Some(())
    }
}

/// `place`, unless that is after a loop of the main script that never ends. Then just before that loop.
fn reachable(program: &Program, place: Place) -> Place {
    let is_endless = |block: &Block| {
        let repeats = match block.statement() {
            Statement::While(test) => test.kind == ExprKind::Bool(true),
            other => *other == Statement::Forever,
        };
        repeats && block.is_live() && walk(&block.body).all(|inner| *inner.statement() != Statement::Break)
    };
    let before = program.blocks.iter().take(if place.parent.is_none() { place.index } else { 0 });
    before.enumerate().find(|(_, block)| is_endless(block)).map_or(place, |(index, _)| Place::top(index))
}
