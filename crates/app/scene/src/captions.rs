//! What a program writes over the picture: bubbles, a title, variables, a question, buttons and a
//! chart.

use std::sync::Arc;

use glam::{DVec2, Vec2, dvec2};
use runaway_frame::Camera;
use runaway_model::Name;
use runaway_program::table::Asking;
use runaway_runtime::{Body, Question, Run, Series, number_words};
use runaway_words::{decimal, tr};

use crate::poses::{BodyPose, Poses, StageAt};

/// Past these, the stage would be all words.
const MOST_BUBBLES: usize = 20;
const MOST_VARIABLES: usize = 64;
const MOST_LETTERS: usize = 300;
/// On a button or a choice.
const MOST_LABEL_LETTERS: usize = 80;
/// How long an answer stays in view, for whoever is watching a recording.
const ANSWER_SECONDS: f64 = 1.0;
/// A longer line of the chart is drawn by its highs and lows in so many stretches.
const MOST_STRETCHES: usize = 150;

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

/// A question that is waiting for its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub text: String,
    pub asking: Asking,
    pub choices: Vec<String>,
    /// The body in whose bubble it is, if any.
    pub asker: Option<usize>,
    /// Another for each question of a run.
    pub number: u64,
}

/// One line of the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// Its name and its latest value.
    pub label: String,
    /// Each point's number, from 0, and its value.
    pub points: Vec<DVec2>,
}

impl Graph {
    fn new(Series { name, points }: &Series) -> Self {
        let all: Vec<_> =
            (0..).zip(points).map(|(index, &(_, value))| dvec2(f64::from(index), value)).collect();
        let latest = all.last().map_or(0.0, |last| last.y);
        let mut kept = Vec::new();
        for stretch in all.chunks(all.len().div_ceil(MOST_STRETCHES).max(1)) {
            let extreme = |sign: f64| {
                stretch.iter().fold(
                    stretch[0],
                    |best, &it| if sign * it.y > sign * best.y { it } else { best },
                )
            };
            let (low, high) = (extreme(-1.0), extreme(1.0));
            kept.extend(if low.x < high.x { [low, high] } else { [high, low] });
        }
        kept.extend(all.last());
        kept.dedup();
        Self { label: format!("{name} {}", brief(latest)), points: kept }
    }
}

/// To about three figures, if it is not whole.
pub(crate) fn brief(number: f64) -> String {
    let scale = if number.abs() < 10.0 { 100.0 } else { 10.0 };
    let is_ordinary = (0.1..1e9).contains(&number.abs());
    let rounded = if is_ordinary {
        (number * scale).round() / scale
    } else {
        format!("{number:.2e}").parse().unwrap_or(number)
    };
    decimal(&number_words(rounded))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    pub bubbles: Vec<Bubble>,
    pub title: Option<String>,
    /// Those that are being shown, each with its value in words.
    pub variables: Vec<(Name, String)>,
    pub prompt: Option<Prompt>,
    /// The one that has just been given.
    pub answer: Option<String>,
    pub buttons: Vec<String>,
    pub chart: Vec<Graph>,
    /// Where the program's pointer is, as [`Bubble::head`], and whether it is pressed.
    pub pointer: Option<(Vec2, bool)>,
}

impl Captions {
    /// `run` is the one that the stage belongs to, if any.
    pub fn new(at: StageAt<'_>, run: Option<&Run>, poses: &Poses, camera: &Camera) -> Self {
        let bodies = at.stage.bodies().iter().enumerate();
        let question = run.and_then(Run::question);
        let asker = question.and_then(|it| it.asker).filter(|&asker| at.stage.exists(asker));
        let asker = asker.map(|asker| asker.body());
        let asking = asker.zip(question).map(|(index, question)| (index, &question.text, false));
        let speaking =
            bodies.filter(|&(index, _)| Some(index) != asker).filter_map(|(index, body)| {
                body.bubble(at.time).map(|bubble| (index, &bubble.text, bubble.is_thought))
            });
        let speakers = asking.into_iter().chain(speaking).take(MOST_BUBBLES);
        let bubbles = speakers.filter_map(|(index, text, is_thought)| {
            let body = &at.stage.bodies()[index];
            Some(Bubble {
                body: index,
                speaker: body.name.clone(),
                text: cut_short(text, MOST_LETTERS),
                is_thought,
                head: head(body, poses.of(index, body)?, camera)?,
            })
        });
        let scene = Self {
            bubbles: bubbles.collect(),
            title: at.stage.title.as_deref().map(|title| cut_short(title, MOST_LETTERS)),
            ..Self::default()
        };
        let Some(run) = run else { return scene };

        let prompt = |Question { text, asking, choices, number, .. }: &Question| Prompt {
            text: cut_short(text, MOST_LETTERS),
            asking: *asking,
            choices: choices.iter().map(|choice| cut_short(choice, MOST_LABEL_LETTERS)).collect(),
            asker,
            number: *number,
        };
        let is_fresh = |(time, text): &&(_, Arc<str>)| {
            (at.time - *time).seconds() < ANSWER_SECONDS
                && run.outcome().is_none()
                && !text.trim().is_empty()
        };
        let pointer = run.pointer().and_then(|(at, is_pressed)| {
            Some((camera.project(at.metres().as_vec3())?, is_pressed))
        });
        Self {
            variables: run.watched().take(MOST_VARIABLES).collect(),
            prompt: question.map(prompt),
            answer: run
                .answer()
                .filter(is_fresh)
                .map(|(_, text)| cut_short(text, MOST_LABEL_LETTERS)),
            buttons: run.buttons().iter().map(|text| cut_short(text, MOST_LABEL_LETTERS)).collect(),
            chart: run.chart().iter().map(Graph::new).collect(),
            pointer,
            ..scene
        }
    }
}

/// Above the body's highest segment, and any hat on it.
fn head(body: &Body, pose: BodyPose<'_>, camera: &Camera) -> Option<Vec2> {
    let centers = pose.boxes(body).map(|(_, oriented)| oriented.center);
    let highest = centers.max_by(|a, b| a.y.total_cmp(&b.y))?;
    let tops = body.model.wardrobe.worn(body.outfit()).filter_map(|piece| {
        Some(piece.bounds?.oriented(&pose.world_from_part(piece.part)).bounds().max.y)
    });
    camera.project(highest.with_y(tops.fold(pose.bounds(body)?.max.y, f32::max)).into())
}

fn cut_short(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
