//! What a page does about news of the class, without being asked.

use runaway_class_protocol::{MemberId, Signal, Spot, View};
use runaway_editor::player::State;
use runaway_editor::{Effect, PlayAction};
use runaway_storage::display_name;
use runaway_words::{list, tr};

use super::{Class, Done};
use crate::outcome::Driver;
use crate::travel::Away;

impl Class {
    pub(super) fn hear_view(&mut self, view: View, driver: &mut Driver<'_>) {
        self.membership.name.clone_from(&view.name);
        self.membership.code = Some(view.code);
        self.membership.is_tutor = view.is_tutors();
        self.glimpses.retain(|&student, _| view.student(student).is_some());
        self.fetch_pictures(&view);
        if view.is_tutors() {
            self.tell_tutor(&view, driver);
        } else {
            self.show_notes(&view, driver);
        }
        self.view = Some(view);
    }

    fn fetch_pictures(&mut self, view: &View) {
        let files: Vec<_> = view.gallery.iter().filter_map(|exhibit| exhibit.picture).collect();
        self.pictures.retain(|file, _| files.contains(file));
        for file in files {
            self.pictures.entry(file).or_insert_with(|| {
                let link = self.link.clone();
                self.done.spawn(async move {
                    let bytes = link.fetch(file).await.unwrap_or_default();
                    let picture = String::from_utf8(bytes.to_vec()).ok();
                    let picture = picture.filter(|it| it.starts_with(Signal::PICTURE_PREFIX));
                    Done::Picture(file, picture.unwrap_or_default())
                });
                None
            });
        }
    }

    /// The tutor may be deep in somebody's project, away from the wall.
    fn tell_tutor(&mut self, view: &View, driver: &mut Driver<'_>) {
        let Some(before) = &self.view else {
            // The page was reloaded while it was being shown.
            self.showing =
                Some(view.showing).filter(|&it| it.is_some() && it == self.tether.work());
            return;
        };
        if before.showing.is_some()
            && view.showing.is_none()
            && self.showing == Some(before.showing)
        {
            self.showing = None;
        }
        let had_asked = |id| before.student(id).is_some_and(|student| student.help.is_some());
        for student in view.students.iter().filter(|it| it.help.is_some() && !had_asked(it.id)) {
            driver.say(tr!("class-told-help", name = student.name));
        }
        for knock in view.knocks.iter().filter(|knock| !before.knocks.contains(knock)) {
            driver.say(tr!("class-knock", name = knock.name));
        }
    }

    fn show_notes(&mut self, view: &View, driver: &mut Driver<'_>) {
        let mut notes = Vec::new();
        for hand_in in &view.hand_ins {
            let Some(note) = hand_in.note.clone() else { continue };
            let name = display_name(&hand_in.name);
            let message = match note.is_empty() {
                true => tr!("class-handed-back", name = name),
                false => tr!("class-handed-back-note", name = name, note = note),
            };
            if !self.membership.notes.contains(&(hand_in.id, note.clone())) {
                driver.notify(message);
            }
            notes.push((hand_in.id, note));
        }
        self.membership.notes = notes;
    }

    pub(super) fn hear_spots(&mut self, spots: Vec<(MemberId, Spot)>, driver: &mut Driver<'_>) {
        for &(member, _) in &spots {
            if !self.company.spots.iter().any(|&(known, _)| known == member) {
                driver.emit(Effect::Announce(tr!("class-is-here", name = self.name_of(member))));
            }
        }
        self.company.spots = spots;
    }

    /// Takes a student to what the tutor has shown, handed out or paired them in, one at a time.
    pub(super) fn follow_tutor(&mut self, driver: &mut Driver<'_>) {
        let Some(view) = self.view.as_ref().filter(|view| !view.is_tutors()) else { return };
        if view.is_paused && driver.editor.session().player.state() == State::Playing {
            driver.apply(PlayAction::PlayOrPause);
        }
        let is_watching = matches!(self.travel.away(), Some(Away::Watching(_)));
        let open = self.tether.work();
        if std::mem::replace(&mut self.watched, view.showing) != view.showing {
            match view.showing {
                // Those whose project it is can go on editing it.
                Some(work) if open == Some(work) => {}
                Some(work) if view.work(work).is_some() => self.travel.open_own(work),
                Some(work) => self.travel.watch(work),
                None if is_watching || self.travel.is_bound_to_watch() => {
                    self.travel.go_home(driver);
                }
                None => {}
            }
        }
        if is_watching || self.travel.is_under_way() {
            return;
        }
        let Some(me) = view.student(view.me) else { return };
        let group = view.group_of(view.me);
        let membership = &mut self.membership;
        if std::mem::take(&mut membership.is_returning) {
            membership.group = group.map(|work| work.id);
            me.work.into_iter().for_each(|work| self.travel.open_own(work));
        } else if let Some(handout) = view.handouts.last()
            && ![me.handout, membership.handout].contains(&Some(handout.id))
            && self.offered.replace(handout.id) != Some(handout.id)
        {
            self.travel.open_handout(handout.id, handout.project.clone());
        } else if membership.group != group.map(|work| work.id) {
            membership.group = group.map(|work| work.id);
            let Some(work) = group else { return };
            let others = work.members().filter(|&member| member != view.me);
            let names: Vec<_> = others.map(|member| self.name_of(member)).collect();
            driver.say(tr!("class-grouped", names = list(&names)));
            if open != Some(work.id) {
                self.travel.open_own(work.id);
            }
        }
    }
}
