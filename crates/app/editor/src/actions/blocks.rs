//! What is done to the selected blocks, or at the cursor.

use runaway_program::{Block, BlockId, Expr, Line, Program, Statement, text};
use runaway_project::{Edit, Place, place_of, refactor};
use runaway_runtime::trace;
use runaway_words::tr;

use super::{Action, Order};
use crate::blocks::{Detail, Handle, Look, Piece, Sentence};
use crate::drag::Payload;
use crate::editor::Editor;
use crate::panels::Showing;
use crate::panels::dialogs::{Dialog, Naming};

impl Editor {
    /// The selected blocks in the order of their lines, each with the gap before it.
    fn selected(&self) -> Vec<(&Block, Place)> {
        place_of(self.workspace.program(), &self.selection.blocks)
    }

    fn selected_copies(&self) -> Vec<Block> {
        self.selected()
            .into_iter()
            .filter(|(block, _)| !block.statement().is_arm())
            .map(|(block, _)| block.clone())
            .collect()
    }

    pub(super) fn obey_on_blocks(&mut self, order: Order) {
        let (chosen, source) = (self.selection.blocks.clone(), self.workspace.source());
        let edit = match order {
            Order::Paste => {
                let reading = self.platform.clipboard();
                let own = self.copied.clone();
                return self.spawn(async { Some(Action::Paste(reading.await.unwrap_or(own))) });
            }
            Order::SelectAll => {
                let shown = source.program.blocks.iter().filter(|block| !self.workspace.is_set_up(block));
                return self.apply(Action::SelectBlocks(shown.map(|block| block.id).collect()));
            }
            _ if chosen.is_empty() => return,
            Order::Try => return self.try_selected(),
            Order::Copy => return self.copy(),
            Order::Cut | Order::Delete => {
                if order == Order::Cut {
                    self.copy();
                }
                return self.delete(chosen);
            }
            Order::Note => return self.panels.animator.edit(chosen[chosen.len() - 1], Handle::Note),
            Order::MakeFunction => return self.panels.dialogs.open(Dialog::name(Naming::FunctionFrom(chosen), "")),
            Order::Duplicate => match self.selected().last() {
                Some(&(_, last)) => Ok(Edit::Insert { place: last.after(1), blocks: self.selected_copies() }),
                None => return,
            },
            Order::MoveUp | Order::MoveDown => match self.next_gap(order == Order::MoveDown) {
                Some(place) => Ok(Edit::Move { blocks: chosen, place }),
                None => return,
            },
            Order::SwitchOff => {
                let off = !self.selected().iter().all(|(block, _)| block.line.off);
                Ok(Edit::SetLines(
                    self.selected().iter().map(|(block, _)| (block.id, Line { off, ..block.line.clone() })).collect(),
                ))
            }
            Order::Fold => {
                let holders: Vec<_> = self
                    .selected()
                    .iter()
                    .filter(|(block, _)| block.statement().has_body())
                    .map(|(block, _)| block.id)
                    .collect();
                let fold = !holders.iter().all(|holder| self.workspace.document().folded.contains(holder));
                Ok(Edit::Many(holders.into_iter().map(|holder| Edit::Fold(holder, fold)).collect()))
            }
            Order::Unwrap => Ok(Edit::Unwrap(chosen[chosen.len() - 1])),
            Order::Mirror => refactor::mirror(source, &chosen),
            Order::Faster => refactor::change_speed(source, &chosen, 2.0),
            Order::Slower => refactor::change_speed(source, &chosen, 0.5),
            _ => return,
        };
        match edit {
            Ok(edit) => _ = self.edit(edit),
            Err(refusal) => self.notices.say(refusal.to_string()),
        }
    }

    fn copy(&mut self) {
        self.copied = text::print_blocks(&self.selected_copies());
        self.context.copy_text(self.copied.clone());
    }

    /// The cursor stays where the blocks were.
    fn delete(&mut self, chosen: Vec<BlockId>) {
        let gap = self.selected().first().map(|&(_, place)| place);
        if self.edit(Edit::Remove(chosen)) {
            self.selection.gap = gap;
        }
    }

    /// The next gap above or below the selected blocks, stepping into open blocks and out of the one that they are in.
    fn next_gap(&self, downwards: bool) -> Option<Place> {
        let (program, selected) = (self.workspace.program(), self.selected());
        let &(_, place) = if downwards { selected.last() } else { selected.first() }?;
        let siblings =
            place.parent.and_then(|parent| program.find(parent)).map_or(&program.blocks, |parent| &parent.body);
        let is_shown = |index: &usize| !self.workspace.is_set_up(&siblings[*index]);
        let neighbour =
            if downwards { (place.index + 1..siblings.len()).find(is_shown) } else { (0..place.index).rfind(is_shown) };
        let inside =
            |holder: &Block| Place { parent: Some(holder.id), index: if downwards { 0 } else { holder.body.len() } };
        let Some(index) = neighbour else {
            let (parent, outer) = place_of(program, &[place.parent?]).pop()?;
            let outer_siblings =
                outer.parent.and_then(|id| program.find(id)).map_or(&program.blocks, |block| &block.body);
            let owner = &outer_siblings[outer.index];
            let arms: Vec<_> = std::iter::once(owner).chain(&owner.arms).collect();
            let here = arms.iter().position(|arm| arm.id == parent.id)?;
            let next_arm = if downwards { arms.get(here + 1) } else { here.checked_sub(1).map(|before| &arms[before]) };
            return Some(next_arm.map_or(outer.after(downwards.into()), |arm| inside(arm)));
        };
        let next = &siblings[index];
        let can_enter = next.statement().has_body()
            && !self.workspace.document().folded.contains(&next.id)
            && selected.iter().all(|(block, _)| !block.statement().is_top_level_only());
        let entered = if downwards { next } else { next.arms.last().unwrap_or(next) };
        Some(if can_enter { inside(entered) } else { Place { index: index + usize::from(downwards), ..place } })
    }

    /// Plays the selected blocks alone, from the scene as it was set up.
    fn try_selected(&mut self) {
        let program = self.workspace.program();
        let mut tried = self.selected_copies();
        tried.iter_mut().for_each(|block| block.line.off = false);
        let at_once = self
            .selected()
            .first()
            .and_then(|(_, place)| program.find(place.parent?))
            .filter(|outer| *outer.statement() == Statement::Simultaneous);
        let tried = match at_once {
            Some(outer) => vec![Block { id: outer.id, body: tried, ..Statement::Simultaneous.into() }],
            None => tried
                .into_iter()
                .flat_map(|block| if matches!(block.statement(), Statement::On(_)) { block.body } else { vec![block] })
                .collect(),
        };
        // With them go the scene, the functions, and the variables that the main script starts by setting.
        let is_setting = |block: &&Block| match block.statement() {
            Statement::Set { target, value, .. } => {
                target.as_name().is_some() && !value.any(&mut |inner| inner.as_call().is_some())
            }
            statement => self.workspace.is_set_up(block) || matches!(statement, Statement::Comment(_)),
        };
        let start = program.blocks.iter().filter(|block| !block.statement().is_script()).take_while(is_setting);
        let start: Vec<_> = start.filter(|block| matches!(block.statement(), Statement::Set { .. })).collect();
        let kept = program
            .blocks
            .iter()
            .filter(|block| self.workspace.is_set_up(block) || matches!(block.statement(), Statement::Def { .. }));
        let around = kept.chain(start).filter(|block| tried.iter().all(|own| own.id != block.id)).cloned();
        let trial = Program { blocks: around.chain(tried.clone()).collect() };
        match trace(&trial, &self.workspace.library, &self.closed_functions()) {
            Err(errors) => self.notices.say(tr!("play-cannot-try", reason = errors[0].to_string())),
            Ok(code) => {
                self.notices.hush();
                self.posing.is_on = false;
                self.player.try_out(code, self.next_seed());
                self.panels.give_keys_to_run(&self.player);
            }
        }
    }

    pub(super) fn put(&mut self, payload: Payload, place: Option<Place>) {
        let end = Place::top(self.workspace.program().blocks.len());
        match payload {
            Payload::New { block, borrowed } => {
                let cursor =
                    || if block.statement().is_top_level_only() { end } else { self.selection.cursor(&self.workspace) };
                let place = place.unwrap_or_else(cursor);
                let copies = Edit::InsertFolded { place: end, blocks: borrowed.clone() };
                let insert = Edit::Insert { place, blocks: vec![block] };
                self.edit(Edit::Many(if borrowed.is_empty() { vec![insert] } else { vec![copies, insert] }));
                self.panels.show(Showing::Program);
            }
            Payload::Placed(blocks) => _ = self.edit(Edit::Move { blocks, place: place.unwrap_or(end) }),
            Payload::Value { value, .. } => match self.fill_first_hole(&value) {
                Some(edit) => _ = self.edit(edit),
                None => self.notices.say(tr!("selector-drag-value")),
            },
            Payload::Model(model) => self.apply(Action::AddCharacter(model, None)),
        }
    }

    /// Puts a value into the selected block's first empty slot that it fits.
    fn fill_first_hole(&self, value: &Expr) -> Option<Edit> {
        fn holes<'a>(pieces: &'a [Piece], found: &mut Vec<&'a Handle>) {
            for piece in pieces {
                found.extend(piece.handle.as_ref().filter(|_| piece.look == Look::Hole));
                holes(&piece.inner, found);
            }
        }
        let (block, scope) = self.workspace.scope_at(self.selection.current()?)?;
        let (sentence, mut found) = (Sentence::of_block(block, &scope, Detail::Full, false), Vec::new());
        holes(&sentence.pieces, &mut found);
        found.into_iter().find_map(|handle| match handle {
            Handle::Value(slot) if slot.misfit(value, &scope, &self.workspace.library).is_none() => {
                Some(slot.fill(block, value.clone()))
            }
            _ => None,
        })
    }

    /// Functions, events and characters go to the top level, and the rest to the cursor.
    pub(super) fn paste(&mut self, pasted: &str) {
        let parsed = text::parse(pasted);
        if let Some(error) = parsed.errors.first() {
            return self.notices.say(tr!("paste-faulty", line = error.block.0 as usize, reason = error.to_string()));
        }
        let is_known = |block: &Block| matches!(block.statement(), Statement::Add { name, .. } if self.workspace.declarations.character(name).is_some());
        let (declarations, has_scene) =
            (&self.workspace.declarations, self.workspace.declarations.scene.block.is_some());
        let new = parsed
            .program
            .blocks
            .into_iter()
            .filter(|block| !(is_known(block) || has_scene && declarations.is_scene(block.statement())));
        let (apart, inline): (Vec<_>, Vec<_>) =
            new.partition(|block| block.statement().is_top_level_only() || declarations.is_scene(block.statement()));
        let places = [Place::top(self.workspace.program().blocks.len()), self.selection.cursor(&self.workspace)];
        let inserts = places.into_iter().zip([apart, inline]).filter(|(_, blocks)| !blocks.is_empty());
        let edits: Vec<_> = inserts.map(|(place, blocks)| Edit::Insert { place, blocks }).collect();
        if edits.is_empty() {
            return self.notices.say(tr!("paste-nothing"));
        }
        self.edit(Edit::Many(edits));
    }
}
