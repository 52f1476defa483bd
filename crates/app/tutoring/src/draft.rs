//! A lesson that is being made. The project holds one half of it as its program, and carries the
//! rest, so it is saved, undone and reloaded as any work is.

use std::collections::BTreeSet;

use runaway_editor::Workspace;
use runaway_lesson::{FORMAT, Half, Lesson, Step, Trial, value_word, word};
use runaway_program::{Block, Program, text};
use runaway_project::{Document, Edit};
use runaway_words::tr;

pub fn new(title: String, random: u64) -> Lesson {
    Lesson {
        format: FORMAT,
        title,
        id: Some(format!("{random:016x}")),
        making: Some(Half::Starter),
        steps: vec![Step::default()],
        trials: vec![Trial::default()],
        ..Lesson::default()
    }
}

/// The one that the open project is, if it is one.
pub fn of(document: &Document) -> Option<Lesson> {
    Lesson::read(document.lesson.as_deref()?).ok().filter(|lesson| lesson.making.is_some())
}

/// Refuses one that could not be read again.
pub fn write(draft: &Lesson) -> Result<String, String> {
    let text = draft.write();
    Lesson::read(&text).map(|_| text).map_err(|_| tr!("author-too-much"))
}

fn lines(blocks: Vec<Block>) -> Vec<String> {
    text::print(&Program { blocks }).lines().map(str::to_owned).collect()
}

/// The program's scene, which both halves share, and then the rest of it.
pub fn scene_and_script(workspace: &Workspace) -> (Vec<String>, Vec<String>) {
    let blocks = workspace.program().blocks.iter().cloned();
    let (scene, script) = blocks.partition(|block| workspace.is_set_up(block));
    (lines(scene), lines(script))
}

/// With the project's program as the half that it is.
fn with_script(draft: &Lesson, script: Vec<String>) -> Lesson {
    let mut lesson = draft.clone();
    match draft.making {
        Some(Half::Solution) => lesson.solution = script,
        _ => lesson.starter = script,
    }
    lesson
}

/// Puts the project's program away in the draft, and brings out the other half. A solution begins as
/// a copy of the starter.
pub fn switch(draft: &Lesson, half: Half, workspace: &Workspace) -> Result<Edit, String> {
    let (scene, script) = scene_and_script(workspace);
    let mut draft = Lesson { making: Some(half), ..with_script(draft, script) };
    let script = match half {
        Half::Solution if draft.solution.is_empty() => draft.starter.clone(),
        Half::Solution => std::mem::take(&mut draft.solution),
        Half::Starter => std::mem::take(&mut draft.starter),
    };
    let Document { program, drafts, .. } =
        Document::from_text("", &[scene, script].concat().join("\n"));
    let (lesson, folded) = (Some(write(&draft)?), BTreeSet::new());
    Ok(Edit::Restore(Box::new(Document {
        program,
        drafts,
        lesson,
        folded,
        ..workspace.document().clone()
    })))
}

/// As a student would be given it, whether or not it is ready.
pub fn assemble(draft: &Lesson, workspace: &Workspace) -> Lesson {
    let (scene, script) = scene_and_script(workspace);
    let mut lesson = Lesson { making: None, ..with_script(draft, script) };
    for half in [&mut lesson.starter, &mut lesson.solution] {
        half.splice(..0, scene.iter().cloned());
    }
    lesson.steps.retain(|step| !step.say.trim().is_empty());
    lesson.hints.retain(|hint| !hint.trim().is_empty());
    lesson.pass = lesson.pass.map(|pass| pass.min(lesson.points()).max(1));
    if !lesson.palette.is_empty() {
        lesson.palette = words_used(&lesson).into_iter().collect();
    }
    lesson
}

/// The words of the blocks and the values that its two halves are made of.
pub fn words_used(lesson: &Lesson) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for program in [lesson.starter(), lesson.solution()] {
        for block in program.walk().filter(|block| !block.statement().is_setting()) {
            words.insert(word(block.statement()).to_owned());
            for value in block.statement().expressions() {
                value.any(&mut |inner| {
                    words.insert(value_word(inner).to_owned());
                    words.extend(inner.as_name().map(|name| name.key().to_owned()));
                    false
                });
            }
        }
    }
    words
}

/// What its maker has yet to do, as far as that can be told without running it.
pub fn lack(lesson: &Lesson) -> Option<String> {
    Some(if lesson.title.trim().is_empty() {
        tr!("author-needs-title")
    } else if lesson.checks.is_empty() {
        tr!("author-needs-check")
    } else if lesson.steps.is_empty() {
        tr!("author-needs-step")
    } else {
        Lesson::read(&lesson.write()).err()?.to_string()
    })
}

/// The project that a student begins with. It has the maker's own models, pictures and recordings.
pub fn starter(lesson: &Lesson, made_in: &Document) -> Document {
    Document {
        name: lesson.title.clone(),
        program: lesson.starter(),
        lesson: Some(lesson.write()),
        models: made_in.models.clone(),
        media: made_in.media.clone(),
        ..Document::default()
    }
}

/// What handing out the open project gives: itself, unless it is a lesson that is being made.
pub fn for_students(workspace: &Workspace) -> Result<Document, String> {
    let document = workspace.document();
    let Some(draft) = of(document) else { return Ok(document.clone()) };
    let lesson = assemble(&draft, workspace);
    let failure = || {
        let report = lesson.mark(&lesson.solution(), &workspace.library);
        (!report.is_passed).then(|| tr!("author-solution-fails", reason = report.hint()))
    };
    lack(&lesson).or_else(failure).map_or_else(|| Ok(starter(&lesson, document)), Err)
}
