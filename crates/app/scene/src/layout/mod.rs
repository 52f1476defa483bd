//! Where captions go, so that none covers another, or a button.
//!
//! It is plain data, in points from the top left. Whoever paints it also measures its text. It all
//! grows with the picture, so a film looks the same wherever it is seen. What finds no room at its
//! usual size is set smaller, and what finds none at all is left out.

mod bubbles;
mod chart;
mod controls;
mod title;

use emath::{Align2, TSTransform, vec2};
pub use emath::{Pos2, Rect, Vec2};
use runaway_model::Name;

pub use self::bubbles::{PlacedBubble, Tail};
pub use self::chart::{LINE_COLOURS, PlacedChart};
pub use self::controls::{Control, PlacedControl};
use crate::captions::Captions;

/// The sizes in this module are for a picture of this height.
pub const USUAL_HEIGHT: f32 = 360.0;
/// On a smaller picture than this share of that, words shrink no further, so that they can be read.
const LEAST_SCALE: f32 = 0.78;
/// Between a variable and the picture's edge.
const MARGIN: f32 = 8.0;
/// From one variable down to the next.
const VARIABLE_STEP: f32 = 32.0;
const VARIABLE_HEIGHT: f32 = 28.0;
const VARIABLE_SIZE: f32 = 14.0;

/// What a text is, which settles its colour and how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Centred and wrapped.
    Bubble,
    /// Centred and wrapped.
    Title,
    /// A variable's, on one line that is cut short if need be.
    Name,
    /// A variable's, likewise, and in bold.
    Value,
    /// On a button. Centred and wrapped.
    Button,
    /// Beside the chart, as a name is.
    Label,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    pub words: &'a str,
    pub face: Face,
    /// Of the font.
    pub size: f32,
    /// The most that it may take.
    pub width: f32,
}

impl Text<'_> {
    fn scaled(self, scale: f32) -> Self {
        Self { size: (self.size * scale).round(), width: (self.width * scale).floor(), ..self }
    }
}

/// Gives the size that a text takes, or `None` if it cannot be set.
pub type Measure<'m> = &'m dyn Fn(Text<'_>) -> Option<Vec2>;

/// A text, and the shape behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plate<'a> {
    pub rect: Rect,
    pub text: Text<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedVariable<'a> {
    /// The name is at its left.
    pub name: Plate<'a>,
    /// It lies on the name's plate.
    pub value: Plate<'a>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout<'a> {
    pub variables: Vec<PlacedVariable<'a>>,
    pub title: Option<Plate<'a>>,
    pub bubbles: Vec<PlacedBubble<'a>>,
    /// The question, unless it is in a bubble, and the answer that has just been given.
    pub notes: Vec<Plate<'a>>,
    pub controls: Vec<PlacedControl<'a>>,
    pub chart: Option<PlacedChart>,
}

/// `point` goes from −1 to 1, across and up the picture, which is at `stage`.
pub fn view_to_page(stage: Rect, point: glam::Vec2) -> Pos2 {
    stage.center() + vec2(point.x, -point.y) * stage.size() / 2.0
}

impl<'a> Layout<'a> {
    /// Nothing is put outside `stage`, or over any of `keep_clear`.
    pub fn new(
        captions: &'a Captions,
        stage: Rect,
        keep_clear: &[Rect],
        measure: Measure<'_>,
    ) -> Self {
        let scale = (stage.height() / USUAL_HEIGHT).max(LEAST_SCALE);
        let to_page = TSTransform::new(stage.min.to_vec2(), scale);
        let keep_clear: Vec<_> = keep_clear.iter().map(|&rect| to_page.inverse() * rect).collect();
        let usual = Rect::from_min_size(Pos2::ZERO, stage.size() / scale);
        let measure = |text: Text<'_>| Some(measure(text.scaled(scale))? / scale);
        let with = |asker| Self::at_usual_size(captions, asker, usual, &keep_clear, &measure);
        let asker = captions.prompt.as_ref().and_then(|prompt| prompt.asker);
        let layout = with(asker.is_some());
        // A question is never left out, even if its asker is out of sight.
        let is_unseen = |asker| layout.bubbles.iter().all(|placed| placed.bubble.body != asker);
        if asker.is_some_and(is_unseen) { with(false) } else { layout }.transformed(to_page)
    }

    fn transformed(mut self, transform: TSTransform) -> Self {
        let variables =
            self.variables.iter_mut().flat_map(|placed| [&mut placed.name, &mut placed.value]);
        let bubbles = self.bubbles.iter_mut().map(|placed| &mut placed.plate);
        let controls = self.controls.iter_mut().map(|placed| &mut placed.plate);
        let others = self.title.iter_mut().chain(&mut self.notes).chain(controls);
        if let Some(chart) = &mut self.chart {
            chart.transform(transform);
        }
        for plate in variables.chain(others).chain(bubbles) {
            plate.rect = transform * plate.rect;
            plate.text = plate.text.scaled(transform.scaling);
        }
        for placed in &mut self.bubbles {
            placed.radius *= transform.scaling;
            placed.tail = placed.tail.map(|tail| tail.transformed(transform));
        }
        self
    }

    fn at_usual_size(
        captions: &'a Captions,
        is_asked_in_bubble: bool,
        stage: Rect,
        keep_clear: &[Rect],
        measure: Measure<'_>,
    ) -> Self {
        let (notes, controls) =
            controls::place(captions, is_asked_in_bubble, stage, keep_clear, measure);
        let mut taken = keep_clear.to_vec();
        taken.extend(notes.iter().chain(controls.iter().map(|it| &it.plate)).map(|it| it.rect));
        let variables = place_variables(captions, stage, &taken, measure);
        taken.extend(variables.iter().map(|variable| variable.name.rect));
        let chart = chart::place(&captions.chart, stage, &taken, measure);
        taken.extend(chart.as_ref().map(|chart| chart.rect));

        let below_variables = variables.last().map_or(stage.top(), |last| last.name.rect.bottom());
        let title = captions.title.as_deref();
        let title = title.and_then(|words| {
            title::place(words, stage, below_variables + MARGIN, &taken, measure)
        });
        taken.extend(title.map(|title| title.rect));

        // Bubbles can move, so they come last.
        let bubbles = bubbles::place(&captions.bubbles, stage, taken, measure);
        Self { variables, title, bubbles, notes, controls, chart }
    }
}

/// Down the left side.
fn place_variables<'a>(
    captions: &'a Captions,
    stage: Rect,
    keep_clear: &[Rect],
    measure: Measure<'_>,
) -> Vec<PlacedVariable<'a>> {
    let text = |words, face, share| Text {
        words,
        face,
        size: VARIABLE_SIZE,
        width: stage.width() * share,
    };
    let mut corners = (0..(stage.height() / VARIABLE_STEP) as usize)
        .map(|row| stage.min + vec2(MARGIN, MARGIN + VARIABLE_STEP * row as f32));
    let place = |(name, value): &'a (Name, String)| {
        let name = text(name.as_str(), Face::Name, 0.3);
        let value = text(value, Face::Value, 0.45);
        let pill = vec2(measure(value)?.x.max(12.0) + 14.0, 22.0);
        let size = vec2(measure(name)?.x + pill.x + 20.0, VARIABLE_HEIGHT);
        let mut places = corners.by_ref().map(|corner| Rect::from_min_size(corner, size));
        let rect = places.find(|rect| stage.contains_rect(*rect) && is_clear(*rect, keep_clear))?;
        let pill = Align2::RIGHT_CENTER.anchor_size(rect.right_center() - vec2(3.0, 0.0), pill);
        Some(PlacedVariable {
            name: Plate { rect, text: name },
            value: Plate { rect: pill, text: value },
        })
    };
    captions.variables.iter().map_while(place).collect()
}

fn is_clear(rect: Rect, taken: &[Rect]) -> bool {
    taken.iter().all(|other| !other.intersects(rect))
}
