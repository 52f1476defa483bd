//! What each member is told of the class.

use std::collections::BTreeSet;

use runaway_class_protocol::{self as protocol, MemberId, View};

use super::Class;

impl Class {
    pub fn view(&self, me: MemberId, online: &BTreeSet<MemberId>, keep_days: u32) -> View {
        let is_tutor = me == MemberId::TUTOR;
        let is_led = online.contains(&MemberId::TUTOR);
        let works: Vec<_> = (self.works.iter().filter(|(_, work)| is_tutor || work.is_of(me)))
            .map(|(&id, work)| protocol::Work {
                id,
                name: work.name.clone(),
                owner: work.owner,
                partners: work.partners.clone(),
                handout: work.handout,
                changed: work.changed,
            })
            .collect();

        let is_known = |id| is_tutor || id == me || works.iter().any(|work| work.is_of(id));
        let students = self.students.iter().filter(|(id, _)| is_known(**id)).map(|(&id, own)| {
            let is_open = is_tutor || id == me;
            protocol::Student {
                id,
                name: own.name.clone(),
                standing: own.standing,
                is_online: online.contains(&id),
                work: own.work.filter(|&work| self.may_edit(id, work) && self.may_edit(me, work)),
                help: own.help.clone().filter(|_| is_open),
                handout: own.handout.filter(|_| is_open),
            }
        });
        let name = |id| Some(self.students.get(id)?.name.clone());
        let gallery = self.gallery.iter().map(|exhibit| protocol::Exhibit {
            id: exhibit.id,
            name: exhibit.name.clone(),
            by: exhibit.by.iter().filter_map(name).collect(),
            project: exhibit.project.clone(),
            picture: exhibit.picture,
        });
        let hand_ins = self.hand_ins.iter().filter(|it| is_tutor || it.by.contains(&me));
        let knocks = self.knocks.iter().filter(|_| is_tutor);
        View {
            name: self.name.clone(),
            code: self.code,
            me,
            keep_days,
            is_locked: self.is_locked,
            is_paused: self.is_paused && is_led,
            showing: self.showing.filter(|_| is_led),
            students: students.collect(),
            handouts: self.handouts.clone(),
            hand_ins: hand_ins.cloned().collect(),
            gallery: gallery.collect(),
            knocks: knocks.map(|it| protocol::Knock { id: it.id, name: it.name.clone() }).collect(),
            works,
        }
    }
}
