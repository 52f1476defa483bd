//! What a program writes over the picture: bubbles, a title and variables.

use glam::Vec2;
use runaway_frame::Camera;
use runaway_model::Name;
use runaway_runtime::{Body, Run};
use runaway_words::tr;

use crate::poses::{BodyPose, Poses, StageAt};

/// Past these, the stage would be all words.
const MOST_BUBBLES: usize = 20;
const MOST_VARIABLES: usize = 64;
const MOST_LETTERS: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Bubble {
    /// The speaker's place among the stage's bodies.
    pub body: usize,
    pub speaker: Name,
    pub text: String,
    pub is_thought: bool,
    /// The top of the speaker, from −1 to 1 across and up the view.
    pub head: Vec2,
}

impl Bubble {
    /// For a screen reader.
    pub fn spoken(&self) -> String {
        let key = if self.is_thought { "monitor-thought" } else { "monitor-said" };
        tr!(key, who = self.speaker, text = self.text)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    pub bubbles: Vec<Bubble>,
    pub title: Option<String>,
    /// Those that are being shown, each with its value in words.
    pub variables: Vec<(Name, String)>,
}

impl Captions {
    /// `run` is the one that the stage belongs to, if any.
    pub fn new(at: StageAt<'_>, run: Option<&Run>, poses: &Poses, camera: &Camera) -> Self {
        let bodies = at.stage.bodies().iter().enumerate();
        let speakers =
            bodies.filter_map(|(index, body)| Some((index, body, body.bubble(at.time)?)));
        let bubbles = speakers.take(MOST_BUBBLES).filter_map(|(index, body, bubble)| {
            Some(Bubble {
                body: index,
                speaker: body.name.clone(),
                text: cut_short(&bubble.text),
                is_thought: bubble.is_thought,
                head: head(body, poses.of(index, body)?, camera)?,
            })
        });
        let watched = run.into_iter().flat_map(Run::watched).take(MOST_VARIABLES);
        Self {
            bubbles: bubbles.collect(),
            title: at.stage.title.as_deref().map(cut_short),
            variables: watched.map(|(name, value)| (name.clone(), value)).collect(),
        }
    }
}

/// Above the body's highest segment.
fn head(body: &Body, pose: BodyPose<'_>, camera: &Camera) -> Option<Vec2> {
    let centers = pose.boxes(body).map(|(_, oriented)| oriented.center);
    let highest = centers.max_by(|a, b| a.y.total_cmp(&b.y))?;
    camera.project(highest.with_y(pose.bounds(body)?.max.y).into())
}

fn cut_short(text: &str) -> String {
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
