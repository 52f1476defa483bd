//! The wall as data: who needs the tutor most, and why.

use std::collections::BTreeMap;

use runaway_class_protocol::{Date, ItemId, MemberId, Standing, Status, Student, View};
use runaway_words::{decimal, list, tr};

use crate::marks::Mark;

const MINUTE: Date = 60_000;
const TROUBLE_MINUTES: usize = 2;
const TROUBLE_RUNS: u32 = 3;
const FAILURES: u32 = 3;
const QUIET_MINUTES: usize = 5;

/// What the wall has heard of a student.
#[derive(Default)]
pub struct Glimpse {
    pub status: Option<Status>,
    /// A data URL, and a number that goes up with each.
    pub picture: Option<(String, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// With when they asked, and the time of the run in milliseconds.
    Help(Date, Option<u64>),
    LongError {
        minutes: usize,
    },
    RepeatedError {
        runs: usize,
    },
    Failing {
        times: usize,
    },
    Quiet {
        minutes: usize,
    },
    /// With whether it has passed, once it has been judged.
    HandedIn(Option<bool>),
    With(Vec<String>),
    Passed,
    Step {
        step: usize,
        steps: usize,
    },
    Working,
    Offline,
    Absent,
}

impl Reason {
    /// Those who have waited longest for help come first, then the others who may need it.
    fn urgency(&self) -> (u8, Date) {
        match *self {
            Self::Help(asked, _) => (0, asked),
            Self::LongError { .. } | Self::RepeatedError { .. } => (1, 0),
            Self::Failing { .. } => (2, 0),
            Self::Quiet { .. } => (3, 0),
            Self::HandedIn(_)
            | Self::With(_)
            | Self::Passed
            | Self::Step { .. }
            | Self::Working => (4, 0),
            Self::Offline => (5, 0),
            Self::Absent => (6, 0),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Help(_, None) => tr!("class-why-help"),
            Self::Help(_, Some(time)) => tr!("class-why-help-at", seconds = seconds(*time)),
            Self::LongError { minutes } => tr!("class-why-error", count = minutes),
            Self::RepeatedError { runs } => tr!("class-why-errors", count = runs),
            Self::Failing { times } => tr!("class-why-failing", count = times),
            Self::Quiet { minutes } => tr!("class-why-quiet", count = minutes),
            Self::HandedIn(Some(true)) => tr!("class-why-handed-in-passed"),
            Self::HandedIn(Some(false)) => tr!("class-why-handed-in-not-yet"),
            Self::HandedIn(_) => tr!("class-why-handed-in"),
            Self::With(names) => tr!("class-with", names = list(names)),
            Self::Passed => tr!("marks-passed"),
            Self::Step { step, steps } => tr!("lesson-progress", step = step, steps = steps),
            Self::Working => tr!("class-why-working"),
            Self::Offline => tr!("class-why-offline"),
            Self::Absent => tr!("class-why-absent"),
        }
    }
}

/// `2.4`.
pub fn seconds(milliseconds: u64) -> String {
    decimal(&format!("{}.{}", milliseconds / 1000, milliseconds % 1000 / 100))
}

/// `40 s ago`.
pub fn ago(then: Date, now: Date) -> String {
    match (now.saturating_sub(then) / 1000) as usize {
        ..10 => tr!("class-just-now"),
        seconds @ ..60 => tr!("class-seconds-ago", count = seconds / 10 * 10),
        seconds @ ..7200 => tr!("class-minutes-ago", count = seconds / 60),
        seconds @ ..172_800 => tr!("class-hours-ago", count = seconds / 3600),
        seconds => tr!("class-days-ago", count = seconds / 86_400),
    }
}

pub struct Card<'a> {
    pub student: &'a Student,
    pub glimpse: Option<&'a Glimpse>,
    pub reason: Reason,
    /// When their project was last changed.
    pub edited: Option<Date>,
}

impl Card<'_> {
    pub fn status(&self) -> Option<&Status> {
        self.glimpse?.status.as_ref()
    }
}

pub(crate) struct Wall<'a> {
    pub view: &'a View,
    pub glimpses: &'a BTreeMap<MemberId, Glimpse>,
    pub marks: &'a BTreeMap<ItemId, Mark>,
    pub now: Date,
}

impl<'a> Wall<'a> {
    /// `edited` gives the date of a student's last edit.
    pub fn cards(&self, edited: impl Fn(&Student) -> Option<Date>) -> Vec<Card<'a>> {
        let students = self.view.students.iter().filter(|it| it.standing != Standing::Removed);
        let card = |student: &'a Student| {
            let (glimpse, edited) = (self.glimpses.get(&student.id), edited(student));
            let reason = self.reason(student, glimpse.and_then(|it| it.status.as_ref()), edited);
            Card { student, glimpse, reason, edited }
        };
        let mut cards: Vec<_> = students.map(card).collect();
        cards.sort_by_cached_key(|card| (card.reason.urgency(), card.student.name.to_lowercase()));
        cards
    }

    fn reason(&self, student: &Student, status: Option<&Status>, edited: Option<Date>) -> Reason {
        let minutes_since = |then: Date| (self.now.saturating_sub(then) / MINUTE) as usize;
        if let Some(help) = &student.help {
            return Reason::Help(help.asked, help.milliseconds);
        } else if student.standing == Standing::Listed {
            return Reason::Absent;
        } else if !student.is_online {
            return Reason::Offline;
        }
        if let Some(trouble) = status.and_then(|status| status.trouble.as_ref()) {
            let minutes = minutes_since(trouble.since);
            if minutes >= TROUBLE_MINUTES {
                return Reason::LongError { minutes };
            } else if trouble.runs >= TROUBLE_RUNS {
                return Reason::RepeatedError { runs: trouble.runs as usize };
            }
        }
        let hand_in = self.view.hand_ins.iter().rfind(|it| Some(it.work) == student.work);
        if let Some(hand_in) = hand_in.filter(|it| edited.is_none_or(|date| date <= it.date + 1000))
        {
            return Reason::HandedIn(self.marks.get(&hand_in.id).and_then(Mark::is_passed));
        }
        let lesson = status.and_then(|status| status.lesson.as_ref());
        let quiet =
            status.map_or(0, |status| minutes_since(status.active.max(edited.unwrap_or(0))));
        let group = self.view.group_of(student.id).filter(|work| Some(work.id) == student.work);
        match (lesson, group) {
            (Some(lesson), _) if lesson.is_passed => Reason::Passed,
            (Some(lesson), _) if lesson.failures >= FAILURES => {
                Reason::Failing { times: lesson.failures as usize }
            }
            _ if quiet >= QUIET_MINUTES => Reason::Quiet { minutes: quiet },
            (_, Some(work)) => {
                let others = work.members().filter(|&id| id != student.id);
                Reason::With(
                    others.filter_map(|id| Some(self.view.student(id)?.name.clone())).collect(),
                )
            }
            (Some(lesson), None) => {
                Reason::Step { step: lesson.step as usize, steps: lesson.steps as usize }
            }
            (None, None) => Reason::Working,
        }
    }
}

/// How the class stands in the lesson that most of it is doing.
#[derive(Debug, PartialEq)]
pub struct Overview {
    pub lesson: Option<String>,
    /// How many are at each step. `None` is those who have passed.
    pub steps: Vec<(Option<u32>, usize)>,
    /// The error or the hint that most have, and how many.
    pub mistake: Option<(String, usize)>,
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn commonest<'a>(texts: impl Iterator<Item = &'a String>) -> Option<(String, usize)> {
    let most = tally(texts).into_iter().max_by_key(|&(_, count)| count);
    most.map(|(text, count)| (text.clone(), count))
}

impl Overview {
    pub fn of(cards: &[Card<'_>]) -> Self {
        let statuses =
            || cards.iter().filter(|card| card.student.is_online).filter_map(Card::status);
        let lessons = || statuses().filter_map(|status| status.lesson.as_ref());
        let lesson = commonest(lessons().map(|lesson| &lesson.title)).map(|(title, _)| title);
        let own = lessons().filter(|own| Some(&own.title) == lesson.as_ref());
        let steps = tally(own.map(|own| (own.is_passed, (!own.is_passed).then_some(own.step))));
        let mistakes = statuses().filter_map(|status| {
            let hint =
                status.lesson.as_ref().filter(|it| !it.is_passed).and_then(|it| it.hint.as_ref());
            status.trouble.as_ref().map(|trouble| &trouble.words).or(hint)
        });
        let steps = steps.into_iter().map(|((_, step), count)| (step, count)).collect();
        Self { lesson, steps, mistake: commonest(mistakes) }
    }
}

#[cfg(test)]
mod tests {
    use runaway_class_protocol::{Code, FileId, Help, Progress, Trouble, WorkId};

    use super::*;

    #[test]
    fn those_who_need_the_tutor_come_first_with_the_reason() {
        let now = 100 * MINUTE;
        let lesson = |step, failures| Progress {
            title: "Loops".into(),
            step,
            steps: 5,
            is_passed: false,
            failures,
            hint: (failures > 0).then(|| "It never ends".into()),
        };
        let busy = Status { active: now, lesson: Some(lesson(2, 0)), ..Status::default() };
        let error = |since, runs| Some(Trouble { words: "No such name".into(), since, runs });
        let statuses = [
            ("Ann", busy.clone()),
            ("Bo", Status { active: now - 6 * MINUTE, ..busy.clone() }),
            ("Cy", Status { lesson: Some(lesson(5, 3)), ..busy.clone() }),
            ("Di", Status { trouble: error(now - 4 * MINUTE, 1), ..busy.clone() }),
            ("Ed", Status { trouble: error(now, 3), ..busy.clone() }),
            ("Flo", Status { trouble: error(now, 1), ..busy.clone() }),
            ("Gus", busy.clone()),
            ("Al", busy),
        ];
        let moment = FileId::of(&[]);
        let help =
            Help { work: WorkId(1), asked: now, milliseconds: Some(2400), block: None, moment };
        let (mut students, mut glimpses) = (Vec::new(), BTreeMap::new());
        for (id, (name, status)) in (1..).map(MemberId).zip(statuses) {
            students.push(Student {
                id,
                name: name.into(),
                standing: Standing::Inside,
                is_online: name != "Al",
                work: None,
                help: (name == "Gus").then(|| help.clone()),
                handout: None,
            });
            glimpses.insert(id, Glimpse { status: Some(status), picture: None });
        }
        let view = View {
            name: String::new(),
            code: Code::from_random(0),
            me: MemberId::TUTOR,
            keep_days: 1,
            is_locked: false,
            is_paused: false,
            showing: None,
            students,
            works: Vec::new(),
            handouts: Vec::new(),
            hand_ins: Vec::new(),
            gallery: Vec::new(),
            knocks: Vec::new(),
        };
        let marks = BTreeMap::new();
        let cards = Wall { view: &view, glimpses: &glimpses, marks: &marks, now }.cards(|_| None);
        let told: Vec<_> =
            cards.iter().map(|it| format!("{}: {}", it.student.name, it.reason.words())).collect();
        let expected = [
            "Gus: Asks for help at 2.4 s",
            "Di: Same error for 4 minutes",
            "Ed: Same error 3 times",
            "Cy: Check failed 3 times",
            "Bo: Quiet for 6 minutes",
            "Ann: Step 2 of 5",
            "Flo: Step 2 of 5",
            "Al: Offline; work is kept",
        ];
        assert_eq!(told, expected);
        let overview = Overview::of(&cards);
        assert_eq!(overview.steps, [(Some(2), 6), (Some(5), 1)]);
        assert_eq!(overview.mistake, Some(("No such name".into(), 3)));
    }
}
