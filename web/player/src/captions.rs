//! The captions, laid out, as `../js/captions.js` reads them.

use glam::Affine3A;
use runaway_player::Viewer;
use runaway_scene::layout::{
    Face, Layout, PlacedBubble, PlacedVariable, Plate, Pos2, Rect, Tail, Text, Vec2, view_to_page,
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

pub fn lay_out(viewer: &Viewer, stage: Rect, keep_clear: &[Rect], setter: &Typesetter) -> Json {
    let captions = viewer.captions();
    let measure = |Text { words, face, size, width }: Text<'_>| {
        <[f32; 2]>::try_from(setter.measure(words, face_name(face), size, width))
            .ok()
            .map(Vec2::from)
    };
    let Layout { variables, title, bubbles } = Layout::new(&captions, stage, keep_clear, &measure);
    let variable =
        |placed: &PlacedVariable<'_>| [plate(placed.name, 8.0), plate(placed.value, 6.0)];
    let bubble = |placed: &PlacedBubble<'_>| plate(placed.plate, placed.radius);
    let mut plates: Vec<_> = variables.iter().flat_map(variable).collect();
    plates.extend(title.map(|title| plate(title, 0.0)));
    plates.extend(bubbles.iter().map(bubble));
    let tails: String = bubbles.iter().filter_map(|placed| placed.tail.map(tail)).collect();

    // A screen reader is also told what there was no room to show.
    let said = captions.bubbles.iter().map(|bubble| bubble.spoken());
    let spoken: Vec<_> = captions.title.iter().cloned().chain(said).collect();
    let scores = captions.variables.iter().map(|(name, value)| format!("{name} {value}"));
    json!({ "plates": plates, "tails": tails, "spoken": spoken, "scores": Json::from_iter(scores) })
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
