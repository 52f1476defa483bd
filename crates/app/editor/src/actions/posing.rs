//! What is done in the mode for posing by hand.

use glass_case::Angles;
use runaway_program::{BlockId, Name};
use runaway_project::{Document, Edit, Place};
use runaway_words::tr;

use super::Action;
use crate::editor::Editor;
use crate::panels::Pane;
use crate::selection::Chosen;

pub enum Pose {
    Turn(Chosen, Angles),
    StartAgain,
    /// Puts the pose at the cursor, as a simultaneous block.
    Keep,
    /// Makes one character's pose into a function, and calls it at the cursor.
    KeepAs(BlockId, Name),
}

impl Editor {
    pub(super) fn switch_posing(&mut self) {
        if self.workspace.document().locked.contains(Document::POSING) {
            return self.notices.say(tr!("pose-locked"));
        }
        self.posing.is_on ^= true;
        if self.posing.is_on {
            // The pose starts where the run had got to.
            let running = self
                .player
                .run()
                .and_then(|run| run.activities().next().map(|activity| activity.block).or(run.next_block()));
            if let Some(block) = running.map(|block| self.workspace.ancestors(block).last().unwrap_or(block)) {
                self.apply(Action::SelectBlocks(vec![block]));
            }
            self.selection.part.into_iter().for_each(|chosen| self.panels.stage.find(chosen.character));
            self.player.stop();
            self.panels.is_gallery_open = false;
            self.panels.go_to(Pane::Palette);
            self.panels.go_to(Pane::Stage);
        }
    }

    pub(super) fn pose(&mut self, pose: Pose) {
        let place = self.selection.cursor(&self.workspace);
        let (edit, character) = match pose {
            Pose::Turn(chosen, angles) => return self.posing.turn(chosen, angles, self.presses),
            Pose::StartAgain => return self.posing.start_again(),
            Pose::Keep => {
                (self.posing.block(&self.workspace).map(|block| Edit::Insert { place, blocks: vec![block] }), None)
            }
            Pose::KeepAs(character, name) => {
                let end = Place::top(self.workspace.program().blocks.len());
                let both = |(function, call)| {
                    Edit::Many(vec![
                        Edit::InsertFolded { place: end, blocks: vec![function] },
                        Edit::Insert { place, blocks: vec![call] },
                    ])
                };
                (self.posing.function(character, &name).map(both), Some(character))
            }
        };
        if edit.is_some_and(|edit| self.edit(edit)) {
            self.posing.forget(character);
        }
    }
}
