//! The captions, laid out, as `../js/captions.js` reads them.

use glam::Affine3A;
use runaway_player::Viewer;
use runaway_program::table::Asking;
use runaway_scene::layout::{
    Control, Face, LINE_COLOURS, Layout, PlacedBubble, PlacedChart, PlacedControl, PlacedVariable,
    Plate, Pos2, Rect, Tail, Text, Vec2, view_to_page,
};
use runaway_words::tr;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

/// Past this many, a screen reader is not told where each character is.
const MOST_FIGURES: usize = 60;

#[wasm_bindgen]
extern "C" {
    /// What sets the captions' text.
    pub type Typesetter;

    /// Gives a width and a height.
    #[wasm_bindgen(method)]
    fn measure(this: &Typesetter, words: &str, face: &str, size: f32, width: f32) -> Vec<f32>;
}

fn face_name(face: Face) -> &'static str {
    match face {
        Face::Bubble => "bubble",
        Face::Title => "title",
        Face::Name => "name",
        Face::Value => "value",
        Face::Button => "button",
        Face::Label => "label",
    }
}

fn rect(rect: Rect) -> [f32; 4] {
    [rect.left(), rect.top(), rect.width(), rect.height()]
}

fn plate(Plate { rect: place, text }: Plate<'_>, radius: f32) -> Json {
    json!({
        "rect": rect(place),
        "radius": radius,
        "words": text.words,
        "face": face_name(text.face),
        "size": text.size,
        "width": text.width,
    })
}

/// As the data of an SVG path.
fn tail(tail: Tail) -> String {
    match tail {
        Tail::Speech([from, tip, to]) => {
            format!("M{} {}L{} {}L{} {}", from.x, from.y, tip.x, tip.y, to.x, to.y)
        }
        Tail::Thought(circles) => {
            let circle = |(Pos2 { x, y }, radius): (Pos2, f32)| {
                let half = format!("A{radius} {radius} 0 0 0 {x}");
                format!("M{x} {0}{half} {1}{half} {0}", y - radius, y + radius)
            };
            circles.map(circle).concat()
        }
    }
}

fn path(points: &[Pos2]) -> String {
    let step = |(index, Pos2 { x, y }): (usize, &Pos2)| {
        // A line of one point is a dot.
        if index == 0 { format!("M{x} {y}h0") } else { format!("L{x} {y}") }
    };
    points.iter().enumerate().map(step).collect()
}

fn chart(chart: &PlacedChart) -> Json {
    let colour = |index: usize| format!("#{:06x}", LINE_COLOURS[index % LINE_COLOURS.len()]);
    let line = |(index, points): (usize, &Vec<Pos2>)| json!([path(points), colour(index)]);
    let label = |(index, (place, words)): (usize, &(Rect, String))| {
        let text = Text { words, face: Face::Label, size: chart.size, width: place.width().ceil() };
        let mut label = plate(Plate { rect: *place, text }, 0.0);
        if index < chart.lines.len() {
            label["colour"] = colour(index).into();
        }
        label
    };
    json!({
        "rect": rect(chart.rect),
        "axes": path(&chart.axes),
        "lines": Json::from_iter(chart.lines.iter().enumerate().map(line)),
        "labels": Json::from_iter(chart.labels.iter().enumerate().map(label)),
    })
}

fn control(placed: &PlacedControl<'_>) -> Json {
    let (kind, index) = match placed.control {
        Control::Button(index) => ("button", index),
        Control::Choice(index) => ("choice", index),
        Control::Field => ("field", 0),
        Control::Submit => ("submit", 0),
    };
    json!({ "kind": kind, "index": index, "plate": plate(placed.plate, 8.0) })
}

pub fn lay_out(viewer: &Viewer, stage: Rect, keep_clear: &[Rect], setter: &Typesetter) -> Json {
    let captions = viewer.captions();
    let measure = |Text { words, face, size, width }: Text<'_>| {
        <[f32; 2]>::try_from(setter.measure(words, face_name(face), size, width))
            .ok()
            .map(Vec2::from)
    };
    let layout = Layout::new(&captions, stage, keep_clear, &measure);
    let Layout { variables, title, bubbles, notes, controls, .. } = &layout;
    let variable =
        |placed: &PlacedVariable<'_>| [plate(placed.name, 8.0), plate(placed.value, 6.0)];
    let bubble = |placed: &PlacedBubble<'_>| plate(placed.plate, placed.radius);
    let mut plates: Vec<_> = variables.iter().flat_map(variable).collect();
    plates.extend(title.map(|title| plate(title, 0.0)));
    plates.extend(bubbles.iter().map(bubble));
    plates.extend(notes.iter().map(|&note| plate(note, 8.0)));
    let tails: String = bubbles.iter().filter_map(|placed| placed.tail.map(tail)).collect();

    // A screen reader is also told what there was no room to show.
    let said = captions.bubbles.iter().map(|bubble| bubble.spoken());
    let spoken: Vec<_> = captions.title.iter().cloned().chain(said).collect();
    let scores = captions.variables.iter().map(|(name, value)| format!("{name} {value}"));
    let scores = scores.chain(captions.chart.iter().map(|graph| graph.label.clone()));
    let question = captions.prompt.as_ref().map(|prompt| {
        json!({ "number": prompt.number, "text": prompt.text, "isNumber": prompt.asking == Asking::Number })
    });
    let pointer = captions.pointer.map(|(point, is_pressed)| {
        let Pos2 { x, y } = view_to_page(stage, point);
        json!([x, y, is_pressed])
    });
    json!({
        "plates": plates,
        "tails": tails,
        "spoken": spoken,
        "scores": Json::from_iter(scores),
        "question": question,
        "controls": Json::from_iter(controls.iter().map(control)),
        "chart": layout.chart.as_ref().map(chart),
        "pointer": pointer,
    })
}

/// Where each character is.
pub fn figures(viewer: &Viewer, stage: Rect) -> Json {
    let camera = viewer.director().camera;
    let bodies = viewer.poses().seen(viewer.scene().stage).take(MOST_FIGURES);
    let figures = bodies.filter_map(|(_, body, pose)| {
        let corners = pose.bounds(body)?.oriented(&Affine3A::IDENTITY).corners();
        let on_page = corners.map(|corner| Some(view_to_page(stage, camera.project(corner)?)));
        let place = Rect::from_points(&on_page.into_iter().collect::<Option<Vec<_>>>()?);
        Some(json!({ "name": tr!("stage-figure", name = body.name), "rect": rect(place) }))
    });
    figures.collect()
}
