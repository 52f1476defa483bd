//! A question, the way to answer it, and the program's buttons: rows at the foot of the picture.
//!
//! The program may be waiting for these, so they are never left out.

use emath::{Rect, Vec2, pos2, vec2};
use runaway_program::table::Asking;

use super::{Face, MARGIN, Measure, Plate, Text};
use crate::captions::Captions;

/// Of the font, from the usual one down.
const SIZES: [f32; 3] = [15.0, 12.0, 9.0];
const SPACE: f32 = 6.0;
/// At the usual size. On a phone, that is still enough for a finger.
const CONTROL_HEIGHT: f32 = 42.0;
const FIELD_WIDTH: f32 = 250.0;
/// The same in every language.
const SUBMIT: &str = "OK";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    /// By its place among the program's.
    Button(usize),
    /// By its place among the question's.
    Choice(usize),
    /// Where an answer is typed.
    Field,
    /// It sends what has been typed.
    Submit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedControl<'a> {
    pub control: Control,
    pub plate: Plate<'a>,
}

/// Gives the notes and the controls.
pub fn place<'a>(
    captions: &'a Captions,
    is_asked_in_bubble: bool,
    stage: Rect,
    keep_clear: &[Rect],
    measure: Measure<'_>,
) -> (Vec<Plate<'a>>, Vec<PlacedControl<'a>>) {
    let room = stage.shrink(MARGIN);
    let groups = groups(captions, is_asked_in_bubble);
    let mut placed = Vec::new();
    for size in SIZES {
        placed = rows(&groups, room, size, measure);
        let height = placed.last().map_or(0.0, |(_, last)| last.rect.bottom() - room.top());
        let is_in_the_way = |drop: f32| {
            let mut rects = placed.iter().map(|(_, plate)| plate.rect.translate(Vec2::Y * drop));
            rects.any(|rect| keep_clear.iter().any(|other| other.intersects(rect)))
        };
        // As low as it can go without covering anything.
        let lowest = (room.height() - height).max(0.0);
        let mut drops = (0..=(lowest / SPACE) as usize).map(|step| lowest - SPACE * step as f32);
        let drop = drops.find(|&drop| !is_in_the_way(drop)).filter(|_| height <= room.height());
        for (_, plate) in &mut placed {
            plate.rect = plate.rect.translate(Vec2::Y * drop.unwrap_or(lowest));
        }
        if drop.is_some() {
            break;
        }
    }
    let notes = placed.iter().filter(|(control, _)| control.is_none()).map(|&(_, plate)| plate);
    let controls = placed
        .iter()
        .filter_map(|&(control, plate)| Some(PlacedControl { control: control?, plate }));
    (notes.collect(), controls.collect())
}

type Item<'a> = (Option<Control>, &'a str);

/// From the top down. Each starts a row of its own.
fn groups(captions: &Captions, is_asked_in_bubble: bool) -> [Vec<Item<'_>>; 4] {
    let prompt = captions.prompt.as_ref();
    let question = prompt.filter(|prompt| !is_asked_in_bubble && !prompt.text.trim().is_empty());
    let ways = match prompt {
        Some(prompt) if prompt.asking == Asking::Choice => {
            labelled(Control::Choice, &prompt.choices)
        }
        Some(_) => vec![(Some(Control::Field), ""), (Some(Control::Submit), SUBMIT)],
        None => Vec::new(),
    };
    [
        captions.answer.iter().map(|answer| (None, answer.as_str())).collect(),
        question.iter().map(|prompt| (None, prompt.text.as_str())).collect(),
        ways,
        labelled(Control::Button, &captions.buttons),
    ]
}

fn labelled(control: fn(usize) -> Control, labels: &[String]) -> Vec<Item<'_>> {
    labels.iter().enumerate().map(|(index, label)| (Some(control(index)), label.as_str())).collect()
}

/// From the top of `room` down, with each row in the middle.
fn rows<'a>(
    groups: &[Vec<Item<'a>>],
    room: Rect,
    size: f32,
    measure: Measure<'_>,
) -> Vec<(Option<Control>, Plate<'a>)> {
    let scale = size / SIZES[0];
    let padding = vec2(24.0, 12.0) * scale;
    let mut placed: Vec<(_, Plate<'a>)> = Vec::new();
    let mut top = room.top();
    for group in groups {
        let sized = group.iter().map(|&(control, words)| {
            let face = if control.is_some() { Face::Button } else { Face::Bubble };
            let text = Text { words, face, size, width: (room.width() * 0.8 - padding.x).floor() };
            let least = match control {
                Some(Control::Field) => {
                    vec2(FIELD_WIDTH.min(room.width() * 0.6), CONTROL_HEIGHT * scale)
                }
                Some(_) => vec2(56.0, CONTROL_HEIGHT) * scale,
                None => Vec2::ZERO,
            };
            (control, text, (measure(text).unwrap_or_default() + padding).max(least))
        });
        let mut rest = &sized.collect::<Vec<_>>()[..];
        while !rest.is_empty() {
            let width =
                |count: usize| rest[..count].iter().map(|it| it.2.x + SPACE).sum::<f32>() - SPACE;
            let count = (2..=rest.len())
                .take_while(|&count| width(count) <= room.width())
                .last()
                .unwrap_or(1);
            let height = rest[..count].iter().map(|it| it.2.y).fold(0.0, f32::max);
            let mut left = room.center().x - width(count) / 2.0;
            for &(control, text, needed) in &rest[..count] {
                let rect = Rect::from_min_size(pos2(left, top), vec2(needed.x, height));
                placed.push((control, Plate { rect, text }));
                left += needed.x + SPACE;
            }
            top += height + SPACE * scale;
            rest = &rest[count..];
        }
    }
    placed
}
