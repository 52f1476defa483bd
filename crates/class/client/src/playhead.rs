//! Where everyone is in a project: telling the others, and following one of them.

use runaway_class_protocol::{FileId, MemberId, Playhead, Signal, Spot, WorkId, limits};
use runaway_editor::player::State;
use runaway_editor::{Action, Cue, Editor, Effect, Panel, PlayAction};
use runaway_program::BlockId;
use runaway_project::Edit;
use runaway_runtime::{Moment, Take, Time};
use serde::{Deserialize, Serialize};

use crate::link::Link;
use crate::outcome::Driver;

const SEND_MILLISECONDS: f64 = 200.0;
/// Whoever follows a run that is playing plays it too, and only needs putting right now and then.
const PLAYING_MILLISECONDS: f64 = 1000.0;

/// What a request for help holds.
#[derive(Serialize, Deserialize)]
pub struct HelpMoment {
    pub playhead: Option<Playhead>,
    pub block: Option<u64>,
    /// Text that does not parse is in no log, and may be just what the student is stuck on.
    pub unfinished: Option<String>,
    /// The hash of the program that it began from. Finishing it would undo any change since.
    pub program: FileId,
}

impl HelpMoment {
    pub fn of(editor: &Editor) -> Self {
        let session = editor.session();
        Self {
            playhead: playhead(editor).map(|own| Playhead { speed_percent: None, ..own }),
            block: session.selection.current().map(|block| block.0),
            unfinished: session.workspace.document().drafts.unfinished.clone(),
            program: FileId::of(editor.text().as_bytes()),
        }
    }

    pub fn show(self, driver: &mut Driver<'_>) {
        if let Some(take) = self.playhead.and_then(|playhead| go_to(&playhead, driver)) {
            driver.editor.repeat(take);
        }
        let workspace = &driver.editor.session().workspace;
        let mut drafts = workspace.document().drafts.clone();
        if let Some(block) = self.block.map(BlockId).filter(|&block| workspace.has_block(block)) {
            driver.apply(Action::SelectBlocks(vec![block]));
            driver.emit(Effect::ScrollTo(block));
        }
        if self.unfinished.is_some() && self.program == FileId::of(driver.editor.text().as_bytes())
        {
            drafts.unfinished = self.unfinished;
            driver.apply(Edit::SetDrafts(drafts));
            driver.emit(Effect::Show(Panel::Text));
        }
    }
}

/// `None` if the program cannot run, or if a block is only being tried.
fn playhead(editor: &Editor) -> Option<Playhead> {
    let session = editor.session();
    let player = &session.player;
    let take = player.timeline().filter(|_| !player.is_trial())?.take().to_json().to_string();
    let moment = match player.state() {
        State::Stopped => None,
        State::Paused => Some(player.moment()),
        State::Playing | State::Over => Some(Moment::after(player.moment().time)),
    };
    let folded = session.workspace.document().folded.iter().take(limits::FOLDS);
    Some(Playhead {
        take,
        moment: moment.map(|moment| (moment.time.0, moment.step)),
        speed_percent: (player.state() == State::Playing)
            .then_some((100.0 * player.settings.speed) as u32),
        folded: folded.map(|block| block.0).collect(),
    })
}

/// Gives the take, if it could be read.
fn go_to(playhead: &Playhead, driver: &mut Driver<'_>) -> Option<Take> {
    let take = Take::from_json(&serde_json::from_slice(playhead.take.as_bytes()).ok()?)?;
    let workspace = &driver.editor.session().workspace;
    let own = &workspace.document().folded;
    let theirs = playhead.folded.iter().take(limits::FOLDS).map(|&id| BlockId(id)).collect();
    let differing = own.symmetric_difference(&theirs).filter(|&&block| workspace.has_block(block));
    let folds: Vec<_> = differing.map(|&block| Edit::Fold(block, !own.contains(&block))).collect();
    if !folds.is_empty() {
        driver.apply(Edit::Many(folds));
    }
    // A year, which leaves room to add to it.
    let latest = Time::from_seconds(365.0 * 24.0 * 3600.0).0;
    let moment =
        playhead.moment.map(|(time, step)| Moment { time: Time(time.clamp(0, latest)), step });
    let speed = playhead.speed_percent.map(|percent| f64::from(percent.clamp(1, 1000)) / 100.0);
    driver.apply(PlayAction::Cue(Box::new(Cue {
        take: take.clone(),
        moment,
        speed,
        staged: None,
    })));
    Some(take)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Following {
    /// Until this viewer plays or winds the run.
    Member(MemberId),
    /// Goes to their moment, and then leaves this viewer there.
    Once(MemberId),
    /// Whatever this viewer does, the tutor's next move brings them back.
    Shown,
}

#[derive(Default)]
pub struct Company {
    /// Everyone else who is in the open project.
    pub spots: Vec<(MemberId, Spot)>,
    pub following: Option<Following>,
    /// The whole class is watching, unseen.
    pub is_shown: bool,
    /// The leader's spot that has been gone to, and this viewer's presses at the time.
    followed: Option<Spot>,
    presses: u64,
    /// With the link's epoch.
    sent: (u64, Option<Spot>),
    last_look: f64,
    last_send: f64,
}

impl Company {
    pub fn follow(&mut self, following: Option<Following>, editor: &Editor) {
        self.following = following;
        self.followed = None;
        self.presses = editor.playhead_presses();
    }

    /// `work` is the project that this viewer is looking at. Returns whether something has yet to
    /// be sent.
    pub fn tick(&mut self, work: Option<WorkId>, link: &Link, driver: &mut Driver<'_>) -> bool {
        self.spots.retain(|(_, spot)| link.is_inside() && Some(spot.work) == work);
        self.keep_up(driver);
        let now = link.stopwatch();
        if now - self.last_look < SEND_MILLISECONDS {
            return true;
        }
        // Two who followed each other would chase one another for ever.
        let is_leading = self.following.is_none() && (self.is_shown || !self.spots.is_empty());
        let spot = work.map(|work| Spot {
            work,
            block: driver.editor.session().selection.current().map(|block| block.0),
            playhead: (is_leading.then(|| playhead(driver.editor)).flatten())
                .filter(|playhead| playhead.take.len() <= limits::TAKE_BYTES),
        });
        let is_playing = |spot: &Option<Spot>| {
            spot.as_ref().and_then(|spot| spot.playhead.as_ref()?.speed_percent).is_some()
        };
        let is_playing_on = is_playing(&spot) && is_playing(&self.sent.1);
        if is_playing_on {
            self.last_look = now;
        }
        let new = (link.epoch(), spot);
        if new != self.sent && (!is_playing_on || now - self.last_send >= PLAYING_MILLISECONDS) {
            link.signal(Signal::Spot(new.1.clone()));
            (self.sent, self.last_look, self.last_send) = (new, now, now);
        }
        false
    }

    fn keep_up(&mut self, driver: &mut Driver<'_>) {
        let leader = match self.following {
            None => return,
            Some(Following::Shown) => MemberId::TUTOR,
            Some(_) if driver.editor.playhead_presses() != self.presses => {
                return self.following = None;
            }
            Some(Following::Member(member) | Following::Once(member)) => member,
        };
        let Some((_, spot)) = self.spots.iter().find(|(member, _)| *member == leader) else {
            self.following.take_if(|following| matches!(following, Following::Member(_)));
            return;
        };
        let before = self.followed.replace(spot.clone());
        let is_pointing = before.as_ref().is_none_or(|before| before.block != spot.block);
        if let Some(block) = spot.block.filter(|_| is_pointing) {
            driver.emit(Effect::ScrollTo(BlockId(block)));
        }
        let is_new = before.is_none_or(|before| before.playhead != spot.playhead);
        let Some(playhead) = spot.playhead.as_ref().filter(|_| is_new) else { return };
        if self.following != Some(Following::Once(leader)) {
            go_to(playhead, driver);
        } else if let Some(take) =
            go_to(&Playhead { speed_percent: None, ..playhead.clone() }, driver)
        {
            driver.editor.repeat(take);
            self.following = None;
        }
    }
}
