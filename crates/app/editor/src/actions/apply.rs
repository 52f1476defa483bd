use std::collections::BTreeSet;

use glam::Vec2;
use runaway_model::Need;
use runaway_program::{Argument, BlockId, Expr, Name, Statement};
use runaway_project::{Document, Edit, Gesture, file, refactor};

use runaway_words::tr;

use super::{Action, Aim, Order, Origin};
use crate::describing::describe;
use crate::editor::Editor;
use crate::exporting::Job;
use crate::keeping::Task;
use crate::notices::Notice;
use crate::panels::dialogs::Dialog;
use crate::panels::{Pane, Showing};
use crate::selection::{Chosen, Selection};

/// A pause this long ends a burst of typing.
const TYPING_PAUSE_MILLISECONDS: f64 = 1200.0;

impl Editor {
    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Order(order) => self.obey(order),
            Action::Edit(edit) => _ = self.edit(edit),
            Action::Adjust(edit) => _ = self.change(edit, Some(Gesture(self.presses * 2))),
            Action::Type(text) => {
                self.type_in(Edit::Type(text));
                self.panels.animator.text.keep_as_typed(self.workspace.generation);
            }
            Action::TypeInto(edit) => self.type_in(edit),
            Action::PickUp(drag) => self.drag = Some(drag),
            Action::Put(payload, place) => self.put(payload, place),
            Action::AddCharacter(model, at) => self.add_character(model, at, None),
            Action::Wrap(wrapper) => _ = self.edit(Edit::Wrap { blocks: self.selection.blocks.clone(), wrapper }),
            Action::Paste(text) => self.paste(&text),
            Action::SelectPart(chosen) => {
                self.selection.part = Some(chosen);
                self.panels.show_commands();
            }
            Action::SelectBlocks(blocks) => self.selection = Selection { blocks, gap: None, ..self.selection },
            Action::SelectGap(gap) => {
                self.selection = Selection { blocks: Vec::new(), gap: Some(gap), ..self.selection }
            }
            Action::Reveal(block) => self.reveal(block),
            Action::Input(input) => {
                if self.player.input(input) {
                    self.notices.say(tr!("time-new-future"));
                }
            }
            Action::Seek(moment) => self.seek(moment),
            Action::Speed(speed) => self.player.settings.speed = speed,
            Action::Zoom(span) => self.player.set_zoom(span),
            Action::Find(character) => {
                self.panels.stage.find(character);
                self.panels.show(Showing::Stage);
            }
            Action::Pose(pose) => self.pose(pose),
            Action::Rig(rig) => self.rig(rig),
            Action::Stage(staging) => self.stage(staging),
            Action::Graph(block, slot) => {
                self.panels.open_graph(block, slot);
                self.select_changed(vec![block]);
            }
            Action::Export(wish) => self.export = wish.map(|wish| Job::new(self, *wish)),
            Action::Perform(capture) => _ = self.perform(&capture),
            Action::Audition(sound) => self.mixer.audition(sound, &*self.platform),
            Action::Quality(quality) => self.pace.choose(quality, &*self.platform),
            Action::Mute(is_muted) => self.mixer.is_muted = is_muted,
            Action::Recast(character, model) => _ = self.recast(character, &model).map(|edit| self.edit(edit)),
            Action::Ask(dialog) => self.panels.dialogs.open(dialog),
            Action::Say(message) => self.notices.say(message),
            Action::Notify(notice) => self.notices.post(notice),
            Action::Keep(task) => self.keep(task),
            Action::OpenFromSite(path) => self.open_from_site(&path),
            Action::Learn(learn) => self.learn(learn),
            Action::Language(code) => {
                let arriving = self.platform.words(&code);
                self.spawn(async {
                    Some(arriving.await.map_or_else(
                        || Action::Say(tr!("language-not-fetched")),
                        |words| Action::WordsFetched(code, words),
                    ))
                });
            }
            Action::WordsFetched(code, catalogues) => self.speak(&code, catalogues),
            Action::PickFiles(aim) => self.pick_files(aim),
            Action::Files(files, aim) => self.take_files(files, aim),
            Action::MediaFiles(files) => self.take_media(files),
            Action::ModelFiles(files, aim, codecs) => self.take_model_files(files, aim, codecs),
            Action::CodecsFetched(codecs) => {
                self.workspace.supply_codecs(codecs);
                self.refresh();
            }
            Action::Open(document, origin) => self.open(*document, origin),
            Action::SiteListed(site) => self.workspace.set_site(site),
            Action::ModelFetched(model, folder) => {
                self.workspace.supply(model, folder);
                self.refresh();
            }
            Action::Clashed(record) => {
                let name = tr!("keep-clash-name", name = self.project_name());
                self.notices.post(Notice::plain(tr!("keep-clash")));
                if self.keeper.is_open(&record) {
                    self.change(Edit::Rename(name), None);
                }
            }
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::PlayOrPause
            | Order::Stop
            | Order::Step
            | Order::StepBack
            | Order::Loop
            | Order::Breakpoint
            | Order::RunToBlock
            | Order::JumpToBlock => self.obey_on_time(order),
            Order::PoseByHand => self.switch_posing(),
            Order::SaveStarter => {
                let mut starter = self.workspace.document().clone();
                starter.locked.insert(Document::POSING.to_owned());
                self.download(file::ENDING, &file::write(&starter));
            }
            Order::GoToTimeline => self.panels.go_to(Pane::Timeline),
            Order::Undo if self.posing.can_undo() => self.posing.undo(),
            Order::Undo | Order::Redo => self.travel(order == Order::Undo),
            Order::SaveFile => self.download(file::ENDING, &file::write(self.workspace.document())),
            Order::SaveText => self.download(file::TEXT_ENDING, &self.workspace.document().text()),
            Order::Export => self.open_export(),
            Order::OpenFile => self.pick_files(Aim::Anywhere),
            Order::New => self.open(Document::default(), Origin::Copy),
            Order::Projects => self.keep(Task::List),
            Order::RestorePoints => self.keep(Task::ListPoints),
            Order::Share => {
                self.panels.dialogs.open(Dialog::share(self.workspace.document(), &self.platform.address()));
            }
            Order::SeeInside => self.is_watching = false,
            Order::Shortcuts => self.panels.dialogs.open(Dialog::Shortcuts),
            Order::Describe => {
                let paragraphs = describe(self.view(&Default::default()).scene());
                self.notices.announce(paragraphs.join(" "));
                self.panels.dialogs.open(Dialog::Description(paragraphs));
            }
            Order::SwitchTheme => {
                let is_dark = !self.theme.is_dark;
                self.prefers_dark = Some(is_dark);
                self.platform.set_preference("theme", if is_dark { "dark" } else { "light" });
            }
            Order::Gallery => {
                (self.panels.is_gallery_open, self.posing.is_on) = (!self.panels.is_gallery_open, false);
                self.panels.go_to(Pane::Palette);
            }
            Order::ShowEverything => self.panels.stage.show_everything(),
            Order::GoToTree => self.panels.go_to(Pane::Tree),
            Order::GoToPalette => self.panels.go_to(Pane::Palette),
            Order::GoToSelector => self.panels.go_to(Pane::Selector),
            Order::GoToProgram => self.panels.go_to(Pane::Program),
            Order::GoToStage => self.panels.go_to(Pane::Stage),
            _ => self.obey_on_blocks(order),
        }
    }

    /// A burst of typing is one step of undo.
    fn type_in(&mut self, edit: Edit) {
        let now = self.platform.stopwatch();
        let (bursts, last) = &mut self.typing;
        *bursts += u64::from(now - std::mem::replace(last, now) > TYPING_PAUSE_MILLISECONDS);
        self.change(edit, Some(Gesture(self.typing.0 * 2 + 1)));
    }

    /// Applies an edit as a step of its own, and selects what it changed. Returns whether it was made.
    pub(super) fn edit(&mut self, edit: Edit) -> bool {
        // After changing lines, the selection is still what the student was working on.
        let keeps_selection = matches!(edit, Edit::SetLines(_) | Edit::Restore(_));
        let before = self.workspace.block_count();
        let Some(touched) = self.change(edit, None) else { return false };
        self.announce_edit(&touched, before);
        if !keeps_selection {
            self.select_changed(touched);
        }
        true
    }

    /// Every change to the document passes through here, or through [`Self::travel`].
    pub(crate) fn change(&mut self, edit: Edit, gesture: Option<Gesture>) -> Option<Vec<BlockId>> {
        let (revision, is_restoring) = (self.workspace.project.revision(), matches!(edit, Edit::Restore(_)));
        let before = match &edit {
            Edit::SetLine(id, _) => self.workspace.program().find(*id).map(|block| (*id, block.line.clone())),
            _ => None,
        };
        let touched = self
            .workspace
            .project
            .apply(edit, gesture)
            .map_err(|refusal| self.notices.say(refusal.to_string()))
            .ok()?;
        if self.workspace.project.revision() == revision {
            return Some(touched);
        }
        if before.is_some_and(|(id, line)| self.workspace.retune(id, &line)) {
            self.forget_run();
        } else {
            // Folding and naming touch no block, so what the last run met still holds.
            let is_same_run = !is_restoring && touched.is_empty() && self.workspace.has_same_blocks();
            self.after_change(is_same_run);
        }
        Some(touched)
    }

    pub(crate) fn after_change(&mut self, is_same_run: bool) {
        if !is_same_run {
            self.forget_run();
        }
        self.refresh();
    }

    fn forget_run(&mut self) {
        if self.player.is_trial() {
            self.player.stop();
        }
        self.player.faults.clear();
    }

    fn travel(&mut self, backwards: bool) {
        let (before, project) = (self.workspace.program().walk().count(), &mut self.workspace.project);
        if let Some(touched) = if backwards { project.undo() } else { project.redo() } {
            self.rigging.iter_mut().for_each(|rigging| rigging.mapping = None);
            self.after_change(false);
            self.announce_edit(&touched, before);
            // What has gone cannot be pointed at, so it is told instead.
            let gone = before.saturating_sub(self.workspace.program().walk().count());
            if gone > 0 && touched.is_empty() {
                self.notices.say(tr!("order-took-away", count = gone));
            }
            self.select_changed(touched);
        }
    }

    fn select_changed(&mut self, mut touched: Vec<BlockId>) {
        let mut seen = BTreeSet::new();
        let scene = self.workspace.declarations.scene.block;
        touched.retain(|&block| self.workspace.has_block(block) && Some(block) != scene && seen.insert(block));
        let (characters, blocks): (Vec<_>, Vec<_>) =
            touched.into_iter().partition(|&block| self.workspace.character(block).is_some());
        if let Some(&character) =
            characters.last().filter(|&&last| self.selection.part.is_none_or(|part| part.character != last))
        {
            self.selection.part = Some(Chosen::body(character));
        }
        if !blocks.is_empty() {
            self.reveal = blocks.last().copied();
            self.selection = Selection { blocks, gap: None, ..self.selection };
        }
    }

    pub(super) fn reveal(&mut self, block: BlockId) {
        let folded = &self.workspace.document().folded;
        let hiding: Vec<_> = self.workspace.ancestors(block).filter(|outer| folded.contains(outer)).collect();
        self.change(Edit::Many(hiding.into_iter().map(|outer| Edit::Fold(outer, false)).collect()), None);
        self.select_changed(vec![block]);
        if self.workspace.declarations.scene.block == Some(block) {
            self.panels.show_scenery(true);
        }
        self.panels.show(Showing::Program);
    }

    pub(crate) fn refresh(&mut self) {
        if let Err(reason) = self.course.follow(&mut self.workspace) {
            self.notices.post(Notice::plain(reason));
        }
        for need in self.workspace.refresh() {
            let platform = self.platform.clone();
            match need {
                Need::Codecs => self.spawn(async move { Some(Action::CodecsFetched(platform.codecs().await)) }),
                Need::Folder(name) => {
                    let listing = self.workspace.site.listing(&name).cloned();
                    self.spawn(async { Some(Action::ModelFetched(name, listing?.fetch(platform).await)) });
                }
            }
        }
        self.media.keep_current(&self.workspace.document().media, &*self.platform, &self.inbox);
        self.selection.tidy(&self.workspace);
    }

    pub(super) fn fresh_character_name(&self, model: &Name) -> Name {
        let used = refactor::words_used(self.workspace.program());
        let listed = self.workspace.site.listing(model).into_iter().flat_map(|listing| &listing.names);
        let free = listed.filter_map(|name| refactor::new_name(name).ok()).find(|name| !used.contains(name));
        free.unwrap_or_else(|| {
            refactor::fresh_name(refactor::new_name(model.as_str()).as_ref().map_or("thing", Name::as_str), &used)
        })
    }

    /// `first` is made in the same step of undo.
    pub(super) fn add_character(&mut self, model: Name, at: Option<Vec2>, first: Option<Edit>) {
        let (name, place) = (self.fresh_character_name(&model), super::staging::end_of_scene(&self.workspace));
        let at = at.unwrap_or_else(|| self.panels.stage.take_landing(&self.workspace));
        let setting = |(keyword, metres): (&str, f32)| {
            let value = Expr::number(crate::panels::stage::snapped(metres));
            (value.as_number() != Some(0.0)).then(|| Argument { keyword: Some(keyword.into()), value })
        };
        let settings = [("x", at.x), ("z", at.y)].into_iter().filter_map(setting).collect();
        let insert = Edit::Insert { place, blocks: vec![Statement::Add { name, model, settings }.into()] };
        if self.edit(Edit::Many(first.into_iter().chain([insert]).collect())) {
            self.player.stop();
            self.panels.show_commands();
            self.panels.stage.keep_in_view(at);
        }
    }
}
